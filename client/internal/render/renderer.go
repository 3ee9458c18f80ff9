// Package render draws the world in true perspective on Ebitengine, which has no
// depth buffer. docs/architecture.md explains the passes.
package render

import (
	"image"

	"github.com/hajimehoshi/ebiten/v2"

	"ridgeline/client/internal/geometry"
	"ridgeline/terrain"
)

// Frame is what to draw.
type Frame struct {
	Land    *Land
	Camera  geometry.Camera
	Figures []Figure
	// PixelError is the detail setting: how far the drawn ground may stray from
	// the true ground on screen.
	PixelError float32
}

// Renderer belongs to the goroutine that draws.
type Renderer struct {
	shaders                             shaders
	noise                               *ebiten.Image
	groundDepth, coarseDepth, fineDepth *ebiten.Image
	ground, objects                     geometry.Batch
	figures                             figureBuilder
}

// New compiles the shaders.
func New() (*Renderer, error) {
	s, err := compileShaders()
	if err != nil {
		return nil, err
	}
	return &Renderer{shaders: s, noise: newNoise()}, nil
}

var blendMax = ebiten.Blend{
	BlendFactorSourceRGB: ebiten.BlendFactorOne, BlendFactorSourceAlpha: ebiten.BlendFactorOne,
	BlendFactorDestinationRGB: ebiten.BlendFactorOne, BlendFactorDestinationAlpha: ebiten.BlendFactorOne,
	BlendOperationRGB: ebiten.BlendOperationMax, BlendOperationAlpha: ebiten.BlendOperationMax,
}

type sources = [4]*ebiten.Image

// Draw fills dst, which must be the camera's size.
func (r *Renderer) Draw(dst *ebiten.Image, f *Frame) {
	r.build(f)
	r.clearDepth(dst.Bounds())
	pass(r.groundDepth, &r.ground, r.shaders.groundDepth, ebiten.BlendCopy, sources{})
	pass(r.coarseDepth, &r.objects, r.shaders.coarseDepth, blendMax, sources{})
	pass(r.fineDepth, &r.objects, r.shaders.fineDepth, blendMax, sources{r.coarseDepth})
	r.paintLandscape(dst, f)
	pass(dst, &r.objects, r.shaders.objects, ebiten.BlendCopy, sources{r.groundDepth, r.coarseDepth, r.fineDepth})
}

func (r *Renderer) build(f *Frame) {
	r.ground.Reset(&f.Camera)
	f.Land.ground.AddTo(&r.ground, f.PixelError)
	r.objects.Reset(&f.Camera)
	for i := range f.Figures {
		r.figures.addTo(&r.objects, &f.Figures[i], &f.Camera)
	}
}

func pass(dst *ebiten.Image, b *geometry.Batch, shader *ebiten.Shader, blend ebiten.Blend, from sources) {
	dst.DrawTrianglesShader32(b.Vertices, b.Indices, shader, &ebiten.DrawTrianglesShaderOptions{Blend: blend, Images: from})
}

func (r *Renderer) clearDepth(size image.Rectangle) {
	for _, depth := range [...]**ebiten.Image{&r.groundDepth, &r.coarseDepth, &r.fineDepth} {
		if *depth != nil && (*depth).Bounds() == size {
			(*depth).Clear()
			continue
		}
		if *depth != nil {
			(*depth).Deallocate()
		}
		*depth = unmanaged(size)
	}
}

// unmanaged images stay out of the engine's atlas, so they are never moved.
func unmanaged(size image.Rectangle) *ebiten.Image {
	return ebiten.NewImageWithOptions(size, &ebiten.NewImageOptions{Unmanaged: true})
}

func (r *Renderer) paintLandscape(dst *ebiten.Image, f *Frame) {
	c := &f.Camera
	width, height := float32(c.Width), float32(c.Height)
	right, down := c.Right.Scale(1/c.Focal), c.Up.Scale(-1/c.Focal)
	low, high := f.Land.field.Bounds()
	vec := func(v terrain.Vec3) []float32 { return []float32{v.X, v.Y, v.Z} }
	dst.DrawTrianglesShader32(
		[]ebiten.Vertex{{}, {DstX: width}, {DstY: height}, {DstX: width, DstY: height}}, []uint32{0, 1, 2, 1, 2, 3},
		r.shaders.landscape, &ebiten.DrawTrianglesShaderOptions{
			Blend: ebiten.BlendCopy, Images: sources{r.groundDepth, f.Land.reliefImage(), r.noise},
			Uniforms: map[string]any{ // the engine's own type
				"Eye": vec(c.Eye), "Right": vec(right), "Down": vec(down),
				"Corner": vec(c.Forward.Sub(right.Scale(width / 2)).Sub(down.Scale(height / 2))),
				"Sun":    vec(sun), "Haze": vec(haze), "HazeMetres": float32(hazeMetres),
				"TexelsPerMetre": f.Land.texelsPerMetre, "HeightRange": []float32{low.Y, 1 / max(high.Y-low.Y, 60)},
			},
		})
}
