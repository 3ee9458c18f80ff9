package gui

// Label is text that wraps.
type Label struct {
	Text  string
	Style Style
	// MinLines keeps room for a message, so that the form does not jump when it comes.
	MinLines int
}

func (l *Label) height(c *Canvas, width float32) float32 {
	lines := 0
	for rest := l.Text; rest != ""; lines++ {
		_, rest = c.firstLine(rest, width, l.Style)
	}
	return float32(max(lines, l.MinLines)) * l.Style.LineHeight()
}

func (l *Label) draw(c *Canvas, r Rect, _ *Form) {
	r.H = l.Style.LineHeight()
	for rest := l.Text; rest != ""; r.Y += r.H {
		var line string
		line, rest = c.firstLine(rest, r.W, l.Style)
		c.Text(r, line, l.Style)
	}
}
