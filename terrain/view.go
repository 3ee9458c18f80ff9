package terrain

import "math"

// View is a camera, as far as choosing meshes goes.
type View struct {
	Eye Vec3
	// Frustum holds the inward normals of planes through the eye. A block wholly
	// outside one of them is culled.
	Frustum []Vec3
	// Detail is the distance from which an error of one metre is acceptable.
	// See [Detail].
	Detail float32
	// Far, unless it is 0, culls blocks beyond that distance.
	Far float32
	// Headroom keeps a block whose ground is out of sight if something that tall,
	// standing on it, might not be.
	Headroom float32
}

// Detail returns the [View.Detail] that keeps height errors under pixelError
// pixels in the middle of a viewport, for a vertical field of view in radians.
func Detail(viewportHeight int, fovY, pixelError float32) float32 {
	return float32(viewportHeight) / (2 * float32(math.Tan(float64(fovY)/2)) * pixelError)
}

func (v *View) sees(b Box) bool {
	b.High.Y += v.Headroom
	centre := b.Low.Lerp(b.High, 0.5).Sub(v.Eye)
	half := b.High.Sub(b.Low).Scale(0.5)
	for _, n := range v.Frustum {
		if centre.Dot(n)+half.Dot(Vec3{abs(n.X), abs(n.Y), abs(n.Z)}) < 0 {
			return false
		}
	}
	return true
}
