package gui

import "ridgeline/client/internal/gui/paint"

const (
	hintHeight = 28
	keycapSide = 24
	hintGap    = 8
)

// hints shows what keys do. Each row of its table is a key's label, and then some words.
type hints struct {
	box
	table         *Table
	font, keyFont paint.Font
	version       int
}

func newHints(e element) widget {
	return &hints{table: e.table(), font: e.font("body"), keyFont: e.skin.Fonts["name"]}
}

func (h *hints) sync() bool {
	changed := h.version != h.table.version
	h.version = h.table.version
	return changed
}

func (h *hints) cellWidth(c *paint.Canvas, place int, cell Cell) float32 {
	if place == 0 {
		return max(c.Width(cell.Text, h.keyFont)+12, keycapSide)
	}
	return c.Width(cell.Text, cell.font(c, h.font))
}

func (h *hints) measureWidth(c *paint.Canvas) (widest float32) {
	for _, row := range h.table.rows {
		var width float32
		for i, cell := range row.Cells {
			width += h.cellWidth(c, i, cell) + hintGap
		}
		widest = max(widest, width-hintGap)
	}
	return widest
}

func (h *hints) measureHeight(*paint.Canvas, float32) float32 {
	return float32(len(h.table.rows)) * hintHeight
}

func (h *hints) paint(c *paint.Canvas) {
	inner := h.inner()
	for line, row := range h.table.rows {
		r := paint.Rect{X: inner.X, Y: inner.Y + float32(line)*hintHeight + (hintHeight-keycapSide)/2, H: keycapSide}
		for i, cell := range row.Cells {
			r.W = min(h.cellWidth(c, i, cell), inner.X+inner.W-r.X)
			if i == 0 {
				c.Skinned("keycap", r)
				c.Text(r, cell.Text, cell.font(c, h.keyFont), paint.Centre)
			} else {
				c.Text(r, cell.Text, cell.font(c, h.font), paint.Left)
			}
			r.X += r.W + hintGap
		}
	}
}
