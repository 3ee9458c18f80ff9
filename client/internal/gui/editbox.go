package gui

import (
	"slices"
	"strings"

	"github.com/hajimehoshi/ebiten/v2"
)

const maxEditLength = 256

// EditBox is one line of typed text under a caption.
type EditBox struct {
	Caption string
	Secret  bool
	// OnEnter, if set, answers Enter instead of the form.
	OnEnter func()

	text    []rune
	caret   int
	stops   []float32 // where each caret position was last drawn
	scrollX float32
}

// Text returns what has been typed.
func (e *EditBox) Text() string { return string(e.text) }

// SetText replaces the text and puts the caret at its end.
func (e *EditBox) SetText(text string) {
	e.text = []rune(text)
	e.caret = len(e.text)
}

func (*EditBox) height(*Canvas, float32) float32 { return Caption.LineHeight() + 2 + controlHeight }

func (e *EditBox) draw(c *Canvas, r Rect, f *Form) {
	c.Text(Rect{r.X, r.Y, r.W, Caption.LineHeight()}, e.Caption, Caption)
	r.Y, r.H = r.Y+r.H-controlHeight, controlHeight
	focused := f.place(e, r)
	c.well(r, focused)

	shown := e.Text()
	if e.Secret {
		shown = strings.Repeat("•", len(e.text))
	}
	e.stops = append(e.stops[:0], 0)
	for _, char := range shown {
		e.stops = append(e.stops, e.stops[len(e.stops)-1]+c.Width(string(char), Body))
	}
	inner, caret, end := r.Inset(textPadding, 0), e.stops[e.caret], e.stops[len(e.text)]
	e.scrollX = max(min(e.scrollX, caret, end-inner.W), caret-inner.W, 0)
	before := c.clipTo(inner.Inset(-2, 0))
	c.Text(Rect{inner.X - e.scrollX, r.Y, end, r.H}, shown, Body)
	if focused {
		c.Fill(Rect{inner.X + caret - e.scrollX, r.Y + 9, 1, r.H - 18}, 0, Accent)
	}
	c.clip = before
}

func (e *EditBox) handle(in *Input, r Rect, clicked bool, f *Form) {
	if clicked {
		const halfGlyph = 4
		at, _ := slices.BinarySearch(e.stops, in.X-r.X-textPadding+e.scrollX-halfGlyph)
		e.caret = min(at, len(e.text))
	}
	typed := in.Typed[:min(len(in.Typed), max(maxEditLength-len(e.text), 0))]
	e.text = slices.Insert(e.text, e.caret, typed...)
	e.caret += len(typed)
	for _, key := range in.Keys {
		e.edit(key, in.Control)
	}
	if in.entered() {
		if e.OnEnter != nil {
			e.OnEnter()
		} else {
			f.submit()
		}
	}
}

func (e *EditBox) edit(key ebiten.Key, control bool) {
	back, ahead := max(e.caret-1, 0), min(e.caret+1, len(e.text))
	if control {
		back, ahead = 0, len(e.text)
	}
	switch key {
	case ebiten.KeyBackspace:
		e.text, e.caret = slices.Delete(e.text, back, e.caret), back
	case ebiten.KeyDelete:
		e.text = slices.Delete(e.text, e.caret, ahead)
	case ebiten.KeyLeft:
		e.caret = back
	case ebiten.KeyRight:
		e.caret = ahead
	case ebiten.KeyHome:
		e.caret = 0
	case ebiten.KeyEnd:
		e.caret = len(e.text)
	default:
	}
}
