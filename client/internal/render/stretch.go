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
	switch {
	case picture.Bounds().Size() == dst.Bounds().Size():
		r.cover(dst, picture, r.shaders.copy, 0)
	case q.rich:
		r.cover(dst, picture, r.shaders.stretch[true], 0)
	default:
		const reach = 0.34 // texels by which the plain shader looks beyond its own
		r.cover(dst, picture, r.shaders.stretch[false], reach)
	}
}

// cover fills dst with all of a picture but a border of so many texels.
func (r *Renderer) cover(dst Surface, picture *ebiten.Image, shader *ebiten.Shader, border float32) {
	from, to := picture.Bounds().Size(), dst.Bounds().Size()
	r.window.reset()
	r.window.add(0, 0, float32(to.X), float32(to.Y), ebiten.Vertex{})
	for i := range r.window.Vertices {
		v := &r.window.Vertices[i]
		v.SrcX = border + v.DstX*(float32(from.X)-2*border)/float32(to.X)
		v.SrcY = border + v.DstY*(float32(from.Y)-2*border)/float32(to.Y)
	}
	r.options.Blend = ebiten.BlendCopy
	r.options.Images = sources{picture}
	dst.DrawTrianglesShader32(r.window.Vertices, r.window.Indices, shader, &r.options)
}
