package render

import (
	"math"

	"ridgeline/client/internal/geometry"
	"ridgeline/terrain"
)

// Figure is a character to draw.
type Figure struct {
	Feet       terrain.Vec3
	Yaw, Pitch float64
	Crouch     float32 // from 0, standing, to 1
	Stride     float64 // radians through the walking cycle
	Pace       float32 // from 0, still, to 1
	Colour     geometry.Colour
}

// figureBuilder makes a figure out of boxes, each hinged to swing forwards.
type figureBuilder struct {
	points  []terrain.Vec3
	colours []geometry.Colour
	indices []uint16

	right, ahead terrain.Vec3
	distance     float32
}

func (b *figureBuilder) addTo(batch *geometry.Batch, f *Figure, camera *geometry.Camera) {
	if !camera.Sees(f.Feet.Add(terrain.Vec3{Y: 0.9}), 1.2) {
		return
	}
	sin, cos := math.Sincos(f.Yaw)
	b.right, b.ahead = terrain.Vec3{X: float32(cos), Z: float32(sin)}, terrain.Vec3{X: float32(sin), Z: float32(-cos)}
	b.points, b.colours, b.indices, b.distance = b.points[:0], b.colours[:0], b.indices[:0], f.Feet.Sub(camera.Eye).Len()

	dark, skin := geometry.Colour{X: 0.2, Y: 0.22, Z: 0.28}, geometry.Colour{X: 0.93, Y: 0.75, Z: 0.6}
	bend, swing := 1.15*float64(f.Crouch), 0.7*float64(f.Pace)*math.Sin(f.Stride)
	hips := f.Feet.Add(terrain.Vec3{Y: 0.9 * float32(math.Cos(bend))})
	neck := b.limb(hips, math.Pi-0.4*bend, 0.58, 0.22, 0.13, f.Colour)
	b.limb(neck, math.Pi+f.Pitch/2, 0.3, 0.12, 0.13, skin)
	b.limb(neck.Add(terrain.Vec3{Y: 0.18}), math.Pi/2+f.Pitch/2, 0.16, 0.125, 0.04, dark)
	for _, side := range [...]float64{-1, 1} {
		knee := b.limb(hips.Add(b.right.Scale(0.11*float32(side))), bend+side*swing, 0.45, 0.09, 0.1, dark)
		b.limb(knee, -bend+side*swing-0.4*float64(f.Pace), 0.45, 0.08, 0.09, dark)
		elbow := b.limb(neck.Add(b.right.Scale(0.29*float32(side))).Sub(terrain.Vec3{Y: 0.03}), -side*swing, 0.32, 0.06, 0.07, f.Colour)
		b.limb(elbow, -side*swing+0.2+float64(f.Pace), 0.3, 0.05, 0.06, skin)
	}
	batch.Add(b.points, b.colours, b.indices)
}

// limb adds a box that hangs from a joint, swung forwards by an angle, and
// returns its far end.
func (b *figureBuilder) limb(joint terrain.Vec3, angle float64, length, halfWidth, halfDepth float32, colour geometry.Colour) terrain.Vec3 {
	sin, cos := math.Sincos(angle)
	along := b.ahead.Scale(float32(sin)).Sub(terrain.Vec3{Y: float32(cos)})
	axes := [3]terrain.Vec3{b.right.Scale(halfWidth), along.Scale(length / 2), b.right.Cross(along).Scale(halfDepth)}
	centre := joint.Add(axes[1])
	for face := range 6 {
		out, u, v := axes[face%3], axes[(face+1)%3], axes[(face+2)%3]
		if face >= 3 {
			out, u, v = out.Scale(-1), v, u
		}
		first, middle, shade := uint16(len(b.points)), centre.Add(out), lit(colour, out.Unit(), b.distance)
		b.points = append(b.points, middle.Sub(u).Sub(v), middle.Add(u).Sub(v), middle.Add(u).Add(v), middle.Sub(u).Add(v))
		b.colours = append(b.colours, shade, shade, shade, shade)
		b.indices = append(b.indices, first, first+1, first+2, first, first+2, first+3)
	}
	return centre.Add(axes[1])
}
