package geometry

import (
	"math/bits"
	"slices"

	"ridgeline/terrain"
)

// mostPoints is the most along one side of a patch.
const mostPoints = terrain.BlockCells + 1

// rows is a set of a patch's points: a word for each row, and in it a bit for each column.
// It serves for cells too, each of which is known by its north-west point. Whole rows are
// combined at once, so most of the work on a patch is in proportion to what shows of it.
type rows [mostPoints]uint64

// patch is a terrain.Patch on its way into a batch.
type patch struct {
	cells   int            // along each side
	points  []terrain.Vec3 // a square, row by row, and then the feet of the skirts
	spots   []spot         // of the square
	skirts  []uint16
	lowests []float32

	under                rows // points so far below the skyline that a cell of four such is hidden
	northEast, southWest rows // cells of which that triangle shows
	clipped              rows // cells that cross the near plane
}

// load takes a patch's points, and moves them into the world.
func (p *patch) load(from *terrain.Patch, origin terrain.Vec3) {
	p.cells = terrain.BlockCells >> from.Level
	p.skirts = from.AppendSkirtIndices(p.skirts[:0])
	p.points = from.AppendMovedVertices(p.points[:0], origin)
}

// locate finds the spots, and which are under the skyline, for a patch that is wholly ahead.
func (p *patch) locate(s *skyline, e extent, cellMetres float32) {
	// The patch is cut into upright bands, each as wide as any cell can be. A cell with
	// a corner in one band reaches no further than the next on either side.
	width := s.widest(e, cellMetres)
	lowests := resize(&p.lowests, int((e.right-e.left)/width)+2)
	before := s.lowest(e.left, e.left)
	here := s.lowest(e.left, e.left+width)
	for i := range lowests {
		left := e.left + float32(i+1)*width
		after := s.lowest(left, left+width)
		lowests[i] = lesser(lesser(before, here), after)
		before, here = here, after
	}

	side := p.cells + 1
	perWidth := 1 / width
	resize(&p.spots, side*side)
	for row := range side {
		points := p.points[row*side:][:side]
		spots := p.spots[row*side:][:side]
		// Along a row only x and y change.
		z := points[0].Z - s.eye.Z
		rowDepth, rowRight := z*s.ahead.Z, z*s.right.Z
		var under uint64
		for col := side - 1; col >= 0; col-- {
			x := points[col].X - s.eye.X
			depth := x*s.ahead.X + rowDepth
			q := 1 / depth
			column := s.middle + (x*s.right.X+rowRight)*q
			height := (points[col].Y - s.eye.Y) * s.focal * q
			spots[col] = spot{column, height, depth}
			under = under<<1 | uint64(negative(height-lowests[int((column-e.left)*perWidth)]))
		}
		p.under[row] = under
	}
}

// chooseCells finds the triangles that show, in a patch that has been located.
func (p *patch) chooseCells() {
	side := p.cells + 1
	for row := range p.cells {
		under := p.under[row] & p.under[row+1]
		hidden := under & (under >> 1)
		north := p.spots[row*side:][:side]
		south := p.spots[(row+1)*side:][:side]
		left := (1<<p.cells - 1) &^ hidden
		first, end := bits.TrailingZeros64(left), bits.Len64(left)
		var northEast, southWest uint64
		if left != 0 {
			northEast, southWest = facingCells(north[first:end+1], south[first:end+1])
			northEast = northEast << first & left
			southWest = southWest << first & left
		}
		p.northEast[row] = northEast
		p.southWest[row] = southWest
		p.clipped[row] = 0
	}
}

// facingCells returns which triangles face the eye, between two rows of spots. Those wind anticlockwise.
func facingCells(north, south []spot) (northEast, southWest uint64) {
	south = south[:len(north)]
	ne, se := north[len(north)-1], south[len(north)-1]
	for col := len(north) - 2; col >= 0; col-- {
		nw, sw := north[col], south[col]
		across, up := se.column-nw.column, se.height-nw.height // the diagonal, which both have for an edge
		northEast = northEast<<1 | uint64(negative(up*(ne.column-nw.column)-across*(ne.height-nw.height)))
		southWest = southWest<<1 | uint64(negative(across*(sw.height-nw.height)-up*(sw.column-nw.column)))
		ne, se = nw, sw
	}
	return northEast, southWest
}

// chooseNearCells does the work of locate and chooseCells for a patch that reaches behind
// the camera. It goes by the batch's corners, and takes nothing to be under the skyline.
func (p *patch) chooseNearCells(s *skyline, corners []corner) {
	side := p.cells + 1
	resize(&p.spots, side*side)
	for i := range p.spots {
		p.spots[i] = s.locate(p.points[i])
	}
	p.under = rows{}
	p.northEast = rows{}
	p.southWest = rows{}
	p.clipped = rows{}
	for row := range p.cells {
		north := corners[row*side:][:side]
		south := corners[(row+1)*side:][:side]
		for col := range p.cells {
			nw, ne := &north[col], &north[col+1]
			sw, se := &south[col], &south[col+1]
			switch {
			case nw.outside&ne.outside&sw.outside&se.outside != 0:
			case (nw.outside|ne.outside|sw.outside|se.outside)&beyondNear != 0:
				p.clipped[row] |= 1 << col
			default:
				p.northEast[row] |= uint64(facing(nw, se, ne)) << col
				p.southWest[row] |= uint64(facing(nw, sw, se)) << col
			}
		}
	}
}

// addVertices adds the corners of the triangles that show.
func (p *patch) addVertices(b *Batch) {
	side := p.cells + 1
	var fromAbove uint64 // the corners of the last row's cells
	for row := range side {
		used := fromAbove
		if row < p.cells {
			either := p.northEast[row] | p.southWest[row]
			used |= either | p.northEast[row]<<1
			fromAbove = either<<1 | p.southWest[row]
		}
		if used != 0 {
			b.emitGround(row*side, used)
		}
	}
}

// emitGround gives vertices to some of up to 64 points, from first on. None may be nearer than the near plane.
func (b *Batch) emitGround(first int, which uint64) {
	l := &b.camera.lens
	points, numbers := b.points[first:], b.numbers[first:]
	number := uint32(len(b.vertices) - b.firstVertex())
	room := extend(&b.vertices, bits.OnesCount64(which))
	for n := range room {
		i := bits.TrailingZeros64(which)
		which &= which - 1
		p := points[i].Sub(l.eye)
		q := 1 / p.Dot(l.forward)
		v := &room[n]
		v.DstX, v.DstY = l.pixel(p, q)
		v.Custom0 = q
		if b.colours != nil { // or else only its depth is drawn
			b.fill(v, v.DstX, v.DstY, q, b.colours[first+i])
		}
		number++
		numbers[i] = number
	}
}

// addSkirts adds those that are not hidden. Each panel is two triangles, and hangs from its first two points. A skirt is deeper
// than the ground strays from the next level's, so two panels in a row can do without the foot between them.
func (p *patch) addSkirts(b *Batch) {
	side := uint16(p.cells + 1)
	under := func(i uint16) bool { return p.under[i/side]&(1<<(i%side)) != 0 }
	indices := 6 * min(p.cells, 2)
	for end := len(p.skirts); end > 0; end -= indices {
		panels := p.skirts[end-indices : end]
		last := panels[indices-6:]
		left, middle, right := panels[0], panels[1], last[1]
		leftFoot, rightFoot := panels[5], last[2]
		if under(left) && under(middle) && under(right) {
			continue
		}
		for _, i := range [...]uint16{left, middle, right, leftFoot, rightFoot} {
			b.projectOne(i)
		}
		b.addTriangle(left, middle, leftFoot)
		b.addTriangle(middle, rightFoot, leftFoot)
		if right != middle {
			b.addTriangle(middle, right, rightFoot)
		}
	}
}

// addCells adds the triangles from near to far: outwards from the cell that is nearest the eye.
func (p *patch) addCells(b *Batch, eyeCol, eyeRow int) {
	for row := eyeRow; row < p.cells; row++ {
		p.addRow(b, row, eyeCol)
	}
	for row := eyeRow - 1; row >= 0; row-- {
		p.addRow(b, row, eyeCol)
	}
}

func (p *patch) addRow(b *Batch, row, eyeCol int) {
	northEast, southWest := p.northEast[row], p.southWest[row]
	clipped := p.clipped[row]
	all := northEast | southWest | clipped
	if all == 0 {
		return
	}
	side := p.cells + 1
	north := b.numbers[row*side:][:side]
	south := b.numbers[(row+1)*side:][:side]
	const mostIndices = 12 // of a cell that is clipped
	indices := slices.Grow(b.indices, mostIndices*p.cells)
	for left := all; left != 0; {
		col := bits.Len64(left) - 1
		if eastwards := left >> (eyeCol & 63); eastwards != 0 {
			col = eyeCol + bits.TrailingZeros64(eastwards)
		}
		col &= 63
		left &^= 1 << col

		if clipped>>col&1 != 0 {
			nw, sw := uint16(row*side+col), uint16((row+1)*side+col)
			b.indices = indices
			b.addTriangle(nw, sw, sw+1)
			b.addTriangle(nw, sw+1, nw+1)
			indices = b.indices
			continue
		}
		// Each triangle is written down, and then kept or not without a branch.
		nw, se := north[col]-1, south[col+1]-1
		n := len(indices)
		*(*[3]uint32)(indices[n : n+3]) = [3]uint32{nw, south[col] - 1, se}
		n += 3 * int(southWest>>col&1)
		*(*[3]uint32)(indices[n : n+3]) = [3]uint32{nw, se, north[col+1] - 1}
		indices = indices[:n+3*int(northEast>>col&1)]
	}
	b.indices = indices
}

// raise raises a skyline to the outline of the triangles that show: the edges that no two of them share.
func (p *patch) raise(s *skyline) {
	side := p.cells + 1
	for row := range p.cells {
		northEast, southWest := p.northEast[row], p.southWest[row]
		if northEast|southWest == 0 {
			continue
		}
		var above, below uint64 // the triangles across the cells' north and south edges
		if row > 0 {
			above = p.southWest[row-1]
		}
		if row+1 < p.cells {
			below = p.northEast[row+1]
		}
		nw, ne := p.spots[row*side:], p.spots[row*side+1:]
		sw, se := p.spots[(row+1)*side:], p.spots[(row+1)*side+1:]
		raiseEdges(s, northEast&^above, ne, nw)
		raiseEdges(s, northEast&^(southWest>>1), se, ne)
		raiseEdges(s, northEast&^southWest, nw, se)
		raiseEdges(s, southWest&^(northEast<<1), nw, sw)
		raiseEdges(s, southWest&^below, sw, se)
		raiseEdges(s, southWest&^northEast, se, nw)
	}
}

// raiseEdges raises a skyline to the same edge of some cells of a row.
func raiseEdges(s *skyline, cells uint64, from, to []spot) {
	for ; cells != 0; cells &= cells - 1 {
		col := bits.TrailingZeros64(cells)
		s.raise(&from[col], &to[col])
	}
}
