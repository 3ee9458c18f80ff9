package gui

import (
	"ridgeline/client/internal/gui/paint"
	"ridgeline/internal/markup"
)

// drawing is an area that the program paints.
type drawing struct {
	box
	source Drawing
}

func newDrawing(e element) widget {
	e.Require("value", "width", "height")
	return &drawing{source: markup.Pick(e.Element, "value", "drawing", e.scope.Drawings, nil)}
}

func (d *drawing) sync() bool            { return d.source.Changed() }
func (d *drawing) paint(c *paint.Canvas) { d.source.Paint(c, d.inner()) }
