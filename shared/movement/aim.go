package movement

import (
	"math"

	"ridgeline/terrain"
)

// targetRadius is the radius of the cylinder that shots hit. It is a little wider than
// the body, to take in the arms and the blaster.
const targetRadius = 0.4

// Eye returns where a character sees and shoots from.
func (s State) Eye() terrain.Vec3 { return s.Feet.Add(terrain.Vec3{Y: EyeHeight(s.Crouched)}) }

// Direction returns the way that an input looks.
func (in Input) Direction() terrain.Vec3 {
	const quarterTurn = 1 << 14
	x, z := in.Yaw.Heading()
	pitch := min(max(in.Pitch, -quarterTurn), quarterTurn)
	sin, cos := math.Sincos(pitch.Radians())
	return terrain.Vec3{X: x * float32(cos), Y: float32(sin), Z: z * float32(cos)}
}

// Towards returns the angles that look in a direction.
func Towards(way terrain.Vec3) (yaw, pitch Angle) {
	yaw = AngleOf(math.Atan2(float64(way.X), float64(-way.Z)))
	pitch = AngleOf(math.Atan2(float64(way.Y), float64(length(way.X, way.Z))))
	return yaw, pitch
}

// Strike returns how far along a segment, from 0 to 1, it meets a character. The target
// is an upright cylinder as tall as their body.
func Strike(from, to, feet terrain.Vec3, crouched bool) (share float32, ok bool) {
	// The box around the cylinder gives the part of the segment that is at the right height.
	const margin = targetRadius - halfWidth
	bounds := Body(feet, crouched).Grown(margin)
	bounds.Low.Y = feet.Y
	bounds.High.Y -= margin
	enter, leave, ok := bounds.Span(from, to)
	if !ok {
		return 0, false
	}

	// Seen from above, the cylinder is a circle and the segment cuts a chord of it.
	way := to.Sub(from)
	away := from.Sub(feet)
	levelSquared := way.X*way.X + way.Z*way.Z + 1e-12
	nearest := -(away.X*way.X + away.Z*way.Z) / levelSquared
	miss := length(away.X+way.X*nearest, away.Z+way.Z*nearest)
	if miss > targetRadius {
		return 0, false
	}
	halfChord := float32(math.Sqrt(float64((targetRadius*targetRadius - miss*miss) / levelSquared)))
	enter = max(enter, nearest-halfChord)
	leave = min(leave, nearest+halfChord)
	return enter, enter <= leave
}
