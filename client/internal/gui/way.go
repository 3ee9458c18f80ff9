package gui

import (
	"fmt"
	"math"

	"ridgeline/client/internal/gui/paint"
)

// Way returns how far it is to a place in the world, and which way: clockwise from straight ahead.
type Way func(x, z float64) (metres, radians float64)

// destination is where an arrow or a distance leads.
type destination struct {
	x, z            watch[float64]
	way             Way // nil outside the world
	metres, radians float64
}

func (e element) destination() destination {
	e.Require("to-x", "to-z", "width", "height")
	return destination{x: e.number("to-x", 0, maxCount), z: e.number("to-z", 0, maxCount), way: e.scope.Way}
}

func (d *destination) follow() {
	d.x.sync()
	d.z.sync()
	if d.way != nil {
		d.metres, d.radians = d.way(d.x.seen, d.z.seen)
	}
}

// arrow points at a place. Up is straight ahead.
type arrow struct {
	box
	to     destination
	colour tint
}

func newArrow(e element) widget {
	return &arrow{to: e.destination(), colour: e.tint(e.skin.Colours["accent"])}
}

func (a *arrow) sync() bool {
	before := a.to.radians
	a.to.follow()
	return either(a.colour.name.sync(), a.to.radians != before)
}

func (a *arrow) paint(c *paint.Canvas) {
	r := a.inner()
	c.Sprite(c.Skin.Parts["arrow"], r.Centre(), min(r.W, r.H), a.to.radians, a.colour.in(c.Skin))
}

// distance says how far it is to a place.
type distance struct {
	box
	to     destination
	font   paint.Font
	colour tint
	metres float64 // as shown
	text   string
}

func newDistance(e element) widget {
	font := e.font("small")
	return &distance{to: e.destination(), font: font, colour: e.tint(font.Colour), text: "here"}
}

func (d *distance) sync() bool {
	const step = 5 // metres
	d.to.follow()
	metres := step * math.Floor(d.to.metres/step)
	changed := metres != d.metres
	d.metres = metres
	switch {
	case metres == 0:
		d.text = "here"
	case changed:
		d.text = fmt.Sprintf("%.0f m", metres)
	}
	return either(d.colour.name.sync(), changed)
}

func (d *distance) paint(c *paint.Canvas) {
	c.Text(d.inner(), d.text, d.font.Tinted(d.colour.in(c.Skin)), paint.Right)
}
