package paint

import (
	"image"
	"image/draw"
	"math"
)

// Picture is an image that the program makes, such as a map. Its size must stay
// the same. Raise Version after changing its pixels.
type Picture struct {
	Pixels  *image.RGBA
	Version int
}

type placedPicture struct {
	space   image.Rectangle
	version int
}

func (a *atlas) picture(p *Picture) image.Rectangle {
	placed, ok := a.pictures[p]
	if !ok {
		placed.space = a.reserve(p.Pixels.Rect.Size())
	}
	if !ok || placed.version != p.Version {
		draw.Draw(a.pixels, placed.space, p.Pixels, image.Point{}, draw.Src)
		a.pictures[p] = placedPicture{placed.space, p.Version}
		a.stale = a.stale.Union(placed.space)
	}
	return placed.space
}

// Disc fills a circle with the circle of a picture that lies round a pixel, turned
// clockwise.
func (c *Canvas) Disc(centre Point, radius float32, p *Picture, pixel Point, pixelRadius float32, radians float64) {
	const wedges = 24 // of two triangles each
	origin := c.atlas.picture(p).Min
	at := func(step int, reach float32) {
		angle := float64(step) * math.Pi / wedges
		sin, cos := math.Sincos(angle)
		fromSin, fromCos := math.Sincos(angle - radians)
		x := (centre.X + reach*radius*float32(cos)) * c.scale
		y := (centre.Y + reach*radius*float32(sin)) * c.scale
		atlasX := float32(origin.X) + pixel.X + reach*pixelRadius*float32(fromCos)
		atlasY := float32(origin.Y) + pixel.Y + reach*pixelRadius*float32(fromSin)
		c.vertex(x, y, atlasX, atlasY, White)
	}
	for i := range wedges {
		at(2*i, 1)
		at(0, 0)
		at(2*i+1, 1)
		at(2*i+2, 1)
	}
}

// Pixels returns how many of the display's a length covers.
func (c *Canvas) Pixels(points float32) int { return c.pixel(points) }

// Picture stretches a picture over a rectangle.
func (c *Canvas) Picture(p *Picture, r Rect, tint Colour) {
	c.quad(c.pixels(r), c.atlas.picture(p), tint)
}
