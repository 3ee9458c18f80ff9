package geometry

import "ridgeline/terrain"

// Window is a part of the picture, in pixels. The zero value is empty.
type Window struct{ Left, Top, Right, Bottom float32 }

// Empty reports whether it has no area.
func (w Window) Empty() bool { return w.Left >= w.Right || w.Top >= w.Bottom }

// Intersect returns what two windows share.
func (w Window) Intersect(o Window) Window {
	return Window{max(w.Left, o.Left), max(w.Top, o.Top), min(w.Right, o.Right), min(w.Bottom, o.Bottom)}
}

// Union returns the least window that holds both, neither of which may be empty.
func (w Window) Union(o Window) Window {
	return Window{min(w.Left, o.Left), min(w.Top, o.Top), max(w.Right, o.Right), max(w.Bottom, o.Bottom)}
}

// Whole returns all of the picture.
func (c *Camera) Whole() Window { return Window{Right: float32(c.Width), Bottom: float32(c.Height)} }

// Through returns the camera with its frustum narrowed to a window. It projects as before.
func (c *Camera) Through(w Window) Camera {
	narrowed := *c
	inward := func(axis terrain.Vec3, pixels float32) terrain.Vec3 {
		return axis.Sub(c.Forward.Scale(pixels / c.Focal)).Unit()
	}
	x, y := float32(c.Width)/2, float32(c.Height)/2
	narrowed.Frustum = [4]terrain.Vec3{
		inward(c.Right, w.Left-x),
		inward(c.Right.Scale(-1), x-w.Right),
		inward(c.Up, y-w.Bottom),
		inward(c.Up.Scale(-1), w.Top-y),
	}
	return narrowed
}

// WindowOn returns a window round a flat box, such as a doorway. Any part of the box
// that is behind the eye is left out.
func (c *Camera) WindowOn(flat terrain.Box) Window {
	// Low and High are two opposite corners, and these are the other two.
	a := terrain.Vec3{X: flat.High.X, Y: flat.Low.Y, Z: flat.High.Z}
	b := terrain.Vec3{X: flat.Low.X, Y: flat.High.Y, Z: flat.Low.Z}
	if flat.Low.Y == flat.High.Y {
		a.Z, b.Z = flat.Low.Z, flat.High.Z
	}

	const (
		far    = 1e9
		near   = Near / 2
		margin = 1 // pixel
	)
	corners := [...]terrain.Vec3{c.View(flat.Low), c.View(a), c.View(flat.High), c.View(b)}
	w := Window{far, far, -far, -far}
	add := func(view terrain.Vec3) {
		x, y, _ := c.Project(view)
		w = w.Union(Window{x - margin, y - margin, x + margin, y + margin})
	}
	for i, p := range corners {
		if p.Z >= near {
			add(p)
		}
		if q := corners[(i+1)%4]; (p.Z < near) != (q.Z < near) {
			add(p.Lerp(q, (near-p.Z)/(q.Z-p.Z)))
		}
	}
	return w
}
