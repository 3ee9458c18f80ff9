package paint

import (
	"image"
	"image/color"
	"math"

	"github.com/hajimehoshi/ebiten/v2"
)

// Colour has straight alpha.
type Colour = color.NRGBA

// White tints nothing.
var White = Colour{R: 255, G: 255, B: 255, A: 255}

// Mesh is painted quads, four vertices each.
type Mesh []ebiten.Vertex

// Canvas paints into a mesh.
type Canvas struct {
	Skin    *Skin
	Opacity float32

	mesh    *Mesh
	atlas   atlas
	scale   float32
	clip    image.Rectangle
	indices []uint32
	options ebiten.DrawTrianglesOptions
}

// Prepare sets the pixels to the point. It reports whether the meshes painted so
// far are now void, because the atlas has started again or a font has been loaded.
func (c *Canvas) Prepare(scale float32) (void bool) {
	if c.atlas.full || scale != c.scale {
		c.scale = scale
		c.atlas.reset()
		return true
	}
	if !c.atlas.fonts.arrived() {
		return false
	}
	for _, f := range c.atlas.faces {
		clear(f.lines)
	}
	return true
}

// Loading reports whether some text is blank for now, while its font is read.
func (c *Canvas) Loading() bool { return c.atlas.fonts.loading() }

// Overflowed reports whether something went unpainted for want of room in the atlas.
// The next Prepare makes room.
func (c *Canvas) Overflowed() bool { return c.atlas.full }

// Begin empties a mesh and paints into it from now on.
func (c *Canvas) Begin(m *Mesh, screen Rect) {
	*m = (*m)[:0]
	c.mesh = m
	c.clip = c.pixels(screen)
	c.Opacity = 1
}

// Surface is an image, or the window itself.
type Surface interface {
	DrawTriangles32([]ebiten.Vertex, []uint32, *ebiten.Image, *ebiten.DrawTrianglesOptions)
}

// Draw draws a mesh in one call.
func (c *Canvas) Draw(dst Surface, m Mesh) {
	for first := uint32(len(c.indices) / 6 * 4); int(first) < len(m); first += 4 {
		c.indices = append(c.indices, first, first+1, first+2, first+1, first+3, first+2)
	}
	// Filtering changes only what is rotated or stretched: all else is on the grid.
	c.options.Filter = ebiten.FilterLinear
	c.options.DisableMipmaps = true
	dst.DrawTriangles32(m, c.indices[:len(m)/4*6], c.atlas.image(), &c.options)
}

// pixel snaps to the display's grid, which keeps edges and text sharp.
func (c *Canvas) pixel(points float32) int { return int(math.Round(float64(points * c.scale))) }

func (c *Canvas) pixels(r Rect) image.Rectangle {
	return image.Rectangle{image.Pt(c.pixel(r.X), c.pixel(r.Y)), image.Pt(c.pixel(r.X+r.W), c.pixel(r.Y+r.H))}
}

// Clip is an area that painting is confined to.
type Clip image.Rectangle

// ClipTo confines painting to r as well, and returns the clip to Restore afterwards.
func (c *Canvas) ClipTo(r Rect) (before Clip) {
	before = Clip(c.clip)
	c.clip = c.clip.Intersect(c.pixels(r))
	return before
}

// Restore undoes a ClipTo.
func (c *Canvas) Restore(before Clip) { c.clip = image.Rectangle(before) }

// Fill paints a plain rectangle.
func (c *Canvas) Fill(r Rect, colour Colour) {
	c.quad(c.pixels(r), image.Rectangle{c.atlas.white, c.atlas.white}, colour)
}

// quad stretches part of the atlas over an area, cut to the clip.
func (c *Canvas) quad(to, from image.Rectangle, colour Colour) {
	shown := to.Intersect(c.clip)
	if shown.Empty() || from.Min == (image.Point{}) { // nothing is at the atlas's origin: it was full
		return
	}
	corners := [...]image.Point{shown.Min, {shown.Max.X, shown.Min.Y}, {shown.Min.X, shown.Max.Y}, shown.Max}
	for _, p := range corners {
		atlasX := float32(from.Min.X) + float32((p.X-to.Min.X)*from.Dx())/float32(to.Dx())
		atlasY := float32(from.Min.Y) + float32((p.Y-to.Min.Y)*from.Dy())/float32(to.Dy())
		c.vertex(float32(p.X), float32(p.Y), atlasX, atlasY, colour)
	}
}

func (c *Canvas) vertex(x, y, atlasX, atlasY float32, colour Colour) {
	*c.mesh = append(*c.mesh, ebiten.Vertex{
		DstX:   x,
		DstY:   y,
		SrcX:   atlasX,
		SrcY:   atlasY,
		ColorR: float32(colour.R) / 255,
		ColorG: float32(colour.G) / 255,
		ColorB: float32(colour.B) / 255,
		ColorA: float32(colour.A) / 255 * c.Opacity,
	})
}

// Faded returns a colour with its alpha scaled by a share from 0 to 1.
func Faded(colour Colour, share float32) Colour {
	colour.A = uint8(float32(colour.A) * min(max(share, 0), 1))
	return colour
}
