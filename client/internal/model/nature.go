package model

import (
	"ridgeline/client/internal/geometry"
	"ridgeline/terrain"
)

// goldenTurn is the share of a turn by which each of many things is set round from the last, so that none lines up.
const goldenTurn = 0.382

func pineTree(s *sculptor) { s.tree(pine(0), 0.885) }

func oakTree(s *sculptor) { s.tree(broadleaf(0), 0.92) }

// tree adds one of the world's own, with leaves in the main colour.
func (s *sculptor) tree(parts []lathe, scale float32) {
	s.mesh = build(s.detail, 0, parts...).transformed(Placed(terrain.Vec3{}, 0, scale))
	for i, c := range s.mesh.Colours {
		if c != bark {
			s.mesh.Colours[i] = s.main
		}
	}
	s.mesh.dapple()
}

func stump(s *sculptor) {
	s.turned(s.main, 7, terrain.Vec3{}, [][2]float32{{-0.3, 0.33}, {0.08, 0.31}, {0.22, 0.26}, {0.5, 0.245}}...)
	s.turned(cutWood, 7, terrain.Vec3{}, [][2]float32{{0.5, 0.215}, {0.515, 0.21}}...)
	if s.fine() {
		s.turned(shade(cutWood, 0.85), 7, terrain.Vec3{}, [][2]float32{{0.515, 0.11}, {0.52, 0.11}}...)
		s.slab(cutWood, xyz(0, 0, 0.05), xyz(-0.12, 0.5, 0.13), xyz(0.12, 0.5, 0.13), xyz(0.05, 0.62, 0.15), xyz(-0.08, 0.57, 0.15))
	}
}

func boulder(s *sculptor) { s.crag(s.main) }

func (s *sculptor) crag(c geometry.Colour) {
	s.lump(c, 8, xyz(-0.04, 0.42, 0.03), xyz(0.58, 0.68, 0.56), 0.14)
	if !s.coarse() {
		s.lump(shade(c, 0.9), 6, xyz(0.36, 0.12, -0.32), xyz(0.3, 0.36, 0.3), 0.15)
		s.lump(shade(c, 1.06), 6, xyz(-0.4, 0.06, -0.38), xyz(0.24, 0.24, 0.24), 0.15)
	}
}

func ore(s *sculptor) {
	s.crag(rgb(0x726e70))
	for n := range [Details]int{11, 7, 3}[s.detail] {
		way := around(goldenTurn*float32(n), 1, 1.5-0.14*float32(n)).Unit()
		root := xyz(-0.04+0.42*way.X, 0.42+0.44*way.Y, 0.03+0.42*way.Z)
		thick := 0.1 + s.stray(0.025)
		s.tube(s.weathered(s.main), 5,
			knot{root, thick, thick},
			knot{root.Add(way.Scale(0.2)), thick * 0.8, thick * 0.8},
			knot{at: root.Add(way.Scale(0.28))})
	}
}

func rubble(s *sculptor) {
	for n := range [Details]int{9, 6, 3}[s.detail] {
		radius := 0.2 - 0.012*float32(n)
		s.lump(s.weathered(s.main), 5, around(goldenTurn*float32(n), 0.12+0.055*float32(n), 0.04), xyz(radius, 0.85*radius, radius), 0.2)
	}
}

// clumps are the masses of a bush's leaves.
var clumps = [...]struct{ middle, radii terrain.Vec3 }{
	{xyz(0, 0.5, 0.04), xyz(0.46, 0.48, 0.46)},
	{xyz(0.27, 0.28, -0.18), xyz(0.33, 0.34, 0.34)},
	{xyz(-0.29, 0.3, -0.12), xyz(0.31, 0.35, 0.33)},
	{xyz(0.02, 0.26, 0.29), xyz(0.38, 0.32, 0.3)},
}

func bareBush(s *sculptor) {
	if s.coarse() {
		s.lump(s.main, 9, xyz(0, 0.4, 0), xyz(0.58, 0.58, 0.58), 0)
		return
	}
	for n, clump := range clumps {
		s.lump(shade(s.main, 1-0.07*float32(n)), 7, clump.middle, clump.radii, 0.1)
	}
}

func berryBush(s *sculptor) {
	s.inColour(foliage, bareBush)
	radius := [Details]float32{0.055, 0.08, 0.14}[s.detail]
	for n := range [Details]int{32, 14, 4}[s.detail] {
		clump := clumps[n%len(clumps)]
		way := around(goldenTurn*float32(n), 1, 0.5+s.stray(0.6)).Unit()
		at := clump.middle.Add(xyz(way.X*clump.radii.X, way.Y*clump.radii.Y, way.Z*clump.radii.Z).Scale(0.96))
		s.ball(s.main, 5, at, radius)
	}
}

// blade adds a stalk or a leaf that narrows to its tip.
func (s *sculptor) blade(c geometry.Colour, root, tip terrain.Vec3, radius float32) {
	radius *= float32(1 + s.detail) // there are fewer of them
	s.rod(c, 3, root, tip, radius, 0)
}

func flax(s *sculptor) {
	stalks := [Details]int{15, 8, 3}[s.detail]
	for n := range stalks {
		out := 0.06 + 0.24*float32(n)/float32(stalks)
		tip := around(goldenTurn*float32(n), out, 0.86-0.8*out+s.stray(0.04))
		s.blade(s.weathered(rgb(0x8dbb58)), xyz(0.3*tip.X, -0.05, 0.3*tip.Z), tip, 0.013)
		petals := 0.055 + 0.025*float32(s.detail)
		s.turned(s.weathered(s.main), 5, tip, [][2]float32{{-0.08, 0}, {0, petals}}...)
		if s.fine() {
			s.turned(brass, 3, tip, [][2]float32{{0, 0.022}, {0.02, 0}}...)
			s.leaf(foliage, xyz(0.2*tip.X, 0, 0.2*tip.Z), xyz(1.2*tip.X, 0.4*tip.Y, 1.2*tip.Z), 0.06)
		}
	}
}

func mushrooms(s *sculptor) {
	s.mushroom(xyz(-0.06, 0, 0.05), 1)
	if !s.coarse() {
		s.mushroom(xyz(0.13, 0, -0.1), 0.6)
		s.mushroom(xyz(-0.13, 0, -0.16), 0.4)
	}
}

func (s *sculptor) mushroom(foot terrain.Vec3, k float32) {
	s.turned(linen, 6, foot, [][2]float32{{-0.03, 0.06 * k}, {0.24 * k, 0.04 * k}}...)
	s.turned(s.main, 8, foot, [][2]float32{{0.22 * k, 0.18 * k}, {0.32 * k, 0.125 * k}, {0.37 * k, 0}}...)
	for n := 0; n < 5 && s.fine(); n++ {
		s.ball(linen, 4, foot.Add(around(float32(n)/5, 0.13*k, 0.3*k)), 0.028*k)
	}
}

// plot adds a square of dug earth, in three ridges.
func (s *sculptor) plot() {
	s.box(soil, xyz(-0.5, -0.1, -0.5), xyz(0.5, 0.03, 0.5))
	for row := -1; row <= 1 && !s.coarse(); row++ {
		z := 0.32 * float32(row)
		s.slab(shade(soil, 1.12), xyz(0.94, 0, 0), xyz(-0.47, 0.03, z-0.14), xyz(-0.47, 0.09, z), xyz(-0.47, 0.03, z+0.14))
	}
}

func sprouts(s *sculptor) {
	s.plot()
	for n := 0; n < 9 && !s.coarse(); n++ {
		root := xyz(0.32*float32(n%3-1), 0.08, 0.32*float32(n/3-1))
		for leaf := range 3 - s.detail {
			s.leaf(s.weathered(s.main), root, root.Add(around(goldenTurn*float32(3*n+leaf), 0.12, 0.16)), 0.08)
		}
	}
}

func wheat(s *sculptor) {
	s.plot()
	across := [Details]int{6, 4, 2}[s.detail]
	for n := range across * across {
		root := xyz((float32(n%across)+0.5)/float32(across)-0.5, 0, (float32(n/across)+0.5)/float32(across)-0.5).Scale(0.85)
		tip := root.Add(xyz(s.stray(0.1), 0.88+s.stray(0.12), s.stray(0.1)))
		s.blade(shade(s.main, 0.85), root, tip, 0.012)
		plump := 0.022 * float32(1+s.detail*s.detail)
		s.tube(s.weathered(s.main), 3, knot{at: root.Lerp(tip, 0.66)}, knot{root.Lerp(tip, 0.8), plump, plump}, knot{at: tip})
	}
}
