package render

import "ridgeline/terrain"

// The sun's path lies in a plane. So the only ground that can shade a point is where a parallel plane through that point cuts the
// terrain, and all day long. That cut is a slice. Along a slice, one sweep finds every point's horizon: the angle on the path at
// which the sun clears the ground.

// neverLit is the horizon of ground that is under a cliff steeper than the path.
const neverLit = 255

// slicePoint is in a slice's plane, in metres.
type slicePoint struct{ along, up float32 }

// slice is the points of one that may yet be on the horizon of the next: their upper hull.
type slice []slicePoint

// add takes the next point away from the sun, and returns its horizon, in quarter turns.
func (s *slice) add(p slicePoint) float32 {
	hull := *s
	for n := len(hull); n >= 2; n-- {
		near, far := hull[n-1], hull[n-2]
		if (near.up-p.up)*(far.along-p.along) > (far.up-p.up)*(near.along-p.along) {
			break
		}
		hull = hull[:n-1]
	}
	hull = append(hull, p)
	*s = hull
	if len(hull) == 1 {
		return 0
	}
	top := hull[len(hull)-2]
	return quarterTurns(top.up-p.up, top.along-p.along)
}

// quarterTurns returns the angle of a slope, held between 0 and 1. It is within a third of a degree, and far quicker than Atan2.
func quarterTurns(rise, run float32) float32 {
	switch {
	case rise <= 0:
		return 0
	case run <= 0:
		return 1
	case rise > run:
		return 1 - quarterTurns(run, rise)
	}
	t := rise / run
	return t * (0.5 + 0.174*(1-t))
}

// sweep finds the horizons on one side, a column of texels at a time, going away from the sun.
type sweep struct {
	sunward terrain.Vec3
	// A point's dot product with across, less first, is its place among the slices. They are numbered northwards.
	across terrain.Vec3
	first  float32
	slices []slice
	angles []float32 // of where each slice cuts the current column
}

// horizons returns the horizon of every texel, row by row, in 255ths of a quarter turn: on the side where the sun rises, or else
// where it sets.
func (g *heightGrid) horizons(setting bool) []byte {
	s := newSweep(g, setting)
	found := make([]byte, g.width*g.depth)
	column := make([]terrain.Vec3, g.depth)
	for step := range g.width {
		x := g.width - 1 - step
		if setting {
			x = step
		}
		for y := range column {
			column[y] = terrain.Vec3{X: float32(x) * g.metres, Y: g.height(x, y), Z: float32(y) * g.metres}
		}
		s.cut(column)
		reached := float32(-1)
		for y := g.depth - 1; y >= 0; y-- {
			place := s.place(column[y])
			found[y*g.width+x] = neverLit
			if place > reached {
				reached = place
				found[y*g.width+x] = byte(255 * s.angleAt(place))
			}
		}
	}
	return found
}

func newSweep(g *heightGrid, setting bool) *sweep {
	s := &sweep{sunward: skyPath.rising}
	if setting {
		s.sunward = s.sunward.Scale(-1)
	}
	normal := skyPath.rising.Cross(skyPath.top)
	s.across = normal.Scale(-1 / (normal.Z * g.metres)) // so that they are a texel apart on level ground

	low, high := g.field.Bounds()
	half := high.Sub(low).Scale(0.5).Add(terrain.Vec3{X: g.metres, Z: g.metres})
	spread := 2 + half.X*max(s.across.X, -s.across.X) + half.Y*max(s.across.Y, -s.across.Y) - half.Z*s.across.Z
	s.first = low.Lerp(high, 0.5).Dot(s.across) - spread
	s.slices = make([]slice, int(2*spread)+2)
	s.angles = make([]float32, len(s.slices))
	return s
}

func (s *sweep) place(p terrain.Vec3) float32 { return p.Dot(s.across) - s.first }

// cut adds to each slice the southernmost point at which it meets a column.
func (s *sweep) cut(column []terrain.Vec3) {
	last := column[len(column)-1]
	before := s.place(last)
	number := int(before) + 1
	for y := len(column) - 2; y >= 0; y-- {
		place := s.place(column[y])
		for ; float32(number) <= place; number++ {
			p := last.Lerp(column[y], (float32(number)-before)/(place-before))
			s.angles[number] = s.slices[number].add(slicePoint{p.Dot(s.sunward), p.Dot(skyPath.top)})
		}
		last, before = column[y], place
	}
}

func (s *sweep) angleAt(place float32) float32 {
	number := int(place)
	return s.angles[number] + (place-float32(number))*(s.angles[number+1]-s.angles[number])
}
