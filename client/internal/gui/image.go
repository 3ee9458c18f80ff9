package gui

import "ridgeline/client/internal/gui/paint"

// picture is one of the skin's parts, tinted.
type picture struct {
	box
	part   paint.Part
	colour tint
}

func newImage(e element) widget {
	e.Require("part", "width", "height")
	return &picture{part: e.part("part", ""), colour: e.tint(paint.White)}
}

func (p *picture) sync() bool            { return p.colour.name.sync() }
func (p *picture) paint(c *paint.Canvas) { c.Part(p.part, p.inner(), p.colour.in(c.Skin)) }
