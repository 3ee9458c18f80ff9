package gui

import (
	"image"
	"image/color"
	"math"

	"github.com/hajimehoshi/ebiten/v2"
)

// Rect is an area in points.
type Rect struct{ X, Y, W, H float32 }

// Inset returns the rectangle with margins taken off its sides.
func (r Rect) Inset(x, y float32) Rect { return Rect{r.X + x, r.Y + y, r.W - 2*x, r.H - 2*y} }

func (r Rect) holds(x, y float32) bool { return x >= r.X && x < r.X+r.W && y >= r.Y && y < r.Y+r.H }

// Canvas gathers a frame's shapes and text into one batch.
type Canvas struct {
	Bounds Rect

	atlas    *atlas
	scale    float32
	clip     image.Rectangle
	vertices []ebiten.Vertex
	indices  []uint32
}

// NewCanvas loads the fonts.
func NewCanvas() (*Canvas, error) {
	a, err := newAtlas()
	return &Canvas{atlas: a, scale: 1}, err
}

// Begin starts a frame of a size in pixels, at scale pixels to the point.
func (c *Canvas) Begin(size image.Point, scale float32) {
	if c.atlas.full || scale != c.scale {
		c.atlas.reset()
	}
	c.scale, c.clip = scale, image.Rectangle{Max: size}
	c.Bounds = Rect{W: float32(size.X) / scale, H: float32(size.Y) / scale}
	c.vertices, c.indices = c.vertices[:0], c.indices[:0]
}

// Surface is an image, or the window itself.
type Surface interface {
	DrawTriangles32([]ebiten.Vertex, []uint32, *ebiten.Image, *ebiten.DrawTrianglesOptions)
}

// Flush draws the frame.
func (c *Canvas) Flush(dst Surface) {
	dst.DrawTriangles32(c.vertices, c.indices, c.atlas.image(), nil)
}

// pixel snaps to the display's grid, which keeps edges and text sharp.
func (c *Canvas) pixel(points float32) int { return int(math.Round(float64(points * c.scale))) }

func (c *Canvas) pixels(r Rect) image.Rectangle {
	return image.Rectangle{image.Pt(c.pixel(r.X), c.pixel(r.Y)), image.Pt(c.pixel(r.X+r.W), c.pixel(r.Y+r.H))}
}

// clipTo confines drawing to r, and returns the clip to put back afterwards.
func (c *Canvas) clipTo(r Rect) (before image.Rectangle) {
	before, c.clip = c.clip, c.clip.Intersect(c.pixels(r))
	return before
}

// Fill draws a rectangle with rounded corners.
func (c *Canvas) Fill(r Rect, radius float32, colour color.NRGBA) {
	to := c.pixels(r)
	corner := max(min(c.pixel(radius), to.Dx()/2, to.Dy()/2), 0)
	from := c.atlas.disc(corner)
	cuts := func(low, high int) [4]int { return [4]int{low, low + corner, high - corner, high} }
	toX, toY, fromX, fromY := cuts(to.Min.X, to.Max.X), cuts(to.Min.Y, to.Max.Y), cuts(from.Min.X, from.Max.X), cuts(from.Min.Y, from.Max.Y)
	for y := range 3 {
		for x := range 3 {
			c.quad(image.Rect(toX[x], toY[y], toX[x+1], toY[y+1]), image.Rect(fromX[x], fromY[y], fromX[x+1], fromY[y+1]), colour)
		}
	}
}

// quad stretches part of the atlas over an area, cut to the clip.
func (c *Canvas) quad(to, from image.Rectangle, colour color.NRGBA) {
	shown := to.Intersect(c.clip)
	if shown.Empty() || from.Empty() {
		return
	}
	first := uint32(len(c.vertices))
	for _, p := range [...]image.Point{shown.Min, {shown.Max.X, shown.Min.Y}, {shown.Min.X, shown.Max.Y}, shown.Max} {
		c.vertices = append(c.vertices, ebiten.Vertex{
			DstX: float32(p.X), DstY: float32(p.Y),
			SrcX:   float32(from.Min.X) + float32((p.X-to.Min.X)*from.Dx())/float32(to.Dx()),
			SrcY:   float32(from.Min.Y) + float32((p.Y-to.Min.Y)*from.Dy())/float32(to.Dy()),
			ColorR: float32(colour.R) / 255, ColorG: float32(colour.G) / 255, ColorB: float32(colour.B) / 255, ColorA: float32(colour.A) / 255,
		})
	}
	c.indices = append(c.indices, first, first+1, first+2, first+1, first+3, first+2)
}
