package gui

import (
	"time"

	"ridgeline/client/internal/gui/paint"
)

const (
	tooltipDelay = 500 * time.Millisecond
	tooltipWidth = 300
)

// tooltip explains whatever the pointer has rested on.
type tooltip struct {
	since time.Time
	owner widget
	text  string
	mesh  paint.Mesh
}

func (t *tooltip) refresh(u *UI) (changed bool) {
	owner := u.hovered
	text := ""
	for owner != nil && owner.base().tooltip.text == "" {
		owner = owner.base().parent
	}
	if owner == nil || u.grabbed != nil || u.input.Now.Sub(t.since) < tooltipDelay {
		owner = nil
	} else {
		text = owner.base().tooltip.text
	}
	if owner == t.owner && text == t.text {
		return false
	}

	c := &u.canvas
	c.Begin(&t.mesh, u.screen)
	t.owner = owner
	t.text = text
	if owner != nil {
		font := c.Skin.Fonts["tooltip"]
		l := &label{text: template{text: text}, font: font, colour: tint{colour: font.Colour}, wraps: true}
		l.background = c.Skin.Parts["tooltip"]
		l.padding = paint.Point{X: 10, Y: 6}
		l.opacity.seen = 1
		width := min(measure(l, c), tooltipWidth)
		height := fit(l, c, width)
		at := paint.Point{X: min(u.input.Pointer.X+10, u.screen.W-l.rect.W), Y: u.input.Pointer.Y + 22}
		if at.Y+height > u.screen.H {
			at.Y -= height + 30
		}
		place(l, at.X, at.Y, height)
		paintTree(l, c)
	}
	return true
}
