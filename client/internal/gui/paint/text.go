package paint

import (
	"image"
	"strings"

	"github.com/rivo/uniseg"
)

// Font is how text looks.
type Font struct {
	Size   float32
	Bold   bool
	Colour Colour
	Shadow Colour // for text that lies over the world
	// RightToLeft is the direction of a line as a whole: the end at which it starts, and
	// so where its punctuation goes. Words run their own way in either.
	RightToLeft bool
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

// isPlain reports whether a text is only the built-in font's glyphs from left to right.
// Such text needs no shaping, so it can change in every frame and allocate nothing.
func isPlain(text string, f Font) bool {
	return !f.RightToLeft && !strings.ContainsFunc(text, func(r rune) bool { return !isBuiltIn(r) })
}

func (c *Canvas) shape(text string, f Font) *shapedLine {
	return c.atlas.shape(c.face(f), text, f.RightToLeft)
}

// Width measures a line of text.
func (c *Canvas) Width(text string, f Font) float32 {
	if !isPlain(text, f) {
		return c.shape(text, f).width / c.scale
	}
	face := c.face(f)
	var pixels float32
	for _, r := range text {
		pixels += c.atlas.glyph(face, r).advance
	}
	return pixels / c.scale
}

// AppendCharacters appends where a line's characters lie, in the order of the text.
func (c *Canvas) AppendCharacters(dst []Character, text string, f Font) []Character {
	for _, character := range c.shape(text, f).characters {
		character.Left /= c.scale
		character.Width /= c.scale
		dst = append(dst, character)
	}
	return dst
}

// Text paints one line, centred from top to bottom in r. If it is too long, it
// ends in an ellipsis.
func (c *Canvas) Text(r Rect, text string, f Font, align float32) {
	const capHeight = 0.72
	const ellipsis = "…"
	baseline := c.pixel(r.Y + r.H/2 + f.Size*capHeight/2)
	width := c.Width(text, f)
	if width <= r.W+slack {
		c.line(c.pixel(r.X+(r.W-width)*align), baseline, text, f)
		return
	}
	text = text[:c.fitting(text, r.W-c.Width(ellipsis, f), f)]
	left, right := text, ellipsis
	if StartsRightToLeft(text) {
		left, right = ellipsis, text
	}
	c.line(c.pixel(r.X), baseline, left, f)
	c.line(c.pixel(r.X+c.Width(left, f)), baseline, right, f)
}

// slack keeps rounding from cutting text that was measured to fit.
const slack = 0.05

func (c *Canvas) line(x, baseline int, text string, f Font) {
	if shadow := Faded(f.Shadow, float32(f.Colour.A)/255); shadow.A > 0 {
		drop := max(c.pixel(1), 1)
		c.glyphs(x+drop, baseline+drop, text, f.Tinted(shadow), shadow)
	}
	if f.Colour.A > 0 {
		c.glyphs(x, baseline, text, f, Faded(White, float32(f.Colour.A)/255))
	}
}

func (c *Canvas) glyphs(x, baseline int, text string, f Font, emojiTint Colour) {
	pen := float32(x)
	put := func(g glyph) {
		tint := f.Colour
		if g.coloured {
			tint = emojiTint
		}
		corner := g.offset.Add(image.Pt(int(pen), baseline))
		c.quad(image.Rectangle{Max: g.source.Size()}.Add(corner), g.source, tint)
		pen += g.advance
	}
	if !isPlain(text, f) {
		for _, p := range c.shape(text, f).pieces {
			put(p.glyph)
		}
		return
	}
	face := c.face(f)
	for _, r := range text {
		put(c.atlas.glyph(face, r))
	}
}

// fitting returns how many bytes of a text's first line fit a width.
func (c *Canvas) fitting(text string, width float32, f Font) int {
	text, _, _ = strings.Cut(text, "\n")
	room := (width + slack) * c.scale
	if !isPlain(text, f) {
		for _, character := range c.shape(text, f).characters {
			room -= character.Width
			if room < 0 {
				return character.Start
			}
		}
		return len(text)
	}
	face := c.face(f)
	for i, r := range text {
		room -= c.atlas.glyph(face, r).advance
		if room < 0 {
			return i
		}
	}
	return len(text)
}

// Wrap splits off the first line of a text: between words if it can, and at least one
// character.
func (c *Canvas) Wrap(text string, width float32, f Font) (line, rest string) {
	end := c.fitting(text, width, f)
	switch {
	case end == len(text):
		return text, ""
	case text[end] == '\n' || (text[end] == ' ' && end > 0):
		return text[:end], text[end+1:]
	}
	if at := lastBreak(text, end, f); at > 0 {
		return strings.TrimSuffix(text[:at], " "), text[at:]
	}
	if end == 0 {
		line, rest, _, _ = uniseg.FirstGraphemeClusterInString(text, -1)
		return line, rest
	}
	return text[:end], text[end:]
}

// lastBreak returns the last offset, up to a limit, at which a new line may start, or 0.
// Chinese and Japanese may break between characters, without a space.
func lastBreak(text string, limit int, f Font) (at int) {
	if isPlain(text, f) {
		return strings.LastIndexByte(text[:limit], ' ') + 1
	}
	rest := text
	state := -1
	for rest != "" {
		_, rest, _, state = uniseg.FirstLineSegmentInString(rest, state)
		if len(text)-len(rest) > limit {
			break
		}
		at = len(text) - len(rest)
	}
	return at
}
