// Package world is the place that a game server simulates and a client draws:
// the world file that describes it, and the packed form in which it travels.
package world

import (
	"fmt"
	"strings"
	"unicode"
	"unicode/utf8"

	"ridgeline/terrain"
)

// MaxSlope is the steepest ground that can be stood on, as rise over run: 45°.
const MaxSlope = 1.0

const (
	maxNameLength = 64
	minViewRadius = 10
	maxViewRadius = 2000
)

// World never changes once loaded, and is safe for concurrent use.
type World struct {
	// Name identifies the world: saved positions are kept under it.
	Name       string
	Ground     *terrain.Heightfield
	ViewRadius float32

	levelHeight float64   // metres per grey level; every height is a whole number of them
	spawn       spawnArea // known to the server only
}

func (w *World) check() error {
	if n := utf8.RuneCountInString(w.Name); n == 0 || n > maxNameLength || strings.ContainsFunc(w.Name, unicode.IsControl) {
		return fmt.Errorf("name must be one line of 1 to %d characters", maxNameLength)
	}
	if !(w.ViewRadius >= minViewRadius && w.ViewRadius <= maxViewRadius) {
		return fmt.Errorf("interest.view_radius is %g; it must be %d to %d metres", w.ViewRadius, minViewRadius, maxViewRadius)
	}
	return nil
}

// height is the one conversion from grey levels to metres, so that the server
// and its clients get the same bits.
func (w *World) height(level float64) float32 { return float32(level * w.levelHeight) }

// Contains reports whether p is over the map, at a height that can be real.
func (w *World) Contains(p terrain.Vec3) bool {
	_, high := w.Ground.Bounds()
	const headroom = 100
	return p.X >= 0 && p.X <= high.X && p.Z >= 0 && p.Z <= high.Z && p.Y >= -terrain.MaxExtent && p.Y <= high.Y+headroom
}

// Walkable reports whether the ground at x, z is level enough to stand on.
func (w *World) Walkable(x, z float32) bool {
	_, riseX, riseZ := w.Ground.Surface(x, z)
	return riseX*riseX+riseZ*riseZ <= MaxSlope*MaxSlope
}
