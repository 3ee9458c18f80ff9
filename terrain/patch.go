package terrain

import "slices"

// Patch is one block at the level of detail that a view calls for.
type Patch struct {
	Level int

	morph  float32
	field  *Heightfield
	block  *block
	eye    Vec3
	skirts [sides]float32 // how far each hangs down; 0 for none
}

// AppendVertices appends the points that the patch's indices refer to.
func (p *Patch) AppendVertices(dst []Vec3) []Vec3 { return p.AppendMovedVertices(dst, Vec3{}) }

// AppendMovedVertices is [Patch.AppendVertices] for a map whose north-west corner is at origin.
func (p *Patch) AppendMovedVertices(dst []Vec3, origin Vec3) []Vec3 {
	f, b := p.field, p.block
	step := 1 << p.Level
	side := BlockCells/step + 1
	first := len(dst)
	dst = slices.Grow(dst, side*side)[:first+side*side]

	// The heights are read a column at a time. Each row is far from the next in memory,
	// and this way the processor fetches them all at once.
	var rowStarts [BlockCells + 1]int
	var zs [BlockCells + 1]float32
	for r := range side {
		row := min(b.row+r*step, f.rows-1)
		rowStarts[r] = row * f.cols
		zs[r] = float32(row)*f.cellSize + origin.Z
	}
	for c := range side {
		col := min(b.col+c*step, f.cols-1)
		x := float32(col)*f.cellSize + origin.X
		heights := f.heights[col:]
		for r, start := range rowStarts[:side] {
			dst[first+r*side+c] = Vec3{x, heights[start] + origin.Y, zs[r]}
		}
	}

	if p.morph > 0 {
		morph(dst[first:], side, p.morph)
	}
	for s, depth := range p.skirts {
		if depth == 0 {
			continue
		}
		for _, i := range indexLists[p.Level].rims[s] {
			dst = append(dst, dst[first+int(i)].Sub(Vec3{Y: depth}))
		}
	}
	return dst
}

// morph moves the vertices that the next level lacks towards its surface, so that
// nothing pops when it takes over.
func morph(square []Vec3, side int, amount float32) {
	for row := range side {
		for col := 1 - row%2; col < side; col += 2 - row%2 {
			i := row*side + col
			along := row%2*side + col%2 // the step to either end of the coarser edge that it lies on
			square[i].Y += amount * ((square[i-along].Y+square[i+along].Y)/2 - square[i].Y)
		}
	}
}

// Block returns the patch's position on the map, counted in blocks.
func (p *Patch) Block() (col, row int) { return p.block.col / BlockCells, p.block.row / BlockCells }

// Bounds returns the box round the patch's ground, at any level of detail. Its skirts hang lower.
func (p *Patch) Bounds() Box { return p.block.box }

// AppendIndices appends the patch's triangles from far to near, and then its
// skirts: walls that hang from the rim to close the cracks between levels.
// Front faces wind anticlockwise.
func (p *Patch) AppendIndices(dst []uint16) []uint16 {
	list := &indexLists[p.Level]
	cells := BlockCells >> p.Level
	cellSize := p.field.cellSize * float32(int(1)<<p.Level)
	eyeCol, _ := splitCell((p.eye.X-p.block.box.Low.X)/cellSize, cells+1)
	eyeRow, _ := splitCell((p.eye.Z-p.block.box.Low.Z)/cellSize, cells+1)
	for r := range cells {
		row := list.cells[inwards(r, eyeRow, cells)*cells:]
		for c := range cells {
			i := &row[inwards(c, eyeCol, cells)]
			dst = append(dst, i[0], i[1], i[2], i[3], i[4], i[5])
		}
	}

	return p.AppendSkirtIndices(dst)
}

// AppendSkirtIndices appends only the skirts, for a renderer that orders the cells itself.
// Each panel of a skirt has six indices, of which the first two are on the rim.
func (p *Patch) AppendSkirtIndices(dst []uint16) []uint16 {
	list := &indexLists[p.Level]
	side := uint16(BlockCells>>p.Level + 1)
	var earlierFeet uint16 // the vertices that earlier skirts added
	for s, depth := range p.skirts {
		if depth == 0 {
			continue
		}
		for _, i := range list.skirts[s] {
			if i >= side*side {
				i += earlierFeet
			}
			dst = append(dst, i)
		}
		earlierFeet += side
	}
	return dst
}

// inwards returns the i'th of the numbers below n, in an order that walks from both
// ends towards last and finishes there.
func inwards(i, last, n int) int {
	if i < last {
		return i
	}
	return n - 1 - (i - last)
}
