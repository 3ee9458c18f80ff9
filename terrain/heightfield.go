package terrain

import (
	"cmp"
	"fmt"
)

const (
	// MaxSamples is the most samples along one side of a heightmap.
	MaxSamples = 8193
	// MaxExtent bounds a heightfield's sides and heights, in metres. Up to here a
	// float32 resolves a millimetre.
	MaxExtent = 16384
)

// Heightfield is ground made of square cells. Each cell is two flat triangles,
// split from its north-west corner to its south-east corner. Heights, rays and
// the finest mesh all describe that same surface.
type Heightfield struct {
	cols, rows    int
	cellSize      float32
	cellsPerMetre float32
	heights       []float32
	low, high     float32
	slabs         slabGrid
}

// NewHeightfield builds ground from heights in metres, given row by row. It
// keeps the slice, which must not be changed afterwards.
func NewHeightfield(cols, rows int, cellSize float32, heights []float32) (*Heightfield, error) {
	if err := cmp.Or(CheckSize(cols, rows), CheckCells(cols, rows, cellSize)); err != nil {
		return nil, err
	}
	if len(heights) != cols*rows {
		return nil, fmt.Errorf("%d heights do not fill %dx%d samples", len(heights), cols, rows)
	}
	f := &Heightfield{
		cols:          cols,
		rows:          rows,
		cellSize:      cellSize,
		cellsPerMetre: 1 / cellSize,
		heights:       heights,
		low:           heights[0],
		high:          heights[0],
	}
	for i, h := range heights {
		if !(abs(h) <= MaxExtent) {
			return nil, fmt.Errorf("the height at column %d, row %d is %g m; it must be within ±%d m", i%cols, i/cols, h, MaxExtent)
		}
		f.low, f.high = widen(f.low, f.high, h)
	}
	f.slabs = newSlabGrid(f)
	return f, nil
}

// CheckSize reports whether a heightfield may have this many samples. Readers
// call it on a file's header, before they allocate.
func CheckSize(cols, rows int) error {
	if min(cols, rows) < 2 || max(cols, rows) > MaxSamples {
		return fmt.Errorf("the heightmap is %dx%d; each side must have 2 to %d samples", cols, rows, MaxSamples)
	}
	return nil
}

// CheckCells reports whether a heightfield's samples may be so far apart.
func CheckCells(cols, rows int, cellSize float32) error {
	if !(cellSize >= 0.01) {
		return fmt.Errorf("the cell size is %g m; it must be at least 0.01", cellSize)
	}
	if side := float32(max(cols, rows)-1) * cellSize; side > MaxExtent {
		return fmt.Errorf("the terrain is %g m across and the limit is %d m; use a smaller cell size", side, MaxExtent)
	}
	return nil
}

// Size returns the number of samples along x and z.
func (f *Heightfield) Size() (cols, rows int) { return f.cols, f.rows }

// CellSize returns the distance between neighbouring samples.
func (f *Heightfield) CellSize() float32 { return f.cellSize }

// Bounds returns the corners of the box around the ground.
func (f *Heightfield) Bounds() (low, high Vec3) {
	return Vec3{0, f.low, 0}, Vec3{float32(f.cols-1) * f.cellSize, f.high, float32(f.rows-1) * f.cellSize}
}

// Sample returns the height of one sample, or of the nearest one on the map.
func (f *Heightfield) Sample(col, row int) float32 {
	return f.heights[min(max(row, 0), f.rows-1)*f.cols+min(max(col, 0), f.cols-1)]
}

// Height returns the height of the ground at x, z. Off the map it is the height
// at the nearest edge.
func (f *Heightfield) Height(x, z float32) float32 {
	h, _, _ := f.surface(x*f.cellsPerMetre, z*f.cellsPerMetre)
	return h
}

// Surface returns the height at x, z and the rise per metre along x and along z.
func (f *Heightfield) Surface(x, z float32) (height, riseX, riseZ float32) {
	h, du, dv := f.surface(x*f.cellsPerMetre, z*f.cellsPerMetre)
	return h, du * f.cellsPerMetre, dv * f.cellsPerMetre
}

// surface is Surface with u and v measured in cells.
func (f *Heightfield) surface(u, v float32) (h, du, dv float32) {
	col, fu := splitCell(u, f.cols)
	row, fv := splitCell(v, f.rows)
	i := row*f.cols + col
	nw, se := f.heights[i], f.heights[i+f.cols+1]
	if fu >= fv {
		ne := f.heights[i+1]
		du, dv = ne-nw, se-ne
	} else {
		sw := f.heights[i+f.cols]
		du, dv = se-sw, sw-nw
	}
	return nw + fu*du + fv*dv, du, dv
}

// splitCell returns the cell that holds u and how far across it u lies. NaN
// counts as 0.
func splitCell(u float32, samples int) (cell int, fraction float32) {
	if !(u > 0) {
		return 0, 0
	}
	if u >= float32(samples-1) {
		return samples - 2, 1
	}
	cell = int(u)
	return cell, u - float32(cell)
}
