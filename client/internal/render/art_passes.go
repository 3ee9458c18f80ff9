package render

import (
	"image/color"

	"github.com/hajimehoshi/ebiten/v2"

	"ridgeline/internal/art"
)

// artShaders draw authors' models. The depth of one that has no holes is drawn as any object's is.
type artShaders struct{ plain, textured, coarseHoles, fineHoles *ebiten.Shader }

func compileArtShaders(v variant) (*artShaders, error) {
	var c compiler
	s := &artShaders{
		plain:       c.join(v, "depth", "common", "art_plain", "art"),
		textured:    c.join(v, "depth", "common", "art_texture", "art"),
		coarseHoles: c.join(v, "depth", "art_texture", "art_coarse_depth"),
		fineHoles:   c.join(v, "depth", "art_texture", "art_fine_depth"),
	}
	return s, c.err
}

// artShaders returns the frame's, or nil if it has no author's model. They are compiled when first needed, since many games have none.
func (r *Renderer) artShaders() *artShaders {
	if r.scene.builder.art.triangles == 0 {
		return nil
	}
	v := r.scene.frame.variant()
	if r.shaders.art[v] == nil {
		compiled, err := compileArtShaders(v)
		if err != nil {
			panic(err) // their source is built in, and a test compiles it
		}
		r.shaders.art[v] = compiled
	}
	return r.shaders.art[v]
}

// artCoarseDepth adds authors' models to the coarse depth.
func (r *Renderer) artCoarseDepth() {
	if s := r.artShaders(); s != nil {
		r.artDepth(r.coarseDepth, r.shaders.coarseDepth, s.coarseHoles, nil)
	}
}

// artFineDepth adds them to the fine depth.
func (r *Renderer) artFineDepth(dst *ebiten.Image) {
	if s := r.artShaders(); s != nil {
		r.artDepth(dst, r.shaders.fineDepth, s.fineHoles, r.coarseDepth)
	}
}

func (r *Renderer) artDepth(dst *ebiten.Image, solid, holed *ebiten.Shader, coarse *ebiten.Image) {
	batches := &r.scene.builder.art
	r.pass(dst, solid, blendMax, sources{coarse}, &batches.plain)
	for texture, s := range batches.sheets {
		if texture.Cutoff == 0 {
			r.pass(dst, solid, blendMax, sources{coarse}, &s.asPainted, &s.tinted)
		}
	}
	for texture, s := range batches.sheets {
		if texture.Cutoff > 0 && !s.empty() {
			r.layTexture(texture, 0)
			r.pass(dst, holed, blendMax, sources{r.groundDepth, coarse, nil, s.load(texture)}, &s.asPainted, &s.tinted)
		}
	}
}

// paintArt draws them, with a call for each texture.
func (r *Renderer) paintArt(dst *ebiten.Image) {
	shaders := r.artShaders()
	if shaders == nil {
		return
	}
	batches := &r.scene.builder.art
	from := r.depths()
	r.pass(dst, shaders.plain, ebiten.BlendCopy, from, &batches.plain)
	for texture, s := range batches.sheets {
		if s.empty() {
			continue
		}
		from[3] = s.load(texture)
		r.layTexture(texture, 0)
		r.pass(dst, shaders.textured, ebiten.BlendCopy, from, &s.asPainted)
		r.layTexture(texture, 1)
		r.pass(dst, shaders.textured, ebiten.BlendCopy, from, &s.tinted)
	}
}

// layTexture sets the variables of art_texture.kage, which ends a draw call.
func (r *Renderer) layTexture(t *art.Texture, greyness float32) {
	var smoothness float32 = 1
	if t.Nearest {
		smoothness = 0
	}
	u := uniforms(r.options.Uniforms)
	u.set("TextureSize", float32(t.Pixels.Rect.Dx()), float32(t.Pixels.Rect.Dy()))
	u.set("TextureWrap", float32(t.WrapU), float32(t.WrapV))
	u.set("TextureSmoothness", smoothness)
	u.set("TextureCutoff", float32(t.Cutoff)/255)
	u.set("TextureGreyness", greyness)
	r.lastShader = nil
}

// DrawAlone draws one of an author's models in a pose, on a plain background. The frame gives the camera and the light.
func (r *Renderer) DrawAlone(dst *ebiten.Image, f *Frame, t *Thing, pose *art.Pose, background color.Color) {
	r.resize(dst.Bounds(), f.Quality.shadowTexels)
	r.clear(r.groundDepth)
	r.clear(r.coarseDepth)
	r.clear(r.fineDepth)
	finePart, _ := r.fineDepth.SubImage(dst.Bounds()).(*ebiten.Image)
	s := r.scene
	s.start(f) // of which only the light is used
	s.finish()
	uniforms(r.options.Uniforms).update(s)

	a := t.Shape.Art
	s.builder.art.reset(f)
	alone := sitting{model: a, level: &a.Levels[0], pose: pose, place: fitted(&t.Place, &t.Shape.Fit), tints: &t.Tints, sunlight: 1}
	s.builder.art.add(&f.Camera, &alone)
	dst.Fill(background)
	r.artCoarseDepth()
	r.artFineDepth(finePart)
	r.paintArt(dst)
}
