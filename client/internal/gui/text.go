package gui

import (
	"image"
	"image/color"
	"strings"
)

// Align places text across its rectangle.
type Align uint8

// The alignments.
const (
	Left Align = iota
	Centre
	Right
)

// Style is how text looks.
type Style struct {
	Size   float32
	Bold   bool
	Colour color.NRGBA
	Align  Align
}

// Aligned returns the style with another alignment.
func (s Style) Aligned(a Align) Style {
	s.Align = a
	return s
}

// LineHeight returns the distance between lines.
func (s Style) LineHeight() float32 { return 1.4 * s.Size }

func (c *Canvas) face(s Style) *face { return c.atlas.face(faceKey{c.pixel(s.Size), s.Bold}) }

// Width measures a line of text.
func (c *Canvas) Width(text string, s Style) (points float32) {
	f := c.face(s)
	for _, r := range text {
		points += c.atlas.glyph(f, r).advance
	}
	return points / c.scale
}

// Text draws one line, centred from top to bottom in r and cut off at its sides.
func (c *Canvas) Text(r Rect, text string, s Style) {
	before := c.clipTo(Rect{r.X, c.Bounds.Y, r.W + 1, c.Bounds.H})
	const capHeight = 0.72
	f, baseline := c.face(s), c.pixel(r.Y+r.H/2+s.Size*capHeight/2)
	pen := float32(c.pixel(r.X + max(r.W-c.Width(text, s), 0)*float32(s.Align)/2))
	for _, char := range text {
		g := c.atlas.glyph(f, char)
		c.quad(image.Rectangle{Max: g.source.Size()}.Add(g.offset).Add(image.Pt(int(pen), baseline)), g.source, s.Colour)
		pen += g.advance
	}
	c.clip = before
}

// firstLine splits off what fits a width: up to a space if there is one.
func (c *Canvas) firstLine(text string, width float32, s Style) (line, rest string) {
	f, used := c.face(s), float32(0)
	for i, r := range text {
		if r == '\n' {
			return text[:i], text[i+1:]
		}
		if used += c.atlas.glyph(f, r).advance / c.scale; used > width && i > 0 {
			if space := strings.LastIndexByte(text[:i+1], ' '); space > 0 {
				return text[:space], text[space+1:]
			}
			return text[:i], text[i:]
		}
	}
	return text, ""
}
