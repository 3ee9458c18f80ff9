package app

import (
	"maps"
	"math"
	"time"

	"ridgeline/client/internal/geometry"
	"ridgeline/client/internal/render"
	"ridgeline/client/session"
	"ridgeline/shared/movement"
)

// strideMetres is the ground covered by a step with each foot.
const strideMetres = 2.8

var jerseys = [...]geometry.Colour{
	{X: 0.95, Y: 0.35, Z: 0.2}, {X: 0.2, Y: 0.5, Z: 0.95}, {X: 0.98, Y: 0.78, Z: 0.2},
	{X: 0.7, Y: 0.35, Z: 0.9}, {X: 0.15, Y: 0.8, Z: 0.8}, {X: 0.95, Y: 0.45, Z: 0.7},
}

// gaits is how far each character is through its movements, by ID.
type gaits map[int64]gait

type gait struct {
	figure render.Figure
	seenAt time.Time
}

// appendFigures animates characters by how they have moved since the last frame.
func (g gaits) appendFigures(dst []render.Figure, characters []session.Character, now time.Time, seconds float64) []render.Figure {
	for _, c := range characters {
		old, known := g[c.ID]
		f, crouch := old.figure, float32(0)
		if c.Crouched {
			crouch = 1
		}
		if !known {
			f = render.Figure{Feet: c.Feet, Crouch: crouch, Colour: jerseys[uint64(c.ID)%uint64(len(jerseys))]}
		}
		moved := math.Hypot(float64(c.Feet.X-f.Feet.X), float64(c.Feet.Z-f.Feet.Z))
		f.Feet, f.Yaw, f.Pitch = c.Feet, c.Yaw.Radians(), c.Pitch.Radians()
		f.Stride += 2 * math.Pi * moved / strideMetres
		f.Pace = approach(f.Pace, float32(min(moved/max(seconds, 1e-3)/movement.RunSpeed, 1)), seconds)
		f.Crouch = approach(f.Crouch, crouch, seconds)
		g[c.ID], dst = gait{f, now}, append(dst, f)
	}
	maps.DeleteFunc(g, func(_ int64, old gait) bool { return old.seenAt != now })
	return dst
}

// approach eases a value towards its target, most of the way in 0.15 s.
func approach(value, target float32, seconds float64) float32 {
	return target + (value-target)*float32(math.Exp(-seconds/0.07))
}
