package gui

import "image/color"

// The palette.
var (
	Ink    = color.NRGBA{0xf2, 0xf5, 0xf8, 0xff}
	Dim    = color.NRGBA{0xa3, 0xb1, 0xc2, 0xff}
	Accent = color.NRGBA{0xff, 0xb4, 0x3c, 0xff}
	Alarm  = color.NRGBA{0xff, 0x8f, 0x85, 0xff}
	Shade  = color.NRGBA{0x10, 0x17, 0x22, 0xa8} // behind text that lies over the world

	panelColour  = color.NRGBA{0x14, 0x1c, 0x29, 0xf0}
	wellColour   = color.NRGBA{0x0b, 0x10, 0x18, 0xff}
	raisedColour = color.NRGBA{0x2c, 0x3a, 0x4f, 0xff}
	hoverColour  = color.NRGBA{0xff, 0xff, 0xff, 0x1c}
)

// The text styles.
var (
	Title   = Style{Size: 26, Bold: true, Colour: Ink}
	Body    = Style{Size: 15, Colour: Ink}
	Strong  = Style{Size: 15, Bold: true, Colour: Ink}
	Caption = Style{Size: 13, Colour: Dim}
	Problem = Style{Size: 14, Colour: Alarm}
)

const (
	controlHeight = 38
	cornerRadius  = 6
	gap           = 10
	textPadding   = 12
)

// well draws the sunken background of a control, ringed if it has the focus.
func (c *Canvas) well(r Rect, focused bool) {
	ring := raisedColour
	if focused {
		ring = Accent
	}
	c.Fill(r, cornerRadius, ring)
	c.Fill(r.Inset(1, 1), cornerRadius-1, wellColour)
}
