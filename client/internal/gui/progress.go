package gui

// Progress is a bar that fills from 0 to 1.
type Progress struct{ Fraction float32 }

func (*Progress) height(*Canvas, float32) float32 { return 8 }

func (p *Progress) draw(c *Canvas, r Rect, _ *Form) {
	c.Fill(r, 4, raisedColour)
	r.W *= min(max(p.Fraction, 0), 1)
	c.Fill(r, 4, Accent)
}
