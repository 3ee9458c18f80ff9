package gui

import (
	"github.com/hajimehoshi/ebiten/v2"

	"ridgeline/client/internal/gui/paint"
	"ridgeline/internal/markup"
)

// list is a table's rows to choose one from. It looks only at those in view.
type list struct {
	row                    // of fields, which are its headings
	table                  *Table
	icons                  Icons
	font, headings         paint.Font
	empty                  template
	rowHeight, lines       float32
	onActivate, onChange   func()
	well, rows             paint.Rect
	bar                    scrollBar
	version, selected, hot int
}

// field is one of a list's columns.
type field struct {
	box
	cell  int
	title template
	align float32
}

func (e element) table() *Table {
	e.Require("value")
	return markup.Pick(e.Element, "value", "table", e.scope.Tables, &Table{})
}

func newList(e element) widget {
	l := &list{
		table:      e.table(),
		icons:      e.scope.Icons,
		font:       e.font("body"),
		headings:   e.skin.Fonts["caption"],
		empty:      e.template("empty"),
		rowHeight:  e.Number("row-height", 34, 8, 200),
		lines:      e.Number("lines", 5, 1, 200),
		onActivate: e.handler("on-activate"),
		onChange:   e.handler("on-change"),
		selected:   -1,
	}
	cells := map[string]int{}
	for i, name := range l.table.Fields {
		cells[name] = i
	}
	l.gap = usualGap
	l.focusable = e.Flag("selectable", true)
	l.holds = map[string]func(element) widget{"field": func(e element) widget {
		e.Require("name")
		return &field{
			cell:  markup.Pick(e.Element, "name", "field", cells, 0),
			title: e.template("title"),
			align: e.align(paint.Left),
		}
	}}
	return l
}

func (f *field) sync() bool                       { return f.title.sync() }
func (*field) measureWidth(*paint.Canvas) float32 { return 80 }

func (l *list) sync() bool {
	hot := -1
	if l.hovered() && l.focusable {
		hot = l.rowAt(l.input().Pointer)
	}
	changed := hot != l.hot || l.version != l.table.version || l.selected != l.table.Selected
	l.hot = hot
	l.version = l.table.version
	return l.empty.sync() || changed
}

const (
	listMargin = 4                               // between a list's well and its rows
	cellMargin = listMargin + scrollBarWidth + 6 // and its cells
)

func (l *list) headingHeight() float32 {
	for child := range l.shownChildren {
		if child.(*field).title.text != "" {
			return l.headings.LineHeight() + listMargin
		}
	}
	return 0
}

func (l *list) measureHeight(c *paint.Canvas, width float32) float32 {
	l.row.measureHeight(c, width-2*cellMargin)
	return l.headingHeight() + l.lines*l.rowHeight + 2*listMargin
}

func (l *list) arrange(inner paint.Rect) {
	l.row.arrange(inner.Inset(cellMargin, 0))
	l.well = paint.Rect{X: inner.X, Y: inner.Y + l.headingHeight(), W: inner.W, H: inner.H - l.headingHeight()}
	l.rows = l.well.Inset(listMargin, listMargin)
	l.bar.fitTo(l.rows, float32(len(l.table.rows))*l.rowHeight)
	if l.selected != l.table.Selected {
		l.selected = l.table.Selected
		l.bar.reveal(float32(l.selected)*l.rowHeight, l.rowHeight)
	}
}

func (l *list) rowAt(p paint.Point) int {
	i := int((p.Y - l.rows.Y + l.bar.offset) / l.rowHeight)
	if l.rows.Holds(p) && i < len(l.table.rows) {
		return i
	}
	return -1
}

func (l *list) paint(c *paint.Canvas) {
	for child, b := range l.shownChildren {
		f := child.(*field)
		area := paint.Rect{X: b.rect.X, Y: l.inner().Y, W: b.rect.W, H: l.headings.LineHeight()}
		c.Text(area, f.title.text, l.headings, f.align)
	}
	c.Skinned("list", l.well)
	l.ring(c, l.well)
	if len(l.table.rows) == 0 {
		c.Text(l.rows, l.empty.text, l.headings, paint.Centre)
	}

	before := c.ClipTo(l.rows)
	defer c.Restore(before)
	first := int(l.bar.offset / l.rowHeight)
	end := min(first+int(l.rows.H/l.rowHeight)+2, len(l.table.rows))
	for i := first; i < end; i++ {
		l.paintRow(c, i)
	}
	l.bar.paint(c)
}

func (l *list) paintRow(c *paint.Canvas, i int) {
	r := paint.Rect{X: l.rows.X, Y: l.rows.Y + (float32(i)*l.rowHeight - l.bar.offset), W: l.rows.W, H: l.rowHeight}
	if l.bar.needed() {
		r.W -= scrollBarWidth
	}
	if i == l.selected && l.focusable {
		c.Skinned("row-selected", r)
	} else if i == l.hot {
		c.Skinned("hover", r)
	}
	cells := l.table.rows[i].Cells
	for child, b := range l.shownChildren {
		if f := child.(*field); f.cell < len(cells) {
			cell := cells[f.cell]
			area := paint.Rect{X: b.rect.X, Y: r.Y, W: b.rect.W, H: r.H}
			if cell.Icon != "" {
				l.icons.paint(c, cell.Icon, paint.Rect{X: area.X - 8, Y: area.Y + 2, W: r.H - 4, H: r.H - 4}, paint.White)
				area.X += r.H - 6
				area.W -= r.H - 6
			}
			c.Text(area, cell.Text, cell.font(c, l.font), f.align)
		}
	}
}

func (l *list) tipAt(p paint.Point) Tip {
	if i := l.rowAt(p); i >= 0 {
		return l.table.rows[i].Tip
	}
	return Tip{}
}

func (l *list) choose(i int) {
	i = max(min(i, len(l.table.rows)-1), 0)
	if i != l.table.Selected {
		l.table.Selected = i
		call(l.onChange)
	}
}

func (l *list) activate() {
	if len(l.table.rows) == 0 {
		return
	}
	if handled := call(l.onActivate); !handled {
		l.submit()
	}
}

func (l *list) press(in *Input) bool {
	i := l.rowAt(in.Pointer)
	onBar := l.bar.press(in)
	if !onBar && i >= 0 && l.focusable {
		l.choose(i)
		if in.Clicks == 2 {
			l.activate()
		}
	}
	return true
}

func (l *list) drag(in *Input)             { l.bar.drag(in) }
func (l *list) scroll(points float32) bool { return l.bar.move(points) }

func (l *list) key(stroke Stroke) bool {
	at := l.table.Selected
	page := max(int(l.rows.H/l.rowHeight), 1)
	switch stroke.Key {
	case ebiten.KeyUp:
		l.choose(at - 1)
	case ebiten.KeyDown:
		l.choose(at + 1)
	case ebiten.KeyPageUp:
		l.choose(at - page)
	case ebiten.KeyPageDown:
		l.choose(at + page)
	case ebiten.KeyHome:
		l.choose(0)
	case ebiten.KeyEnd:
		l.choose(len(l.table.rows))
	case ebiten.KeyEnter:
		l.activate()
	default:
		return false
	}
	return true
}
