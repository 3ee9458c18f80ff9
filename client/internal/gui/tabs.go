package gui

import (
	"ridgeline/client/internal/gui/paint"
)

const tabHeight = 38

// tabs shows one of its pages, under a strip of their titles.
type tabs struct {
	column
	font          paint.Font
	selected, hot int
}

type tab struct {
	column
	title template
}

func newTabs(e element) widget {
	t := &tabs{font: e.font("strong")}
	t.focusable = true
	t.align = stretch
	t.holds = map[string]func(element) widget{"tab": func(e element) widget {
		e.Require("title")
		return &tab{readColumn(e), e.template("title")}
	}}
	return t
}

func (t *tabs) sync() (changed bool) {
	for i, page := range t.children {
		page := page.(*tab)
		page.covered = i != t.selected
		page.grow = 1
		changed = page.title.sync() || changed
	}
	hot := -1
	if t.hovered() {
		hot = t.titleAt(t.input().Pointer)
	}
	changed = changed || hot != t.hot
	t.hot = hot
	return changed
}

func (t *tabs) measureHeight(c *paint.Canvas, width float32) float32 {
	return tabHeight + usualGap + t.column.measureHeight(c, width)
}

func (t *tabs) arrange(inner paint.Rect) {
	inner.Y += tabHeight + usualGap
	inner.H -= tabHeight + usualGap
	t.column.arrange(inner)
}

func (t *tabs) titleRect(i int) paint.Rect {
	r := t.inner()
	r.W /= float32(len(t.children))
	r.X += float32(i) * r.W
	r.H = tabHeight
	return r
}

func (t *tabs) titleAt(p paint.Point) int {
	for i := range t.children {
		if t.titleRect(i).Holds(p) {
			return i
		}
	}
	return -1
}

func (t *tabs) paint(c *paint.Canvas) {
	for i, page := range t.children {
		r := t.titleRect(i)
		font := t.font.Tinted(c.Skin.Colours["dim"])
		line := "tab-line"
		if i == t.hot {
			c.Skinned("hover", r)
		}
		if i == t.selected {
			font = t.font
			line = "tab-line-selected"
			t.ring(c, r.Inset(3, 3))
		}
		c.Skinned(line, paint.Rect{X: r.X, Y: r.Y + r.H - 2, W: r.W, H: 2})
		c.Text(r, page.(*tab).title.text, font, paint.Centre)
	}
}

func (t *tabs) press(in *Input) bool {
	i := t.titleAt(in.Pointer)
	if i >= 0 {
		t.selected = i
	}
	return i >= 0
}

func (t *tabs) key(stroke Stroke) bool {
	step := sideways(stroke.Key)
	if n := len(t.children); n > 0 {
		t.selected = (t.selected + step + n) % n
	}
	return step != 0
}
