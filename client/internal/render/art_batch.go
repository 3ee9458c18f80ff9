package render

import (
	"math"
	"slices"

	"github.com/hajimehoshi/ebiten/v2"

	"ridgeline/client/internal/geometry"
	"ridgeline/internal/affine"
	"ridgeline/internal/art"
	"ridgeline/terrain"
)

// artBatch is triangles of authors' models that one draw call can paint. Unlike those of a geometry.Batch, its vertices have
// normals and places in a texture: see art.kage.
type artBatch struct {
	pieces []geometry.Mesh // those past used keep their memory
	used   int
}

func (b *artBatch) Pieces() int               { return b.used }
func (b *artBatch) Piece(i int) geometry.Mesh { return b.pieces[i] }

// open returns the piece to add to. Pieces are small enough to stay in the processor's cache while the engine copies them.
func (b *artBatch) open() *geometry.Mesh {
	const pieceVertices = 1024
	if b.used > 0 && len(b.pieces[b.used-1].Vertices) < pieceVertices {
		return &b.pieces[b.used-1]
	}
	if b.used == len(b.pieces) {
		b.pieces = append(b.pieces, geometry.Mesh{})
	}
	piece := &b.pieces[b.used]
	piece.Vertices = piece.Vertices[:0]
	piece.Indices = piece.Indices[:0]
	b.used++
	return piece
}

// artBatches are a frame's triangles of authors' models.
type artBatches struct {
	plain     artBatch
	sheets    map[*art.Texture]*sheet
	triangles int
	budget    artBudget

	// These describe the model that is being added.
	camera  *geometry.Camera
	toView  affine.Matrix
	spots   []spot // by point
	corners []spot // by vertex of a part
	numbers []uint32
	kept    []uint16
}

// spot is a point on the screen.
type spot struct {
	x, y, q float32
	outside uint32 // a bit for each edge of the view that it is beyond
}

const beyondNear = 1 << 4 // after the four sides

func (b *artBatches) reset(f *Frame) {
	b.budget.reset(f)
	b.triangles = 0
	b.plain.used = 0
	for texture, s := range b.sheets {
		if expired := s.reset(); expired {
			delete(b.sheets, texture)
		}
	}
}

func (b *artBatches) add(camera *geometry.Camera, s *sitting) {
	b.camera = camera
	crossesNear := b.project(s)
	for i := range s.level.Parts {
		part := &s.level.Parts[i]
		brush := brush{sitting: s, tint: part.Tint}
		brush.chosen, brush.tinted = s.tints.Chosen(part.Surface)
		b.corners = resized(b.corners, len(part.Vertices))
		for v := range part.Vertices {
			b.corners[v] = b.spots[part.Vertices[v].Point]
		}

		piece := b.batchFor(s.model.Model, part.Texture, brush.tinted).open()
		before := len(piece.Indices)
		b.emit(piece, part, b.cull(part), &brush)
		if crossesNear {
			b.addClipped(piece, part, &brush)
		}
		b.triangles += (len(piece.Indices) - before) / 3
	}
}

func (b *artBatches) batchFor(m *art.Model, number uint8, tinted bool) *artBatch {
	if number == 0 {
		return &b.plain
	}
	texture := &m.Textures[number-1]
	s := b.sheets[texture]
	if s == nil {
		s = &sheet{}
		b.sheets[texture] = s
	}
	if tinted {
		return &s.tinted
	}
	return &s.asPainted
}

// project poses the points and puts them on the screen. It reports whether any is nearer than the near plane.
func (b *artBatches) project(s *sitting) (crossesNear bool) {
	c := b.camera
	direct := func(d terrain.Vec3) terrain.Vec3 {
		return terrain.Vec3{X: d.Dot(c.Right), Y: d.Dot(c.Up), Z: d.Dot(c.Forward)}
	}
	b.toView = affine.Matrix{X: direct(s.place.X), Y: direct(s.place.Y), Z: direct(s.place.Z), Origin: c.View(s.place.Origin)}
	width, height := float32(c.Width), float32(c.Height)
	b.spots = resized(b.spots, len(s.level.Points))
	for i := range s.level.Points {
		view := b.toView.Apply(s.level.Points[i].Posed(s.pose.Joints))
		x, y, q := c.Project(view)
		outside := signBit(x) | signBit(width-x)<<1 | signBit(y)<<2 | signBit(height-y)<<3
		if !(view.Z >= geometry.Near) {
			outside = beyondNear
			crossesNear = true
		}
		b.spots[i] = spot{x, y, q, outside}
	}
	return crossesNear
}

func signBit(x float32) uint32 { return math.Float32bits(x) >> 31 }

// cull returns the triangles that show, of those that need no clipping. Each is written down and then kept or not, with no branch.
func (b *artBatches) cull(part *art.Part) []uint16 {
	var eitherSide uint32
	if part.TwoSided {
		eitherSide = 1
	}
	indices := part.Indices
	corners := b.corners
	b.kept = resized(b.kept, len(indices))
	kept := b.kept
	n := 0
	for t := 2; t < len(indices); t += 3 {
		i, j, k := indices[t-2], indices[t-1], indices[t]
		kept[n], kept[n+1], kept[n+2] = i, j, k
		p, q, r := &corners[i], &corners[j], &corners[k]
		unfit := p.outside&q.outside&r.outside | (p.outside|q.outside|r.outside)&beyondNear
		facing := signBit((q.x-p.x)*(r.y-p.y) - (r.x-p.x)*(q.y-p.y))
		n += 3 * int((unfit-1)>>31&(facing|eitherSide))
	}
	return kept[:n]
}

// emit adds triangles, and only the vertices that they use.
func (b *artBatches) emit(piece *geometry.Mesh, part *art.Part, indices []uint16, brush *brush) {
	b.numbers = resized(b.numbers, len(part.Vertices))
	numbers := b.numbers
	clear(numbers)
	for _, i := range indices {
		numbers[i] = 1
	}
	n := len(piece.Vertices)
	vertices := slices.Grow(piece.Vertices, len(numbers))[:n+len(numbers)]
	for i, used := range numbers {
		if used != 0 {
			brush.fill(&vertices[n], &part.Vertices[i], &b.corners[i])
			numbers[i] = uint32(n)
			n++
		}
	}
	piece.Vertices = vertices[:n]

	before := len(piece.Indices)
	piece.Indices = slices.Grow(piece.Indices, len(indices))[:before+len(indices)]
	added := piece.Indices[before:]
	for n, i := range indices {
		added[n] = numbers[i]
	}
}

// brush is how a part's vertices are coloured.
type brush struct {
	*sitting
	tint   uint8
	tinted bool
	chosen geometry.Colour
}

func (b *brush) fill(out *ebiten.Vertex, v *art.Vertex, at *spot) {
	joint := &b.pose.Joints[b.level.Points[v.Point].Joints[0]]
	normal := b.place.Direct(joint.Direct(terrain.Vec3{X: float32(v.Normal[0]), Y: float32(v.Normal[1]), Z: float32(v.Normal[2])}))
	colour := v.RGB()
	if b.tinted {
		colour = b.model.Tinted(colour, b.tint, b.chosen)
	}
	if b.hurt > 0 {
		colour = colour.Lerp(wound, b.hurt)
	}
	out.DstX, out.DstY = at.x, at.y
	out.SrcX, out.SrcY, out.ColorA = normal.X, normal.Y, normal.Z
	out.ColorR, out.ColorG, out.ColorB = colour.X*at.q, colour.Y*at.q, colour.Z*at.q
	out.Custom0 = at.q
	out.Custom1 = b.sunlight
	out.Custom2, out.Custom3 = v.UV[0]*at.q, v.UV[1]*at.q
}

// resized gives a scratch slice a length, without clearing it.
func resized[T any](s []T, n int) []T { return slices.Grow(s[:0], n)[:n] }
