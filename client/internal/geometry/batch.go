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

// Batch is the triangles of one draw call, in the order they were added.
//
// The GPU interpolates in screen space, so each vertex carries q, the reciprocal
// of its depth, in Custom0 and its colour times q. A shader divides by q to get
// the colour in true perspective.
type Batch struct {
	Mesh
	// Sunlight, from 0 to 1, and Level go into Custom1 and Custom2 of what is added
	// next. Level is 1 to be lit as level ground is, rather than facet by facet.
	// Sunlight is -1 indoors. A building gives the two its own meanings: see building.kage.
	Sunlight, Level float32
	// Floor and Shift go into Custom3 and the alpha, for laying a texture.
	Floor, Shift float32

	camera  *Camera
	corners []corner
	colours []Colour
}

// corner is a vertex of the mesh being added.
type corner struct {
	view    terrain.Vec3
	x, y, q float32
	outside uint32 // a bit for each edge of the view that it is beyond
	emitted uint32 // 1 + its index in Vertices, or 0
}

const beyondNear = 1 << 4 // after the four sides

// Reset empties the batch and keeps its memory.
func (b *Batch) Reset(camera *Camera) {
	b.Vertices = b.Vertices[:0]
	b.Indices = b.Indices[:0]
	b.camera = camera
}

// Triangles returns how many the batch holds.
func (b *Batch) Triangles() int { return len(b.Indices) / 3 }

// Add adds the triangles of a mesh that face the camera, which is when they wind
// anticlockwise, and are not off screen. colours may be nil.
func (b *Batch) Add(points []terrain.Vec3, colours []Colour, indices []uint16) {
	b.colours = colours
	b.project(points)
	for ; len(indices) >= 3; indices = indices[3:] {
		i := indices[0]
		j := indices[1]
		k := indices[2]
		p := &b.corners[i]
		q := &b.corners[j]
		r := &b.corners[k]
		switch {
		case p.outside&q.outside&r.outside != 0:
		case (p.outside|q.outside|r.outside)&beyondNear != 0:
			b.clip([3]uint16{i, j, k})
		case (q.x-p.x)*(r.y-p.y) < (r.x-p.x)*(q.y-p.y): // y runs down the screen
			b.Indices = append(b.Indices, b.index(i), b.index(j), b.index(k))
		}
	}
}

// project fills the corners. It is Camera.View and Camera.Project, unrolled so that
// the camera stays in registers.
func (b *Batch) project(points []terrain.Vec3) {
	b.corners = slices.Grow(b.corners[:0], len(points))[:len(points)]
	eye := b.camera.Eye
	right := b.camera.Right
	up := b.camera.Up
	forward := b.camera.Forward
	focal := b.camera.Focal
	width := float32(b.camera.Width)
	height := float32(b.camera.Height)
	for i, p := range points {
		p = p.Sub(eye)
		c := &b.corners[i]
		view := terrain.Vec3{X: p.Dot(right), Y: p.Dot(up), Z: p.Dot(forward)}
		q := 1 / view.Z
		x, y := width/2+view.X*focal*q, height/2-view.Y*focal*q
		outside := negative(x) | negative(width-x)<<1 | negative(y)<<2 | negative(height-y)<<3
		if view.Z < Near {
			outside = beyondNear
		}
		c.view = view
		c.x = x
		c.y = y
		c.q = q
		c.outside = outside
		c.emitted = 0
	}
}

func negative(x float32) uint32 { return math.Float32bits(x) >> 31 }

// index returns a corner's index in Vertices. Only corners that are used get one,
// since the engine copies every vertex for each pass.
func (b *Batch) index(i uint16) uint32 {
	if b.corners[i].emitted == 0 {
		b.emitCorner(i)
	}
	return b.corners[i].emitted - 1
}

func (b *Batch) emitCorner(i uint16) {
	c := &b.corners[i]
	c.emitted = 1 + b.emit(c.x, c.y, c.q, b.colour(i))
}

func (b *Batch) colour(i uint16) Colour {
	if b.colours == nil {
		return Colour{}
	}
	return b.colours[i]
}

func (b *Batch) emit(x, y, q float32, c Colour) uint32 {
	b.Vertices = append(b.Vertices, ebiten.Vertex{})
	v := &b.Vertices[len(b.Vertices)-1]
	v.DstX = x
	v.DstY = y
	v.ColorR = c.X * q
	v.ColorG = c.Y * q
	v.ColorB = c.Z * q
	v.Custom0 = q
	v.Custom1 = b.Sunlight
	v.Custom2 = b.Level
	v.Custom3 = b.Floor
	v.ColorA = b.Shift
	return uint32(len(b.Vertices) - 1)
}

// clip adds the part of a triangle that lies beyond the near plane.
func (b *Batch) clip(triangle [3]uint16) {
	p := b.corners[triangle[0]].view
	q := b.corners[triangle[1]].view
	r := b.corners[triangle[2]].view
	if q.Sub(p).Cross(r.Sub(p)).Dot(p) <= 0 { // view space is left-handed
		return
	}
	polygon := make([]uint32, 0, 4)
	for n, i := range triangle {
		next := triangle[(n+1)%3]
		inside := b.corners[i].outside&beyondNear == 0
		nextInside := b.corners[next].outside&beyondNear == 0
		if inside {
			polygon = append(polygon, b.index(i))
		}
		if inside && !nextInside {
			polygon = append(polygon, b.cut(i, next))
		} else if !inside && nextInside {
			polygon = append(polygon, b.cut(next, i))
		}
	}
	for n := 2; n < len(polygon); n++ {
		b.Indices = append(b.Indices, polygon[0], polygon[n-1], polygon[n])
	}
}

// cut emits the point where an edge meets the near plane. Measuring from the
// inside end gives both triangles on the edge the very same point.
func (b *Batch) cut(inside, outside uint16) uint32 {
	from, to := b.corners[inside].view, b.corners[outside].view
	t := (from.Z - Near) / (from.Z - to.Z)
	view := from.Lerp(to, t)
	view.Z = Near
	x, y, q := b.camera.Project(view)
	return b.emit(x, y, q, b.colour(inside).Lerp(b.colour(outside), t))
}
