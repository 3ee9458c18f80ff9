package building

import (
	"math"

	"ridgeline/terrain"
)

// Building is a plan that has been put somewhere. It never changes, and is safe for
// concurrent use.
type Building struct {
	// Layout has a ring of outside cells all round, and a storey of them on the roof.
	*Layout
	Textures map[Material]Texture
	Solids   []Solid
	// Bounds is the layout's, from the ground floor to just over the roof.
	Bounds terrain.Box

	cells     []cellIndex
	doors     []int // into the site's
	elevators []int
}

// cellIndex is what can be met in a cell.
type cellIndex struct {
	solids, fittings    []int32
	post                float32 // the height of whatever stands on its north-west corner
	westDoor, northDoor uint16  // in the site
	floored             bool
	// For stairs: the cells of the flight that come before it, and its length.
	before, length uint8
}

func newBuilding(plan *Plan, corner terrain.Vec3, quarters int) *Building {
	cols, rows := plan.Layout.Size(quarters)
	b := &Building{Layout: newLayout(cols+2, rows+2, plan.Layout.Storeys+1), Textures: plan.Textures}
	b.stamp(plan.Layout, Place{1, 1, 0}, quarters)
	b.Bounds.Low = corner.Sub(terrain.Vec3{X: CellMetres, Z: CellMetres})
	b.Bounds.High = b.Corner(Place{b.Cols, b.Rows, b.Storeys - 1}).Add(terrain.Vec3{Y: 1})
	b.cells = make([]cellIndex, len(b.Cells))
	b.finishStoreys()
	return b
}

// finishStoreys lets one plan serve for every storey. Doors to the outside become
// windows above the ground, and stairs that would lead to the roof are left out.
func (b *Building) finishStoreys() {
	for p := range b.Places {
		here := b.At(p).Use
		below := b.At(p.Up(-1)).Use
		index := &b.cells[b.Index(p)]
		for _, side := range Sides {
			if here != Outside && p.Storey > 0 && b.At(p.Towards(side)).Use == Outside && b.Edge(p, side) >= Crawlway {
				*b.edge(p, side) = Window
			}
		}
		index.floored = (here != Outside || below != Outside) && !b.HasStairs(p.Up(-1)) && (here != Shaft || below != Shaft)
		if _, stairs := here.Rises(); stairs && b.At(p.Up(1)).Use != Outside {
			before, length := b.flight(p)
			index.before = uint8(before)
			index.length = uint8(length)
		}
	}
	for p := range b.Places {
		if b.HasStairs(p.Up(-1)) && !b.HasStairs(p) {
			b.fenceWell(p)
		}
	}
}

// fenceWell puts a parapet round the hole at the top of the last flight.
func (b *Building) fenceWell(p Place) {
	rises, _ := b.At(p.Up(-1)).Use.Rises()
	for _, side := range Sides {
		if side != rises && !b.HasStairs(p.Towards(side).Up(-1)) && b.Edge(p, side) == Open {
			*b.edge(p, side) = Parapet
		}
	}
}

// HasStairs reports whether a flight rises through a cell.
func (b *Building) HasStairs(p Place) bool { return b.holds(p) && b.cells[b.Index(p)].length > 0 }

// Floored reports whether there is a slab between a cell and the one below.
func (b *Building) Floored(p Place) bool { return b.holds(p) && b.cells[b.Index(p)].floored }

// Corner returns a cell's north-west corner, at the level of its floor.
func (b *Building) Corner(p Place) terrain.Vec3 {
	return b.Bounds.Low.Add(terrain.Vec3{
		X: float32(p.Col) * CellMetres,
		Y: float32(p.Storey) * StoreyMetres,
		Z: float32(p.Row) * CellMetres,
	})
}

// Centre returns where someone stands in the middle of a cell.
func (b *Building) Centre(p Place) terrain.Vec3 {
	at := b.Corner(p).Add(terrain.Vec3{X: CellMetres / 2, Z: CellMetres / 2})
	if b.HasStairs(p) {
		c := &b.cells[b.Index(p)]
		at.Y += StoreyMetres * (float32(c.before) + 0.5) / float32(c.length)
	}
	return at
}

// PlaceOf returns the cell that a point is in, which may be beyond the layout.
func (b *Building) PlaceOf(at terrain.Vec3) Place {
	at = at.Sub(b.Bounds.Low)
	return Place{floor(at.X / CellMetres), floor(at.Z / CellMetres), floor(at.Y / StoreyMetres)}
}

func floor(x float32) int { return int(math.Floor(float64(x))) }

// cellsIn yields the cells that a box reaches. What is under the ground floor counts as on it.
func (b *Building) cellsIn(box terrain.Box) func(func(Place) bool) {
	return func(yield func(Place) bool) {
		low, high := b.PlaceOf(box.Low), b.PlaceOf(box.High)
		for storey := max(low.Storey, 0); storey <= min(max(high.Storey, 0), b.Storeys-1); storey++ {
			for row := max(low.Row, 0); row <= min(high.Row, b.Rows-1); row++ {
				for col := max(low.Col, 0); col <= min(high.Col, b.Cols-1); col++ {
					if !yield(Place{col, row, storey}) {
						return
					}
				}
			}
		}
	}
}

// EdgeBox returns part of the edge on a cell's side: along it from its middle, up from
// the floor, and so far to either side of it.
func (b *Building) EdgeBox(p Place, s Side, from, to, low, high, half float32) terrain.Box {
	middle := b.Corner(p).Lerp(b.Corner(p.Towards(s)), 0.5).Add(terrain.Vec3{X: CellMetres / 2, Z: CellMetres / 2})
	if s == North || s == South {
		return terrain.Box{Low: terrain.Vec3{X: from, Y: low, Z: -half}, High: terrain.Vec3{X: to, Y: high, Z: half}}.Moved(middle)
	}
	return terrain.Box{Low: terrain.Vec3{X: -half, Y: low, Z: from}, High: terrain.Vec3{X: half, Y: high, Z: to}}.Moved(middle)
}

// Leads returns the cell that someone walks into, upright, by one side of another.
func (b *Building) Leads(p Place, s Side) (next Place, ok bool) {
	next = p.Towards(s)
	if b.HasStairs(p) {
		c := b.cells[b.Index(p)]
		if rises, _ := b.At(p).Use.Rises(); s == rises && c.before == c.length-1 {
			p, next = p.Up(1), next.Up(1)
		} else if s%2 != rises%2 {
			return next, false
		}
	} else if !b.Clear(p) {
		return next, false
	}
	if edge := b.Edge(p, s); edge != Open && edge < Doorway {
		return next, false
	}
	if rises, _ := b.At(next.Up(-1)).Use.Rises(); b.HasStairs(next.Up(-1)) && !b.HasStairs(p) && s == rises.turned(2) {
		return next.Up(-1), true
	}
	if b.HasStairs(next) {
		rises, _ := b.At(next).Use.Rises()
		return next, s == rises || (s == rises.turned(2) && b.HasStairs(p))
	}
	return next, b.Clear(next)
}

// Clear reports whether a cell is level floor or ground, with nothing on it.
func (b *Building) Clear(p Place) bool {
	use := b.At(p).Use
	_, stairs := use.Rises()
	ground := use == Outside && p.Storey == 0
	bare := use == Bare || use == Spot || (stairs && !b.HasStairs(p))
	return b.holds(p) && (ground || (bare && b.Floored(p)))
}

// Opaque reports whether a point is inside a solid that stops light.
func (b *Building) Opaque(at terrain.Vec3) bool {
	for p := range b.cellsIn(terrain.Box{Low: at, High: at}) {
		for _, i := range b.cells[b.Index(p)].solids {
			if solid := &b.Solids[i]; solid.Role != Glass && solid.Grown(0.001).Holds(at) {
				return true
			}
		}
	}
	return false
}
