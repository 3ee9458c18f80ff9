package model

import (
	"ridgeline/client/internal/geometry"
	"ridgeline/terrain"
)

func sack(s *sculptor) {
	s.turned(s.main, 8, terrain.Vec3{}, [][2]float32{{0, 0.13}, {0.07, 0.19}, {0.18, 0.17}, {0.28, 0.05}}...)
	s.turned(shade(s.main, 1.08), 8, terrain.Vec3{}, [][2]float32{{0.28, 0.045}, {0.37, 0.1}}...)
	s.turned(leather, 8, terrain.Vec3{}, [][2]float32{{0.265, 0.07}, {0.295, 0.065}}...)
}

// log adds one with sawn ends.
func (s *sculptor) log(c geometry.Colour, from, to terrain.Vec3, radius float32) {
	s.rod(c, 7, from, to, radius, radius)
	if !s.coarse() {
		proud := to.Sub(from).Unit().Scale(0.006)
		s.rod(cutWood, 7, from.Sub(proud), to.Add(proud), 0.78*radius, 0.78*radius)
	}
}

func logs(s *sculptor) {
	s.log(s.main, xyz(-0.09, 0.085, -0.23), xyz(-0.09, 0.085, 0.21), 0.085)
	s.log(shade(s.main, 0.9), xyz(0.09, 0.085, -0.2), xyz(0.09, 0.085, 0.24), 0.085)
	s.log(shade(s.main, 1.1), xyz(0, 0.235, -0.22), xyz(0, 0.235, 0.22), 0.085)
}

func planks(s *sculptor) {
	for n := range 3 {
		level := float32(n)
		s.moved(xyz(0, 0.022+0.045*level, 0.07*(level-1)), xyz(0, 9-9*level, 0), func() {
			s.block(shade(s.main, 0.84+0.1*level), terrain.Vec3{}, xyz(0.47, 0.044, 0.15))
		})
	}
}

func stones(s *sculptor) {
	s.lump(s.main, 7, xyz(-0.05, 0.12, 0.04), xyz(0.17, 0.15, 0.16), 0.16)
	s.lump(shade(s.main, 0.88), 6, xyz(0.14, 0.06, -0.08), xyz(0.1, 0.08, 0.1), 0.16)
	s.lump(shade(s.main, 1.08), 5, xyz(-0.06, 0.04, -0.17), xyz(0.07, 0.055, 0.07), 0.16)
}

func nugget(s *sculptor) {
	s.lump(rgb(0x726e70), 7, xyz(0, 0.12, 0), xyz(0.18, 0.14, 0.16), 0.15)
	for n := range 7 - 2*s.detail {
		at := around(goldenTurn*float32(n), 0.05+0.016*float32(n), 0.22-0.02*float32(n))
		s.lump(s.weathered(s.main), 5, at, xyz(0.065, 0.065, 0.065), 0.2)
	}
}

func ingots(s *sculptor) {
	level := func(x, y, z float32) []terrain.Vec3 {
		return []terrain.Vec3{xyz(-x, y, -z), xyz(x, y, -z), xyz(x, y, z), xyz(-x, y, z)}
	}
	for n, at := range [...]terrain.Vec3{xyz(0, 0, -0.09), xyz(0, 0, 0.09), xyz(0, 0.1, 0)} {
		s.moved(at, terrain.Vec3{}, func() {
			s.loft(shade(s.main, 0.88+0.06*float32(n)), level(0.2, 0, 0.085), level(0.165, 0.1, 0.055))
		})
	}
}

func coins(s *sculptor) {
	const thick = 0.032
	coin := func(at terrain.Vec3) {
		s.turned(s.weathered(s.main), 10, at, [][2]float32{{0, 0.095}, {thick, 0.095}}...)
		if s.fine() {
			s.turned(shade(s.main, 0.8), 10, at, [][2]float32{{-0.002, 0.06}, {thick + 0.002, 0.06}}...)
		}
	}
	for n := range 6 {
		coin(xyz(-0.08+s.stray(0.012), thick*float32(n), 0.06+s.stray(0.012)))
	}
	for n := range 3 {
		coin(xyz(0.12+s.stray(0.012), thick*float32(n), 0.04+s.stray(0.012)))
	}
	s.moved(xyz(-0.03, 0.085, -0.09), xyz(-62, 0, 0), func() { coin(terrain.Vec3{}) })
}

func berries(s *sculptor) {
	for n := range 5 {
		s.ball(s.weathered(s.main), 7, around(float32(n)/5, 0.1, 0.07), 0.07)
	}
	s.ball(shade(s.main, 1.12), 7, xyz(0, 0.16, 0), 0.072)
	s.leaf(foliage, xyz(0, 0.2, 0.02), xyz(0.16, 0.29, 0.1), 0.12)
	s.leaf(shade(foliage, 1.2), xyz(0, 0.2, 0.02), xyz(-0.15, 0.3, 0.09), 0.11)
}

// outline returns a level polygon from pairs of x and z, scaled about the origin.
func outline(y, scale float32, corners ...[2]float32) (points []terrain.Vec3) {
	for _, c := range corners {
		points = append(points, xyz(scale*c[0], y, scale*c[1]))
	}
	return points
}

func meat(s *sculptor) {
	steak := [][2]float32{{-0.22, 0}, {-0.15, -0.13}, {0.02, -0.16}, {0.19, -0.09}, {0.23, 0.01}, {0.14, 0.1}, {-0.05, 0.16}, {-0.18, 0.12}}
	s.slab(rgb(0xf6dcc8), xyz(0, 0.07, 0), outline(0, 1, steak...)...)
	s.slab(s.main, xyz(0, 0.078, 0), outline(0, 0.87, steak...)...)
	s.turned(linen, 6, xyz(-0.07, 0, 0), [][2]float32{{0, 0.04}, {0.086, 0.04}}...)
}

func roast(s *sculptor) {
	s.tube(s.main, 8,
		knot{xyz(-0.23, 0.11, 0), 0.04, 0.04},
		knot{xyz(-0.16, 0.11, 0), 0.105, 0.1},
		knot{xyz(-0.05, 0.11, 0), 0.11, 0.105},
		knot{xyz(0.08, 0.13, 0), 0.04, 0.04})
	s.rod(linen, 5, xyz(0.06, 0.13, 0), xyz(0.2, 0.16, 0), 0.02, 0.02)
	bothSides(func(side float32) { s.ball(linen, 6, xyz(0.205, 0.16, 0.025*side), 0.034) })
}

func hide(s *sculptor) {
	back := [][2]float32{{0, -0.24}, {0.13, -0.14}, {0.15, 0.02}, {0.13, 0.15}, {0, 0.21}, {-0.13, 0.15}, {-0.15, 0.02}, {-0.13, -0.14}}
	s.loft(s.main, outline(0, 1, back...), outline(0.04, 0.95, back...), outline(0.07, 0.5, back...))
	s.slab(shade(s.main, 0.72), xyz(0, 0.076, 0), outline(0, 1, [][2]float32{{0, -0.15}, {0.04, 0}, {0, 0.14}, {-0.04, 0}}...)...)
	bothSides(func(x float32) {
		bothSides(func(z float32) {
			leg := [][2]float32{{0.05 * x, 0.16 * z}, {0.12 * x, 0.03 * z}, {0.245 * x, 0.16 * z}, {0.21 * x, 0.22 * z}}
			s.slab(shade(s.main, 0.9), xyz(0, 0.03, 0), outline(0, 1, leg...)...)
		})
	})
}

func fibre(s *sculptor) {
	for n := range 12 - 4*s.detail {
		way := around(goldenTurn*float32(n), 0.4+0.05*float32(n), 0)
		splay := xyz(0, 0.09*way.X, 0.11*way.Z)
		middle := xyz(0, 0.1, 0)
		s.tube(s.weathered(s.main), 3,
			knot{middle.Add(splay).Add(xyz(-0.21+s.stray(0.03), 0, 0)), 0.009, 0.009},
			knot{middle.Add(splay.Scale(0.3)), 0.012, 0.012},
			knot{middle.Add(splay).Add(xyz(0.21+s.stray(0.03), 0, 0)), 0.009, 0.009})
	}
	s.rod(leather, 6, xyz(-0.025, 0.1, 0), xyz(0.025, 0.1, 0), 0.052, 0.052)
}

func rope(s *sculptor) {
	for n := range 3 {
		level := float32(n)
		s.hoop(shade(s.main, 0.8+0.12*level), 10, xyz(0.008*level, 0.025+0.048*level, 0), 0.17-0.015*level, 0.042)
	}
	s.tube(s.main, 4,
		knot{xyz(0.02, 0.14, -0.13), 0.02, 0.02},
		knot{xyz(-0.08, 0.1, -0.2), 0.02, 0.02},
		knot{xyz(-0.2, 0.025, -0.21), 0.02, 0.02})
}

func seeds(s *sculptor) {
	s.turned(rgb(0xa9865a), 8, xyz(0, 0, 0.05), [][2]float32{{0, 0.1}, {0.07, 0.145}, {0.16, 0.115}, {0.19, 0.14}}...)
	s.turned(s.main, 8, xyz(0, 0, 0.05), [][2]float32{{0.19, 0.115}, {0.26, 0}}...)
	for n := range 7 - 3*s.detail {
		s.lump(s.weathered(s.main), 4, xyz(0.055*float32(n-3), 0.02, -0.15+s.stray(0.05)), xyz(0.026, 0.02, 0.04), 0.1)
	}
}

func bread(s *sculptor) {
	s.tube(s.main, 8,
		knot{xyz(-0.23, 0.06, 0), 0.05, 0.035},
		knot{xyz(-0.15, 0.08, 0), 0.11, 0.078},
		knot{xyz(0.15, 0.08, 0), 0.11, 0.078},
		knot{xyz(0.23, 0.06, 0), 0.05, 0.035})
	for n := range 3 {
		s.lump(rgb(0xf7dfa6), 6, xyz(0.1*float32(n-1), 0.148, 0), xyz(0.024, 0.02, 0.08), 0)
	}
}

func bowl(s *sculptor) {
	s.turned(timber, 10, terrain.Vec3{}, [][2]float32{{0, 0.09}, {0.06, 0.165}, {0.15, 0.2}}...)
	s.turned(s.main, 10, terrain.Vec3{}, [][2]float32{{0.15, 0.172}, {0.156, 0.168}}...)
	for n, c := range [...]geometry.Colour{foliage, linen, leather, foliage, linen} {
		s.lump(c, 4, around(goldenTurn*float32(n), 0.04+0.02*float32(n), 0.16), xyz(0.035, 0.022, 0.035), 0.2)
	}
	s.rod(cutWood, 4, xyz(0.05, 0.15, 0.04), xyz(0.19, 0.29, 0.12), 0.012, 0.016)
}

// tunic is propped up, so that it is seen from the front.
func tunic(s *sculptor) {
	s.moved(xyz(0, 0.02, -0.1), xyz(30, 0, 0), func() {
		s.slab(s.main, xyz(0, 0, 0.05), xyz(-0.15, 0, 0), xyz(0.15, 0, 0), xyz(0.115, 0.39, 0), xyz(-0.115, 0.39, 0))
		bothSides(func(side float32) {
			s.slab(shade(s.main, 0.85), xyz(0, 0, 0.04),
				xyz(0.11*side, 0.39, 0.005), xyz(0.245*side, 0.27, 0.005), xyz(0.19*side, 0.2, 0.005), xyz(0.1*side, 0.27, 0.005))
		})
		s.slab(linen, xyz(0, 0, 0.02), xyz(-0.06, 0.392, -0.004), xyz(0.06, 0.392, -0.004), xyz(0, 0.29, -0.004))
		s.block(leather, xyz(0, 0.13, 0.022), xyz(0.29, 0.04, 0.06))
		s.block(brass, xyz(0, 0.13, 0), xyz(0.05, 0.055, 0.03))
	})
}

// hat is the stock cap. It is also worn, so it has a head's size.
func hat(s *sculptor) {
	s.turned(shade(s.main, 0.8), 10, terrain.Vec3{}, [][2]float32{{0, 0.215}, {0.025, 0.15}}...)
	s.turned(s.main, 8, terrain.Vec3{}, [][2]float32{{0.02, 0.152}, {0.13, 0.125}, {0.18, 0.06}}...)
	s.turned(leather, 8, terrain.Vec3{}, [][2]float32{{0.02, 0.16}, {0.06, 0.15}}...)
	s.leaf(rgb(0xe0503a), xyz(0.15, 0.04, -0.03), xyz(0.18, 0.27, 0.13), 0.07)
}
