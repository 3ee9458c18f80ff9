package paint

import (
	"image"
	"image/draw"
	"sync"
	"unicode"

	"golang.org/x/image/font"
	"golang.org/x/image/font/gofont/gobold"
	"golang.org/x/image/font/gofont/goregular"
	"golang.org/x/image/font/opentype"
	"golang.org/x/image/font/sfnt"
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

// builtIn tells, for each rune below its length, whether the built-in font has a glyph
// that stands alone. Few of the font's glyphs lie higher.
var builtIn = sync.OnceValue(func() (has *[0x2700]bool) {
	has = new([0x2700]bool)
	var buffer sfnt.Buffer
	for r := range rune(len(has)) {
		index, _ := typefaces()[false].GlyphIndex(&buffer, r) // 0 on an error too
		// No other font has a control character either, so it stays a box.
		has[r] = (index != 0 && !unicode.In(r, unicode.Mark, unicode.Cf)) || unicode.IsControl(r)
	}
	return has
})

func isBuiltIn(r rune) bool {
	has := builtIn()
	return int(r) < len(has) && has[r]
}

// face is a font at one size.
type face struct {
	font.Face
	faceKey
	glyphs   map[rune]glyph    // from the built-in font
	borrowed map[lineKey]glyph // from the fallback fonts
	lines    map[lineKey]*shapedLine
	box      glyph // for whatever no font has
}

type glyph struct {
	source   image.Rectangle
	offset   image.Point // of its top left, from the pen
	advance  float32
	coloured bool // an emoji, which the text's colour must not tint
}

func (a *atlas) face(key faceKey) *face {
	f := a.faces[key]
	if f == nil {
		options := opentype.FaceOptions{Size: float64(key.pixels), DPI: 72, Hinting: font.HintingFull}
		sized, _ := opentype.NewFace(typefaces()[key.bold], &options) // never fails
		f = &face{
			Face:     sized,
			faceKey:  key,
			glyphs:   map[rune]glyph{},
			borrowed: map[lineKey]glyph{},
			lines:    map[lineKey]*shapedLine{},
			box:      a.box(key.pixels),
		}
		a.faces[key] = f
	}
	return f
}

func (a *atlas) box(pixels int) glyph {
	size := image.Pt(pixels*11/20+1, pixels*3/4+1)
	line := max(pixels/14, 1)
	g := glyph{source: a.reserve(size), offset: image.Pt(line, -size.Y), advance: float32(size.X + 2*line)}
	draw.Draw(a.pixels, g.source, image.White, image.Point{}, draw.Src)
	draw.Draw(a.pixels, g.source.Inset(line), image.Transparent, image.Point{}, draw.Src)
	return g
}

// glyph returns one of the built-in font.
func (a *atlas) glyph(f *face, r rune) glyph {
	g, ok := f.glyphs[r]
	if ok {
		return g
	}
	g = f.box
	bounds, mask, from, advance, found := f.Glyph(fixed.Point26_6{}, r)
	takesRoom := advance > 0 || !bounds.Empty()
	if found && takesRoom {
		g = glyph{source: a.reserve(bounds.Size()), offset: bounds.Min, advance: float32(advance) / 64}
		draw.DrawMask(a.pixels, g.source, image.White, image.Point{}, mask, from, draw.Src)
	}
	f.glyphs[r] = g
	return g
}
