package gui

import (
	"fmt"
	"strconv"
	"strings"

	"ridgeline/client/internal/gui/paint"
)

// length is a width or a height: points, a share of the room, or neither.
type length struct{ points, share float32 }

func (e element) length(attribute string) length {
	digits, percent := strings.CutSuffix(e.Word(attribute), "%")
	if !percent {
		return length{points: e.points(attribute, 0)}
	}
	n, err := strconv.ParseFloat(strings.TrimSpace(digits), 32)
	inRange := n >= 0 && n <= 100 // and so not NaN
	if err != nil || !inRange {
		e.FailAt(attribute, fmt.Sprintf("%s must be points or from 0%% to 100%%, not %.30q", attribute, digits+"%"))
	}
	return length{share: float32(n) / 100}
}

func (l length) given() bool { return l != length{} }

// within returns the length where there is so much room.
func (l length) within(room, natural float32) float32 {
	if l.given() {
		natural = l.points + l.share*room
	}
	return max(min(natural, room), 0)
}

// measure is the first pass, which finds a widget's natural width.
func measure(w widget, c *paint.Canvas) float32 {
	b := w.base()
	b.want.X = w.measureWidth(c) + 2*b.padding.X
	if b.width.points > 0 {
		b.want.X = b.width.points
	}
	return b.want.X
}

// fit is the second, which gives it a width and finds its natural height.
func fit(w widget, c *paint.Canvas, width float32) float32 {
	b := w.base()
	b.rect.W = width
	b.want.Y = w.measureHeight(c, width-2*b.padding.X) + 2*b.padding.Y
	if b.height.points > 0 {
		b.want.Y = b.height.points
	}
	return b.want.Y
}

// place is the third, which gives it a corner and a height.
func place(w widget, x, y, height float32) {
	b := w.base()
	b.rect.X = x
	b.rect.Y = y
	b.rect.H = height
	w.arrange(b.inner())
}

// placeAnchored puts a widget in an area by its anchor. Its offset counts inwards
// from the edges that it is anchored to.
func placeAnchored(w widget, area paint.Rect) {
	b := w.base()
	inwards := func(offset, anchor float32) float32 {
		if anchor == 1 {
			return -offset
		}
		return offset
	}
	height := b.height.within(area.H, b.want.Y)
	x := area.X + (area.W-b.rect.W)*b.anchor.X + inwards(b.offset.X, b.anchor.X)
	y := area.Y + (area.H-height)*b.anchor.Y + inwards(b.offset.Y, b.anchor.Y)
	place(w, x, y, height)
}
