// Package gui is Ridgeline's own interface layer. Every shape and glyph comes
// from one atlas, so a whole screen is one draw call. Sizes are in points, which
// a Canvas scales to the display's pixels.
package gui

import (
	"image"
	"image/color"
	"image/draw"
	"math"

	"github.com/hajimehoshi/ebiten/v2"
	"golang.org/x/image/font"
	"golang.org/x/image/font/gofont/gobold"
	"golang.org/x/image/font/gofont/goregular"
	"golang.org/x/image/font/opentype"
	"golang.org/x/image/math/fixed"
)

const atlasSide = 1024

// atlas is white shapes on clear, drawn when first needed and packed in rows.
type atlas struct {
	pixels  *image.RGBA
	texture *ebiten.Image
	stale   bool // the texture lacks something that pixels has
	full    bool

	cursor    image.Point
	rowHeight int

	regular, bold *opentype.Font
	faces         map[faceKey]*face
	discs         map[int]image.Rectangle
}

type faceKey struct {
	pixels int
	bold   bool
}

type face struct {
	font.Face
	glyphs map[rune]glyph
}

type glyph struct {
	source  image.Rectangle
	offset  image.Point // of its top left, from the pen
	advance float32
}

func newAtlas() (a *atlas, err error) {
	a = &atlas{}
	a.reset()
	if a.regular, err = opentype.Parse(goregular.TTF); err != nil {
		return nil, err
	}
	a.bold, err = opentype.Parse(gobold.TTF)
	return a, err
}

func (a *atlas) reset() {
	a.pixels = image.NewRGBA(image.Rect(0, 0, atlasSide, atlasSide))
	a.cursor, a.rowHeight, a.full = image.Point{}, 0, false
	a.faces, a.discs = map[faceKey]*face{}, map[int]image.Rectangle{}
}

// reserve returns free space, or an empty rectangle once the atlas is full.
func (a *atlas) reserve(size image.Point) image.Rectangle {
	if a.cursor.X+size.X > atlasSide {
		a.cursor, a.rowHeight = image.Pt(0, a.cursor.Y+a.rowHeight+1), 0
	}
	space := image.Rectangle{Max: size}.Add(a.cursor)
	if !space.In(a.pixels.Rect) {
		a.full = true
		return image.Rectangle{}
	}
	a.cursor.X, a.rowHeight, a.stale = a.cursor.X+size.X+1, max(a.rowHeight, size.Y), true
	return space
}

func (a *atlas) face(key faceKey) *face {
	f := a.faces[key]
	if f == nil {
		typeface := a.regular
		if key.bold {
			typeface = a.bold
		}
		sized, _ := opentype.NewFace(typeface, &opentype.FaceOptions{Size: float64(key.pixels), DPI: 72, Hinting: font.HintingFull}) // never fails
		f = &face{sized, map[rune]glyph{}}
		a.faces[key] = f
	}
	return f
}

// glyph returns a character's picture, which is a box if the font lacks it.
func (a *atlas) glyph(f *face, r rune) glyph {
	g, ok := f.glyphs[r]
	if !ok {
		bounds, mask, from, advance, _ := f.Glyph(fixed.Point26_6{}, r)
		g = glyph{source: a.reserve(bounds.Size()), offset: bounds.Min, advance: float32(advance) / 64}
		draw.DrawMask(a.pixels, g.source, image.White, image.Point{}, mask, from, draw.Src)
		f.glyphs[r] = g
	}
	return g
}

// disc returns a circle with a one-pixel cross through its middle. Stretching
// the cross makes a rounded rectangle of any size.
func (a *atlas) disc(radius int) image.Rectangle {
	space, ok := a.discs[radius]
	if !ok {
		space = a.reserve(image.Pt(2*radius+1, 2*radius+1))
		for y := range space.Dy() {
			for x := range space.Dx() {
				cover := min(max(float64(radius)+1-math.Hypot(float64(x-radius), float64(y-radius)), 0), 1)
				a.pixels.Set(space.Min.X+x, space.Min.Y+y, color.Alpha{A: uint8(255 * cover)})
			}
		}
		a.discs[radius] = space
	}
	return space
}

func (a *atlas) image() *ebiten.Image {
	if a.texture == nil {
		a.texture = ebiten.NewImageWithOptions(a.pixels.Rect, &ebiten.NewImageOptions{Unmanaged: true})
	}
	if a.stale {
		a.texture.WritePixels(a.pixels.Pix)
		a.stale = false
	}
	return a.texture
}
