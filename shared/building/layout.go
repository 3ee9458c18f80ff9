// Package building turns a floor plan into what both sides need of a building:
// solids to bump into, walls to hide behind, doors, elevators and ways to walk.
// docs/buildings.md is the reference for floor plans.
package building

import "slices"

// Sizes in metres. All are whole 64ths, so that collision is exact.
const (
	CellMetres   = 2
	StoreyMetres = 3.25
	SlabMetres   = 0.25
	WallMetres   = 0.25
	halfWall     = WallMetres / 2
)

// Limits on one building.
const (
	MaxSide    = 128 // cells
	MaxStoreys = 30
	MaxCells   = 50000
)

// Use is what is in a cell.
type Use uint8

// The uses. Stairs are named by the way that they rise.
const (
	Outside Use = iota
	Bare
	StairsNorth
	StairsEast
	StairsSouth
	StairsWest
	Shaft
	Table
	Bed
	Crate
	Spot // bare, and a place for the rules to put something
	uses
)

// Rises returns the way that stairs go up.
func (u Use) Rises() (Side, bool) { return Side(u - StairsNorth), u >= StairsNorth && u <= StairsWest }

// Edge is what stands between two cells. Where parts meet, the later in this list wins.
type Edge uint8

// The edges.
const (
	Open Edge = iota
	Parapet
	Wall
	Window
	Crawlway
	Doorway
	DoorEdge
	edges
)

// Opening is the hole in an edge, in metres from its middle and from the floor.
type Opening struct{ Half, Low, High float32 }

// halfOpening lets two characters pass in a doorway.
const halfOpening = 0.6875

var openings = [edges]Opening{
	Open:     {CellMetres, -1, 2 * StoreyMetres},
	Parapet:  {CellMetres, 1.0625, 2 * StoreyMetres},
	Window:   {halfOpening, 0.875, 2.375},
	Crawlway: {halfOpening, 0, 1.375},
	Doorway:  {halfOpening, 0, 2.25},
	DoorEdge: {halfOpening, 0, 2.25},
}

// Opening returns its hole, which for a wall has no size.
func (e Edge) Opening() Opening { return openings[e] }

// Side is a way to face.
type Side uint8

// The sides.
const (
	North Side = iota
	East
	South
	West
)

// Sides lists them clockwise.
var Sides = [...]Side{North, East, South, West}

func (s Side) turned(quarters int) Side { return (s + Side(quarters)) % 4 }

// Place names a cell. Columns run east and rows south.
type Place struct{ Col, Row, Storey int }

// Towards returns the next cell on a side.
func (p Place) Towards(s Side) Place {
	return Place{p.Col + [...]int{0, 1, 0, -1}[s], p.Row + [...]int{-1, 0, 1, 0}[s], p.Storey}
}

// Up returns the cell so many storeys higher.
func (p Place) Up(storeys int) Place { return Place{p.Col, p.Row, p.Storey + storeys} }

// Cell is a square of floor, with the edges on two of its sides.
type Cell struct {
	Use   Use      `json:"use,omitempty"`
	West  Edge     `json:"west,omitempty"`
	North Edge     `json:"north,omitempty"`
	Walls Material `json:"walls,omitempty"`
	Floor Material `json:"floor,omitempty"`
}

// Layout is cells, storey by storey and row by row. Its last column and row are
// outside, and are there to hold the east and south edges.
type Layout struct {
	Cols    int    `json:"cols"`
	Rows    int    `json:"rows"`
	Storeys int    `json:"storeys"`
	Cells   []Cell `json:"cells"`
}

func newLayout(cols, rows, storeys int) *Layout {
	return &Layout{cols, rows, storeys, make([]Cell, cols*rows*storeys)}
}

func (l *Layout) holds(p Place) bool {
	return uint(p.Col) < uint(l.Cols) && uint(p.Row) < uint(l.Rows) && uint(p.Storey) < uint(l.Storeys)
}

// Index returns where a cell, which must exist, is in Cells.
func (l *Layout) Index(p Place) int { return (p.Storey*l.Rows+p.Row)*l.Cols + p.Col }

// At returns a cell. Beyond the layout, all is outside.
func (l *Layout) At(p Place) Cell {
	if !l.holds(p) {
		return Cell{}
	}
	return l.Cells[l.Index(p)]
}

// Places yields every cell's.
func (l *Layout) Places(yield func(Place) bool) {
	for i := range l.Cells {
		if !yield(Place{i % l.Cols, i / l.Cols % l.Rows, i / l.Cols / l.Rows}) {
			return
		}
	}
}

// edge returns where the edge on a cell's side is kept, or nil.
func (l *Layout) edge(p Place, s Side) *Edge {
	if s == East || s == South {
		p = p.Towards(s)
	}
	switch {
	case !l.holds(p):
		return nil
	case s == East || s == West:
		return &l.Cells[l.Index(p)].West
	}
	return &l.Cells[l.Index(p)].North
}

// Edge returns what is on a cell's side.
func (l *Layout) Edge(p Place, s Side) Edge {
	if e := l.edge(p, s); e != nil {
		return *e
	}
	return Open
}

// Size returns the columns and rows of floor, once it has been turned.
func (l *Layout) Size(quarters int) (cols, rows int) {
	if quarters%2 == 1 {
		return l.Rows - 1, l.Cols - 1
	}
	return l.Cols - 1, l.Rows - 1
}

// stamp copies a part in, turned clockwise, with its north-west corner at a place.
func (l *Layout) stamp(part *Layout, at Place, quarters int) {
	for p := range part.Places {
		cols, rows := part.Size(0)
		if p.Col == cols || p.Row == rows {
			continue
		}
		to := p
		for range quarters {
			to.Col, to.Row = rows-1-to.Row, to.Col
			cols, rows = rows, cols
		}
		to = Place{to.Col + at.Col, to.Row + at.Row, to.Storey + at.Storey}
		if from := part.At(p); from.Use != Outside {
			cell := &l.Cells[l.Index(to)]
			cell.Use = from.Use
			cell.Walls = from.Walls
			cell.Floor = from.Floor
			if rises, ok := from.Use.Rises(); ok {
				cell.Use = StairsNorth + Use(rises.turned(quarters))
			}
		}
		for _, side := range Sides {
			edge := l.edge(to, side.turned(quarters))
			*edge = max(*edge, part.Edge(p, side))
		}
	}
}

// valid reports whether a layout that came over the network is safe to build.
func (l *Layout) valid() bool {
	return min(l.Cols, l.Rows) >= 2 && l.Storeys >= 1 && fits(l.Cols-1, l.Rows-1, l.Storeys) && len(l.Cells) == l.Cols*l.Rows*l.Storeys &&
		!slices.ContainsFunc(l.Cells, func(c Cell) bool {
			return c.Use >= uses || max(c.West, c.North) >= edges || max(c.Walls, c.Floor) >= Materials
		})
}

func fits(cols, rows, storeys int) bool {
	return max(cols, rows) <= MaxSide && storeys <= MaxStoreys && cols*rows*storeys <= MaxCells
}
