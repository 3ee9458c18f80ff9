package model

import (
	"ridgeline/client/internal/geometry"
	"ridgeline/terrain"
)

var (
	deerBreed = Breed{
		fore:  xyz(0.12, 0.8, -0.28),
		hind:  xyz(0.13, 0.8, 0.5),
		neck:  xyz(0, 0.9, -0.33),
		poll:  xyz(0, 1.25, -0.52),
		tail:  xyz(0, 0.98, 0.68),
		flank: 0.2,
		stoop: 100,
	}
	wolfBreed = Breed{
		fore:  xyz(0.11, 0.55, -0.2),
		hind:  xyz(0.11, 0.55, 0.3),
		neck:  xyz(0, 0.63, -0.2),
		poll:  xyz(0, 0.77, -0.38),
		tail:  xyz(0, 0.68, 0.4),
		flank: 0.17,
		stoop: 65,
	}
	boarBreed = Breed{
		fore:  xyz(0.15, 0.38, -0.14),
		hind:  xyz(0.15, 0.38, 0.4),
		neck:  xyz(0, 0.52, -0.1),
		poll:  xyz(0, 0.52, -0.25),
		tail:  xyz(0, 0.58, 0.55),
		flank: 0.26,
		stoop: 35,
	}
	rabbitBreed = Breed{
		fore:  xyz(0.05, 0.14, -0.08),
		hind:  xyz(0.09, 0.14, 0.11),
		neck:  xyz(0, 0.17, -0.06),
		poll:  xyz(0, 0.25, -0.12),
		tail:  xyz(0, 0.14, 0.18),
		flank: 0.11,
		stoop: 55,
		hops:  true,
	}
)

// on adds parts that a bone moves.
func (s *sculptor) on(b bone, add func()) {
	before := s.bone
	s.bone = b
	add()
	s.bone = before
}

// legs adds four. thigh and shank are their half thicknesses.
func (s *sculptor) legs(b *Breed, lower, foot geometry.Colour, thigh, shank float32) {
	for leg := range legCount {
		hip, knee, toe := b.joints(leg)
		stout := thigh
		if isHind(leg) {
			stout *= 1.3
		}
		s.on(upperLeg(leg), func() {
			s.tube(s.main, 6,
				knot{hip.Add(xyz(0, 1.4*thigh, 0)), 0.4 * stout, 0.7 * stout},
				knot{hip.Lerp(knee, 0.15), 0.7 * stout, stout},
				knot{knee.Lerp(toe, 0.08), shank, 1.2 * shank})
		})
		s.on(upperLeg(leg)+1, func() {
			s.rod(lower, 4, knee.Lerp(hip, 0.08), toe.Lerp(knee, 0.05), shank, 0.8*shank)
			if s.fine() {
				s.block(foot, toe.Add(xyz(0, 0.9*shank, -0.3*shank)), xyz(2.1*shank, 1.8*shank, 2.8*shank))
			}
		})
	}
}

// eyes adds a pair, given the right one.
func (s *sculptor) eyes(c geometry.Colour, right terrain.Vec3, radius float32) {
	if s.fine() {
		bothSides(func(side float32) { s.ball(c, 4, xyz(right.X*side, right.Y, right.Z), radius) })
	}
}

// ears adds a pair, given the right one.
func (s *sculptor) ears(c geometry.Colour, root, tip terrain.Vec3, halfWidth float32) {
	if s.coarse() {
		return
	}
	bothSides(func(side float32) {
		from := xyz(root.X*side, root.Y, root.Z)
		to := xyz(tip.X*side, tip.Y, tip.Z)
		s.tube(c, 4, knot{from, 0.6 * halfWidth, 0.4 * halfWidth}, knot{from.Lerp(to, 0.45), halfWidth, 0.45 * halfWidth}, knot{at: to})
	})
}

func deer(s *sculptor) {
	pale := s.main.Lerp(linen, 0.8)
	s.tube(s.main, 8,
		knot{xyz(0, 0.88, -0.47), 0.09, 0.11},
		knot{xyz(0, 0.85, -0.27), 0.19, 0.22},
		knot{xyz(0, 0.84, 0.15), 0.2, 0.19},
		knot{xyz(0, 0.88, 0.52), 0.185, 0.18},
		knot{xyz(0, 0.89, 0.69), 0.09, 0.1})
	s.legs(&deerBreed, shade(s.main, 0.8), charcoal, 0.085, 0.028)
	s.on(neckBone, func() {
		s.tube(s.main, 6,
			knot{xyz(0, 0.86, -0.3), 0.12, 0.15},
			knot{xyz(0, 1.08, -0.45), 0.08, 0.095},
			knot{xyz(0, 1.28, -0.52), 0.062, 0.07})
		if !s.coarse() {
			s.tube(pale, 6, knot{xyz(0, 0.85, -0.43), 0.07, 0.06}, knot{xyz(0, 1.2, -0.555), 0.04, 0.04})
		}
	})
	s.on(headBone, func() {
		s.tube(s.main, 6,
			knot{xyz(0, 1.3, -0.44), 0.045, 0.045},
			knot{xyz(0, 1.29, -0.55), 0.082, 0.08},
			knot{xyz(0, 1.22, -0.78), 0.036, 0.034})
		s.ears(shade(s.main, 0.85), xyz(0.06, 1.33, -0.48), xyz(0.21, 1.43, -0.45), 0.04)
		s.eyes(charcoal, xyz(0.075, 1.31, -0.6), 0.02)
		if !s.coarse() {
			s.ball(charcoal, 5, xyz(0, 1.228, -0.782), 0.03)
			bothSides(s.antler)
		}
	})
	if s.coarse() {
		return
	}
	s.lump(pale, 6, xyz(0, 0.73, 0.1), xyz(0.15, 0.11, 0.4), 0)
	s.lump(pale, 6, xyz(0, 0.86, 0.64), xyz(0.11, 0.13, 0.08), 0)
	s.on(tailBone, func() { s.lump(linen, 5, xyz(0, 0.99, 0.73), xyz(0.045, 0.07, 0.07), 0) })
	for n := 0; n < 10 && s.fine(); n++ {
		s.lump(pale, 4, xyz(float32(n%2*2-1)*0.135, 0.985+0.004*float32(n), 0.08*float32(n)-0.22), xyz(0.024, 0.024, 0.032), 0)
	}
}

func (s *sculptor) antler(side float32) {
	fork := xyz(0.13*side, 1.49, -0.48)
	s.tube(cutWood, 3, knot{xyz(0.04*side, 1.34, -0.53), 0.013, 0.013}, knot{fork, 0.011, 0.011}, knot{at: xyz(0.22*side, 1.62, -0.38)})
	s.rod(cutWood, 3, fork, xyz(0.11*side, 1.62, -0.54), 0.01, 0)
	s.rod(cutWood, 3, xyz(0.075*side, 1.4, -0.51), xyz(0.1*side, 1.5, -0.63), 0.01, 0)
}

func wolf(s *sculptor) {
	pale := s.main.Lerp(linen, 0.65)
	dark := shade(s.main, 0.66)
	s.tube(s.main, 8,
		knot{xyz(0, 0.6, -0.32), 0.1, 0.12},
		knot{xyz(0, 0.58, -0.14), 0.165, 0.195},
		knot{xyz(0, 0.61, 0.15), 0.125, 0.125},
		knot{xyz(0, 0.6, 0.33), 0.135, 0.135},
		knot{xyz(0, 0.62, 0.43), 0.06, 0.07})
	s.legs(&wolfBreed, s.main.Lerp(pale, 0.5), pale, 0.07, 0.03)
	s.on(neckBone, func() {
		s.tube(dark, 7, knot{xyz(0, 0.66, -0.08), 0.12, 0.12}, knot{xyz(0, 0.68, -0.25), 0.18, 0.18}, knot{xyz(0, 0.77, -0.4), 0.1, 0.1})
		s.lump(pale, 6, xyz(0, 0.57, -0.33), xyz(0.11, 0.16, 0.1), 0.1)
	})
	s.on(headBone, func() {
		s.tube(s.main, 6,
			knot{xyz(0, 0.79, -0.34), 0.08, 0.07},
			knot{xyz(0, 0.79, -0.44), 0.12, 0.1},
			knot{xyz(0, 0.775, -0.54), 0.06, 0.06})
		s.tube(pale, 4, knot{xyz(0, 0.77, -0.51), 0.05, 0.036}, knot{xyz(0, 0.755, -0.66), 0.03, 0.024})
		s.ears(dark, xyz(0.065, 0.85, -0.41), xyz(0.095, 0.995, -0.41), 0.04)
		s.eyes(xyz(1.6, 1.2, 0.2), xyz(0.062, 0.825, -0.505), 0.018)
		if s.fine() {
			s.ball(charcoal, 5, xyz(0, 0.772, -0.662), 0.024)
			bothSides(func(side float32) {
				s.rod(linen, 3, xyz(0.024*side, 0.74, -0.63), xyz(0.024*side, 0.7, -0.63), 0.006, 0)
			})
		}
	})
	if !s.coarse() {
		s.on(jawBone, func() {
			s.tube(pale, 4, knot{xyz(0, 0.715, -0.46), 0.045, 0.02}, knot{xyz(0, 0.718, -0.64), 0.02, 0.011})
		})
		s.lump(dark, 6, xyz(0, 0.7, 0.12), xyz(0.1, 0.065, 0.3), 0)
	}
	s.on(tailBone, func() {
		s.tube(dark, 5, knot{xyz(0, 0.68, 0.39), 0.03, 0.03}, knot{xyz(0, 0.54, 0.57), 0.062, 0.062}, knot{at: xyz(0, 0.32, 0.68)})
	})
}

func boar(s *sculptor) {
	dark := shade(s.main, 0.62)
	s.tube(s.main, 8,
		knot{xyz(0, 0.52, -0.28), 0.17, 0.2},
		knot{xyz(0, 0.52, -0.06), 0.27, 0.28},
		knot{xyz(0, 0.48, 0.36), 0.24, 0.22},
		knot{xyz(0, 0.49, 0.56), 0.11, 0.12})
	s.legs(&boarBreed, dark, charcoal, 0.085, 0.038)
	s.on(headBone, func() {
		s.tube(shade(s.main, 0.88), 6,
			knot{xyz(0, 0.53, -0.18), 0.18, 0.2},
			knot{xyz(0, 0.49, -0.36), 0.15, 0.16},
			knot{xyz(0, 0.39, -0.59), 0.065, 0.06})
		s.ears(dark, xyz(0.11, 0.63, -0.3), xyz(0.2, 0.8, -0.3), 0.05)
		s.eyes(charcoal, xyz(0.105, 0.535, -0.44), 0.022)
		if s.coarse() {
			return
		}
		s.rod(rgb(0xd39a8c), 6, xyz(0, 0.392, -0.585), xyz(0, 0.383, -0.61), 0.06, 0.06)
		bothSides(func(side float32) {
			s.tube(linen, 4,
				knot{xyz(0.06*side, 0.37, -0.52), 0.016, 0.016},
				knot{xyz(0.125*side, 0.42, -0.56), 0.014, 0.014},
				knot{at: xyz(0.125*side, 0.52, -0.55)})
		})
	})
	for n := 0; n < 6 && !s.coarse(); n++ {
		root := xyz(0, 0.76-0.022*float32(n), 0.1*float32(n)-0.13)
		s.tube(dark, 4, knot{root, 0.04, 0.08}, knot{at: root.Add(xyz(0, 0.11, 0.05))})
	}
	s.on(tailBone, func() { s.rod(dark, 3, xyz(0, 0.58, 0.54), xyz(0, 0.38, 0.61), 0.01, 0.016) })
}

func rabbit(s *sculptor) {
	s.lump(s.main, 8, xyz(0, 0.17, 0.045), xyz(0.125, 0.115, 0.165), 0)
	s.legs(&rabbitBreed, s.main, linen, 0.04, 0.018)
	s.on(headBone, func() {
		s.lump(s.main, 8, xyz(0, 0.26, -0.145), xyz(0.072, 0.07, 0.09), 0)
		s.ears(shade(s.main, 0.9), xyz(0.03, 0.3, -0.12), xyz(0.065, 0.495, -0.07), 0.026)
		s.eyes(charcoal, xyz(0.053, 0.28, -0.185), 0.015)
		if s.fine() {
			s.ball(rgb(0xe39a9a), 4, xyz(0, 0.255, -0.232), 0.014)
		}
	})
	if !s.coarse() {
		s.lump(linen, 6, xyz(0, 0.16, -0.08), xyz(0.07, 0.075, 0.06), 0)
		s.on(tailBone, func() { s.ball(linen, 6, xyz(0, 0.16, 0.205), 0.044) })
	}
}
