package terrain

import "math"

// slabCells is the side of a slab. At 8 cells, the slabs of a 1025² map fit a
// core's cache and are about a metre thick on mountain ground.
const slabCells = 8

// slab is a pair of parallel tilted planes with a square of ground between
// them. Following the slope, it hugs a mountainside far more closely than a
// box does, so most of a ray is settled without touching the samples.
type slab struct {
	du, dv    float32 // rise per cell
	low, high float32 // the planes' heights at the square's north-west corner
}

type slabGrid struct {
	cols, rows int
	slabs      []slab
}

func newSlabGrid(f *Heightfield) slabGrid {
	g := slabGrid{cols: (f.cols-2)/slabCells + 1, rows: (f.rows-2)/slabCells + 1}
	g.slabs = make([]slab, g.cols*g.rows)
	for i := range g.slabs {
		g.slabs[i] = fitSlab(f, i%g.cols*slabCells, i/g.cols*slabCells)
	}
	return g
}

func fitSlab(f *Heightfield, col, row int) slab {
	nw, ne := f.Sample(col, row), f.Sample(col+slabCells, row)
	sw := f.Sample(col, row+slabCells)
	se := f.Sample(col+slabCells, row+slabCells)
	s := slab{
		du:   (ne - nw + se - sw) / (2 * slabCells),
		dv:   (sw - nw + se - ne) / (2 * slabCells),
		low:  math.MaxFloat32,
		high: -math.MaxFloat32,
	}
	for v := range slabCells + 1 {
		for u := range slabCells + 1 {
			h := f.Sample(col+u, row+v) - float32(u)*s.du - float32(v)*s.dv
			s.low, s.high = widen(s.low, s.high, h)
		}
	}
	const rounding = 0.01 // metres; leaves near misses to the exact test
	s.low -= rounding
	s.high += rounding
	return s
}

// Buried reports whether p is under the ground. It is quicker than asking for the
// height, since it seldom needs the samples.
func (f *Heightfield) Buried(p Vec3) bool {
	u, v := p.X*f.cellsPerMetre, p.Z*f.cellsPerMetre
	onMap := u >= 0 && v >= 0 && u < float32(f.cols-1) && v < float32(f.rows-1)
	if onMap {
		if s, y := f.slabs.over(u, p.Y, v); y < s.low || y > s.high {
			return y < s.low
		}
	}
	return p.Y < f.Height(p.X, p.Z)
}

// over returns the slab at a point of the map, and the point's height with the
// slab's tilt taken out.
func (g *slabGrid) over(u, y, v float32) (*slab, float32) {
	col := min(uint(int(u))/slabCells, uint(g.cols-1))
	row := min(uint(int(v))/slabCells, uint(g.rows-1))
	s := &g.slabs[row*uint(g.cols)+col]
	return s, y - s.du*(u-float32(int(col)*slabCells)) - s.dv*(v-float32(int(row)*slabCells))
}
