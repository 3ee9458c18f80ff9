package terrain

import "math"

const (
	// BlockCells is the side of a block, which therefore has 33x33 samples.
	BlockCells = 32
	// Levels is the number of detail levels. Level n draws every 2ⁿth sample,
	// from 2,048 triangles at level 0 to two at level 5.
	Levels = 6
)

// block is a leaf of the quadtree. One that overhangs the map has its outer
// samples moved onto the edge.
type block struct {
	col, row int // its north-west sample
	box      Box
	// errors bounds, for each level, how far the mesh strays above or below the
	// true ground. Each leaves room after the one before for a morph.
	errors [Levels]float32
}

func newBlock(f *Heightfield, col, row int) block {
	b := block{col: col, row: row}
	lastCol := min(col+BlockCells, f.cols-1)
	lastRow := min(row+BlockCells, f.rows-1)
	b.box.Low = Vec3{float32(col) * f.cellSize, math.MaxFloat32, float32(row) * f.cellSize}
	b.box.High = Vec3{float32(lastCol) * f.cellSize, -math.MaxFloat32, float32(lastRow) * f.cellSize}
	for r := row; r <= lastRow; r++ {
		for _, h := range f.heights[r*f.cols+col : r*f.cols+lastCol+1] {
			b.box.Low.Y, b.box.High.Y = widen(b.box.Low.Y, b.box.High.Y, h)
		}
	}

	for level := 1; level < Levels; level++ {
		worst := b.errors[level-1] * morphSpan
		step := 1 << level
		for r := row; r < lastRow; r += step {
			for c := col; c < lastCol; c += step {
				worst = cellError(f, c, r, min(step, lastCol-c), min(step, lastRow-r), worst)
			}
		}
		b.errors[level] = worst
	}
	return b
}

// cellError returns how far the samples of a rectangle lie from the two
// triangles that span it, or worst if that is more.
func cellError(f *Heightfield, col, row, width, depth int, worst float32) float32 {
	top := f.heights[row*f.cols+col:]
	bottom := f.heights[(row+depth)*f.cols+col:]
	nw, ne := top[0], top[width]
	sw, se := bottom[0], bottom[width]
	perCol, perRow := 1/float32(width), 1/float32(depth)
	for r := range depth + 1 {
		v := float32(r) * perRow
		for c, h := range f.heights[(row+r)*f.cols+col:][:width+1] {
			u := float32(c) * perCol
			drawn := nw + u*(se-sw) + v*(sw-nw)
			if u >= v {
				drawn = nw + u*(ne-nw) + v*(se-ne)
			}
			if e := abs(h - drawn); e > worst {
				worst = e
			}
		}
	}
	return worst
}

// morphSpan is the ratio of distances over which a block glides from one level to the next, ending at the next one's
// switching distance. Each level's error is at least this many times the last's, so on the way it is never too great.
const morphSpan = 1.15

// level returns the level to draw, and how far it has turned into the next. A
// level's switching distance is its error times the view's detail.
func (b *block) level(v *View) (level int, morph float32) {
	distance := b.box.Distance(v.Eye)
	for ; level < Levels-1; level++ {
		if start := b.errors[level+1] * v.Detail / morphSpan; distance < start*morphSpan {
			if distance > start {
				morph = (distance - start) / (start * (morphSpan - 1))
			}
			break
		}
	}
	return level, morph
}
