package gui

import "ridgeline/client/internal/gui/paint"

const (
	usualGap = 10
	// stretch is the alignment that makes children as wide as their column.
	stretch = -1
)

// column stacks its children. Those that grow share the height that the rest leave.
type column struct {
	box
	gap, align float32
}

func readColumn(e element) column {
	return column{box{holds: constructors()}, e.points("gap", usualGap), e.align(stretch)}
}

func newColumn(e element) widget { return new(readColumn(e)) }

func (col *column) measureWidth(c *paint.Canvas) (widest float32) {
	for child := range col.shownChildren {
		widest = max(widest, measure(child, c))
	}
	return widest
}

func (col *column) measureHeight(c *paint.Canvas, width float32) (total float32) {
	for child, b := range col.shownChildren {
		natural := b.want.X
		if col.align == stretch {
			natural = width
		}
		height := fit(child, c, b.width.within(width, natural))
		total += height + col.gap
	}
	return max(total-col.gap, 0)
}

func (col *column) arrange(inner paint.Rect) {
	fixed := func(b *box) float32 { return b.height.within(max(inner.H, b.want.Y), b.want.Y) }
	spare := inner.H + col.gap
	shares := float32(0)
	for _, b := range col.shownChildren {
		spare -= col.gap
		shares += b.grow
		if b.grow == 0 {
			spare -= fixed(b)
		}
	}
	for child, b := range col.shownChildren {
		height := fixed(b)
		if b.grow > 0 {
			height = max(spare, 0) * b.grow / shares
		}
		place(child, inner.X+(inner.W-b.rect.W)*max(col.align, 0), inner.Y, height)
		inner.Y += height + col.gap
	}
}
