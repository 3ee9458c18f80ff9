package movement

import (
	"math"

	"ridgeline/terrain"
)

// targetRadius is a little more than a body's, as arms and a blaster are.
const targetRadius = 0.4

// Eye returns where a character sees and shoots from.
func (s State) Eye() terrain.Vec3 { return s.Feet.Add(terrain.Vec3{Y: EyeHeight(s.Crouched)}) }

// Direction returns the way that an input looks.
func (in Input) Direction() terrain.Vec3 {
	const quarterTurn = 1 << 14
	x, z := in.Yaw.Heading()
	sin, cos := math.Sincos(min(max(in.Pitch, -quarterTurn), quarterTurn).Radians())
	return terrain.Vec3{X: x * float32(cos), Y: float32(sin), Z: z * float32(cos)}
}

// Towards returns the angles that look a way.
func Towards(way terrain.Vec3) (yaw, pitch Angle) {
	return AngleOf(math.Atan2(float64(way.X), float64(-way.Z))), AngleOf(math.Atan2(float64(way.Y), float64(length(way.X, way.Z))))
}

// Strike returns the share of a segment at which it meets a character, who is an
// upright cylinder as tall as their body.
func Strike(from, to, feet terrain.Vec3, crouched bool) (share float32, ok bool) {
	way, away := to.Sub(from), from.Sub(feet)
	bounds := Body(feet, crouched).Grown(targetRadius - halfWidth)
	bounds.Low.Y, bounds.High.Y = feet.Y, bounds.High.Y-(targetRadius-halfWidth)
	enter, leave, ok := bounds.Span(from, to)
	level := way.X*way.X + way.Z*way.Z + 1e-12
	nearest := -(away.X*way.X + away.Z*way.Z) / level
	miss := length(away.X+way.X*nearest, away.Z+way.Z*nearest)
	if !ok || miss > targetRadius {
		return 0, false
	}
	half := float32(math.Sqrt(float64((targetRadius*targetRadius - miss*miss) / level)))
	enter, leave = max(enter, nearest-half), min(leave, nearest+half)
	return enter, enter <= leave
}
