package model

import (
	"slices"

	"ridgeline/terrain"
)

// The hut's measures, in metres, follow its solid boxes. Each wall is formed as if it were the north one.
const (
	hutOutside = 2.5
	hutRoom    = 2.25 // from the middle to the inner face of a wall
	hutCeiling = 2.5
	hutEaves   = 2.75
	hutRidge   = 4.25
	hutCourse  = 0.25 // the height of a log, and of the stone under the lowest
)

// opening is a hole in the middle of a wall.
type opening struct{ halfWidth, bottom, top float32 }

var (
	doorway = opening{halfWidth: 0.75, bottom: -1, top: hutCeiling}
	window  = opening{halfWidth: 0.5, bottom: 1.25, top: 2}

	// A window from outside and from inside, by day and by night.
	glass, litGlass = rgb(0x6f9fc0), xyz(1.7, 1.25, 0.5)
	pane, darkPane  = rgb(0xc4e4fa), rgb(0x2c4480)
)

// eachWall calls add four times, turned to face each way.
func (s *sculptor) eachWall(add func(hole opening)) {
	for n, hole := range [...]opening{doorway, window, window, window} {
		s.moved(terrain.Vec3{}, xyz(0, 90*float32(n), 0), func() { add(hole) })
	}
}

// beside calls add with each stretch of a wall, at a height, that the opening leaves.
func (o opening) beside(y, halfLength float32, add func(from, to float32)) {
	if y < o.bottom || y > o.top {
		add(-halfLength, halfLength)
		return
	}
	add(-halfLength, -o.halfWidth)
	add(o.halfWidth, halfLength)
}

func hut(s *sculptor) {
	s.eachWall(func(hole opening) {
		hole.beside(0, hutOutside, func(from, to float32) {
			s.box(granite, xyz(from, -1, -hutOutside), xyz(to, hutCourse, -hutRoom-0.01))
		})
		if s.coarse() {
			s.plainWall(hole)
			return
		}
		s.logWall(hole)
		s.frame(hole)
	})

	s.gable(tiles, hutOutside+0.3, hutOutside+0.3, hutEaves-0.17, hutRidge, 6)
	bothSides(s.gableEnd)
	s.box(granite, xyz(1, 3, 1.1), xyz(1.55, hutRidge-0.12, 1.65))
	if !s.coarse() {
		s.box(shade(granite, 0.8), xyz(0.95, hutRidge-0.12, 1.05), xyz(1.6, hutRidge, 1.7))
	}
}

// plainWall is a wall as it looks from far off.
func (s *sculptor) plainWall(hole opening) {
	s.box(s.main, xyz(-hutOutside, hutCourse, -hutOutside+0.02), xyz(hutOutside, hutEaves, -hutRoom))
	filling := glass
	if hole == doorway {
		filling = charcoal
	}
	s.box(filling, xyz(-hole.halfWidth, max(hole.bottom, 0), -hutOutside-0.02), xyz(hole.halfWidth, hole.top, -hutRoom))
}

func (s *sculptor) logWall(hole opening) {
	const z = -hutOutside + 0.115
	for y := float32(1.5 * hutCourse); y < hutEaves; y += hutCourse {
		c := s.weathered(s.main)
		hole.beside(y, hutRoom+0.1, func(from, to float32) {
			const half = hutCourse / 2
			s.slab(c, xyz(to-from, 0, 0),
				xyz(from, y-half, z+0.12), xyz(from, y-half, z-0.04), xyz(from, y-0.05, z-0.115),
				xyz(from, y+0.05, z-0.115), xyz(from, y+half, z-0.04), xyz(from, y+half, z+0.12))
		})
	}
	s.box(oldWood, xyz(hutRoom+0.01, hutCourse, -hutOutside-0.02), xyz(hutOutside+0.02, hutEaves-0.04, -hutRoom-0.01))
	for n := 0; n < 7 && s.fine(); n++ {
		x := 0.68 * float32(n-3)
		if hole != doorway || x*x > 1.2 {
			s.block(s.weathered(shade(granite, 0.88)), xyz(x, 0.02+s.stray(0.08), -hutOutside), xyz(0.45, 0.22, 0.04))
		}
	}
}

// frame lines an opening, and gives a window its glass, bars, shutters and flowers.
func (s *sculptor) frame(hole opening) {
	const front, back = -hutOutside - 0.03, -hutRoom - 0.03
	bothSides(func(side float32) {
		s.box(oldWood, xyz((hole.halfWidth-0.01)*side, hole.bottom, front), xyz((hole.halfWidth+0.13)*side, hole.top, back))
	})
	s.box(oldWood, xyz(-hole.halfWidth-0.2, hole.top-0.02, front-0.01), xyz(hole.halfWidth+0.2, hole.top+0.14, back))
	if hole == doorway {
		return
	}

	middle := xyz(0, (hole.bottom+hole.top)/2, -hutOutside+0.1)
	s.block(glass, middle, xyz(2*hole.halfWidth, hole.top-hole.bottom, 0.01))
	s.block(linen, middle, xyz(0.04, hole.top-hole.bottom, 0.04))
	s.block(linen, middle, xyz(2*hole.halfWidth, 0.04, 0.036))
	s.box(oldWood, xyz(-0.68, hole.bottom-0.16, front-0.14), xyz(0.68, hole.bottom+0.01, back))
	bothSides(func(side float32) {
		s.box(rgb(0x4b8a78), xyz(0.65*side, hole.bottom+0.03, front), xyz(1.05*side, hole.top-0.03, front+0.05))
	})
	for n := 0; n < 7 && s.fine(); n++ {
		at := xyz(0.18*float32(n-3), hole.bottom+0.04, front-0.07)
		s.lump(foliage, 4, at, xyz(0.12, 0.08, 0.08), 0.2)
		s.ball([...]terrain.Vec3{rgb(0xe8504a), brass}[n%2], 4, at.Add(xyz(s.stray(0.04), 0.09, -0.02)), 0.045)
	}
}

// gableEnd adds the plastered triangle under the roof, and its timbers.
func (s *sculptor) gableEnd(side float32) {
	z := (hutOutside - 0.05) * side
	peak := xyz(0, hutRidge-0.12, z)
	s.slab(linen, xyz(0, 0, -0.1*side), xyz(-hutOutside, hutEaves, z), xyz(hutOutside, hutEaves, z), peak)
	if s.coarse() {
		return
	}
	s.beam(oldWood, xyz(0, hutEaves, z), peak, 0.13)
	s.beam(oldWood, xyz(-hutOutside+0.15, hutEaves, z), xyz(hutOutside-0.15, hutEaves, z), 0.15)
	bothSides(func(east float32) {
		s.beam(oldWood, xyz(0, hutEaves, z), xyz(1.1*east, 3.46, z), 0.1)
		verge := (hutOutside + 0.27) * side
		s.beam(oldWood, xyz(0, hutRidge-0.14, verge), xyz((hutOutside+0.28)*east, hutEaves-0.18, verge), 0.12)
	})
}

// hutInside lines the walls and the ceiling with boards. The floor is painted on the ground, which is what is walked on.
func hutInside(s *sculptor) {
	pale := s.main.Lerp(cutWood, 0.62)
	s.eachWall(func(hole opening) {
		board := func(c terrain.Vec3, bottom, top float32) {
			hole.beside((bottom+top)/2, hutRoom, func(from, to float32) {
				s.fan(s.ring(c, xyz(from, bottom, -hutRoom), xyz(to, bottom, -hutRoom), xyz(to, top, -hutRoom), xyz(from, top, -hutRoom)))
			})
		}
		board(shade(granite, 0.85), -1, hutCourse)
		for n := 1; n < hutCeiling/hutCourse; n++ {
			board(shade(pale, 0.94+0.1*float32(n%2)+s.stray(0.03)), hutCourse*float32(n), hutCourse*float32(n+1))
		}
		bothSides(func(side float32) {
			s.box(timber,
				xyz((hole.halfWidth-0.012)*side, hole.bottom, -hutRoom-0.03),
				xyz((hole.halfWidth+0.13)*side, hole.top, -hutRoom+0.03))
		})
		for _, y := range [...]float32{hole.bottom - 0.05, hole.top + 0.04} {
			s.block(timber, xyz(0, y, -hutRoom), xyz(2*hole.halfWidth+0.4, 0.13, 0.09))
		}
		if hole == window {
			s.paneInside()
		}
		s.beam(oldWood, xyz(hutRoom, -1, -hutRoom), xyz(hutRoom, hutCeiling, -hutRoom), 0.14)
	})
	s.box(pale, xyz(-hutRoom, hutCeiling, -hutRoom), xyz(hutRoom, hutCeiling+0.02, hutRoom))
	for n := range 4 {
		s.block(timber, xyz(0, hutCeiling, 1.1*float32(n)-1.65), xyz(2*hutRoom, 0.16, 0.16))
	}
}

// paneInside adds frosted glass, bright with daylight. It is not clear, since a wall hides whoever is behind it.
func (s *sculptor) paneInside() {
	middle := xyz(0, (window.bottom+window.top)/2, -hutRoom-0.02)
	s.block(pane, middle, xyz(2*window.halfWidth, window.top-window.bottom, 0.01))
	s.block(timber, middle, xyz(0.04, window.top-window.bottom, 0.04))
	s.block(timber, middle, xyz(2*window.halfWidth, 0.04, 0.036))
}

// glaze gives a shape's windows their colours for the night.
func (s *Shape) glaze() {
	for _, mesh := range append(s.Meshes[:], s.Inside) {
		mesh.AtNight = slices.Clone(mesh.Colours)
		for i, c := range mesh.Colours {
			switch c {
			case glass:
				mesh.AtNight[i] = litGlass
			case pane:
				mesh.AtNight[i] = darkPane
			}
		}
	}
}
