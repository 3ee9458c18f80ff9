// Package render draws the world in true perspective on Ebitengine, which has no
// depth buffer. docs/rendering.md explains the passes.
package render

import (
	"image"

	"github.com/hajimehoshi/ebiten/v2"

	"ridgeline/client/internal/geometry"
	"ridgeline/shared/building"
	"ridgeline/shared/protocol"
)

// Frame is what to draw.
type Frame struct {
	Land      *Land
	Camera    geometry.Camera
	Quality   Quality
	Seconds   float64 // moves clouds, waves and the wind
	Daylight  Daylight
	Figures   []Figure
	Hand      *Figure // whose hand to hold in view, or nil
	Things    []Thing // those that stand still
	Movers    []Thing
	Chips     []Chip
	Ghost     Ghost
	Glows     []Glow
	Markers   []protocol.Marker
	Machines  *building.Machines // nil for all at rest
	Tick      building.Tick
	Wireframe bool

	fullDetail bool
}

// detail picks a model's level of detail from its height on screen.
func (f *Frame) detail(pixels, fine, middle float32) int {
	switch {
	case pixels > fine || f.fullDetail:
		return 0
	case pixels > middle:
		return 1
	}
	return 2
}

func (f *Frame) variant() variant { return variant{rich: f.Quality.rich, dark: f.Daylight.lamps > 0} }

// Renderer belongs to the goroutine that draws.
type Renderer struct {
	// Triangles and DrawCalls count the last frame's.
	Triangles, DrawCalls int

	shaders                  shaders
	options                  ebiten.DrawTrianglesShaderOptions
	noise                    *ebiten.Image
	groundDepth, coarseDepth *ebiten.Image
	fineDepth                *ebiten.Image // under which is the shadow map, since a shader has only four sources
	spare                    *ebiten.Image // the scene before it is smoothed or, above the lowest preset, a copy for the sea to mirror
	ghostDepth               *ebiten.Image
	scene                    *scene
	lastShader               *ebiten.Shader
	window                   quads
}

// New compiles the shaders and builds the models.
func New() (*Renderer, error) {
	s, err := compileShaders()
	if err != nil {
		return nil, err
	}
	return &Renderer{
		shaders: s,
		noise:   newNoise(),
		options: ebiten.DrawTrianglesShaderOptions{Uniforms: uniforms{}},
		scene:   newScene(),
	}, nil
}

// blendFirstWins leaves a pixel alone once something opaque has been drawn there.
var blendFirstWins = ebiten.BlendDestinationOver

var blendMax = ebiten.Blend{
	BlendFactorSourceRGB:        ebiten.BlendFactorOne,
	BlendFactorSourceAlpha:      ebiten.BlendFactorOne,
	BlendFactorDestinationRGB:   ebiten.BlendFactorOne,
	BlendFactorDestinationAlpha: ebiten.BlendFactorOne,
	BlendOperationRGB:           ebiten.BlendOperationMax,
	BlendOperationAlpha:         ebiten.BlendOperationMax,
}

type sources = [4]*ebiten.Image

// Draw fills dst, which must be the camera's size.
func (r *Renderer) Draw(dst *ebiten.Image, f *Frame) {
	r.DrawCalls = 0
	r.lastShader = nil
	if f.Quality.rich {
		r.paint(dst, f)
		return
	}
	r.spare = Resized(r.spare, dst.Bounds())
	r.paint(r.spare, f)
	r.cover(dst, r.spare, r.shaders.smooth, 0)
	r.DrawCalls++
}

// paint lists the passes.
func (r *Renderer) paint(dst *ebiten.Image, f *Frame) {
	r.resize(dst.Bounds(), f.Quality.shadowTexels)
	s := r.scene
	shaders := &r.shaders
	finePart, _ := r.fineDepth.SubImage(dst.Bounds()).(*ebiten.Image)

	s.start(f)
	uniforms(r.options.Uniforms).update(s)
	v := f.variant()
	outdoors := sources{r.groundDepth, f.Land.reliefImage(), r.fineDepth, r.noise}
	textured := sources{r.groundDepth, r.coarseDepth, r.fineDepth, f.Land.houses.image()}
	r.clear(r.coarseDepth)
	r.pass(r.coarseDepth, shaders.coarseDepth, blendMax, sources{}, &s.objects)
	r.artCoarseDepth()
	s.finish()
	r.Triangles = s.triangles()

	r.pass(r.coarseDepth, shaders.coarseDepth, blendMax, sources{}, &s.houses, &s.props)
	r.clear(r.fineDepth)
	r.pass(finePart, shaders.fineDepth, blendMax, sources{r.coarseDepth}, &s.houses, &s.objects, &s.props)
	r.artFineDepth(finePart)
	r.pass(r.fineDepth, shaders.shadowMap, blendMax, sources{}, s.builder.shadowMap.Batch())
	r.clear(r.groundDepth)
	r.pass(r.groundDepth, shaders.groundDepth, blendFirstWins, sources{}, &s.ground)
	r.pass(dst, shaders.landscape[v], ebiten.BlendCopy, outdoors, &s.land)
	r.pass(dst, shaders.sky[v], ebiten.BlendCopy, outdoors, &s.sky)
	r.pass(dst, shaders.floors, ebiten.BlendSourceOver, sources{r.groundDepth}, &s.floors)
	r.pass(dst, shaders.patches, ebiten.BlendSourceOver, sources{r.groundDepth}, &s.patches)
	r.pass(dst, shaders.gloom, ebiten.BlendSourceOver, sources{r.groundDepth}, &s.shadows)
	if f.Wireframe {
		r.pass(dst, shaders.wireframe, ebiten.BlendSourceOver, sources{r.groundDepth}, &s.ground)
	}
	r.pass(dst, shaders.building[v], ebiten.BlendCopy, textured, &s.houses)
	r.pass(dst, shaders.objects[v], ebiten.BlendCopy, r.depths(), &s.props, &s.objects)
	r.paintArt(dst)
	r.drawWater(dst, v)
	r.pass(dst, shaders.glows, ebiten.BlendSourceOver, r.depths(), &s.glows)
	r.drawGhost(dst)
}

func (r *Renderer) depths() sources { return sources{r.groundDepth, r.coarseDepth, r.fineDepth} }

// FullDetailTriangles returns how many triangles a frame would have with no levels
// of detail.
func (r *Renderer) FullDetailTriangles(f Frame) int {
	f.Quality.PixelError = 1e-9
	f.fullDetail = true
	r.scene.start(&f)
	r.scene.finish()
	return r.scene.triangles()
}

// triangles is a geometry.Batch or quads.
type triangles interface {
	Pieces() int
	Piece(i int) geometry.Mesh
}

// pass draws triangles. The engine joins calls in a row that differ only in their triangles
// into one draw call, so that is how they are counted.
func (r *Renderer) pass(dst *ebiten.Image, shader *ebiten.Shader, blend ebiten.Blend, from sources, all ...triangles) {
	r.options.Blend = blend
	r.options.Images = from
	for _, t := range all {
		for i := range t.Pieces() {
			m := t.Piece(i)
			if len(m.Indices) == 0 {
				continue
			}
			dst.DrawTrianglesShader32(m.Vertices, m.Indices, shader, &r.options)
			if shader != r.lastShader {
				r.lastShader = shader
				r.DrawCalls++
			}
		}
	}
}

func (r *Renderer) resize(size image.Rectangle, shadowTexels int) {
	withShadows := image.Rect(0, 0, max(size.Dx(), geometry.Cascades*shadowTexels), size.Dy()+shadowTexels)
	r.groundDepth = Resized(r.groundDepth, size)
	r.coarseDepth = Resized(r.coarseDepth, size)
	r.fineDepth = Resized(r.fineDepth, withShadows)
}

// zeros clears a small image. Without a GPU, copying bytes into one is ten times as quick as drawing on it.
var zeros [1 << 20]byte

func (r *Renderer) clear(depth *ebiten.Image) {
	if size := depth.Bounds().Size(); size.X*size.Y <= len(zeros)/4 {
		depth.WritePixels(zeros[:4*size.X*size.Y])
		return
	}
	depth.Clear()
	r.DrawCalls++
}

// Resized returns old if it has this size, and otherwise frees it and returns a
// new image. That stays out of the engine's atlas, so it is never moved.
func Resized(old *ebiten.Image, size image.Rectangle) *ebiten.Image {
	if old != nil {
		if old.Bounds() == size {
			return old
		}
		old.Deallocate()
	}
	return ebiten.NewImageWithOptions(size, &ebiten.NewImageOptions{Unmanaged: true})
}
