package paint

import (
	"image"
	"image/draw"
)

// drawnText is a character or a word as the fallback fonts draw it: the system's on a
// desktop, and the page's in a browser.
type drawnText struct {
	pixels  *image.RGBA // the pen is at the origin
	advance float32
}

// fontOutcome is how asking the fallback fonts for a text went.
type fontOutcome int

const (
	fontFound fontOutcome = iota
	fontLoading
	fontMissing
)

// stamp adds drawn text to the atlas.
func (a *atlas) stamp(d drawnText) glyph {
	g := glyph{offset: d.pixels.Rect.Min, advance: d.advance}
	if d.pixels.Rect.Empty() {
		return g
	}
	g.source = a.reserve(d.pixels.Rect.Size())
	draw.Draw(a.pixels, g.source, d.pixels, d.pixels.Rect.Min, draw.Src)
	for i := 0; i < len(d.pixels.Pix) && !g.coloured; i += 4 {
		red := d.pixels.Pix[i]
		blue := d.pixels.Pix[i+2]
		alpha := d.pixels.Pix[i+3]
		g.coloured = red != alpha || blue != alpha
	}
	return g
}
