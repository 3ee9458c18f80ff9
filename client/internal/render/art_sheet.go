package render

import (
	"image"
	"image/draw"

	"github.com/hajimehoshi/ebiten/v2"

	"ridgeline/internal/art"
)

// idleFrames is how long a texture stays on the GPU after it was last drawn.
const idleFrames = 3600

// sheet is an author's texture on the GPU, and the frame's triangles that use it.
type sheet struct {
	asPainted, tinted artBatch
	image             *ebiten.Image
	idle              int // frames
}

func (s *sheet) empty() bool { return s.asPainted.used+s.tinted.used == 0 }

// reset starts a frame. It reports whether the sheet has been idle for so long that it has been freed.
func (s *sheet) reset() (expired bool) {
	s.idle++
	if !s.empty() {
		s.idle = 0
	}
	s.asPainted.used = 0
	s.tinted.used = 0
	if s.idle > idleFrames && s.image != nil {
		s.image.Deallocate()
	}
	return s.idle > idleFrames
}

// load returns the texture and, to its right, copies that are each half the size of the last.
func (s *sheet) load(t *art.Texture) *ebiten.Image {
	if s.image != nil {
		return s.image
	}
	size := t.Pixels.Rect.Size()
	all := image.NewRGBA(image.Rect(0, 0, 2*size.X, size.Y))
	for level := t.Pixels; !level.Rect.Empty(); level = halfSized(level) {
		corner := image.Pt(2*size.X-2*level.Rect.Dx(), 0)
		draw.Draw(all, level.Rect.Add(corner), level, image.Point{}, draw.Src)
	}
	s.image = Resized(nil, all.Rect)
	s.image.WritePixels(all.Pix)
	return s.image
}

func halfSized(from *image.RGBA) *image.RGBA {
	to := image.NewRGBA(image.Rectangle{Max: from.Rect.Max.Div(2)})
	for y := range to.Rect.Dy() {
		row := to.Pix[y*to.Stride:][:to.Stride]
		above, below := from.Pix[2*y*from.Stride:], from.Pix[(2*y+1)*from.Stride:]
		for i := range row {
			at := i + i&^3
			row[i] = uint8((int(above[at]) + int(above[at+4]) + int(below[at]) + int(below[at+4]) + 2) / 4)
		}
	}
	return to
}
