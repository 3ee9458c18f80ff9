package interest

import "ridgeline/shared/building"

// newScreens merges a site's walls and floors into screens.
func newScreens(site *building.Site) *screens {
	ss := &screens{all: []screen{{door: -1}}, shut: make([]bool, len(site.Doors))}
	for _, b := range site.Buildings {
		s := screening{screens: ss, building: b, ids: map[screen]screenID{}}
		s.plan = screenPlan{
			low:    vectorOf(b.Bounds.Low),
			size:   [3]int{axisX: b.Cols, axisY: b.Storeys, axisZ: b.Rows},
			stride: [3]int{axisX: 1, axisY: b.Cols * b.Rows, axisZ: b.Cols},
			floors: make([]screenID, len(b.Cells)),
		}
		s.plan.edges[axisX] = make([]edgeScreens, len(b.Cells))
		s.plan.edges[axisZ] = make([]edgeScreens, len(b.Cells))
		for cell := range b.Places {
			s.screenFloor(cell)
			s.plan.edges[axisX][b.Index(cell)] = s.screenEdge(wallLine{b, cell, building.West})
			s.plan.edges[axisZ][b.Index(cell)] = s.screenEdge(wallLine{b, cell, building.North})
		}
		ss.plans = append(ss.plans, s.plan)
	}
	return ss
}

// screening is the making of one building's screens.
type screening struct {
	screens  *screens
	building *building.Building
	plan     screenPlan
	ids      map[screen]screenID
}

func (s *screening) add(made screen) screenID {
	if s.ids[made] == 0 {
		s.ids[made] = screenID(len(s.screens.all))
		s.screens.all = append(s.screens.all, made)
	}
	return s.ids[made]
}

// screenFloor grows a rectangle of floor from a cell that has none yet, and gives it to every such cell in it.
func (s *screening) screenFloor(cell building.Place) {
	b := s.building
	if cell.Storey == 0 || !b.Floored(cell) || s.plan.floors[b.Index(cell)] != 0 {
		return
	}
	low, high := cell, cell
	for grown := true; grown; {
		grown = false
		for _, side := range building.Sides {
			widerLow, widerHigh := low, high
			if side == building.North || side == building.West {
				widerLow = low.Towards(side)
			} else {
				widerHigh = high.Towards(side)
			}
			if s.flooredAlong(widerLow, widerHigh, side) {
				low, high = widerLow, widerHigh
				grown = true
			}
		}
	}

	from, to := b.Corner(low), b.Corner(high.Towards(building.East).Towards(building.South))
	id := s.add(screen{
		axis:   axisY,
		across: axisX,
		along:  axisZ,
		at:     from.Y,
		low:    [2]float32{from.X, from.Z},
		high:   [2]float32{to.X, to.Z},
		door:   -1,
	})
	for within := range cellsBetween(low, high) {
		floor := &s.plan.floors[b.Index(within)]
		if *floor == 0 || s.area(id) > s.area(*floor) {
			*floor = id
		}
	}
}

func (s *screening) area(id screenID) float32 {
	made := &s.screens.all[id]
	return (made.high[0] - made.low[0]) * (made.high[1] - made.low[1])
}

// flooredAlong reports whether one side of a rectangle of cells is all floor.
func (s *screening) flooredAlong(low, high building.Place, side building.Side) bool {
	switch side {
	case building.North:
		high.Row = low.Row
	case building.South:
		low.Row = high.Row
	case building.West:
		high.Col = low.Col
	case building.East:
		low.Col = high.Col
	}
	for cell := range cellsBetween(low, high) {
		if !s.building.Floored(cell) {
			return false
		}
	}
	return true
}

func cellsBetween(low, high building.Place) func(func(building.Place) bool) {
	return func(yield func(building.Place) bool) {
		for row := low.Row; row <= high.Row; row++ {
			for col := low.Col; col <= high.Col; col++ {
				if !yield(building.Place{Col: col, Row: row, Storey: low.Storey}) {
					return
				}
			}
		}
	}
}

// wallLine is a cell's west or north edge, and the edges in line with it on its storey.
type wallLine struct {
	building *building.Building
	cell     building.Place
	side     building.Side
}

// edge returns the one that is so many cells further along.
func (w wallLine) edge(further int) building.Edge {
	cell := w.cell
	if w.side == building.West {
		cell.Row += further
	} else {
		cell.Col += further
	}
	return w.building.Edge(cell, w.side)
}

// solidFor returns how many metres from the edge's middle, one way along the line, there is wall all the way
// between two heights. It leaves out the edge's own hole.
func (w wallLine) solidFor(way int, low, high float32) float32 {
	metres := float32(building.CellMetres / 2)
	for further := way; ; further += way {
		edge := w.edge(further)
		hole := edge.Opening()
		switch {
		case !isWalling(edge):
			return metres
		case hole.Low < high && hole.High > low:
			return metres + building.CellMetres/2 - hole.Half
		}
		metres += building.CellMetres
	}
}

// isWalling reports whether an edge reaches the ceiling.
func isWalling(edge building.Edge) bool { return edge != building.Open && edge != building.Parapet }

func (s *screening) screenEdge(w wallLine) edgeScreens {
	edge := w.edge(0)
	if !isWalling(edge) {
		return edgeScreens{}
	}
	axis := axisX
	if w.side == building.North {
		axis = axisZ
	}
	across, along := sideAxes(axis)
	corner := vectorOf(s.building.Corner(w.cell))
	middle := corner[across] + building.CellMetres/2
	band := func(low, high float32) screen {
		return screen{
			axis:   uint8(axis),
			across: uint8(across),
			along:  uint8(along),
			at:     corner[axis],
			low:    [2]float32{middle - w.solidFor(-1, low, high), corner[axisY] + low},
			high:   [2]float32{middle + w.solidFor(1, low, high), corner[axisY] + high},
			door:   -1,
		}
	}

	whole := band(0, building.StoreyMetres)
	if edge == building.Wall {
		id := s.add(whole)
		return edgeScreens{before: id, after: id, within: id}
	}
	hole := edge.Opening()
	before, after := whole, whole
	before.high[0] = middle - hole.Half
	after.low[0] = middle + hole.Half
	made := edgeScreens{before: s.add(before), after: s.add(after), above: s.add(band(hole.High, building.StoreyMetres)), hole: hole}
	if hole.Low > 0 {
		made.below = s.add(band(0, hole.Low))
	}
	if edge == building.DoorEdge {
		whole.door = int32(s.building.DoorAt(w.cell, w.side))
		made.within = s.add(whole)
	}
	return made
}
