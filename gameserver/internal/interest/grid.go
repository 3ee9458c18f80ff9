package interest

import "slices"

// maxGridSide keeps the grid of a huge map with a short view quick to rebuild.
const maxGridSide = 128

// grid is the characters sorted by cell, so that one row of a query is one run
// of memory. It is rebuilt every tick.
type grid struct {
	cellsPerMetre float32
	cols, rows    int
	starts        []int32 // cell i holds points[starts[i]:starts[i+1]]
	points        []point
}

type point struct {
	x, z  float32
	index int32
}

// candidate is a character near a viewer.
type candidate struct {
	index     int32
	distance2 float32
}

func newGrid(width, depth, radius float32) grid {
	g := grid{cellsPerMetre: 1 / max(radius/3, max(width, depth)/maxGridSide)}
	g.cols = int(width*g.cellsPerMetre) + 1
	g.rows = int(depth*g.cellsPerMetre) + 1
	g.starts = make([]int32, g.cols*g.rows+1)
	return g
}

func (g *grid) col(x float32) int { return min(max(int(x*g.cellsPerMetre), 0), g.cols-1) }
func (g *grid) row(z float32) int { return min(max(int(z*g.cellsPerMetre), 0), g.rows-1) }

func (g *grid) cell(b *Body) int { return g.row(b.Feet.Z)*g.cols + g.col(b.Feet.X) }

// rebuild is a counting sort.
func (g *grid) rebuild(bodies []Body) {
	clear(g.starts)
	for i := range bodies {
		if b := &bodies[i]; b.life != 0 {
			g.starts[g.cell(b)]++
		}
	}
	var total int32
	for i, n := range g.starts {
		total += n
		g.starts[i] = total // the cell's end, until it is filled backwards
	}
	g.points = slices.Grow(g.points[:0], int(total))[:total]
	for i := range bodies {
		if b := &bodies[i]; b.life != 0 {
			start := &g.starts[g.cell(b)]
			*start--
			g.points[*start] = point{b.Feet.X, b.Feet.Z, int32(i)}
		}
	}
}

// appendWithin appends the characters within radius of x, z.
func (g *grid) appendWithin(dst []candidate, x, z, radius float32) []candidate {
	west, east := g.col(x-radius), g.col(x+radius)
	for row, last := g.row(z-radius), g.row(z+radius); row <= last; row++ {
		for _, p := range g.points[g.starts[row*g.cols+west]:g.starts[row*g.cols+east+1]] {
			if d2 := (p.x-x)*(p.x-x) + (p.z-z)*(p.z-z); d2 <= radius*radius {
				dst = append(dst, candidate{p.index, d2})
			}
		}
	}
	return dst
}
