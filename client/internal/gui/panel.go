package gui

import "ridgeline/client/internal/gui/paint"

// panel lays its children over one another, each by its anchor.
type panel struct{ box }

func newPanel(e element) widget {
	p := &panel{box{holds: constructors()}}
	if e.Flag("clip", false) {
		p.view = &p.rect
	}
	return p
}

func (p *panel) measureWidth(c *paint.Canvas) (widest float32) {
	for child := range p.shownChildren {
		widest = max(widest, measure(child, c))
	}
	return widest
}

func (p *panel) measureHeight(c *paint.Canvas, width float32) (tallest float32) {
	for child, b := range p.shownChildren {
		tallest = max(tallest, fit(child, c, b.width.within(width, b.want.X)))
	}
	return tallest
}

func (p *panel) arrange(inner paint.Rect) {
	for child := range p.shownChildren {
		placeAnchored(child, inner)
	}
}
