package gui

import "ridgeline/client/internal/gui/paint"

// Bearing returns the way to a place in the world, in radians clockwise from straight ahead.
type Bearing func(x, z float64) float64

// arrow points at a place in the world. Up is straight ahead.
type arrow struct {
	box
	x, z    watch[float64]
	colour  tint
	bearing Bearing // nil outside the world
	radians float64
}

func newArrow(e element) widget {
	e.Require("to-x", "to-z", "width", "height")
	return &arrow{
		x:       e.number("to-x", 0, maxCount),
		z:       e.number("to-z", 0, maxCount),
		colour:  e.tint(e.skin.Colours["accent"]),
		bearing: e.scope.Bearing,
	}
}

func (a *arrow) sync() bool {
	changed := either(a.x.sync(), a.z.sync(), a.colour.name.sync())
	before := a.radians
	if a.bearing != nil {
		a.radians = a.bearing(a.x.seen, a.z.seen)
	}
	return changed || a.radians != before
}

func (a *arrow) paint(c *paint.Canvas) {
	r := a.inner()
	c.Sprite(c.Skin.Parts["arrow"], r.Centre(), min(r.W, r.H), a.radians, a.colour.in(c.Skin))
}
