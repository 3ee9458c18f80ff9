package gui

import "ridgeline/client/internal/gui/paint"

// row sets its children side by side, centred from top to bottom. Those that grow
// share the width that the rest leave.
type row struct {
	box
	gap, align float32
}

func newRow(e element) widget {
	return &row{box{holds: constructors()}, e.points("gap", usualGap), e.align(paint.Left)}
}

func (r *row) measureWidth(c *paint.Canvas) (total float32) {
	for child := range r.shownChildren {
		total += measure(child, c) + r.gap
	}
	return max(total-r.gap, 0)
}

func (r *row) measureHeight(c *paint.Canvas, width float32) (tallest float32) {
	spare := width + r.gap
	shares := float32(0)
	for child, b := range r.shownChildren {
		spare -= r.gap
		shares += b.grow
		if b.grow == 0 {
			given := min(b.width.within(width, b.want.X), max(spare, 0))
			tallest = max(tallest, fit(child, c, given))
			spare -= b.rect.W
		}
	}
	for child, b := range r.shownChildren {
		if b.grow > 0 {
			given := max(spare, 0) * b.grow / shares
			tallest = max(tallest, fit(child, c, given))
		}
	}
	return tallest
}

func (r *row) arrange(inner paint.Rect) {
	spare := inner.W + r.gap
	for _, b := range r.shownChildren {
		spare -= b.rect.W + r.gap
	}
	x := inner.X + spare*r.align
	for child, b := range r.shownChildren {
		height := b.height.within(inner.H, b.want.Y)
		place(child, x, inner.Y+(inner.H-height)/2, height)
		x += b.rect.W + r.gap
	}
}
