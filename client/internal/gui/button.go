package gui

import "github.com/hajimehoshi/ebiten/v2"

// Button runs OnPress when clicked, or on Enter or Space.
type Button struct {
	Text    string
	Primary bool
	OnPress func()
}

func (*Button) height(*Canvas, float32) float32 { return controlHeight }

func (b *Button) draw(c *Canvas, r Rect, f *Form) {
	face, style := raisedColour, Strong.Aligned(Centre)
	if b.Primary {
		face, style.Colour = Accent, wellColour
	}
	if f.place(b, r) {
		c.Fill(r.Inset(-2, -2), cornerRadius+2, Ink)
	}
	c.Fill(r, cornerRadius, face)
	if f.hovers(r) {
		c.Fill(r, cornerRadius, hoverColour)
	}
	c.Text(r, b.Text, style)
}

func (b *Button) handle(in *Input, _ Rect, clicked bool, _ *Form) {
	if clicked || in.entered() || in.Pressed(ebiten.KeySpace) {
		b.OnPress()
	}
}
