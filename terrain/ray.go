package terrain

import "math"

// Raycast returns the first point of the segment that is at or under the ground.
// The answer is exact, and there is no ground off the map.
func (f *Heightfield) Raycast(from, to Vec3) (hit Vec3, ok bool) {
	t, ok := f.cast(from, to, true)
	return from.Lerp(to, t), ok
}

// Obstacle returns some point of the segment that is at or under the ground. It
// finds one whenever Raycast does, and sooner.
func (f *Heightfield) Obstacle(from, to Vec3) (inside Vec3, ok bool) {
	t, ok := f.cast(from, to, false)
	return from.Lerp(to, t), ok
}

// Clear reports whether the whole segment stays above the ground.
func (f *Heightfield) Clear(from, to Vec3) bool {
	_, blocked := f.cast(from, to, false)
	return !blocked
}

// ray is a segment with u and v in cells, y in metres, and t from 0 to 1.
type ray struct{ u, y, v, du, dy, dv float32 }

// cast walks the slabs under a segment. Unless the first hit is wanted, it
// stops at any proof of a hit.
func (f *Heightfield) cast(from, to Vec3, first bool) (t float32, hit bool) {
	k := f.cellsPerMetre
	r := ray{
		u:  from.X * k,
		y:  from.Y,
		v:  from.Z * k,
		du: (to.X - from.X) * k,
		dy: to.Y - from.Y,
		dv: (to.Z - from.Z) * k,
	}
	t, end := clipAxis(r.u, r.du, float32(f.cols-1), 0, 1)
	t, end = clipAxis(r.v, r.dv, float32(f.rows-1), t, end)
	if !(t <= end) {
		return 0, false
	}

	g := &f.slabs
	if !first {
		// Whatever blocks a ray is usually a hill, and a hill is usually under one
		// of these points.
		for _, part := range [...]float32{0.5, 0.25, 0.75} {
			probe := t + (end-t)*part
			if s, y := g.over(r.u+r.du*probe, r.y+r.dy*probe, r.v+r.dv*probe); y < s.low {
				return probe, true
			}
		}
	}

	col := min(max(int(r.u+r.du*t)/slabCells, 0), g.cols-1)
	row := min(max(int(r.v+r.dv*t)/slabCells, 0), g.rows-1)
	nextU, strideU, stepCol := crossings(r.u/slabCells, r.du/slabCells, col)
	nextV, strideV, stepRow := crossings(r.v/slabCells, r.dv/slabCells, row)
	for uint(col) < uint(g.cols) && uint(row) < uint(g.rows) {
		s := &g.slabs[row*g.cols+col]
		// The ray's height over the slab's tilt is base + rise×t.
		base := r.y - s.du*(r.u-float32(col*slabCells)) - s.dv*(r.v-float32(row*slabCells))
		rise := r.dy - s.du*r.du - s.dv*r.dv
		var exit float32
		if nextU < nextV {
			exit = nextU
			nextU += strideU
			col += stepCol
		} else {
			exit = nextV
			nextV += strideV
			row += stepRow
		}
		if exit > end {
			exit = end
		}
		in := base + rise*t
		out := base + rise*exit
		if in <= s.high || out <= s.high {
			if !first && out < s.low {
				return exit, true
			}
			if at, ok := f.firstHit(&r, t, exit); ok {
				return at, true
			}
		}
		if exit >= end {
			break
		}
		t = exit
	}
	return 0, false
}

// firstHit tests the ray between t and end against the triangles. Its clearance
// is linear between crossings of a column, a row or a diagonal, so only those
// points need a look.
func (f *Heightfield) firstHit(r *ray, t, end float32) (float32, bool) {
	u, v := r.u+r.du*t, r.v+r.dv*t
	nextU, strideU, _ := crossings(r.u, r.du, floor(u))
	nextV, strideV, _ := crossings(r.v, r.dv, floor(v))
	nextD, strideD, _ := crossings(r.u-r.v, r.du-r.dv, floor(u-v))
	before := f.clearance(r, t)
	if before <= 0 {
		return t, true
	}
	for t < end {
		var next float32
		switch {
		case nextU <= nextV && nextU <= nextD:
			next = nextU
			nextU += strideU
		case nextV <= nextD:
			next = nextV
			nextV += strideV
		default:
			next = nextD
			nextD += strideD
		}
		if next > end {
			next = end
		}
		after := f.clearance(r, next)
		if after <= 0 {
			return t + (next-t)*before/(before-after), true
		}
		t = next
		before = after
	}
	return 0, false
}

func (f *Heightfield) clearance(r *ray, t float32) float32 {
	h, _, _ := f.surface(r.u+r.du*t, r.v+r.dv*t)
	return r.y + r.dy*t - h
}

// crossings returns the t at which p + d×t leaves the unit interval that starts
// at cell, the t between later crossings, and the direction of travel.
func crossings(p, d float32, cell int) (next, stride float32, step int) {
	switch {
	case d > 0:
		return (float32(cell+1) - p) / d, 1 / d, 1
	case d < 0:
		return (float32(cell) - p) / d, -1 / d, -1
	}
	return math.MaxFloat32, 0, 0
}

// clipAxis narrows t0..t1 to where p + d×t is within 0..limit. An empty result
// has t0 > t1 or a NaN.
func clipAxis(p, d, limit, t0, t1 float32) (float32, float32) {
	if q := p + d; p >= 0 && p <= limit && q >= 0 && q <= limit {
		return t0, t1
	}
	if d == 0 {
		return 1, 0
	}
	a, b := -p/d, (limit-p)/d
	return max(t0, min(a, b)), min(t1, max(a, b))
}

func floor(x float32) int { return int(math.Floor(float64(x))) }
