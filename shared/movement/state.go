package movement

import (
	"math"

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

// confine rounds a place to the resolution and keeps it on the map.
func confine(x, z float32, w *world.World) (float32, float32) {
	_, high := w.Ground.Bounds()
	return min(max(round(x), 0), -roundUp(-high.X)), min(max(round(z), 0), -roundUp(-high.Z))
}

func round(x float32) float32 { return float32(math.RoundToEven(float64(x)*Resolution) / Resolution) }

func roundUp(x float32) float32 { return float32(math.Ceil(float64(x)*Resolution) / Resolution) }
