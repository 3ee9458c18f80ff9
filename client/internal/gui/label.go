package gui

import (
	"strings"

	"ridgeline/client/internal/gui/paint"
)

// label is text, which wraps unless told not to.
type label struct {
	box
	text     template
	font     paint.Font
	colour   tint
	align    float32
	wraps    bool
	minLines float32 // keeps room for a message, so that a form does not jump when it comes
}

func newLabel(e element) widget {
	font := e.font("body")
	return &label{
		text:     e.template("text"),
		font:     font,
		colour:   e.tint(font.Colour),
		align:    e.align(paint.Left),
		wraps:    e.Flag("wrap", true),
		minLines: e.Number("lines", 1, 0, 100),
	}
}

func (l *label) sync() bool { return either(l.text.sync(), l.colour.name.sync()) }

func (l *label) measureWidth(c *paint.Canvas) (widest float32) {
	for line := range strings.SplitSeq(l.text.text, "\n") {
		widest = max(widest, c.Width(line, l.font))
	}
	return widest
}

func (l *label) firstLine(c *paint.Canvas, text string, width float32) (line, rest string) {
	if l.wraps {
		return c.Wrap(text, width, l.font)
	}
	return text, ""
}

func (l *label) measureHeight(c *paint.Canvas, width float32) float32 {
	var lines float32
	rest := l.text.text
	for rest != "" {
		_, rest = l.firstLine(c, rest, width)
		lines++
	}
	return max(lines, l.minLines) * l.font.LineHeight()
}

func (l *label) paint(c *paint.Canvas) {
	r := l.inner()
	font := l.font.Tinted(l.colour.in(c.Skin))
	r.H = font.LineHeight()
	rest := l.text.text
	for rest != "" {
		var line string
		line, rest = l.firstLine(c, rest, r.W)
		c.Text(r, line, font, l.align)
		r.Y += r.H
	}
}
