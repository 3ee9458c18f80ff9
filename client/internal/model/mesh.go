package model

import (
	"math"
	"math/rand/v2"

	"ridgeline/client/internal/geometry"
	"ridgeline/terrain"
)

// Details is the number of levels of detail of a model, the finest being 0.
const Details = 3

// Mesh is coloured triangles. It has no normals: the shader lights each facet.
type Mesh struct {
	Points  []terrain.Vec3
	Colours []geometry.Colour
	// AtNight, unless it is nil, is its colours once windows are lit.
	AtNight []geometry.Colour
	Indices []uint16
	binds   []bind
}

// bind is the bone that moves a vertex, and the share that its parent has in that.
type bind struct {
	bone   bone
	parent float32
}

// ring is a level slice through a part. Its colour runs up to the next ring.
type ring struct {
	y, z, rx, rz float32
	colour       geometry.Colour
	bind         bind
	upTo         int // the coarsest detail that has it
}

// always is the upTo of a ring that every detail has.
const always = Details - 1

// lathe is a part of a model: rings from the bottom up, round an upright axis.
type lathe struct {
	x, z   float32
	sides  [Details]int // 0 leaves the part out
	rings  []ring
	ragged float32 // how far vertices stray, as a share of the radius
}

func build(detail int, seed uint64, parts ...lathe) *Mesh {
	m := &Mesh{}
	for i, part := range parts {
		if sides := part.sides[detail]; sides > 0 {
			m.addLathe(part, sides, detail, rand.New(rand.NewPCG(seed, uint64(i))))
		}
	}
	return m
}

func (m *Mesh) addLathe(part lathe, sides, detail int, random *rand.Rand) {
	// A polygon with few sides looks thinner than the circle through its corners.
	plump := float32(math.Sqrt(2 * math.Pi / float64(sides) / math.Sin(2*math.Pi/float64(sides))))
	var below []uint16
	var colour geometry.Colour
	for _, r := range part.rings {
		if r.upTo < detail {
			continue
		}
		points := []terrain.Vec3{{X: part.x, Y: r.y, Z: part.z + r.z}}
		if r.rx > 0 {
			points = make([]terrain.Vec3, sides)
			for i := range points {
				sin, cos := math.Sincos(2 * math.Pi * (float64(i) + 0.5) / float64(sides))
				stray := func() float32 { return part.ragged * (2*random.Float32() - 1) }
				reach := plump * (1 + stray())
				points[i] = terrain.Vec3{
					X: part.x + r.rx*reach*float32(sin),
					Y: r.y + r.rx*stray()*0.6,
					Z: part.z + r.z + r.rz*reach*float32(cos),
				}
			}
		}
		if below == nil {
			below = m.addRing(points, r.colour, r.bind)
			colour = r.colour
			continue
		}
		above := m.addRing(points, colour, r.bind)
		m.join(below, above, sides)
		below = above
		if r.colour != colour && r.colour != same {
			// A second ring in the new colour makes a hard edge.
			below = m.addRing(points, r.colour, r.bind)
			colour = r.colour
		}
	}
}

func (m *Mesh) addRing(points []terrain.Vec3, colour geometry.Colour, b bind) (indices []uint16) {
	for _, p := range points {
		indices = append(indices, uint16(len(m.Points)))
		m.Points = append(m.Points, p)
		m.Colours = append(m.Colours, colour)
		m.binds = append(m.binds, b)
	}
	return indices
}

// join skins the gap between two rings, either of which may be a single point.
func (m *Mesh) join(below, above []uint16, sides int) {
	for i := range sides {
		a, b := below[i%len(below)], below[(i+1)%len(below)]
		c, d := above[(i+1)%len(above)], above[i%len(above)]
		if a != b {
			m.Indices = append(m.Indices, a, b, c)
		}
		if c != d {
			m.Indices = append(m.Indices, a, c, d)
		}
	}
}

// add adds another mesh's triangles.
func (m *Mesh) add(other *Mesh) {
	for _, i := range other.Indices {
		m.Indices = append(m.Indices, uint16(len(m.Points))+i)
	}
	m.Points = append(m.Points, other.Points...)
	m.Colours = append(m.Colours, other.Colours...)
	m.binds = append(m.binds, other.binds...)
}

// turningBounds returns the box that the mesh stays within as it turns about the y axis.
func (m *Mesh) turningBounds() (bounds terrain.Box) {
	for _, p := range m.Points {
		radius := terrain.Vec3{X: p.X, Z: p.Z}.Len()
		bounds = bounds.Union(terrain.Box{
			Low:  terrain.Vec3{X: -radius, Y: p.Y, Z: -radius},
			High: terrain.Vec3{X: radius, Y: p.Y, Z: radius},
		})
	}
	return bounds
}

// AppendPlaced appends the mesh's points, transformed.
func (m *Mesh) AppendPlaced(dst []terrain.Vec3, t *Transform) []terrain.Vec3 {
	for _, p := range m.Points {
		dst = append(dst, t.Apply(p))
	}
	return dst
}

func rgb(hex uint32) geometry.Colour {
	return geometry.Colour{X: float32(hex >> 16), Y: float32(hex >> 8 & 0xff), Z: float32(hex & 0xff)}.Scale(1.0 / 255)
}
