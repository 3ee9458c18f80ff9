// Package render draws the world in true perspective on Ebitengine, which has no
// depth buffer. docs/rendering.md explains the passes.
package render

import (
	"image"

	"github.com/hajimehoshi/ebiten/v2"

	"ridgeline/client/internal/geometry"
	"ridgeline/client/internal/model"
	"ridgeline/shared/building"
	"ridgeline/shared/protocol"
	"ridgeline/shared/world"
)

// Frame is what to draw.
type Frame struct {
	Land      *Land
	Camera    geometry.Camera
	Quality   Quality
	Seconds   float64 // moves clouds and waves
	Figures   []Figure
	Blaster   *Figure // whose blaster to hold in view, or nil
	Glows     []Glow
	Markers   []protocol.Marker
	Machines  *building.Machines // nil for all at rest
	Tick      building.Tick
	Wireframe bool
}

// Renderer belongs to the goroutine that draws.
type Renderer struct {
	// Triangles and DrawCalls count the last frame's.
	Triangles, DrawCalls int

	shaders                             shaders
	options                             ebiten.DrawTrianglesShaderOptions
	noise                               *ebiten.Image
	groundDepth, coarseDepth, fineDepth *ebiten.Image
	ground, objects, glows              geometry.Batch
	houses, others                      geometry.Mesh // the two parts of objects
	sky, land, shadows, window          quads
	builder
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
		builder: builder{
			props:      model.NewProps(),
			healthPack: model.NewHealthPack(),
			outfits:    map[geometry.Colour]*outfit{},
		},
	}, nil
}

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
	r.build(f)
	r.clearDepth(dst.Bounds())
	ground := &r.ground.Mesh
	objects := &r.objects.Mesh
	s := &r.shaders
	v := variant{rich: f.Quality.rich, sea: f.Land.World.SeaLevel != world.NoSea}
	outdoors := sources{r.groundDepth, f.Land.relief.image(), r.noise}
	textured := sources{r.groundDepth, r.coarseDepth, r.fineDepth, f.Land.houses.image()}

	r.pass(r.groundDepth, ground, s.groundDepth, ebiten.BlendCopy, sources{})
	r.pass(r.coarseDepth, objects, s.coarseDepth, blendMax, sources{})
	r.pass(r.fineDepth, objects, s.fineDepth, blendMax, sources{r.coarseDepth})
	r.pass(dst, &r.sky.Mesh, s.sky[v.rich], ebiten.BlendCopy, outdoors)
	r.pass(dst, &r.land.Mesh, s.landscape[v], ebiten.BlendCopy, outdoors)
	r.pass(dst, &r.shadows.Mesh, s.shadows, ebiten.BlendSourceOver, sources{r.groundDepth})
	if f.Wireframe {
		r.pass(dst, ground, s.wireframe, ebiten.BlendSourceOver, sources{r.groundDepth})
	}
	r.pass(dst, &r.houses, s.building[v.rich], ebiten.BlendCopy, textured)
	r.pass(dst, &r.others, s.objects, ebiten.BlendCopy, r.depths())
	r.pass(dst, &r.glows.Mesh, s.glows, ebiten.BlendSourceOver, r.depths())
}

func (r *Renderer) depths() sources { return sources{r.groundDepth, r.coarseDepth, r.fineDepth} }

// build does all of a frame's work on the CPU: cull, skin, transform and clip.
func (r *Renderer) build(f *Frame) {
	r.objects.Reset(&f.Camera)
	r.glows.Reset(&f.Camera)
	r.shadows.reset()
	window := f.Land.houses.addTo(&r.objects, f)
	houses := r.objects.Mesh
	r.outside = f.Camera.Through(window)
	r.ground.Reset(&r.outside)
	if !window.Empty() {
		f.Land.ground.AddTo(&r.ground, f.Quality.PixelError, f.Wireframe)
		r.addProps(&r.objects, f)
		r.addGrass(&r.objects, f)
	}
	r.addFigures(&r.objects, &r.shadows, f)
	r.addMarkers(&r.objects, &r.glows, f)
	for _, g := range f.Glows {
		r.addGlow(&r.glows, &f.Camera, g)
	}
	r.houses = houses
	r.others = geometry.Mesh{Vertices: r.objects.Vertices, Indices: r.objects.Indices[len(houses.Indices):]}
	r.divideScreen(&f.Camera, window)
	uniforms(r.options.Uniforms).update(f)
	r.Triangles = r.ground.Triangles() + r.objects.Triangles()
	r.DrawCalls = 0
}

// divideScreen covers only the rows that can show sky, and those that can show
// ground, since these two passes are most of a frame's cost.
func (r *Renderer) divideScreen(c *geometry.Camera, outside geometry.Window) {
	height := float32(c.Height)
	horizon := min(max(height/2+c.Focal*c.Forward.Y/max(c.Up.Y, 1e-6), -1), height+1)
	top := horizon
	for i := range r.ground.Vertices {
		if y := r.ground.Vertices[i].DstY; y < top {
			top = y
		}
	}
	r.sky.reset()
	r.land.reset()
	if !outside.Empty() {
		r.sky.add(outside.Left, outside.Top, outside.Right, max(min(horizon+1, outside.Bottom), outside.Top), ebiten.Vertex{})
		r.land.add(outside.Left, min(max(top-1, outside.Top), outside.Bottom), outside.Right, outside.Bottom, ebiten.Vertex{})
	}
}

// FullDetailTriangles returns how many triangles a frame would have with no levels
// of detail. It spoils the last frame's counts.
func (r *Renderer) FullDetailTriangles(f Frame) int {
	f.Quality.PixelError = 1e-9
	r.fullDetail = true
	r.build(&f)
	r.fullDetail = false
	return r.Triangles
}

func (r *Renderer) pass(dst *ebiten.Image, m *geometry.Mesh, shader *ebiten.Shader, blend ebiten.Blend, from sources) {
	if len(m.Indices) > 0 {
		r.options.Blend = blend
		r.options.Images = from
		dst.DrawTrianglesShader32(m.Vertices, m.Indices, shader, &r.options)
		r.DrawCalls++
	}
}

func (r *Renderer) clearDepth(size image.Rectangle) {
	for _, depth := range [...]**ebiten.Image{&r.groundDepth, &r.coarseDepth, &r.fineDepth} {
		*depth = Resized(*depth, size)
		(*depth).Clear()
		r.DrawCalls++
	}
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

// quads is upright rectangles on the screen.
type quads struct{ geometry.Mesh }

func (q *quads) reset() {
	q.Vertices = q.Vertices[:0]
	q.Indices = q.Indices[:0]
}

func (q *quads) add(left, top, right, bottom float32, v ebiten.Vertex) {
	first := uint32(len(q.Vertices))
	for _, corner := range [...][2]float32{{left, top}, {right, top}, {left, bottom}, {right, bottom}} {
		v.DstX, v.DstY = corner[0], corner[1]
		q.Vertices = append(q.Vertices, v)
	}
	q.Indices = append(q.Indices, first, first+1, first+2, first+1, first+3, first+2)
}
