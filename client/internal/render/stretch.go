package render

import (
	"image"

	"github.com/hajimehoshi/ebiten/v2"
)

// Surface is an image, or the window itself.
type Surface interface {
	Bounds() image.Rectangle
	DrawTrianglesShader32([]ebiten.Vertex, []uint32, *ebiten.Shader, *ebiten.DrawTrianglesShaderOptions)
}

// Stretch fills dst with a picture of any size.
func (r *Renderer) Stretch(dst Surface, picture *ebiten.Image, q Quality) {
	from, to := picture.Bounds().Size(), dst.Bounds().Size()
	r.window.reset()
	r.window.add(0, 0, float32(to.X), float32(to.Y), ebiten.Vertex{})
	for i := range r.window.Vertices {
		v := &r.window.Vertices[i]
		v.SrcX = v.DstX * float32(from.X) / float32(to.X)
		v.SrcY = v.DstY * float32(from.Y) / float32(to.Y)
	}
	r.options.Blend = ebiten.BlendCopy
	r.options.Images = sources{picture}
	dst.DrawTrianglesShader32(r.window.Vertices, r.window.Indices, r.shaders.stretch[q.rich && from != to], &r.options)
}
