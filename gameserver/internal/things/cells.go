package things

import (
	"iter"
	"slices"

	"ridgeline/shared/protocol"
	"ridgeline/shared/world"
	"ridgeline/terrain"
)

// The layers of a cell. Clients are told of each apart, so that a thick forest does not hold up a hut.
const (
	madeLayer = iota
	wildLayer
	layerCount
)

// cells index the still things by the map's squares.
type cells struct {
	cols, rows int
	all        []*cell // nil where there has never been anything
}

// A cell is cut into plots, each of which lists the solids that reach into it. Every step of every walker reads one.
const (
	plotsPerSide = 4
	plotMetres   = protocol.CellMetres / plotsPerSide
)

type cell struct {
	plots  [plotsPerSide * plotsPerSide][]solid
	layers [layerCount]layer
}

type solid struct {
	box   terrain.Box
	thing *Thing
}

// layer is some of the things that stand in a cell. A thing keeps its place, so that a viewer can keep a list beside it.
type layer struct {
	places  []place
	vacant  []int32
	version uint64 // the highest of its places'
}

type place struct {
	thing   *Thing // nil if it is vacant
	version uint64 // from showing.version, when the place last changed
	// The rest saves a look at the thing itself, which is seldom in the cache.
	target target
	unsent bool // it is vacant, or scenery that clients have already
	// The first grownBytes of grown are all that is told of a thing that is as it grew. There are none for any other.
	grownBytes uint8
	grown      [18]byte
}

func newCells(land *world.World) cells {
	_, corner := land.Ground.Bounds()
	last := protocol.CellAt(corner)
	c := cells{cols: int(last.Col) + 1, rows: int(last.Row) + 1}
	c.all = make([]*cell, c.cols*c.rows)
	return c
}

func (c *cells) col(x float32) int { return min(max(int(x/protocol.CellMetres), 0), c.cols-1) }
func (c *cells) row(z float32) int { return min(max(int(z/protocol.CellMetres), 0), c.rows-1) }

// at makes the cell if need be.
func (c *cells) at(col, row int) *cell {
	found := &c.all[row*c.cols+col]
	if *found == nil {
		*found = &cell{}
	}
	return *found
}

// over yields the column and row of each cell that a box reaches into, and plotsUnder those of each plot.
func (c *cells) over(box terrain.Box) iter.Seq2[int, int] {
	return squares(box, protocol.CellMetres, c.cols, c.rows)
}

func (c *cells) plotsUnder(box terrain.Box) iter.Seq2[int, int] {
	return squares(box, plotMetres, c.cols*plotsPerSide, c.rows*plotsPerSide)
}

func squares(box terrain.Box, metres float32, cols, rows int) iter.Seq2[int, int] {
	return func(yield func(int, int) bool) {
		for row := max(int(box.Low.Z/metres), 0); row <= min(int(box.High.Z/metres), rows-1); row++ {
			for col := max(int(box.Low.X/metres), 0); col <= min(int(box.High.X/metres), cols-1); col++ {
				if !yield(col, row) {
					return
				}
			}
		}
	}
}

// plot takes a column and a row of the whole map's plots.
func (c *cell) plot(col, row int) *[]solid {
	return &c.plots[row%plotsPerSide*plotsPerSide+col%plotsPerSide]
}

func (t *Thing) layerNumber() int {
	if t.origin == made {
		return madeLayer
	}
	return wildLayer
}

func (w *World) layerOf(t *Thing) *layer {
	return &w.cells.at(w.cells.col(t.at.X), w.cells.row(t.at.Z)).layers[t.layerNumber()]
}

// boxes yields the solids that it has while it is not spent. Scenery has none, since the world deals with that.
func (t *Thing) boxes(yield func(terrain.Box) bool) {
	if t.pile || t.origin == scenery {
		return
	}
	for _, box := range t.kind.Shown.Solids {
		if !yield(protocol.Placed(box, t.at, t.yaw)) {
			return
		}
	}
}

func (w *World) file(t *Thing) {
	l := w.layerOf(t)
	if last := len(l.vacant) - 1; last >= 0 {
		t.place = l.vacant[last]
		l.vacant = l.vacant[:last]
	} else {
		t.place = int32(len(l.places))
		l.places = append(l.places, place{})
	}
	l.places[t.place].thing = t
	w.renew(t)
	for box := range t.boxes {
		for col, row := range w.cells.plotsUnder(box) {
			plot := w.cells.at(col/plotsPerSide, row/plotsPerSide).plot(col, row)
			*plot = append(*plot, solid{box, t})
		}
	}
}

func (w *World) unfile(t *Thing) {
	l := w.layerOf(t)
	l.places[t.place].thing = nil
	l.vacant = append(l.vacant, t.place)
	w.renew(t)
	for box := range t.boxes {
		for col, row := range w.cells.plotsUnder(box) {
			plot := w.cells.at(col/plotsPerSide, row/plotsPerSide).plot(col, row)
			*plot = slices.DeleteFunc(*plot, func(s solid) bool { return s.thing == t })
		}
	}
}

// stillIn yields the still things of the cells that a box reaches into.
func (w *World) stillIn(box terrain.Box) iter.Seq[*Thing] {
	return func(yield func(*Thing) bool) {
		for col, row := range w.cells.over(box) {
			c := w.cells.all[row*w.cells.cols+col]
			for i := 0; c != nil && i < layerCount; i++ {
				for _, p := range c.layers[i].places {
					if p.thing != nil && !p.thing.removed && !yield(p.thing) {
						return
					}
				}
			}
		}
	}
}

// solidsIn yields the solids that overlap a box, some perhaps twice.
func (w *World) solidsIn(box terrain.Box) iter.Seq[*solid] {
	return func(yield func(*solid) bool) {
		for col, row := range w.cells.plotsUnder(box) {
			c := w.cells.all[row/plotsPerSide*w.cells.cols+col/plotsPerSide]
			if c == nil {
				continue
			}
			solids := *c.plot(col, row)
			for i := range solids {
				if s := &solids[i]; s.box.Overlaps(box) && s.thing.solid() && !yield(s) {
					return
				}
			}
		}
	}
}

// AppendSolids appends the boxes of things that reach into a region.
func (w *World) AppendSolids(dst []terrain.Box, region terrain.Box) []terrain.Box {
	for s := range w.solidsIn(region) {
		dst = append(dst, s.box)
	}
	return dst
}

func (w *World) blocked(box terrain.Box) bool {
	for range w.solidsIn(box) {
		return true
	}
	return false
}
