package dealer

// point is a corner of a tile, or a step between two.
type point struct{ x, z int }

func (p point) plus(q point) point { return point{p.x + q.x, p.z + q.z} }
func (p point) half() point        { return point{p.x / 2, p.z / 2} }
func (p point) back() point        { return point{-p.x, -p.z} }

// curve returns the indexes of a map's tiles along a Hilbert curve, so that any stretch of them is a compact piece of land.
// It is the curve of the least square that covers the map and whose side is a power of two, without what is off the map.
func curve(cols, rows int) []int {
	order := make([]int, 0, cols*rows)
	// A square is entered at a corner, and left at the other end of its side along.
	var walk func(corner, along, across point)
	walk = func(corner, along, across point) {
		far := corner.plus(along).plus(across)
		x := min(corner.x, far.x)
		z := min(corner.z, far.z)
		if x >= cols || z >= rows {
			return
		}
		if along.half() == (point{}) {
			order = append(order, z*cols+x)
			return
		}
		a := along.half()
		b := across.half()
		walk(corner, b, a)
		walk(corner.plus(b), a, b)
		walk(corner.plus(b).plus(a), a, b)
		walk(corner.plus(b).plus(along), b.back(), a.back())
	}
	side := 1
	for side < max(cols, rows) {
		side *= 2
	}
	walk(point{}, point{x: side}, point{z: side})
	return order
}
