package gui

import "ridgeline/client/internal/gui/paint"

// scrollArea is a column that may be taller than the room for it.
type scrollArea struct {
	column
	bar     scrollBar
	content float32
}

func newScroll(e element) widget {
	s := &scrollArea{column: readColumn(e)}
	s.view = &s.rect
	s.padding = paint.Point{X: 3, Y: 3} // room for the focus ring
	return s
}

// gutter is kept whether or not the bar shows, so that text does not wrap anew.
const gutter = scrollBarWidth + 4

func (s *scrollArea) measureWidth(c *paint.Canvas) float32 { return s.column.measureWidth(c) + gutter }

func (s *scrollArea) measureHeight(c *paint.Canvas, width float32) float32 {
	s.content = s.column.measureHeight(c, width-gutter)
	return s.content
}

func (s *scrollArea) arrange(inner paint.Rect) {
	s.bar.fitTo(inner, s.content)
	s.column.arrange(paint.Rect{X: inner.X, Y: inner.Y - s.bar.offset, W: inner.W - gutter, H: max(s.content, inner.H)})
}

func (s *scrollArea) paint(c *paint.Canvas)      { s.bar.paint(c) }
func (s *scrollArea) press(in *Input) bool       { return s.bar.press(in) }
func (s *scrollArea) drag(in *Input)             { s.bar.drag(in) }
func (s *scrollArea) scroll(points float32) bool { return s.bar.move(points) }

// reveal scrolls whatever holds a widget until it is in view.
func reveal(w widget) {
	r := w.base().rect
	for ; w != nil; w = w.base().parent {
		if s, ok := w.(*scrollArea); ok {
			s.bar.reveal(r.Y-s.bar.track.Y+s.bar.offset, r.H)
		}
	}
}
