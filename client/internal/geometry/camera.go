// Package geometry is the part of 3D that Ebitengine leaves to the CPU: it turns
// meshes in the world into triangles on the screen.
package geometry

import (
	"math"

	"ridgeline/terrain"
)

// Near is the distance in metres of the plane that triangles are clipped at.
const Near = 0.1

// Camera is a perspective view onto a picture of Width by Height pixels.
type Camera struct {
	Eye                terrain.Vec3
	Right, Up, Forward terrain.Vec3
	Width, Height      int
	FovY               float32 // radians
	Focal              float32 // pixels that a metre covers from a metre away
	Frustum            [4]terrain.Vec3
}

// NewCamera looks from eye along a compass heading and a pitch, in radians.
func NewCamera(eye terrain.Vec3, yaw, pitch, fovY float64, width, height int) Camera {
	sinYaw, cosYaw := math.Sincos(yaw)
	sinPitch, cosPitch := math.Sincos(pitch)
	c := Camera{
		Eye:     eye,
		Width:   width,
		Height:  height,
		FovY:    float32(fovY),
		Focal:   float32(float64(height) / 2 / math.Tan(fovY/2)),
		Right:   terrain.Vec3{X: float32(cosYaw), Z: float32(sinYaw)},
		Forward: terrain.Vec3{X: float32(sinYaw * cosPitch), Y: float32(sinPitch), Z: float32(-cosYaw * cosPitch)},
	}
	c.Up = c.Right.Cross(c.Forward)
	wide := c.Forward.Scale(float32(width) / 2 / c.Focal)
	high := c.Forward.Scale(float32(height) / 2 / c.Focal)
	c.Frustum = [4]terrain.Vec3{
		wide.Add(c.Right).Unit(),
		wide.Sub(c.Right).Unit(),
		high.Add(c.Up).Unit(),
		high.Sub(c.Up).Unit(),
	}
	return c
}

// View returns a point as metres right of, above and ahead of the eye.
func (c *Camera) View(p terrain.Vec3) terrain.Vec3 {
	p = p.Sub(c.Eye)
	return terrain.Vec3{X: p.Dot(c.Right), Y: p.Dot(c.Up), Z: p.Dot(c.Forward)}
}

// Project returns the pixel of a point from View, and the reciprocal of its depth.
func (c *Camera) Project(view terrain.Vec3) (x, y, q float32) {
	q = 1 / view.Z
	return float32(c.Width)/2 + view.X*c.Focal*q, float32(c.Height)/2 - view.Y*c.Focal*q, q
}

// Sees reports whether any of a sphere may be on screen.
func (c *Camera) Sees(centre terrain.Vec3, radius float32) bool {
	centre = centre.Sub(c.Eye)
	for _, inward := range c.Frustum {
		if centre.Dot(inward) < -radius {
			return false
		}
	}
	return true
}
