package model

import "ridgeline/terrain"

// corners calls add with the four corners of a level rectangle round the origin.
func corners(x, z float32, add func(x, z float32)) {
	bothSides(func(east float32) {
		bothSides(func(south float32) { add(x*east, z*south) })
	})
}

// boards fills a box with so many that lie along x, side by side.
func (s *sculptor) boards(count int, low, high terrain.Vec3) {
	if s.coarse() {
		count = 1
	}
	width := (high.Z - low.Z) / float32(count)
	for n := range count {
		z := low.Z + width*float32(n)
		s.box(s.weathered(s.main), xyz(low.X, low.Y, z+0.004), xyz(high.X, high.Y, z+width-0.004))
	}
}

func chest(s *sculptor) {
	lid := func(x, proud float32) (arch []terrain.Vec3) {
		for _, p := range [...][2]float32{{0.48, -0.29}, {0.62, -0.25}, {0.72, -0.1}, {0.72, 0.1}, {0.62, 0.25}, {0.48, 0.29}} {
			arch = append(arch, xyz(x, p[0]+proud*(p[0]-0.5)*4, p[1]*(1+proud*4)))
		}
		return arch
	}
	s.box(s.main, xyz(-0.48, -0.05, -0.29), xyz(0.48, 0.48, 0.29))
	s.slab(shade(s.main, 1.12), xyz(0.96, 0, 0), lid(-0.48, 0)...)
	if s.coarse() {
		return
	}
	s.box(iron, xyz(-0.49, 0.45, -0.3), xyz(0.49, 0.49, 0.3))
	s.box(oldWood, xyz(-0.5, -0.05, -0.31), xyz(0.5, 0.07, 0.31))
	bothSides(func(side float32) {
		s.block(iron, xyz(0.32*side, 0.26, 0), xyz(0.08, 0.44, 0.605))
		s.slab(iron, xyz(0.08, 0, 0), lid(0.32*side-0.04, 0.014)...)
	})
	s.block(brass, xyz(0, 0.44, -0.295), xyz(0.13, 0.17, 0.034))
	if s.fine() {
		s.block(charcoal, xyz(0, 0.42, -0.3), xyz(0.025, 0.06, 0.03))
		s.block(shade(s.main, 0.7), xyz(0, 0.26, 0), xyz(0.965, 0.012, 0.585))
	}
}

func workbench(s *sculptor) {
	s.boards(3, xyz(-0.81, 0.76, -0.375), xyz(0.81, 0.86, 0.375))
	corners(0.66, 0.27, func(x, z float32) { s.beam(oldWood, xyz(x, -0.1, z), xyz(x, 0.76, z), 0.11) })
	if s.coarse() {
		return
	}
	s.box(timber, xyz(-0.68, 0.2, -0.27), xyz(0.68, 0.25, 0.27))
	s.box(oldWood, xyz(-0.81, 0.86, 0.33), xyz(0.81, 1, 0.375))
	s.block(iron, xyz(0.55, 0.9, -0.2), xyz(0.1, 0.08, 0.1))
	s.block(iron, xyz(0.55, 0.965, -0.2), xyz(0.26, 0.06, 0.13))
	if s.fine() {
		s.moved(xyz(-0.15, 0.91, -0.15), xyz(0, 15, 90), func() { s.inColour(granite, hammer) })
		s.moved(xyz(0.1, 0.86, 0.12), terrain.Vec3{}, func() { s.block(cutWood, xyz(0, 0.02, 0), xyz(0.6, 0.04, 0.15)) })
		s.moved(xyz(-0.3, 0.25, 0), terrain.Vec3{}, func() { s.inColour(bark, logs) })
		s.moved(xyz(0.35, 0.25, 0), terrain.Vec3{}, func() { s.inColour(straw, rope) })
	}
}

func campfire(s *sculptor) {
	s.turned(charcoal, 8, terrain.Vec3{}, [][2]float32{{-0.05, 0.45}, {0.04, 0.4}}...)
	ring := [Details]int{10, 8, 5}[s.detail]
	for n := range ring {
		s.lump(s.weathered(s.main), 6, around(float32(n)/float32(ring), 0.43, 0.05), xyz(0.125, 0.12, 0.125), 0.15)
	}
	for n := 0; n < 5 && !s.coarse(); n++ {
		s.rod(s.weathered(bark), 5, around(float32(n)/5, 0.3, 0.04), around(float32(n)/5+0.15, 0.04, 0.4), 0.045, 0.035)
		s.ball(ember, 4, around(float32(n)/5+0.1, 0.18, 0.05), 0.06)
	}
}

func furnace(s *sculptor) {
	s.box(shade(s.main, 0.8), xyz(-0.62, -1, -0.62), xyz(0.62, 0.26, 0.62))
	s.turned(s.main, 8, xyz(0, 0, 0.06), [][2]float32{{0.26, 0.58}, {0.8, 0.55}, {1.15, 0.3}, {1.62, 0.22}}...)
	s.turned(tiles, 8, xyz(0, 0, 0.06), [][2]float32{{1.6, 0.28}, {1.74, 0.28}}...)
	s.box(charcoal, xyz(-0.22, 0.26, -0.49), xyz(0.22, 0.72, -0.3))
	if s.coarse() {
		return
	}
	s.turned(charcoal, 8, xyz(0, 0, 0.06), [][2]float32{{1.74, 0.19}, {1.745, 0.19}}...)
	s.box(ember, xyz(-0.2, 0.26, -0.56), xyz(0.2, 0.31, -0.4))
	arch := [...][2]float32{{-0.28, 0.34}, {-0.28, 0.52}, {-0.2, 0.7}, {0, 0.78}, {0.2, 0.7}, {0.28, 0.52}, {0.28, 0.34}}
	for n, tilt := range [...]float32{90, 90, 45, 0, -45, 90, 90} {
		s.moved(xyz(arch[n][0], arch[n][1], -0.46), xyz(0, 0, tilt), func() {
			s.block(s.weathered(tiles), terrain.Vec3{}, xyz(0.19, 0.14, 0.27+0.01*float32(n%2)))
		})
	}
	for n := 0; n < 12 && s.fine(); n++ {
		at := around(0.64+0.065*float32(n), 0.52, 0.4+0.15*float32(n%3)).Add(xyz(0, 0, 0.06))
		s.lump(shade(s.main, 0.82+s.stray(0.08)), 5, at, xyz(0.1, 0.07, 0.1), 0.1)
	}
}

func bed(s *sculptor) {
	s.box(timber, xyz(-0.53, 0.14, -0.96), xyz(0.53, 0.28, 0.96))
	s.box(linen, xyz(-0.49, 0.28, -0.92), xyz(0.49, 0.4, 0.92))
	s.box(s.main, xyz(-0.545, 0.22, -0.9), xyz(0.545, 0.43, 0.36))
	s.box(timber, xyz(-0.5, 0.2, 0.92), xyz(0.5, 0.58, 0.98))
	if s.coarse() {
		return
	}
	s.box(s.main.Lerp(linen, 0.6), xyz(-0.555, 0.21, 0.2), xyz(0.555, 0.445, 0.4))
	s.box(timber, xyz(-0.5, 0.2, -0.98), xyz(0.5, 0.47, -0.92))
	s.lump(linen, 8, xyz(0, 0.45, 0.68), xyz(0.36, 0.08, 0.19), 0)
	corners(0.51, 0.95, func(x, z float32) { s.beam(oldWood, xyz(x, -0.1, z), xyz(x, 0.57+0.055*z, z), 0.1) })
}

func table(s *sculptor) {
	s.boards(4, xyz(-0.625, 0.74, -0.437), xyz(0.625, 0.81, 0.437))
	corners(0.5, 0.32, func(x, z float32) { s.beam(oldWood, xyz(1.06*x, -0.1, 1.06*z), xyz(x, 0.74, z), 0.085) })
	if !s.coarse() {
		s.box(oldWood, xyz(-0.5, 0.64, -0.32), xyz(0.5, 0.74, 0.32))
	}
}

func chair(s *sculptor) {
	s.boards(2, xyz(-0.25, 0.42, -0.25), xyz(0.25, 0.47, 0.22))
	bothSides(func(side float32) {
		s.beam(oldWood, xyz(0.2*side, -0.1, -0.2), xyz(0.2*side, 0.42, -0.2), 0.06)
		s.beam(oldWood, xyz(0.2*side, -0.1, 0.19), xyz(0.2*side, 0.99, 0.215), 0.06)
	})
	s.block(s.main, xyz(0, 0.88, 0.205), xyz(0.4, 0.13, 0.035))
	s.block(s.main, xyz(0, 0.67, 0.2), xyz(0.4, 0.09, 0.035))
}

func lantern(s *sculptor) {
	s.beam(s.main, xyz(0, -1, 0), xyz(0, 1.8, 0), 0.1)
	s.turned(lamplight, 4, terrain.Vec3{}, [][2]float32{{1.84, 0.1}, {2.1, 0.135}}...)
	s.turned(iron, 4, terrain.Vec3{}, [][2]float32{{2.1, 0.175}, {2.25, 0}}...)
	if s.coarse() {
		return
	}
	s.box(granite, xyz(-0.125, -1, -0.125), xyz(0.125, 0.22, 0.125))
	s.turned(iron, 4, terrain.Vec3{}, [][2]float32{{1.74, 0.075}, {1.84, 0.135}}...)
	corners(1, 1, func(x, z float32) { s.beam(iron, xyz(0.074*x, 1.84, 0.074*z), xyz(0.098*x, 2.1, 0.098*z), 0.02) })
}

// NewFlame builds tongues of fire, a metre high, that stand on the origin.
func NewFlame() *Mesh {
	return sculpt(0, ember, func(s *sculptor) {
		s.turned(xyz(1.7, 1, 0.2), 5, terrain.Vec3{}, [][2]float32{{0, 0.14}, {0.28, 0.24}, {1, 0}}...)
		for n := range 6 {
			c := [...]terrain.Vec3{ember, xyz(1.7, 1.4, 0.4)}[n%2]
			turn := float32(n) / 6
			height := [...]float32{0.72, 0.45}[n%2]
			s.tube(c, 4,
				knot{at: around(turn, 0.1, 0)},
				knot{around(turn, 0.19, 0.3*height), 0.085, 0.085},
				knot{at: around(turn+0.08, 0.2, height)})
		}
	})
}

// NewChip builds a flake that is about a metre from its middle to its corners.
func NewChip() *Mesh {
	return sculpt(0, linen, func(s *sculptor) { s.lump(linen, 4, terrain.Vec3{}, xyz(1, 0.35, 0.65), 0.2) })
}
