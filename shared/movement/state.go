package movement

import (
	"math"
	"slices"

	"ridgeline/shared/world"
	"ridgeline/terrain"
)

// Resolution is the number of units to a metre in a State. Rounding every step
// to it lets the exact state travel in a few bytes, and wipes out the last-bit
// differences between processors.
const Resolution = 1024

// State is all that one step needs to know of the step before.
type State struct {
	Feet     terrain.Vec3
	Velocity terrain.Vec3 // metres a second
	Grounded bool         // has footing: can walk and jump
	Crouched bool
	// Out is a character that the rules have taken out of play. It ignores its buttons,
	// and others pass through it.
	Out bool
}

// EyeHeight returns how far the eye is above the feet.
func EyeHeight(crouched bool) float32 {
	if crouched {
		return 1.05
	}
	return 1.65
}

// Stand returns a character at rest on the ground under p, which must be over the map.
func Stand(p terrain.Vec3, w *world.World) State {
	x, z := confine(p.X, p.Z, w)
	floor, _, _ := w.Floor(x, z)
	return State{Feet: terrain.Vec3{X: x, Y: roundUp(floor), Z: z}, Grounded: true}
}

// Settle returns a character at rest on whatever is under p, and whether there is room
// for it there. The solids must include those from the ground up to its head.
func Settle(p terrain.Vec3, w *world.World, solids []terrain.Box) (State, bool) {
	s := Stand(p, w)
	if drop := roundUp(p.Y) + skin - s.Feet.Y; drop > 0 {
		raised := Body(s.Feet, true).Moved(terrain.Vec3{Y: drop})
		s.Feet.Y += drop + Sweep(raised, terrain.Vec3{Y: -drop}, solids).Y
	}
	s.Crouched = slices.ContainsFunc(solids, Body(s.Feet, false).Overlaps)
	return s, !slices.ContainsFunc(solids, Body(s.Feet, s.Crouched).Overlaps)
}

// confine rounds a position to the resolution and keeps it on the map.
func confine(x, z float32, w *world.World) (float32, float32) {
	_, high := w.Ground.Bounds()
	east := -roundUp(-high.X)
	south := -roundUp(-high.Z)
	return min(max(round(x), 0), east), min(max(round(z), 0), south)
}

func round(x float32) float32 { return float32(math.RoundToEven(float64(x)*Resolution) / Resolution) }

func roundUp(x float32) float32 { return float32(math.Ceil(float64(x)*Resolution) / Resolution) }
