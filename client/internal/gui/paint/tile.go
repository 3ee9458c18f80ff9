package paint

import (
	"image"
	"math"
)

const (
	// maxTilePixels keeps one tile from filling the atlas. A larger one is stretched.
	maxTilePixels = 512
	// leastRepeat, in points, bounds the quads that a patterned middle can cost.
	leastRepeat = 8
)

// Tile is an area of the skin's image. With a border, its corners keep their size
// and its edges and middle repeat to fill any rectangle. Without, it is an icon.
type Tile struct {
	image  image.Image
	area   image.Rectangle
	size   Point
	border float32
	// A middle that is the same all along is stretched, which looks no different.
	repeatsX, repeatsY bool
}

func newTile(picture image.Image, area image.Rectangle, border int, scale float32) *Tile {
	t := &Tile{
		image:  picture,
		area:   area,
		size:   Point{float32(area.Dx()) / scale, float32(area.Dy()) / scale},
		border: float32(border) / scale,
	}
	middle := area.Inset(border)
	for y := area.Min.Y; y < area.Max.Y && border > 0; y++ {
		for x := area.Min.X; x < area.Max.X; x++ {
			here := picture.At(x, y)
			if x > middle.Min.X && x < middle.Max.X && here != picture.At(x-1, y) {
				t.repeatsX = true
			}
			if y > middle.Min.Y && y < middle.Max.Y && here != picture.At(x, y-1) {
				t.repeatsY = true
			}
		}
	}
	return t
}

// Layer is a tinted tile.
type Layer struct {
	Tile   *Tile // nil for a plain rectangle
	Colour Colour
	Inset  float32
}

// Part is how something looks: layers, from the bottom up.
type Part []Layer

// Part paints a part over a rectangle, multiplied by a tint.
func (c *Canvas) Part(p Part, r Rect, tint Colour) {
	for _, l := range p {
		area := r.Inset(l.Inset, l.Inset)
		colour := multiply(l.Colour, tint)
		to := c.pixels(area)
		switch {
		case to.Empty():
		case l.Tile == nil:
			c.Fill(area, colour)
		case l.Tile.border == 0:
			size := image.Pt(min(to.Dx(), maxTilePixels), min(to.Dy(), maxTilePixels))
			c.quad(to, c.atlas.tile(l.Tile, size), colour)
		default:
			c.frame(l.Tile, to, colour)
		}
	}
}

// Skinned paints the skin's part of that name.
func (c *Canvas) Skinned(name string, r Rect) { c.Part(c.Skin.Parts[name], r, White) }

func multiply(a, b Colour) Colour {
	by := func(x, y uint8) uint8 { return uint8(int(x) * int(y) / 255) }
	return Colour{R: by(a.R, b.R), G: by(a.G, b.G), B: by(a.B, b.B), A: by(a.A, b.A)}
}

func (c *Canvas) frame(t *Tile, to image.Rectangle, colour Colour) {
	corner := max(min(c.pixel(t.border), to.Dx()/2, to.Dy()/2, maxTilePixels/4), 1)
	scaled := func(points float32) int {
		pixels := int(math.Round(float64(points / t.border * float32(corner))))
		return min(max(pixels, 2*corner+2), maxTilePixels)
	}
	from := c.atlas.tile(t, image.Pt(scaled(t.size.X), scaled(t.size.Y)))
	if from.Empty() {
		return
	}

	least := c.pixel(leastRepeat)
	down := axis{to.Min.Y, to.Max.Y, from.Min.Y, from.Max.Y}
	across := axis{to.Min.X, to.Max.X, from.Min.X, from.Max.X}
	for y := range down.slices(corner, t.repeatsY, least) {
		for x := range across.slices(corner, t.repeatsX, least) {
			c.quad(image.Rect(x.to, y.to, x.toEnd, y.toEnd), image.Rect(x.from, y.from, x.fromEnd, y.fromEnd), colour)
		}
	}
}

// axis maps a span of the atlas to a span of the screen.
type axis struct{ to, toEnd, from, fromEnd int }

// slices yields one corner, the middle as often as it repeats, and the other corner.
func (a axis) slices(corner int, repeats bool, leastPeriod int) func(func(axis) bool) {
	return func(yield func(axis) bool) {
		middle := axis{a.to + corner, a.toEnd - corner, a.from + corner, a.fromEnd - corner}
		yield(axis{a.to, middle.to, a.from, middle.from})
		if period := middle.fromEnd - middle.from; repeats && period >= leastPeriod {
			for at := middle.to; at < middle.toEnd; at += period {
				n := min(period, middle.toEnd-at)
				yield(axis{at, at + n, middle.from, middle.from + n})
			}
		} else {
			centre := (a.from + a.fromEnd) / 2
			yield(axis{middle.to, middle.toEnd, centre, centre})
		}
		yield(axis{middle.toEnd, a.toEnd, middle.fromEnd, a.fromEnd})
	}
}

// Sprite paints a part's icons in a square, turned clockwise about its centre. It is
// neither snapped to the grid nor clipped.
func (c *Canvas) Sprite(p Part, centre Point, side float32, radians float64, tint Colour) {
	sin, cos := math.Sincos(radians)
	for _, l := range p {
		if l.Tile == nil {
			continue
		}
		half := (side/2 - l.Inset) * c.scale
		pixels := min(max(int(2*half+0.5), 1), maxTilePixels)
		from := c.atlas.tile(l.Tile, image.Pt(pixels, pixels))
		for _, corner := range [...]Point{{-1, -1}, {1, -1}, {-1, 1}, {1, 1}} {
			x := centre.X*c.scale + half*(corner.X*float32(cos)-corner.Y*float32(sin))
			y := centre.Y*c.scale + half*(corner.X*float32(sin)+corner.Y*float32(cos))
			atlasX := float32(from.Min.X) + (corner.X+1)/2*float32(from.Dx())
			atlasY := float32(from.Min.Y) + (corner.Y+1)/2*float32(from.Dy())
			c.vertex(x, y, atlasX, atlasY, multiply(l.Colour, tint))
		}
	}
}
