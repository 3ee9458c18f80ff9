package gui

import (
	"time"

	"ridgeline/client/internal/gui/paint"
)

const (
	tooltipDelay = 500 * time.Millisecond
	tooltipWidth = 300
)

// Tip is what a tooltip says. Each part may be left out.
type Tip struct{ Title, Text, Facts, Hint string }

// tipped is a widget whose parts have tips of their own. Those show at once.
type tipped interface{ tipAt(paint.Point) Tip }

// tooltip is what goes with the pointer: the item that it drags, or an explanation of what it rests on.
type tooltip struct {
	since time.Time
	shown pointerLoad
	stale bool
	mesh  paint.Mesh
}

type pointerLoad struct {
	owner   widget
	tip     Tip
	carrier *grid
	at      paint.Point // if it follows the pointer
}

func (t *tooltip) wanted(u *UI) pointerLoad {
	if g, ok := u.grabbed.(*grid); ok && g.carried != "" {
		return pointerLoad{carrier: g, at: u.input.Pointer}
	}
	if u.grabbed != nil {
		return pointerLoad{}
	}
	if w, ok := u.hovered.(tipped); ok {
		if tip := w.tipAt(u.input.Pointer); tip != (Tip{}) {
			return pointerLoad{owner: u.hovered, tip: tip, at: u.input.Pointer}
		}
	}
	owner := u.hovered
	for owner != nil && owner.base().tooltip.text == "" {
		owner = owner.base().parent
	}
	if owner == nil || u.input.Now.Sub(t.since) < tooltipDelay {
		return pointerLoad{}
	}
	return pointerLoad{owner: owner, tip: Tip{Text: owner.base().tooltip.text}}
}

func (t *tooltip) refresh(u *UI) (changed bool) {
	wanted := t.wanted(u)
	if wanted == t.shown && !t.stale {
		return false
	}
	t.shown = wanted
	t.stale = false

	c := &u.canvas
	c.Begin(&t.mesh, u.screen)
	if g := wanted.carrier; g != nil {
		g.icons.paint(c, g.carried, paint.Around(wanted.at, g.side), paint.White)
	}
	if wanted.owner != nil {
		card := tipCard(wanted.tip, c.Skin)
		width := min(measure(card, c), tooltipWidth)
		height := fit(card, c, width)
		at := paint.Point{X: min(u.input.Pointer.X+10, u.screen.W-width), Y: u.input.Pointer.Y + 22}
		if at.Y+height > u.screen.H {
			at.Y = max(at.Y-height-30, 0)
		}
		place(card, at.X, at.Y, height)
		paintTree(card, c)
	}
	return true
}

func tipCard(tip Tip, skin *paint.Skin) widget {
	card := &column{gap: 3, align: stretch}
	card.background = skin.Parts["tooltip"]
	card.padding = paint.Point{X: 10, Y: 6}
	card.opacity.seen = 1
	for _, part := range [...]struct{ text, font string }{
		{tip.Title, "tooltip-title"},
		{tip.Text, "tooltip"},
		{tip.Facts, "tooltip-facts"},
		{tip.Hint, "tooltip-hint"},
	} {
		font := skin.Fonts[part.font]
		l := &label{text: template{text: part.text}, font: font, colour: tint{colour: font.Colour}, wraps: true}
		l.shown = part.text != ""
		l.opacity.seen = 1
		card.children = append(card.children, l)
	}
	return card
}
