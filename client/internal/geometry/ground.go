package geometry

import "ridgeline/terrain"

// Ground turns terrain into triangles.
type Ground struct {
	Tree *terrain.Quadtree
	// Origin is where the terrain's north-west corner lies in the world.
	Origin terrain.Vec3
	// CellSize, Far and Headroom are in metres; see terrain.View.
	CellSize, Far, Headroom float32
	// Patches is what was last added.
	Patches []terrain.Patch

	points  []terrain.Vec3
	cells   []Colour
	indices []uint16
}

// AddTo adds the terrain in the batch's view, from far to near, at the coarsest
// detail that stays within pixelError. For a wireframe, each vertex's colour is its
// column and row at its level of detail, and that level.
func (g *Ground) AddTo(b *Batch, pixelError float32, wireframe bool) {
	c := b.camera
	g.Patches = g.Tree.AppendPatches(g.Patches[:0], terrain.View{
		Eye:      c.Eye.Sub(g.Origin),
		Frustum:  c.Frustum[:],
		Detail:   terrain.Detail(c.Height, c.FovY, pixelError),
		Far:      g.Far,
		Headroom: g.Headroom,
	})
	for i := range g.Patches {
		p := &g.Patches[i]
		g.points = p.AppendVertices(g.points[:0])
		g.indices = p.AppendIndices(g.indices[:0])
		var cells []Colour
		if wireframe {
			cells = g.number(p.Level)
		}
		for j := range g.points {
			g.points[j] = g.points[j].Add(g.Origin)
		}
		b.Add(g.points, cells, g.indices)
	}
}

// number returns the wireframe's colours for the points of a patch.
func (g *Ground) number(level int) []Colour {
	g.cells = g.cells[:0]
	for _, p := range g.points {
		cell := p.Sub(g.points[0]).Scale(1 / (g.CellSize * float32(int(1)<<level)))
		g.cells = append(g.cells, Colour{X: cell.X, Y: cell.Z, Z: float32(level)})
	}
	return g.cells
}
