package geometry

import (
	"math"

	"ridgeline/terrain"
)

const (
	// columnPixels is the distance between a skyline's columns. Only a gap between two
	// cliffs that is narrower than this can be taken for solid ground.
	columnPixels = 2
	// skylineMargin, in pixels, allows for rounding.
	skylineMargin = 0.25
	// skylineWidth is how much wider than the picture a skyline is. A camera that looks
	// up or down sees further round at its corners.
	skylineWidth = 1.5

	endless = math.MaxFloat32
)

// skyline is the top edge of the ground that has been added so far, from near to far.
// Whatever is further away and wholly below it is hidden.
//
// It is kept as a level camera would see it. Each column is then an upright plane, in
// which a line of sight that passes under some ground must have hit the ground already.
type skyline struct {
	eye          terrain.Vec3
	right, ahead terrain.Vec3 // level; right is scaled to give columns
	focal        float32
	middle       float32 // the column straight ahead
	// heights are in pixels above the level. The first and the last also stand for all that is further round.
	heights []float32
	// depths are how far ahead the ground is that gives each height.
	depths []float32
}

// spot is a point as the skyline's camera sees it.
type spot struct{ column, height, depth float32 }

// reset starts from the bottom and the sides of the view, beyond which nothing is seen either.
func (s *skyline) reset(c *Camera) {
	s.eye = c.Eye
	s.right = c.Right.Scale(c.Focal / columnPixels)
	s.ahead = c.Level()
	s.focal = c.Focal
	columns := int(skylineWidth*float32(c.Width)/columnPixels) + 3
	s.middle = float32(columns) / 2
	clear(resize(&s.depths, columns))
	heights := resize(&s.heights, columns)

	anyInView := false
	for i := range heights {
		way := s.ahead.Add(c.Right.Scale((float32(i) - s.middle) * columnPixels / c.Focal))
		heights[i] = lowestInView(c, way)
		anyInView = anyInView || heights[i] != endless
	}
	for i := range heights {
		atEnd := i == 0 || i == columns-1
		if !anyInView || (atEnd && heights[i] != endless) {
			heights[i] = -endless
		}
	}
}

// lowestInView returns the least height in view in a level direction, or endless if there is none.
func lowestInView(c *Camera, way terrain.Vec3) float32 {
	// The view is widened a little, so that none of it can fall between two columns.
	slack := 3 * columnPixels / c.Focal
	var low, high float32 = -endless, endless
	for i := range c.Frustum {
		inward := &c.Frustum[i]
		inside := way.Dot(*inward) + slack
		switch {
		case inward.Y > 1e-6:
			low = greater(low, -inside/inward.Y*c.Focal)
		case inward.Y < -1e-6:
			high = lesser(high, -inside/inward.Y*c.Focal)
		case inside < 0:
			return endless
		}
	}
	if low > high {
		return endless
	}
	return low
}

// locate returns a point's spot, which means nothing if its depth is less than Near.
func (s *skyline) locate(p terrain.Vec3) spot {
	p = p.Sub(s.eye)
	depth := p.X*s.ahead.X + p.Z*s.ahead.Z
	q := 1 / depth
	return spot{s.middle + (p.X*s.right.X+p.Z*s.right.Z)*q, p.Y * s.focal * q, depth}
}

// extent is what a box covers of the skyline.
type extent struct{ left, right, top, nearest float32 }

// extentOf returns a box's, of which only nearest means anything if that is less than Near.
func (s *skyline) extentOf(b terrain.Box) extent {
	e := extent{left: endless, right: -endless, top: -endless, nearest: endless}
	for _, x := range [...]float32{b.Low.X, b.High.X} {
		for _, z := range [...]float32{b.Low.Z, b.High.Z} {
			p := s.locate(terrain.Vec3{X: x, Y: b.High.Y, Z: z})
			e.left = lesser(e.left, p.column)
			e.right = greater(e.right, p.column)
			e.top = greater(e.top, p.height)
			e.nearest = lesser(e.nearest, p.depth)
		}
	}
	return e
}

// widest returns the most columns that a square on the map can cover, if it lies within an extent.
func (s *skyline) widest(e extent, metres float32) float32 {
	across := func(column float32) float32 {
		way := s.right.Sub(s.ahead.Scale(column - s.middle))
		return greater(way.X, -way.X) + greater(way.Z, -way.Z)
	}
	return 1 + metres*greater(across(e.left), across(e.right))/e.nearest
}

// columns returns the range of those that enclose left to right.
func (s *skyline) columns(left, right float32) (first, end int) {
	last := len(s.heights) - 1
	return min(max(int(left), 0), last), min(max(int(right)+1, 0), last) + 1
}

// lowest returns the least height from left to right.
func (s *skyline) lowest(left, right float32) float32 {
	first, end := s.columns(left, right)
	var low float32 = endless
	for _, height := range s.heights[first:end] {
		low = lesser(low, height)
	}
	return low
}

// hides reports whether a box is below the skyline, and behind the ground that makes it.
func (s *skyline) hides(b terrain.Box) bool {
	e := s.extentOf(b)
	if e.nearest < Near {
		return false
	}
	first, end := s.columns(e.left, e.right)
	for i := first; i < end; i++ {
		if s.heights[i] <= e.top || s.depths[i] > e.nearest {
			return false
		}
	}
	return true
}

// raise brings the skyline up to an edge of a triangle that winds anticlockwise. Only an edge
// that runs leftwards is on top of its triangle.
func (s *skyline) raise(right, left *spot) {
	if left.column >= right.column || left.depth < Near || right.depth < Near {
		return
	}
	slope := (right.height - left.height) / (right.column - left.column)
	depth := greater(left.depth, right.depth)
	first := max(int(left.column)+1, 1)
	last := min(int(right.column), len(s.heights)-2)
	// A column stands for the ground as far as the next one on either side, so it takes the lowest of that.
	base := left.height - greater(slope, -slope) - skylineMargin
	for i := first; i <= last; i++ {
		if height := base + slope*(float32(i)-left.column); height > s.heights[i] {
			s.heights[i] = height
			s.depths[i] = depth
		}
	}
}

// greater is quicker than max, which must look out for NaN.
func greater(a, b float32) float32 {
	if a > b {
		return a
	}
	return b
}

// lesser is likewise quicker than min.
func lesser(a, b float32) float32 {
	if a < b {
		return a
	}
	return b
}
