package model

import "ridgeline/terrain"

// metal is the main colour, dulled so that a pale blade is not burnt to white by the sun.
func (s *sculptor) metal() terrain.Vec3 { return shade(s.main, 0.8) }

// haft adds a tool's handle, which is bound with leather where it is held.
func (s *sculptor) haft(bottom, top float32) {
	s.rod(timber, 6, xyz(0, bottom, 0), xyz(0, top, 0), 0.021, 0.019)
	if !s.coarse() {
		s.rod(leather, 6, xyz(0, -0.08, 0), xyz(0, 0.1, 0), 0.025, 0.025)
	}
}

// upright returns a rectangle that lies across a tool's head.
func upright(z, halfWidth, bottom, top float32) []terrain.Vec3 {
	return []terrain.Vec3{xyz(-halfWidth, bottom, z), xyz(halfWidth, bottom, z), xyz(halfWidth, top, z), xyz(-halfWidth, top, z)}
}

func axe(s *sculptor) {
	s.haft(-0.13, 0.56)
	s.loft(s.metal(), upright(0.065, 0.028, 0.42, 0.52), upright(-0.05, 0.032, 0.42, 0.52), upright(-0.16, 0.014, 0.35, 0.555))
	s.loft(s.metal().Lerp(plate, 0.6), upright(-0.16, 0.014, 0.35, 0.555), upright(-0.205, 0.002, 0.345, 0.555))
}

func pickaxe(s *sculptor) {
	s.haft(-0.13, 0.57)
	s.tube(s.metal(), 4,
		knot{at: xyz(0, 0.4, -0.31)},
		knot{xyz(0, 0.485, -0.16), 0.018, 0.024},
		knot{xyz(0, 0.515, 0), 0.028, 0.036},
		knot{xyz(0, 0.485, 0.16), 0.018, 0.024},
		knot{at: xyz(0, 0.41, 0.28)})
	s.block(shade(s.main, 0.6), xyz(0, 0.51, 0), xyz(0.066, 0.09, 0.07))
}

func hammer(s *sculptor) {
	s.haft(-0.12, 0.44)
	s.block(s.metal(), xyz(0, 0.36, 0), xyz(0.085, 0.1, 0.2))
	bothSides(func(side float32) { s.block(s.main, xyz(0, 0.36, 0.11*side), xyz(0.105, 0.12, 0.045)) })
}

func sword(s *sculptor) {
	s.haft(-0.09, 0.1)
	s.ball(brass, 6, xyz(0, -0.11, 0), 0.038)
	s.block(brass, xyz(0, 0.115, 0), xyz(0.045, 0.035, 0.23))
	s.loft(s.metal(), diamond(0.13, 0.046), diamond(0.66, 0.04), []terrain.Vec3{xyz(0, 0.78, 0)})
}

// diamond returns a level slice through a blade.
func diamond(y, halfWidth float32) []terrain.Vec3 {
	return []terrain.Vec3{xyz(0, y, -halfWidth), xyz(0.014, y, 0), xyz(0, y, halfWidth), xyz(-0.014, y, 0)}
}

func spear(s *sculptor) {
	s.haft(-0.4, 0.72)
	s.rod(rgb(0xc04434), 6, xyz(0, 0.64, 0), xyz(0, 0.72, 0), 0.03, 0.026)
	s.loft(s.metal(), diamond(0.71, 0.02), diamond(0.8, 0.068), []terrain.Vec3{xyz(0, 1.02, 0)})
}

// pistol is the stock blaster as an item.
func pistol(s *sculptor) {
	s.rod(rubber, 4, xyz(0, -0.07, 0.02), xyz(0, 0.07, 0), 0.022, 0.024)
	s.rod(plate, 6, xyz(0, 0.1, 0.09), xyz(0, 0.1, -0.22), 0.046, 0.038)
	s.rod(s.main, 6, xyz(0, 0.1, 0), xyz(0, 0.1, -0.1), 0.05, 0.048)
	s.rod(glow, 6, xyz(0, 0.1, -0.12), xyz(0, 0.1, -0.135), 0.046, 0.046)
	s.rod(rubber, 6, xyz(0, 0.1, -0.22), xyz(0, 0.1, -0.38), 0.02, 0.028)
}
