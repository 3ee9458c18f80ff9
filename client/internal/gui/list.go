package gui

import "github.com/hajimehoshi/ebiten/v2"

const rowHeight = 34

// Column is a list's column.
type Column struct {
	Title string
	Share float32 // of the list's width
	Align Align
}

// List is rows to choose one from. Enter or a double click submits the form.
type List struct {
	Columns  []Column
	Rows     [][]string
	Selected int
	Lines    int    // rows shown at once
	Empty    string // shown when there are no rows

	top int
}

func (l *List) height(*Canvas, float32) float32 {
	return Caption.LineHeight() + 2 + float32(l.Lines)*rowHeight + 8
}

func (l *List) draw(c *Canvas, r Rect, f *Form) {
	cell := func(line Rect, column int) Rect {
		line = line.Inset(textPadding, 0)
		for _, before := range l.Columns[:column] {
			line.X += before.Share * line.W
		}
		line.W *= l.Columns[column].Share
		if column < len(l.Columns)-1 {
			line.W -= gap
		}
		return line
	}
	heading := Caption.LineHeight() + 2
	for i, column := range l.Columns {
		c.Text(cell(Rect{r.X + 4, r.Y, r.W - 8, Caption.LineHeight()}, i), column.Title, Caption.Aligned(column.Align))
	}
	r.Y, r.H = r.Y+heading, r.H-heading
	c.well(r, f.place(l, r))
	if len(l.Rows) == 0 {
		c.Text(r, l.Empty, Caption.Aligned(Centre))
	}
	l.top = max(min(l.top, len(l.Rows)-l.Lines), 0)
	for row := l.top; row < min(l.top+l.Lines, len(l.Rows)); row++ {
		line := l.line(r, row)
		if row == l.Selected {
			c.Fill(line, cornerRadius-2, raisedColour)
		} else if f.hovers(line) {
			c.Fill(line, cornerRadius-2, hoverColour)
		}
		for i, text := range l.Rows[row] {
			c.Text(cell(line, i), text, Body.Aligned(l.Columns[i].Align))
		}
	}
	if len(l.Rows) > l.Lines {
		perRow := (r.H - 8) / float32(len(l.Rows))
		c.Fill(Rect{r.X + r.W - 7, r.Y + 4 + perRow*float32(l.top), 3, max(perRow*float32(l.Lines), 3)}, 1, Dim)
	}
}

func (l *List) line(r Rect, row int) Rect {
	return Rect{r.X + 4, r.Y + 4 + float32(row-l.top)*rowHeight, r.W - 8, rowHeight}
}

func (l *List) handle(in *Input, r Rect, clicked bool, f *Form) {
	chosen := in.entered()
	for row := l.top; clicked && row < min(l.top+l.Lines, len(l.Rows)); row++ {
		if l.line(r, row).holds(in.X, in.Y) {
			chosen, l.Selected = in.DoubleClick && l.Selected == row, row
		}
	}
	if in.Pressed(ebiten.KeyUp) || in.Wheel > 0 {
		l.Selected--
	}
	if in.Pressed(ebiten.KeyDown) || in.Wheel < 0 {
		l.Selected++
	}
	l.Selected = max(min(l.Selected, len(l.Rows)-1), 0)
	l.top = max(min(l.top, l.Selected), l.Selected-l.Lines+1)
	if chosen {
		f.submit()
	}
}
