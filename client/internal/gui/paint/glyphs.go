package paint

import (
	"image"
	"image/draw"
	"sync"

	"golang.org/x/image/font"
	"golang.org/x/image/font/gofont/gobold"
	"golang.org/x/image/font/gofont/goregular"
	"golang.org/x/image/font/opentype"
	"golang.org/x/image/math/fixed"
)

var typefaces = sync.OnceValue(func() map[bool]*opentype.Font {
	regular, _ := opentype.Parse(goregular.TTF) // these are compiled in, and every test that paints reads them
	bold, _ := opentype.Parse(gobold.TTF)
	return map[bool]*opentype.Font{false: regular, true: bold}
})

type faceKey struct {
	pixels int
	bold   bool
}

type face struct {
	font.Face
	glyphs map[rune]glyph
	box    glyph // for whatever the font lacks
}

type glyph struct {
	source  image.Rectangle
	offset  image.Point // of its top left, from the pen
	advance float32
}

func (a *atlas) face(key faceKey) *face {
	f := a.faces[key]
	if f == nil {
		sized, _ := opentype.NewFace(typefaces()[key.bold], &opentype.FaceOptions{Size: float64(key.pixels), DPI: 72, Hinting: font.HintingFull}) // never fails
		f = &face{Face: sized, glyphs: map[rune]glyph{}, box: a.box(key.pixels)}
		a.faces[key] = f
	}
	return f
}

func (a *atlas) box(pixels int) glyph {
	size, line := image.Pt(pixels*11/20+1, pixels*3/4+1), max(pixels/14, 1)
	g := glyph{source: a.reserve(size), offset: image.Pt(line, -size.Y), advance: float32(size.X + 2*line)}
	draw.Draw(a.pixels, g.source, image.White, image.Point{}, draw.Src)
	draw.Draw(a.pixels, g.source.Inset(line), image.Transparent, image.Point{}, draw.Src)
	return g
}

func (a *atlas) glyph(f *face, r rune) glyph {
	g, ok := f.glyphs[r]
	if ok {
		return g
	}
	g = f.box
	if bounds, mask, from, advance, found := f.Glyph(fixed.Point26_6{}, r); found && (advance > 0 || !bounds.Empty()) {
		g = glyph{source: a.reserve(bounds.Size()), offset: bounds.Min, advance: float32(advance) / 64}
		draw.DrawMask(a.pixels, g.source, image.White, image.Point{}, mask, from, draw.Src)
	}
	const mostCached = 4096 // far more than the font has
	if len(f.glyphs) < mostCached || g != f.box {
		f.glyphs[r] = g
	}
	return g
}
