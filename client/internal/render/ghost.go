package render

import (
	"github.com/hajimehoshi/ebiten/v2"

	"ridgeline/client/internal/geometry"
)

var (
	fitting = geometry.Colour{X: 0.45, Y: 1, Z: 0.7}
	blocked = geometry.Colour{X: 1.3, Y: 0.12, Z: 0.24}
)

// Ghost is a thing that is about to be placed. The zero value is none.
type Ghost struct {
	Thing
	Fits bool
}

func (b *builder) addGhost(batch *geometry.Batch, g *Ghost) {
	if g.Shape == nil {
		return
	}
	colour := blocked
	if g.Fits {
		colour = fitting
	}
	mesh := g.Shape.Meshes[0]
	b.points = mesh.AppendPlaced(b.points[:0], &g.Place)
	batch.Add(b.points, b.tinted(mesh.Colours, colour, 0.8), mesh.Indices)
}

// drawGhost keeps the ghost's depth apart from the scene's, so that it hides its own back and nothing else.
func (r *Renderer) drawGhost(dst *ebiten.Image) {
	ghost := &r.scene.ghost
	if ghost.Triangles() == 0 {
		return
	}
	r.ghostDepth = Resized(r.ghostDepth, dst.Bounds())
	r.clear(r.ghostDepth)
	r.pass(r.ghostDepth, r.shaders.coarseDepth, blendMax, sources{}, ghost)
	r.pass(dst, r.shaders.ghost, ebiten.BlendSourceOver, sources{r.groundDepth, r.coarseDepth, r.fineDepth, r.ghostDepth}, ghost)
}
