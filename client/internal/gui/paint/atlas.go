// Package paint turns shapes and text into triangles over one texture, so that
// any amount of GUI is one draw call. Sizes are in points, which a Canvas scales
// to the display's pixels.
package paint

import (
	"image"

	"github.com/hajimehoshi/ebiten/v2"
	"golang.org/x/image/draw"
)

const atlasSide = 2048

// atlas holds glyphs, the skin's tiles at the display's scale, and pictures. Each
// is added when first needed, in rows. When it is full, it starts again.
type atlas struct {
	pixels  *image.RGBA
	texture *ebiten.Image
	stale   image.Rectangle // what the texture lacks
	upload  []byte
	full    bool

	cursor    image.Point
	rowHeight int

	fonts    *fallbackFonts
	faces    map[faceKey]*face
	tiles    map[tileKey]image.Rectangle
	pictures map[*Picture]placedPicture
	white    image.Point // the middle of a patch of it
}

type tileKey struct {
	tile *Tile
	size image.Point
}

func (a *atlas) reset() {
	if a.pixels == nil {
		a.pixels = image.NewRGBA(image.Rect(0, 0, atlasSide, atlasSide))
		a.fonts = &fallbackFonts{}
	}
	clear(a.pixels.Pix)
	*a = atlas{
		pixels:   a.pixels,
		texture:  a.texture,
		fonts:    a.fonts,
		faces:    map[faceKey]*face{},
		tiles:    map[tileKey]image.Rectangle{},
		pictures: map[*Picture]placedPicture{},
	}
	patch := a.reserve(image.Pt(4, 4))
	draw.Draw(a.pixels, patch, image.White, image.Point{}, draw.Src)
	a.white = patch.Min.Add(image.Pt(2, 2))
}

// reserve returns free space with a clear pixel all round, or an empty rectangle
// once the atlas is full.
func (a *atlas) reserve(size image.Point) image.Rectangle {
	if a.cursor.X+size.X+2 > atlasSide {
		a.cursor = image.Pt(0, a.cursor.Y+a.rowHeight+1)
		a.rowHeight = 0
	}
	space := image.Rectangle{Max: size}.Add(a.cursor).Add(image.Pt(1, 1))
	if !space.Inset(-1).In(a.pixels.Rect) {
		a.full = true
		return image.Rectangle{}
	}
	a.cursor.X += size.X + 1
	a.rowHeight = max(a.rowHeight, size.Y)
	a.stale = a.stale.Union(space.Inset(-1))
	return space
}

// tile returns a tile resampled to a size in pixels.
func (a *atlas) tile(t *Tile, size image.Point) image.Rectangle {
	space, ok := a.tiles[tileKey{t, size}]
	if !ok {
		space = a.reserve(size)
		draw.CatmullRom.Scale(a.pixels, space, t.image, t.area, draw.Src, nil)
		a.tiles[tileKey{t, size}] = space
	}
	return space
}

func (a *atlas) image() *ebiten.Image {
	if a.texture == nil {
		a.texture = ebiten.NewImageWithOptions(a.pixels.Rect, &ebiten.NewImageOptions{Unmanaged: true})
	}
	if r := a.stale; !r.Empty() {
		a.upload = a.upload[:0]
		for y := r.Min.Y; y < r.Max.Y; y++ {
			start := a.pixels.PixOffset(r.Min.X, y)
			a.upload = append(a.upload, a.pixels.Pix[start:start+4*r.Dx()]...)
		}
		a.texture.SubImage(r).(*ebiten.Image).WritePixels(a.upload)
		a.stale = image.Rectangle{}
	}
	return a.texture
}
