package building

import (
	"math"

	"ridgeline/terrain"
)

// walker follows a segment from cell to cell.
type walker struct {
	start, way terrain.Vec3 // in cells and storeys
	at, end    float32      // shares of the segment
	cell       [3]int       // column, row and storey
	index      int
	crossed    int        // the axis of the last boundary
	next, per  [3]float32 // the share at each axis's next boundary, and between them
	step       [3]int
	size       [3]int
	stride     [3]int
}

func (b *Building) walk(from, to terrain.Vec3) (w walker, ok bool) {
	ok = w.begin(b, from, to)
	return w, ok
}

func (w *walker) begin(b *Building, from, to terrain.Vec3) (ok bool) {
	w.end = 1
	if !b.Bounds.Holds(from) || !b.Bounds.Holds(to) {
		w.at, w.end, ok = b.Bounds.Span(from, to)
		if !ok {
			return false
		}
	}
	inCells := func(v terrain.Vec3) terrain.Vec3 {
		return terrain.Vec3{X: v.X * (1.0 / CellMetres), Y: v.Y * (1 / StoreyMetres), Z: v.Z * (1.0 / CellMetres)}
	}
	w.start = inCells(from.Sub(b.Bounds.Low))
	w.way = inCells(to.Sub(from))
	w.size = [3]int{b.Cols, b.Rows, b.Storeys}
	w.stride = [3]int{1, b.Cols, b.Cols * b.Rows}
	w.beginAxis(0, w.start.X, w.way.X)
	w.beginAxis(1, w.start.Z, w.way.Z)
	w.beginAxis(2, w.start.Y, w.way.Y)
	return true
}

func (w *walker) beginAxis(axis int, start, way float32) {
	cell := min(max(int(start+way*w.at), 0), w.size[axis]-1)
	w.cell[axis] = cell
	w.index += cell * w.stride[axis]
	per := 1 / way
	switch {
	case way > 1e-9:
		w.step[axis] = 1
		w.per[axis] = per
		w.next[axis] = (float32(cell+1) - start) * per
	case way < -1e-9:
		w.step[axis] = -1
		w.per[axis] = -per
		w.next[axis] = (float32(cell) - start) * per
	default:
		w.next[axis] = math.MaxFloat32
	}
}

// advance moves into the next cell, if there is one.
func (w *walker) advance() bool {
	axis := 0
	if w.next[1] < w.next[0] {
		axis = 1
	}
	if w.next[2] < w.next[axis] {
		axis = 2
	}
	if w.next[axis] >= w.end {
		w.at = w.end
		return false
	}
	w.crossed = axis
	w.at = w.next[axis]
	w.next[axis] += w.per[axis]
	w.cell[axis] += w.step[axis]
	w.index += w.step[axis] * w.stride[axis]
	return uint(w.cell[axis]) < uint(w.size[axis])
}

// Hides reports whether a building lies across a segment. It goes by the floor plan rather
// than by solids, which is several times quicker than Raycast, and errs only towards what can
// be seen: a door hides nothing from when it is about to open until it has shut.
func (s *Site) Hides(from, to terrain.Vec3, m *Machines, tick uint32) bool {
	for _, b := range s.Buildings {
		if b.hides(from, to, m, tick) {
			return true
		}
	}
	return false
}

func (b *Building) hides(from, to terrain.Vec3, m *Machines, tick uint32) bool {
	var w walker
	for more := w.begin(b, from, to); more; {
		left := w.index
		more = w.advance()
		if more && b.bars(&w, max(left, w.index), m, tick) {
			return true
		}
		for _, i := range b.cells[left].fittings {
			if _, _, crosses := b.Solids[i].Span(from, to); crosses {
				return true
			}
		}
	}
	return false
}

// bars reports whether the boundary just crossed stops light. It is the west side, the
// north side or the floor of the cell at an index.
func (b *Building) bars(w *walker, index int, m *Machines, tick uint32) bool {
	var edge Edge
	var along, slant, across float32
	var beside int // the cell at whose corner the edge ends
	switch w.crossed {
	case 0:
		edge = b.Cells[index].West
		along = w.start.Z + w.way.Z*w.at - float32(w.cell[1])
		slant = w.way.Z
		across = w.per[0]
		beside = index + b.Cols
	case 1:
		edge = b.Cells[index].North
		along = w.start.X + w.way.X*w.at - float32(w.cell[0])
		slant = w.way.X
		across = w.per[1]
		beside = index + 1
	default:
		return b.cells[index].floored
	}
	if edge == Wall {
		return true
	}
	along = (along - 0.5) * CellMetres
	height := (w.start.Y + w.way.Y*w.at - float32(w.cell[2])) * StoreyMetres
	if edge == Open {
		const free = CellMetres/2 - halfWall
		return (along < -free && height < b.cells[index].post) || (along > free && beside < len(b.cells) && height < b.cells[beside].post)
	}
	// It must fit the hole at both faces of the wall, as far as the segment reaches.
	through := min(across*halfWall/CellMetres, w.at, 1-w.at)
	hole := &openings[edge]
	aside := max(slant, -slant) * through * CellMetres
	rise := max(w.way.Y, -w.way.Y) * through * StoreyMetres
	if max(along, -along)+aside > hole.Half || height-rise < hole.Low || height+rise > hole.High {
		return true
	}
	if edge != DoorEdge {
		return false
	}
	door := m.Doors[[...]uint16{b.cells[index].westDoor, b.cells[index].northDoor}[w.crossed]]
	return !door.Open && tick >= door.Until
}
