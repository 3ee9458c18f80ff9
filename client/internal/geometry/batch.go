package geometry

import (
	"math"
	"slices"

	"github.com/hajimehoshi/ebiten/v2"

	"ridgeline/terrain"
)

// Colour is red, green and blue, each from 0 to 1, in X, Y and Z.
type Colour = terrain.Vec3

// Mesh is triangles on the screen.
type Mesh struct {
	Vertices []ebiten.Vertex
	Indices  []uint32
}

// pieceVertices is about how many vertices the engine is given at a time. It goes over
// them three times, which is quicker if they stay in the processor's cache, and it
// joins the pieces into one draw call again.
const pieceVertices = 1024

// Batch is the triangles of one draw call, in the order they were added.
//
// The GPU interpolates in screen space, so each vertex carries q, the reciprocal
// of its depth, in Custom0 and its colour times q. A shader divides by q to get
// the colour in true perspective.
type Batch struct {
	// Sunlight, from 0 to 1, and Level go into Custom1 and Custom2 of what is added
	// next. Level is 1 to be lit as level ground is, rather than facet by facet.
	// Sunlight is -1 indoors. A building gives the two its own meanings: see building.kage.
	Sunlight, Level float32
	// Floor and Shift go into Custom3 and the alpha, for laying a texture.
	Floor, Shift float32

	camera   *Camera
	vertices []ebiten.Vertex
	indices  []uint32 // each counts from the first vertex of its piece
	pieces   []piece

	// These describe the model that is being added.
	points  []terrain.Vec3
	colours []Colour
	corners []corner
	numbers []uint32 // for each corner, 1 + its vertex's index, or 0 if it has none
	kept    []uint16
}

// piece is where one starts among a batch's vertices and indices.
type piece struct{ vertex, index int }

// corner is a point of a model, on the screen.
type corner struct {
	x, y, q float32
	outside uint32 // a bit for each edge of the view that it is beyond
}

const beyondNear = 1 << 4 // after the four sides

// Reset empties the batch and keeps its memory.
func (b *Batch) Reset(camera *Camera) {
	b.camera = camera
	b.vertices = b.vertices[:0]
	b.indices = b.indices[:0]
	b.pieces = append(b.pieces[:0], piece{})
}

// Triangles returns how many the batch holds.
func (b *Batch) Triangles() int { return len(b.indices) / 3 }

// Pieces returns how many meshes the batch is cut into.
func (b *Batch) Pieces() int { return len(b.pieces) }

// Piece returns one of those meshes.
func (b *Batch) Piece(i int) Mesh {
	start := b.pieces[i]
	end := piece{len(b.vertices), len(b.indices)}
	if i+1 < len(b.pieces) {
		end = b.pieces[i+1]
	}
	return Mesh{b.vertices[start.vertex:end.vertex], b.indices[start.index:end.index]}
}

// Add adds the triangles of a model that face the camera, which is when they wind
// anticlockwise, and are not off screen. colours may be nil.
func (b *Batch) Add(points []terrain.Vec3, colours []Colour, indices []uint16) {
	b.begin(points, colours)
	if crossesNear := b.project(); crossesNear {
		for ; len(indices) >= 3; indices = indices[3:] {
			b.addTriangle(indices[0], indices[1], indices[2])
		}
		return
	}
	b.addShowing(indices)
}

// addShowing adds the triangles that show, of a model whose corners are filled and need no clipping.
func (b *Batch) addShowing(indices []uint16) {
	kept := b.cull(indices)
	numbers := b.numbers
	for _, i := range kept {
		numbers[i] = 1
	}
	b.emitMarked()
	added := extend(&b.indices, len(kept))
	for n, i := range kept {
		added[n] = numbers[i] - 1
	}
}

// begin starts on a model.
func (b *Batch) begin(points []terrain.Vec3, colours []Colour) {
	if len(b.vertices)-b.firstVertex() >= pieceVertices {
		b.pieces = append(b.pieces, piece{len(b.vertices), len(b.indices)})
	}
	b.points = points
	b.colours = colours
	resize(&b.corners, len(points))
	clear(resize(&b.numbers, len(points)))
}

// project fills the model's corners, and reports whether any is nearer than the near plane.
func (b *Batch) project() (crossesNear bool) { return b.camera.fillCorners(b.corners, b.points) }

// projectOne fills just one corner.
func (b *Batch) projectOne(i uint16) { b.camera.fillCorners(b.corners[i:i+1], b.points[i:i+1]) }

func (c *Camera) fillCorners(corners []corner, points []terrain.Vec3) (crossesNear bool) {
	corners = corners[:len(points)]
	width, height := float32(c.Width), float32(c.Height)
	l := &c.lens
	for i := range points {
		p := points[i].Sub(l.eye)
		ahead := p.Dot(l.forward)
		q := 1 / ahead
		x, y := l.pixel(p, q)
		var outside uint32
		if ahead < Near {
			outside = beyondNear
			crossesNear = true
		} else if x < 0 || x > width || y < 0 || y > height {
			outside = negative(x) | negative(width-x)<<1 | negative(y)<<2 | negative(height-y)<<3
		}
		corners[i] = corner{x, y, q, outside}
	}
	return crossesNear
}

// cull returns the triangles that show. Half of a model's face away, in no order that
// the processor could guess, so each is written down and then kept or not without a branch.
func (b *Batch) cull(indices []uint16) []uint16 {
	corners := b.corners
	kept := resize(&b.kept, len(indices))
	n := 0
	for t := 2; t < len(indices); t += 3 {
		i := indices[t-2]
		j := indices[t-1]
		k := indices[t]
		kept[n+2] = k
		kept[n+1] = j
		kept[n] = i
		p := &corners[i]
		q := &corners[j]
		r := &corners[k]
		n += 3 * int(onScreen(p, q, r)&facing(p, q, r))
	}
	return kept[:n]
}

// onScreen returns 0 if a triangle is wholly beyond one edge of the view, and otherwise 1.
func onScreen(p, q, r *corner) uint32 { return (p.outside&q.outside&r.outside - 1) >> 31 }

// facing returns 1 if a triangle winds anticlockwise, and otherwise 0. y runs down the screen.
func facing(p, q, r *corner) uint32 { return negative((q.x-p.x)*(r.y-p.y) - (r.x-p.x)*(q.y-p.y)) }

func negative(x float32) uint32 { return math.Float32bits(x) >> 31 }

// emitMarked gives a vertex to each corner whose number has been set to 1, and gives it its
// true number. The rest get none, since the engine copies every vertex for each pass.
func (b *Batch) emitMarked() {
	before := len(b.vertices)
	number := uint32(before - b.firstVertex())
	room := extend(&b.vertices, len(b.corners))
	corners := b.corners
	numbers := b.numbers[:len(corners)]
	n := 0
	for i, marked := range numbers {
		if marked != 0 {
			at := &corners[i]
			b.fill(&room[n], at.x, at.y, at.q, b.colour(i))
			n++
			numbers[i] = number + uint32(n)
		}
	}
	b.vertices = b.vertices[:before+n]
}

// firstVertex returns where the last piece starts.
func (b *Batch) firstVertex() int { return b.pieces[len(b.pieces)-1].vertex }

func (b *Batch) colour(i int) Colour {
	if b.colours == nil {
		return Colour{}
	}
	return b.colours[i]
}

func (b *Batch) fill(v *ebiten.Vertex, x, y, q float32, c Colour) {
	v.DstX, v.DstY = x, y
	v.ColorR = c.X * q
	v.ColorG = c.Y * q
	v.ColorB = c.Z * q
	v.ColorA = b.Shift
	v.Custom0 = q
	v.Custom1 = b.Sunlight
	v.Custom2 = b.Level
	v.Custom3 = b.Floor
}

// resize gives a scratch slice a length, without clearing it, and returns it.
func resize[T any](s *[]T, n int) []T {
	*s = slices.Grow((*s)[:0], n)[:n]
	return *s
}

// extend lengthens a slice by n, and returns the new part, which it does not clear.
func extend[T any](s *[]T, n int) []T {
	before := len(*s)
	*s = slices.Grow(*s, n)[:before+n]
	return (*s)[before:]
}
