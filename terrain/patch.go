package terrain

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
func (p *Patch) AppendVertices(dst []Vec3) []Vec3 {
	f, b := p.field, p.block
	step := 1 << p.Level
	first := len(dst)
	for r := 0; r <= BlockCells; r += step {
		row := min(b.row+r, f.rows-1)
		heights := f.heights[row*f.cols:][:f.cols]
		z := float32(row) * f.cellSize
		for c := 0; c <= BlockCells; c += step {
			col := min(b.col+c, f.cols-1)
			dst = append(dst, Vec3{float32(col) * f.cellSize, heights[col], z})
		}
	}
	if p.morph > 0 {
		morph(dst[first:], BlockCells/step+1, p.morph)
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

	side := uint16(cells + 1)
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
