package model

import (
	"ridgeline/client/internal/geometry"
	"ridgeline/terrain"
)

func wall(s *sculptor) {
	s.box(granite, xyz(-1.5, -1, -0.125), xyz(1.5, 0.25, 0.125))
	if s.coarse() {
		s.box(s.main, xyz(-1.5, 0.25, -0.1), xyz(1.5, 2.45, 0.1))
		return
	}
	const stakes, width = 10, 0.3
	for n := range stakes {
		x := -1.5 + width*float32(n)
		top := 2.44 + s.stray(0.06)
		s.slab(s.weathered(s.main), xyz(0, 0, 0.14+s.stray(0.015)),
			xyz(x, 0.25, -0.07), xyz(x+width, 0.25, -0.07), xyz(x+width, top-0.16, -0.07),
			xyz(x+width/2, top, -0.07), xyz(x, top-0.16, -0.07))
	}
	for _, y := range [...]float32{0.7, 1.85} {
		s.block(oldWood, xyz(0, y, 0), xyz(2.99, 0.16, 0.25))
	}
}

func fence(s *sculptor) {
	for n := -1; n <= 1; n++ {
		foot := xyz(1.435*float32(n), 0, 0)
		s.turned(shade(s.main, 0.8), 4, foot, [][2]float32{{-1, 0.088}, {1.04, 0.088}, {1.125, 0}}...)
	}
	for _, y := range [...]float32{0.4, 0.82} {
		bothSides(func(side float32) {
			s.tube(s.weathered(s.main), 4, knot{xyz(0, y+s.stray(0.03), 0), 0.025, 0.06}, knot{xyz(1.48*side, y, 0), 0.025, 0.06})
		})
	}
}

// gable adds a pitched roof whose ridge runs along z, in overlapping courses of tiles.
func (s *sculptor) gable(c geometry.Colour, halfWidth, halfLength, eaves, ridge float32, courses int) {
	const thick = 0.07
	across := 1
	if s.fine() {
		across = int(3 * halfLength)
	}
	if s.coarse() {
		courses = 1
	}
	length := 2 * halfLength / float32(across)
	bothSides(func(side float32) {
		top := xyz(0, ridge-1.5*thick, -halfLength)
		bottom := xyz(halfWidth*side, eaves, -halfLength)
		for n := range courses * across {
			along := xyz(0, 0, length*float32(n%across))
			upper := top.Lerp(bottom, float32(n/across)/float32(courses)).Add(along)
			lower := top.Lerp(bottom, float32(n/across+1)/float32(courses)).Add(along)
			s.slab(s.weathered(c), xyz(0, 0, length), upper, lower, lower.Add(xyz(0, 1.6*thick, 0)), upper.Add(xyz(0, 0.6*thick, 0)))
		}
	})
	s.beam(oldWood, xyz(0, ridge-0.07, -halfLength-0.03), xyz(0, ridge-0.07, halfLength+0.03), 0.14)
}

func stall(s *sculptor) {
	s.box(timber, xyz(-1.32, -1, -0.45), xyz(1.32, 0.92, 0.45))
	s.box(cutWood, xyz(-1.375, 0.92, -0.5), xyz(1.375, 1, 0.5))
	corners(1.31, 0.44, func(x, z float32) { s.beam(oldWood, xyz(x, -1, z), xyz(x, 2.36+0.35*z, z), 0.1) })
	stripes := [Details]int{9, 9, 3}[s.detail]
	width := 2.9 / float32(stripes)
	for n := range stripes {
		c := [...]geometry.Colour{s.main, linen}[n%2]
		x := -1.45 + width*float32(n)
		s.slab(c, xyz(width, 0, 0), xyz(x, 2.12, -0.75), xyz(x, 2.16, -0.75), xyz(x, 2.62, 0.6), xyz(x, 2.58, 0.6))
		s.sheet(c, xyz(x, 2.14, -0.75), xyz(x, 2.02, -0.75), xyz(x+width/2, 1.94, -0.75),
			xyz(x+width, 2.02, -0.75), xyz(x+width, 2.14, -0.75))
	}
	if s.coarse() {
		return
	}
	for n := range 3 {
		s.block(s.weathered(timber), xyz(0, 0.17+0.28*float32(n), 0), xyz(2.67, 0.25, 0.93))
	}
	s.block(s.main, xyz(0, 0.78, 0), xyz(0.9, 0.46, 1.02))
	s.moved(xyz(-0.95, 1, 0), terrain.Vec3{}, func() { s.inColour(straw, sack) })
	if s.fine() {
		s.moved(xyz(-0.45, 1, -0.2), xyz(0, 30, 0), func() { s.inColour(rgb(0xd4923f), bread) })
		s.moved(xyz(0.55, 1, -0.15), terrain.Vec3{}, func() { s.inColour(rgb(0xd8334a), berries) })
		s.moved(xyz(1, 1, 0.05), terrain.Vec3{}, func() { s.inColour(straw, rope) })
	}
}

func well(s *sculptor) {
	s.turned(shade(s.main, 0.8), 10, terrain.Vec3{}, [][2]float32{{-1, 0.8}, {0.55, 0.8}}...)
	s.turned(rgb(0x2f6f96), 10, terrain.Vec3{}, [][2]float32{{0.55, 0.7}, {0.56, 0.7}}...)
	const round = 10
	for n := 0; n < 3*round && !s.coarse(); n++ {
		course := float32(n / round)
		turns := (float32(n) + course/2) / round
		s.moved(around(turns, 0.72, 0.14+0.27*course), xyz(0, 360*turns, 0), func() {
			s.block(s.weathered(s.main), terrain.Vec3{}, xyz(0.5, 0.255+s.stray(0.005), 0.22))
		})
	}
	bothSides(func(side float32) { s.beam(oldWood, xyz(0.7*side, 0.5, 0), xyz(0.7*side, 2.5, 0), 0.13) })
	s.moved(terrain.Vec3{}, xyz(0, 90, 0), func() { s.gable(tiles, 0.85, 0.85, 1.98, 2.62, 3) })
	if !s.coarse() {
		s.rod(timber, 6, xyz(-0.85, 1.6, 0), xyz(0.85, 1.6, 0), 0.05, 0.05)
		s.rod(straw, 6, xyz(-0.16, 1.6, 0), xyz(0.16, 1.6, 0), 0.085, 0.085)
		s.beam(straw, xyz(0, 1.6, -0.06), xyz(0, 1.2, -0.06), 0.025)
		s.turned(timber, 8, xyz(0, 0.98, -0.06), [][2]float32{{0, 0.11}, {0.24, 0.15}}...)
		s.beam(iron, xyz(0.84, 1.62, 0), xyz(0.84, 1.35, -0.1), 0.04)
	}
}

func signpost(s *sculptor) {
	s.turned(oldWood, 4, terrain.Vec3{}, [][2]float32{{-1, 0.1}, {1.92, 0.09}, {2, 0}}...)
	bothSides(func(side float32) {
		s.moved(xyz(0, 1.53+0.16*side, 0), xyz(0, 8*side, 3), func() {
			s.slab(s.weathered(s.main), xyz(0, 0, 0.04),
				xyz(-0.3*side, -0.11, -0.1), xyz(0.35*side, -0.11, -0.1), xyz(0.5*side, 0, -0.1),
				xyz(0.35*side, 0.11, -0.1), xyz(-0.3*side, 0.11, -0.1))
			for word := 0; word < 3 && s.fine(); word++ {
				s.block(leather, xyz(side*(0.19*float32(word)-0.14), 0, -0.08), xyz(0.13+s.stray(0.03), 0.04, 0.046))
			}
		})
	})
}

func bell(s *sculptor) {
	bothSides(func(side float32) {
		s.beam(oldWood, xyz(0.52*side, -1, 0), xyz(0.52*side, 2.3, 0), 0.14)
		s.box(granite, xyz(0.42*side, -1, -0.2), xyz(0.625*side, 0.25, 0.2))
	})
	s.beam(timber, xyz(-0.6, 2.05, 0), xyz(0.6, 2.05, 0), 0.12)
	s.moved(terrain.Vec3{}, xyz(0, 90, 0), func() { s.gable(tiles, 0.3, 0.6, 2.2, 2.5, 1) })
	s.turned(s.main, 10, terrain.Vec3{}, [][2]float32{{1.42, 0.29}, {1.52, 0.22}, {1.82, 0.16}, {1.92, 0.1}, {2, 0.03}}...)
	if !s.coarse() {
		s.ball(iron, 6, xyz(0, 1.39, 0), 0.06)
		s.beam(straw, xyz(0, 1.38, 0), xyz(0, 0.8, 0), 0.025)
		s.ball(tiles, 5, xyz(0, 0.78, 0), 0.045)
	}
}
