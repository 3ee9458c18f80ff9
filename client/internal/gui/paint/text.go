package paint

import (
	"image"
	"strings"
)

// Font is how text looks.
type Font struct {
	Size   float32
	Bold   bool
	Colour Colour
	Shadow Colour // for text that lies over the world
}

// LineHeight returns the distance between lines.
func (f Font) LineHeight() float32 { return 1.4 * f.Size }

// Tinted returns the font in another colour.
func (f Font) Tinted(colour Colour) Font {
	f.Colour = colour
	return f
}

// Where text sits across its rectangle.
const (
	Left   = 0
	Centre = 0.5
	Right  = 1
)

func (c *Canvas) face(f Font) *face { return c.atlas.face(faceKey{max(c.pixel(f.Size), 1), f.Bold}) }

// Width measures a line of text.
func (c *Canvas) Width(text string, f Font) (points float32) {
	face := c.face(f)
	for _, r := range text {
		points += c.atlas.glyph(face, r).advance
	}
	return points / c.scale
}

// Text paints one line, centred from top to bottom in r. If it is too long, it
// ends in an ellipsis.
func (c *Canvas) Text(r Rect, text string, f Font, align float32) {
	const capHeight, ellipsis = 0.72, "…"
	baseline, width := c.pixel(r.Y+r.H/2+f.Size*capHeight/2), c.Width(text, f)
	if width <= r.W+slack {
		c.line(c.pixel(r.X+(r.W-width)*align), baseline, text, f)
		return
	}
	text = text[:c.fitting(text, r.W-c.Width(ellipsis, f), f)]
	c.line(c.pixel(r.X), baseline, text, f)
	c.line(c.pixel(r.X+c.Width(text, f)), baseline, ellipsis, f)
}

// slack keeps rounding from cutting text that was measured to fit.
const slack = 0.05

func (c *Canvas) line(x, baseline int, text string, f Font) {
	face, drop := c.face(f), max(c.pixel(1), 1)
	for _, pass := range [...]struct {
		shift  int
		colour Colour
	}{{drop, Faded(f.Shadow, float32(f.Colour.A)/255)}, {0, f.Colour}} {
		if pass.colour.A == 0 {
			continue
		}
		pen := float32(x)
		for _, char := range text {
			g := c.atlas.glyph(face, char)
			c.quad(image.Rectangle{Max: g.source.Size()}.Add(g.offset).Add(image.Pt(int(pen)+pass.shift, baseline+pass.shift)), g.source, pass.colour)
			pen += g.advance
		}
	}
}

// fitting returns how many bytes of a text fit a width.
func (c *Canvas) fitting(text string, width float32, f Font) int {
	face, used := c.face(f), float32(0)
	for i, r := range text {
		if used += c.atlas.glyph(face, r).advance / c.scale; used > width+slack || r == '\n' {
			return i
		}
	}
	return len(text)
}

// Wrap splits off the first line of a text: up to a space if there is one, and at
// least one character.
func (c *Canvas) Wrap(text string, width float32, f Font) (line, rest string) {
	end := c.fitting(text, width, f)
	switch {
	case end == len(text):
		return text, ""
	case text[end] == '\n':
		return text[:end], text[end+1:]
	}
	if space := strings.LastIndexByte(text[:end+1], ' '); space > 0 {
		return text[:space], text[space+1:]
	}
	for i := range text {
		if i >= max(end, 1) {
			return text[:i], text[i:]
		}
	}
	return text, ""
}
