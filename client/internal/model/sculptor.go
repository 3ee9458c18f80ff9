package model

import (
	"math"
	"math/rand/v2"

	"ridgeline/client/internal/geometry"
	"ridgeline/terrain"
)

// sculptor makes one level of detail of a model out of simple solids.
type sculptor struct {
	mesh   *Mesh
	detail int
	main   geometry.Colour // of the model's main part
	place  Transform       // of what is added next
	bone   bone            // that moves what is added next
	random *rand.Rand
}

var unmoved = Placed(terrain.Vec3{}, 0, 1)

func sculpt(detail int, main geometry.Colour, form func(*sculptor)) *Mesh {
	s := &sculptor{mesh: &Mesh{}, detail: detail, main: main, place: unmoved, random: rand.New(rand.NewPCG(1, 1))}
	form(s)
	return s.mesh
}

func xyz(x, y, z float32) terrain.Vec3 { return terrain.Vec3{X: x, Y: y, Z: z} }

// around returns the point at a height and a radius that is a share of a turn round the y axis.
func around(turns, radius, y float32) terrain.Vec3 {
	sin, cos := math.Sincos(2 * math.Pi * float64(turns))
	return xyz(radius*float32(sin), y, radius*float32(cos))
}

// fine and coarse report whether this is the finest or the coarsest detail.
func (s *sculptor) fine() bool   { return s.detail == 0 }
func (s *sculptor) coarse() bool { return s.detail == Details-1 }

// sides thins a polygon out for the coarser details.
func (s *sculptor) sides(finest int) int { return max(finest-2*s.detail, min(finest, 4)) }

// stray returns a number within ±most.
func (s *sculptor) stray(most float32) float32 { return most * (2*s.random.Float32() - 1) }

// weathered returns a colour a little lighter or darker, so that planks and stones can be told apart.
func (s *sculptor) weathered(c geometry.Colour) geometry.Colour { return shade(c, 1+s.stray(0.09)) }

// shade scales a colour, but never so far that it shines.
func shade(c geometry.Colour, by float32) geometry.Colour {
	return xyz(min(c.X*by, 1), min(c.Y*by, 1), min(c.Z*by, 1))
}

// moved adds parts that are turned by angles in degrees, and then moved.
func (s *sculptor) moved(to, angles terrain.Vec3, add func()) {
	before := s.place
	s.place.Origin = s.place.Apply(to)
	s.place = s.place.turnedAbout(terrain.Vec3{}, angles)
	add()
	s.place = before
}

// bothSides calls add with -1 and with 1.
func bothSides(add func(side float32)) {
	add(-1)
	add(1)
}

func (s *sculptor) ring(c geometry.Colour, points ...terrain.Vec3) []uint16 {
	placed := make([]terrain.Vec3, len(points))
	for i, p := range points {
		placed[i] = s.place.Apply(p)
	}
	return s.mesh.addRing(placed, c, bind{bone: s.bone})
}

// fan fills a convex ring, which shows from where it runs anticlockwise.
func (s *sculptor) fan(ring []uint16) {
	for i := 2; i < len(ring); i++ {
		s.mesh.Indices = append(s.mesh.Indices, ring[0], ring[i-1], ring[i])
	}
}

func (s *sculptor) fanBackwards(ring []uint16) {
	for i := 2; i < len(ring); i++ {
		s.mesh.Indices = append(s.mesh.Indices, ring[0], ring[i], ring[i-1])
	}
}

// sheet adds a convex polygon that shows from both sides.
func (s *sculptor) sheet(c geometry.Colour, corners ...terrain.Vec3) {
	ring := s.ring(c, corners...)
	s.fan(ring)
	s.fanBackwards(ring)
}

// loft skins a run of convex rings, and closes both ends. A ring may be one point. They may wind either way.
func (s *sculptor) loft(c geometry.Colour, rings ...[]terrain.Vec3) {
	first := len(s.mesh.Indices)
	below := s.ring(c, rings[0]...)
	s.fanBackwards(below)
	for _, points := range rings[1:] {
		above := s.ring(c, points...)
		s.mesh.join(below, above, max(len(below), len(above)))
		below = above
	}
	s.fan(below)
	s.mesh.faceOutwards(first)
}

// faceOutwards turns the closed solid that starts at an index inside out, if its volume is negative.
func (m *Mesh) faceOutwards(first int) {
	indices := m.Indices[first:]
	origin := m.Points[indices[0]]
	var volume float32
	for i := 0; i < len(indices); i += 3 {
		p := m.Points[indices[i]].Sub(origin)
		q := m.Points[indices[i+1]].Sub(origin)
		r := m.Points[indices[i+2]].Sub(origin)
		volume += p.Dot(q.Cross(r))
	}
	for i := 0; volume < 0 && i < len(indices); i += 3 {
		indices[i], indices[i+1] = indices[i+1], indices[i]
	}
}

// slab adds a convex polygon that is drawn out along a vector.
func (s *sculptor) slab(c geometry.Colour, through terrain.Vec3, corners ...terrain.Vec3) {
	far := make([]terrain.Vec3, len(corners))
	for i, p := range corners {
		far[i] = p.Add(through)
	}
	s.loft(c, corners, far)
}

// box adds the box between two opposite corners.
func (s *sculptor) box(c geometry.Colour, p, q terrain.Vec3) {
	s.slab(c, xyz(0, q.Y-p.Y, 0), p, xyz(q.X, p.Y, p.Z), xyz(q.X, p.Y, q.Z), xyz(p.X, p.Y, q.Z))
}

// block adds a box by its middle and its size.
func (s *sculptor) block(c geometry.Colour, middle, size terrain.Vec3) {
	s.box(c, middle.Sub(size.Scale(0.5)), middle.Add(size.Scale(0.5)))
}

// knot is a slice through a tube: its middle, and its half width and half thickness.
type knot struct {
	at          terrain.Vec3
	wide, thick float32
}

// tube adds a solid that runs through knots. Its width lies along x, unless the tube itself does.
func (s *sculptor) tube(c geometry.Colour, sides int, knots ...knot) {
	sides = s.sides(sides)
	toCorner := float32(1 / math.Cos(math.Pi/float64(sides)))
	across := xyz(1, 0, 0)
	if whole := knots[len(knots)-1].at.Sub(knots[0].at).Unit(); whole.X*whole.X > 0.9 {
		across = xyz(0, 0, 1)
	}
	rings := make([][]terrain.Vec3, len(knots))
	for i, k := range knots {
		if k.wide == 0 {
			rings[i] = []terrain.Vec3{k.at}
			continue
		}
		along := knots[min(i+1, len(knots)-1)].at.Sub(knots[max(i-1, 0)].at).Unit()
		up := across.Cross(along).Unit()
		right := along.Cross(up)
		for n := range sides {
			way := around((float32(n)+0.5)/float32(sides), toCorner, 0)
			rings[i] = append(rings[i], k.at.Add(right.Scale(way.X*k.wide)).Add(up.Scale(way.Z*k.thick)))
		}
	}
	s.loft(c, rings...)
}

// rod adds a straight tube that goes from one radius to another.
func (s *sculptor) rod(c geometry.Colour, sides int, from, to terrain.Vec3, first, last float32) {
	s.tube(c, sides, knot{from, first, first}, knot{to, last, last})
}

// beam adds a square timber.
func (s *sculptor) beam(c geometry.Colour, from, to terrain.Vec3, side float32) {
	s.rod(c, 4, from, to, side/2, side/2)
}

// turned adds what a lathe would make, from pairs of a height and a radius.
func (s *sculptor) turned(c geometry.Colour, sides int, foot terrain.Vec3, profile ...[2]float32) {
	sides = s.sides(sides)
	rings := make([][]terrain.Vec3, len(profile))
	for i, step := range profile {
		for n := range sides {
			rings[i] = append(rings[i], foot.Add(around((float32(n)+0.5)/float32(sides), step[1], step[0])))
			if step[1] == 0 {
				break
			}
		}
	}
	s.loft(c, rings...)
}

// lump adds a ball whose corners stray by a share of its radii.
func (s *sculptor) lump(c geometry.Colour, sides int, middle, radii terrain.Vec3, ragged float32) {
	sides = s.sides(sides)
	levels := [][2]float32{{-0.62, 0.76}, {0, 1}, {0.62, 0.76}}
	switch {
	case sides <= 4:
		levels = levels[1:2]
	case sides <= 6:
		levels = [][2]float32{{-0.45, 0.95}, {0.45, 0.95}}
	}
	rings := [][]terrain.Vec3{{middle.Sub(xyz(0, radii.Y, 0))}}
	for _, level := range levels {
		var ring []terrain.Vec3
		for n := range sides {
			p := around((float32(n)+s.stray(ragged))/float32(sides), level[1]*(1+s.stray(ragged)), level[0]+s.stray(ragged))
			ring = append(ring, middle.Add(xyz(p.X*radii.X, p.Y*radii.Y, p.Z*radii.Z)))
		}
		rings = append(rings, ring)
	}
	s.loft(c, append(rings, []terrain.Vec3{middle.Add(xyz(0, radii.Y, 0))})...)
}

// ball adds a smooth lump.
func (s *sculptor) ball(c geometry.Colour, sides int, middle terrain.Vec3, radius float32) {
	s.lump(c, sides, middle, xyz(radius, radius, radius), 0)
}

// leaf adds a flat diamond from a root to a tip.
func (s *sculptor) leaf(c geometry.Colour, root, tip terrain.Vec3, width float32) {
	aside := tip.Sub(root).Cross(xyz(0.01, 1, 0.02)).Unit().Scale(width / 2)
	widest := root.Lerp(tip, 0.45)
	s.sheet(c, root, widest.Add(aside), tip, widest.Sub(aside))
}

// hoop adds a ring of straight pieces round the y axis.
func (s *sculptor) hoop(c geometry.Colour, pieces int, middle terrain.Vec3, radius, thickness float32) {
	pieces = s.sides(pieces)
	for n := range pieces {
		from := around(float32(n)/float32(pieces), radius, 0)
		to := around(float32(n+1)/float32(pieces), radius, 0)
		overlap := to.Sub(from).Unit().Scale(thickness / 5)
		s.beam(c, middle.Add(from).Sub(overlap), middle.Add(to).Add(overlap), thickness)
	}
}

// inColour adds another model, with a main colour of its own.
func (s *sculptor) inColour(main geometry.Colour, form func(*sculptor)) {
	before := s.main
	s.main = main
	form(s)
	s.main = before
}
