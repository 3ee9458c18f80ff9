package gui

import (
	"slices"

	"github.com/hajimehoshi/ebiten/v2"
)

// Widget is a part of a Form.
type Widget interface {
	height(c *Canvas, width float32) float32
	draw(c *Canvas, r Rect, f *Form)
}

// control is a widget that can take the focus.
type control interface {
	Widget
	// handle gets the input while it has the focus. clicked says that a click
	// landed on it, within r.
	handle(in *Input, r Rect, clicked bool, f *Form)
}

// Form is a column of widgets on a panel in the middle of the screen.
type Form struct {
	Width   float32
	Widgets []Widget
	// OnSubmit and OnCancel, if set, answer Enter and Escape.
	OnSubmit, OnCancel func()

	focus              control
	controls           []placed // as last drawn, which is what the player aims at
	pointerX, pointerY float32
}

type placed struct {
	control control
	area    Rect
}

// Focus moves the focus to a button, an edit box or a list.
func (f *Form) Focus(w Widget) { f.focus = w.(control) }

// Update passes a frame's input to the controls.
func (f *Form) Update(in *Input) {
	f.pointerX, f.pointerY = in.X, in.Y
	if len(f.controls) > 0 {
		at := max(slices.IndexFunc(f.controls, func(p placed) bool { return p.control == f.focus }), 0)
		under := slices.IndexFunc(f.controls, func(p placed) bool { return p.area.holds(in.X, in.Y) })
		clicked := in.Click && under >= 0
		if clicked {
			at = under
		}
		target := f.controls[at]
		if in.Pressed(ebiten.KeyTab) {
			step := 1
			if in.Shift {
				step = len(f.controls) - 1
			}
			at = (at + step) % len(f.controls)
		}
		f.focus = f.controls[at].control
		target.control.handle(in, target.area, clicked, f)
	}
	if in.Pressed(ebiten.KeyEscape) && f.OnCancel != nil {
		f.OnCancel()
	}
}

func (f *Form) submit() {
	if f.OnSubmit != nil {
		f.OnSubmit()
	}
}

// Draw lays the form out and adds it to the canvas.
func (f *Form) Draw(c *Canvas) {
	const padding = 28
	width := min(f.Width, c.Bounds.W-2*gap) - 2*padding
	var total float32
	for _, w := range f.Widgets {
		if h := w.height(c, width); h > 0 {
			total += h + gap
		}
	}
	r := Rect{(c.Bounds.W - width) / 2, max((c.Bounds.H-total+gap)/2, padding), width, total - gap}
	c.Fill(r.Inset(-padding, -padding), 2*cornerRadius, panelColour)
	f.controls = f.controls[:0]
	for _, w := range f.Widgets {
		if r.H = w.height(c, width); r.H > 0 {
			w.draw(c, r, f)
			r.Y += r.H + gap
		}
	}
}

// place notes where a control is drawn, in tab order.
func (f *Form) place(c control, r Rect) (focused bool) {
	f.controls = append(f.controls, placed{c, r})
	return f.focus == c
}

func (f *Form) hovers(r Rect) bool { return r.holds(f.pointerX, f.pointerY) }

// Row is widgets side by side, equally wide.
type Row []Widget

func (row Row) share(width float32) float32 { return (width+gap)/float32(len(row)) - gap }

func (row Row) height(c *Canvas, width float32) (tallest float32) {
	for _, w := range row {
		tallest = max(tallest, w.height(c, row.share(width)))
	}
	return tallest
}

func (row Row) draw(c *Canvas, r Rect, f *Form) {
	r.W = row.share(r.W)
	for _, w := range row {
		w.draw(c, r, f)
		r.X += r.W + gap
	}
}
