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

	lens lens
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
	c.lens = newLens(&c)
	return c
}

// Level returns the way ahead, without its pitch.
func (c *Camera) Level() terrain.Vec3 { return terrain.Vec3{X: c.Right.Z, Z: -c.Right.X} }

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

// nearest returns how far ahead of the eye a box starts.
func (c *Camera) nearest(b terrain.Box) float32 {
	low, high := b.Low.Sub(c.Eye), b.High.Sub(c.Eye)
	return lesser(low.X*c.Forward.X, high.X*c.Forward.X) +
		lesser(low.Y*c.Forward.Y, high.Y*c.Forward.Y) +
		lesser(low.Z*c.Forward.Z, high.Z*c.Forward.Z)
}

// Sees reports whether any of a sphere may be on screen.
func (c *Camera) Sees(centre terrain.Vec3, radius float32) bool {
	centre = centre.Sub(c.Eye)
	for i := range c.Frustum {
		if centre.Dot(c.Frustum[i]) < -radius {
			return false
		}
	}
	return true
}

// seesLine reports whether anything within a radius of a line may be on screen.
func (c *Camera) seesLine(from, to terrain.Vec3, radius float32) bool {
	from, to = from.Sub(c.Eye), to.Sub(c.Eye)
	for i := range c.Frustum {
		if from.Dot(c.Frustum[i]) < -radius && to.Dot(c.Frustum[i]) < -radius {
			return false
		}
	}
	return true
}

// SeesBox reports whether any of a box may be on screen.
func (c *Camera) SeesBox(b terrain.Box) bool {
	low, high := b.Low.Sub(c.Eye), b.High.Sub(c.Eye)
	for i := range c.Frustum {
		n := &c.Frustum[i]
		if greater(low.X*n.X, high.X*n.X)+greater(low.Y*n.Y, high.Y*n.Y)+greater(low.Z*n.Z, high.Z*n.Z) < 0 {
			return false
		}
	}
	return true
}

// lens is View and Project made ready for many points. It relies on the camera's having no roll.
type lens struct {
	eye, forward, down terrain.Vec3
	rightX, rightZ     float32
	middleX, middleY   float32
}

func newLens(c *Camera) lens {
	return lens{
		eye:     c.Eye,
		forward: c.Forward,
		down:    c.Up.Scale(-c.Focal),
		rightX:  c.Right.X * c.Focal,
		rightZ:  c.Right.Z * c.Focal,
		middleX: float32(c.Width) / 2,
		middleY: float32(c.Height) / 2,
	}
}

// pixel takes a point less the eye, and the reciprocal of its depth.
func (l *lens) pixel(p terrain.Vec3, q float32) (x, y float32) {
	return l.middleX + (p.X*l.rightX+p.Z*l.rightZ)*q, l.middleY + (p.X*l.down.X+p.Y*l.down.Y+p.Z*l.down.Z)*q
}
