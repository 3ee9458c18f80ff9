package geometry

import "ridgeline/terrain"

// Ground turns terrain into triangles.
type Ground struct {
	Tree *terrain.Quadtree

	patches []terrain.Patch
	points  []terrain.Vec3
	indices []uint16
}

// AddTo adds the terrain in the batch's view, from far to near, at the coarsest
// detail that stays within pixelError.
func (g *Ground) AddTo(b *Batch, pixelError float32) {
	c := b.camera
	g.patches = g.Tree.AppendPatches(g.patches[:0], terrain.View{
		Eye: c.Eye, Frustum: c.Frustum[:], Detail: terrain.Detail(c.Height, c.FovY, pixelError),
	})
	for i := range g.patches {
		p := &g.patches[i]
		g.points, g.indices = p.AppendVertices(g.points[:0]), p.AppendIndices(g.indices[:0])
		b.Add(g.points, nil, g.indices)
	}
}
