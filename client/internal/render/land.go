package render

import (
	"image"

	"github.com/hajimehoshi/ebiten/v2"

	"ridgeline/client/internal/geometry"
	"ridgeline/terrain"
)

// maxReliefSide is a texture size that every GPU takes.
const maxReliefSide = 2049

// Land is terrain made ready to draw.
type Land struct {
	field          *terrain.Heightfield
	ground         geometry.Ground
	relief         *image.RGBA // the normal's x and z in red and green
	texelsPerMetre float32
	uploaded       *ebiten.Image
}

// NewLand is slow for a large map, and may run on any goroutine.
func NewLand(f *terrain.Heightfield) *Land {
	cols, rows := f.Size()
	step := (max(cols, rows)-2)/(maxReliefSide-1) + 1
	l := &Land{
		field: f, ground: geometry.Ground{Tree: terrain.NewQuadtree(f)},
		relief:         image.NewRGBA(image.Rect(0, 0, (cols-2)/step+2, (rows-2)/step+2)),
		texelsPerMetre: 1 / (f.CellSize() * float32(step)),
	}
	for y := range l.relief.Rect.Dy() {
		for x := range l.relief.Rect.Dx() {
			col, row := x*step, y*step
			normal := terrain.Vec3{
				X: f.Sample(col-step, row) - f.Sample(col+step, row),
				Y: 2 / l.texelsPerMetre,
				Z: f.Sample(col, row-step) - f.Sample(col, row+step),
			}.Unit()
			copy(l.relief.Pix[l.relief.PixOffset(x, y):], []byte{byte(127.5*normal.X + 128), byte(127.5*normal.Z + 128), 255, 255})
		}
	}
	return l
}

func (l *Land) reliefImage() *ebiten.Image {
	if l.uploaded == nil {
		l.uploaded = unmanaged(l.relief.Rect)
		l.uploaded.WritePixels(l.relief.Pix)
		l.relief = nil
	}
	return l.uploaded
}
