package geometry

import (
	"image"

	"ridgeline/terrain"
)

// Ground turns terrain into triangles.
type Ground struct {
	Tree *terrain.Quadtree
	// Origin is where the terrain's north-west corner lies in the world.
	Origin terrain.Vec3
	// CellSize, Far and Headroom are in metres; see terrain.View.
	CellSize, Far, Headroom float32

	patches []terrain.Patch
	skyline skyline
	tops    Strips
	patch   patch // the one being added
	colours []Colour
}

// GroundOptions say how to add the ground.
type GroundOptions struct {
	// PixelError is how far the drawn ground may stray from the true ground.
	PixelError float32
	// Wireframe makes each vertex's colour its column and row at its level of detail, and that level.
	Wireframe bool
	// EachBlock, unless it is nil, is told of each block in view. It may ask Ground.Hides
	// about what stands on that block.
	EachBlock func(block image.Point)
}

// AddTo fills an empty batch with the terrain in its view, at the coarsest detail that
// the options allow. It goes from near to far and leaves out what nearer ground hides, so
// the first triangle to cover a pixel is the nearest.
func (g *Ground) AddTo(b *Batch, o GroundOptions) {
	c := b.camera
	g.patches = g.Tree.AppendPatches(g.patches[:0], terrain.View{
		Eye:      c.Eye.Sub(g.Origin),
		Frustum:  c.Frustum[:],
		Detail:   terrain.Detail(c.Height, c.FovY, o.PixelError),
		Far:      g.Far,
		Headroom: g.Headroom,
	})
	g.skyline.reset(c)
	g.tops.Fill(endless)
	for i := len(g.patches) - 1; i >= 0; i-- {
		p := &g.patches[i]
		if o.EachBlock != nil {
			o.EachBlock(image.Pt(p.Block()))
		}
		g.addPatch(b, p, o)
	}
}

// BlockAt returns the block that a point is over.
func (g *Ground) BlockAt(p terrain.Vec3) image.Point {
	cells := p.Sub(g.Origin).Scale(1 / g.CellSize)
	return image.Pt(int(cells.X), int(cells.Z)).Div(terrain.BlockCells)
}

// Hides reports whether a box is wholly behind the ground that has been added so far.
func (g *Ground) Hides(b terrain.Box) bool { return g.skyline.hides(b) }

// addPatch adds what shows of a patch, and raises the skyline to it.
func (g *Ground) addPatch(b *Batch, from *terrain.Patch, o GroundOptions) {
	bounds := from.Bounds().Moved(g.Origin)
	e := g.skyline.extentOf(bounds)
	// Only a patch that comes close to the camera's plane may need clipping.
	isNear := e.nearest < 2*Near || b.camera.nearest(bounds) < 2*Near
	if !isNear && e.top < g.skyline.lowest(e.left, e.right) {
		return
	}

	p := &g.patch
	p.load(from, g.Origin)
	cellMetres := g.CellSize * float32(int(1)<<from.Level)
	var colours []Colour
	if o.Wireframe {
		colours = g.wireframeColours(from.Level, cellMetres)
	}
	b.begin(p.points, colours)
	if isNear {
		b.project()
		p.chooseNearCells(&g.skyline, b.corners)
	} else {
		p.locate(&g.skyline, e, cellMetres)
		p.chooseCells()
	}

	before := len(b.vertices)
	p.addVertices(b)
	p.addSkirts(b)
	eye := b.camera.Eye.Sub(bounds.Low).Scale(1 / cellMetres)
	p.addCells(b, min(max(int(eye.X), 0), p.cells-1), min(max(int(eye.Z), 0), p.cells-1))
	g.noteTops(b.camera, b.vertices[before:])
	p.raise(&g.skyline)
}

func (g *Ground) wireframeColours(level int, cellMetres float32) []Colour {
	g.colours = g.colours[:0]
	for _, p := range g.patch.points {
		cell := p.Sub(g.patch.points[0]).Scale(1 / cellMetres)
		g.colours = append(g.colours, Colour{X: cell.X, Y: cell.Z, Z: float32(level)})
	}
	return g.colours
}
