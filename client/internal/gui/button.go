package gui

import (
	"github.com/hajimehoshi/ebiten/v2"

	"ridgeline/client/internal/gui/paint"
)

const (
	controlHeight = 38
	usualWidth    = 160
	textPadding   = 12
)

// clickable does something when it is clicked, or on Space. Letting go elsewhere
// calls the click off.
type clickable struct {
	box
	text template
	font paint.Font
	act  func()
}

func readClickable(e element, font string) clickable {
	return clickable{box: box{focusable: true}, text: e.template("text"), font: e.font(font)}
}

func (k *clickable) sync() bool                                 { return k.text.sync() }
func (*clickable) measureHeight(*paint.Canvas, float32) float32 { return controlHeight }
func (*clickable) press(*Input) bool                            { return true }

func (k *clickable) measureWidth(c *paint.Canvas) float32 {
	return c.Width(k.text.text, k.font) + 3*textPadding
}

func (k *clickable) drag(in *Input) {
	if !in.Held && k.rect.Holds(in.Pointer) {
		call(k.act)
	}
}

func (k *clickable) key(stroke Stroke) bool { return stroke.Key == ebiten.KeySpace && call(k.act) }

func (*clickable) cursor(paint.Point) ebiten.CursorShapeType { return ebiten.CursorShapePointer }

func (k *clickable) paintFace(c *paint.Canvas, part string, font paint.Font) {
	c.Skinned(part, k.rect)
	if k.hovered() && k.is(k.sheet.ui.grabbed) {
		c.Skinned("pressed", k.rect)
	} else if k.hovered() {
		c.Skinned("hover", k.rect)
	}
	k.ring(c, k.rect)
	c.Text(k.inner().Inset(textPadding/2, 0), k.text.text, font, paint.Centre)
}

type button struct {
	clickable
	part string
}

func newButton(e element) widget {
	part := "button"
	if e.Flag("primary", false) {
		part = "button-primary"
	}
	b := &button{readClickable(e, part), part}
	b.act = e.handler("on-click")
	return b
}

func (b *button) paint(c *paint.Canvas) { b.paintFace(c, b.part, b.font) }

func (b *button) key(stroke Stroke) bool {
	// Space must not press whatever comes up in front of someone who is jumping.
	deliberateSpace := stroke.Key == ebiten.KeySpace && b.sheet.ui.byKeyboard
	if stroke.Key == ebiten.KeyEnter || deliberateSpace {
		return call(b.act)
	}
	return false
}
