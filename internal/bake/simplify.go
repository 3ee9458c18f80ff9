package bake

import (
	"cmp"
	"math"
	"slices"

	"ridgeline/internal/affine"
	"ridgeline/internal/art"
	"ridgeline/terrain"
)

// These weigh what a collapse would spoil, against moving the surface itself.
const (
	rimWeight  = 2    // the outline of an open piece
	seamWeight = 1    // a line between two colours, or two parts of a texture
	skinWeight = 0.03 // a point that would come to follow other bones
)

const (
	// mostAround is how many faces a point can have and still be moved. It keeps the hub of a huge fan from taking long.
	mostAround = 64
	fairness   = 0.3
	mostPasses = 200
	// leastAgreement is the cosine of the most that a collapse may turn a face.
	leastAgreement = 0.2
)

// simplifier takes faces away by edge collapse, as Garland and Heckbert describe: it moves one end of an edge onto the other,
// starting where that changes the shape least. No point is new, so each keeps its bones and its place in the texture.
type simplifier struct {
	soup
	quadrics []quadric // by point
	around   [][]int32 // the faces at each point
}

// quadric gives the sum of the squares of a point's distances from some planes, each times its weight.
type quadric struct {
	xx, xy, xz, yy, yz, zz, x, y, z, constant float64
	weight                                    float64
}

func planeQuadric(normal, through terrain.Vec3, weight float32) quadric {
	x, y, z := float64(normal.X), float64(normal.Y), float64(normal.Z)
	d := -(x*float64(through.X) + y*float64(through.Y) + z*float64(through.Z))
	w := float64(weight)
	return quadric{w * x * x, w * x * y, w * x * z, w * y * y, w * y * z, w * z * z, w * x * d, w * y * d, w * z * d, w * d * d, w}
}

func (q *quadric) add(r *quadric) {
	*q = quadric{
		q.xx + r.xx, q.xy + r.xy, q.xz + r.xz, q.yy + r.yy, q.yz + r.yz, q.zz + r.zz,
		q.x + r.x, q.y + r.y, q.z + r.z, q.constant + r.constant, q.weight + r.weight,
	}
}

func (q *quadric) at(p terrain.Vec3) float64 {
	x, y, z := float64(p.X), float64(p.Y), float64(p.Z)
	return x*x*q.xx + y*y*q.yy + z*z*q.zz + 2*(x*y*q.xy+x*z*q.xz+y*z*q.yz+x*q.x+y*q.y+z*q.z) + q.constant
}

// newSimplifier is told how much each face matters.
func newSimplifier(from *soup, weights []float32) *simplifier {
	s := &simplifier{soup: *from, quadrics: make([]quadric, len(from.points)), around: make([][]int32, len(from.points))}
	s.faces = slices.Clone(from.faces)
	type side struct{ face, corner int }
	sides := map[edge]side{}
	for i := range s.faces {
		for corner := range 3 {
			sides[s.faces[i].edge(corner)] = side{i, corner}
		}
	}
	for i := range s.faces {
		f := &s.faces[i]
		area := s.area(f)
		normal := affine.Unit(area)
		plane := planeQuadric(normal, s.middle(f), weights[i]*area.Len())
		for corner := range 3 {
			e := f.edge(corner)
			s.quadrics[e.from].add(&plane)
			weight := float32(rimWeight)
			if other, joined := sides[e.reversed()]; joined {
				weight = seamWeight * contrast(f, corner, &s.faces[other.face], other.corner)
			}
			s.guard(e, normal, weights[i]*weight)
		}
	}
	return s
}

// contrast returns how plain the line is, from 0 to 1, where two faces meet along the edges that start at their corners.
func contrast(f *face, corner int, g *face, across int) float32 {
	const textureSeam = 0.1 // the least for one, which may hide a detail that the faces' mean colours do not show
	switch {
	case f.surface != g.surface:
		return 1
	case f.corners[corner].paint == g.corners[(across+1)%3].paint:
		return 0
	}
	return min(textureSeam+2*f.colour.Sub(g.colour).Len(), 1)
}

// guard keeps an edge of a face from moving sideways.
func (s *simplifier) guard(e edge, normal terrain.Vec3, weight float32) {
	along := s.resting[e.to].Sub(s.resting[e.from])
	wall := planeQuadric(affine.Unit(along.Cross(normal)), s.resting[e.from], weight*along.Dot(along)/2)
	s.quadrics[e.from].add(&wall)
	s.quadrics[e.to].add(&wall)
}

// reduce leaves at most so many faces, if it can.
func (s *simplifier) reduce(most int) {
	for range mostPasses {
		if len(s.faces) <= most || !s.pass(most) {
			return
		}
	}
}

type collapse struct {
	edge
	cost float64
}

// pass makes the cheapest collapses that do not touch each other. It reports whether there were any.
func (s *simplifier) pass(most int) bool {
	for i := range s.around {
		s.around[i] = s.around[i][:0]
	}
	collapses := make([]collapse, 0, 3*len(s.faces))
	for i := range s.faces {
		for corner := range 3 {
			e := s.faces[i].edge(corner)
			s.around[e.from] = append(s.around[e.from], int32(i))
			collapses = append(collapses, collapse{e, s.cost(e)})
		}
	}
	slices.SortFunc(collapses, func(a, b collapse) int {
		return cmp.Or(cmp.Compare(a.cost, b.cost), cmp.Compare(a.from, b.from), cmp.Compare(a.to, b.to))
	})

	// Going far down the list would make dear collapses before the cheap ones that had to wait. Those that cannot be made do not count.
	tries := len(collapses)/8 + 1
	touched := make([]bool, len(s.points))
	left := len(s.faces)
	for _, c := range collapses {
		if left <= most || tries == 0 {
			break
		}
		switch {
		case touched[c.from] || touched[c.to]:
			tries--
		case s.allows(c.edge):
			tries--
			touched[c.from] = true
			touched[c.to] = true
			left -= s.collapse(c.edge)
		}
	}
	before := len(s.faces)
	s.faces = slices.DeleteFunc(s.faces, func(f face) bool { return f.degenerate() })
	return len(s.faces) < before
}

func (s *simplifier) cost(e edge) float64 {
	from, to := &s.quadrics[e.from], &s.quadrics[e.to]
	at := s.resting[e.to]
	way := at.Sub(s.resting[e.from])
	const evenness = 0.015 // without it, a thin limb could shrink along its own length for nothing
	strain := evenness + skinWeight*estrangement(&s.points[e.from], &s.points[e.to])
	// By area alone, eyes and thin limbs would go first. By distance alone, they would be kept at the cost of the body.
	return (from.at(at) + to.at(at) + strain*from.weight*float64(way.Dot(way))) / math.Pow(from.weight+to.weight+1e-12, fairness)
}

// estrangement is 0 for two points that follow the same joints alike, and 1 if they have none in common.
func estrangement(p, q *art.Point) float64 {
	shared := 0
	for i, joint := range p.Joints {
		for j, other := range q.Joints {
			if joint == other {
				shared += int(min(p.Weights[i], q.Weights[j]))
			}
		}
	}
	return max(1-float64(shared)/255, 0)
}

// allows reports whether a collapse would fold no face over.
func (s *simplifier) allows(e edge) bool {
	if len(s.around[e.from]) > mostAround {
		return false
	}
	for _, i := range s.around[e.from] {
		moved := s.faces[i]
		before := s.area(&moved)
		moved.corner(e.from).point = e.to
		after := s.area(&moved)
		if !moved.degenerate() && before.Dot(after) < leastAgreement*before.Len()*after.Len() {
			return false
		}
	}
	return true
}

// corner returns the one at a point, or nil.
func (f *face) corner(point int32) *corner {
	for i := range f.corners {
		if f.corners[i].point == point {
			return &f.corners[i]
		}
	}
	return nil
}

// collapse returns how many faces it has flattened. A corner that moves takes on the paint of where it arrives, if that is on its
// own side of any seam. Otherwise it brings its own.
func (s *simplifier) collapse(e edge) (flattened int) {
	type repaint struct{ from, to paint }
	repaints := make([]repaint, 0, 2)
	for _, i := range s.around[e.from] {
		f := &s.faces[i]
		if far := f.corner(e.to); far != nil && !f.degenerate() {
			repaints = append(repaints, repaint{f.corner(e.from).paint, far.paint})
		}
	}
	for _, i := range s.around[e.from] {
		c := s.faces[i].corner(e.from)
		c.point = e.to
		if known := slices.IndexFunc(repaints, func(r repaint) bool { return r.from == c.paint }); known >= 0 {
			c.paint = repaints[known].to
		}
	}
	s.quadrics[e.to].add(&s.quadrics[e.from])
	return len(repaints)
}
