package terrain

const (
	north = iota
	east
	south
	west
	sides
)

// outward is the step to the block on each side.
var outward = [sides]struct{ col, row int }{
	north: {0, -1},
	east:  {1, 0},
	south: {0, 1},
	west:  {-1, 0},
}

// indexList is the triangles of one detail level, shared by all blocks. The
// indices point into a square of vertices, row by row, which is followed by
// the foot of a skirt. Front faces wind anticlockwise.
type indexList struct {
	cells  [][6]uint16     // row by row
	rims   [sides][]uint16 // the vertices along each side, clockwise from above
	skirts [sides][]uint16
}

var indexLists = func() (lists [Levels]indexList) {
	for level := range lists {
		lists[level] = newIndexList(uint16(BlockCells) >> level)
	}
	return lists
}()

func newIndexList(cells uint16) (l indexList) {
	stride := cells + 1
	for row := range cells {
		for col := range cells {
			nw := row*stride + col
			ne := nw + 1
			sw := nw + stride
			se := nw + stride + 1
			l.cells = append(l.cells, [6]uint16{nw, se, ne, nw, sw, se})
		}
	}
	for i := range stride {
		l.rims[north] = append(l.rims[north], i)
		l.rims[east] = append(l.rims[east], i*stride+cells)
		l.rims[south] = append(l.rims[south], cells*stride+cells-i)
		l.rims[west] = append(l.rims[west], (cells-i)*stride)
	}
	for s, rim := range l.rims {
		for i := range cells {
			foot := stride*stride + i
			l.skirts[s] = append(l.skirts[s], rim[i], rim[i+1], foot+1, rim[i], foot+1, foot)
		}
	}
	return l
}
