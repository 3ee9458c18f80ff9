package gui

// Card draws a heading and lines of detail on a dark ground, starting or ending at
// x. Empty lines are left out.
func (c *Canvas) Card(x, y float32, align Align, lines ...string) {
	const padding, lineHeight = 12, 20
	style := func(line int) Style {
		if line == 0 {
			return Strong.Aligned(align)
		}
		return Style{Size: Caption.Size, Colour: Ink, Align: align}
	}
	r := Rect{X: x + padding, Y: y + 7}
	for i, line := range lines {
		if line != "" {
			r.W, r.H = max(r.W, c.Width(line, style(i))), r.H+lineHeight
		}
	}
	if align == Right {
		r.X -= r.W + 2*padding
	}
	c.Fill(r.Inset(-padding, -7), 8, Shade)
	r.H = lineHeight
	for i, line := range lines {
		if line != "" {
			c.Text(r, line, style(i))
			r.Y += lineHeight
		}
	}
}

// Pill draws a line of text on a dark ground, centred on a point.
func (c *Canvas) Pill(x, y float32, text string, style Style) {
	r := Rect{X: x, Y: y}.Inset(-min(c.Width(text, style), c.Bounds.W-3*style.Size)/2, -style.LineHeight()/2)
	c.Fill(r.Inset(-0.7*style.Size, -0.2*style.Size), style.Size, Shade)
	c.Text(r, text, style)
}
