package interest

import (
	"math"

	"ridgeline/shared/building"
	"ridgeline/terrain"
)

// The axes, in the order of a point's coordinates.
const (
	axisX = iota
	axisY
	axisZ
)

// vector is a terrain.Vec3 whose coordinates can be picked by axis. The fourth is unused, and saves checking an axis's bounds.
type vector [4]float32

func vectorOf(p terrain.Vec3) vector { return vector{p.X, p.Y, p.Z} }

func (v *vector) vec3() terrain.Vec3 { return terrain.Vec3{X: v[axisX], Y: v[axisY], Z: v[axisZ]} }

// screen is a rectangle that stops light: a stretch of wall or floor, made as large as it can be. Testing a
// line against one takes a few nanoseconds, and the one that hid a pair in the last tick nearly always still does.
type screen struct {
	axis, across, along uint8   // the axis that it faces along, and the two that it extends in
	at                  float32 // on the first
	low, high           [2]float32
	door                int32 // that must be shut, or -1
}

// screenID is an index into screens.all. The first screen stops nothing, so that 0 means none.
type screenID int32

// screens are those of a site, with the tables that find one in a line's way. They are made when the
// world loads. Between them they miss only what is small: furniture, steps, and the thickness of walls.
type screens struct {
	all   []screen
	plans []screenPlan
	shut  []bool // by door, in this tick
}

// screenPlan is one building's screens, by cell.
type screenPlan struct {
	low    vector // its corner
	size   [3]int // in cells and storeys
	stride [3]int // of its tables
	floors []screenID
	// edges has each cell's west edge under axisX, and its north edge under axisZ.
	edges [3][]edgeScreens
}

// edgeScreens cover an edge, round its hole if it has one.
type edgeScreens struct {
	before, after screenID // either side of the hole, from floor to ceiling
	below, above  screenID
	within        screenID // a door, or more wall
	hole          building.Opening
}

var cellsPerMetre = vector{1.0 / building.CellMetres, 1 / building.StoreyMetres, 1.0 / building.CellMetres}

// stops reports whether a screen lies across a line.
func (ss *screens) stops(id screenID, from, to *vector) bool {
	s := &ss.all[id]
	return s.crosses(from, to) && ss.stands(s)
}

// stands reports whether a screen is there in this tick.
func (ss *screens) stands(s *screen) bool { return s.door < 0 || ss.shut[s.door] }

// crosses is the hottest test in a fight. It has no branches, since its answer follows no pattern.
func (s *screen) crosses(from, to *vector) bool {
	axis, across, along := s.axis%4, s.across%4, s.along%4
	share := (s.at - from[axis]) / (to[axis] - from[axis])
	u := from[across] + share*(to[across]-from[across])
	v := from[along] + share*(to[along]-from[along])
	between := one(share > 0) & one(share < 1)
	return between&one(u > s.low[0])&one(u < s.high[0])&one(v > s.low[1])&one(v < s.high[1]) != 0
}

// find returns a screen that lies across a line, or 0. Any will do, so it need not meet them in order.
func (ss *screens) find(from, to *vector) screenID {
	for i := range ss.plans {
		plan := &ss.plans[i]
		var start, end vector // in cells
		missed := false
		for axis, size := range plan.size {
			start[axis] = (from[axis] - plan.low[axis]) * cellsPerMetre[axis]
			end[axis] = (to[axis] - plan.low[axis]) * cellsPerMetre[axis]
			before := start[axis] < 0 && end[axis] < 0
			beyond := start[axis] > float32(size) && end[axis] > float32(size)
			missed = missed || before || beyond
		}
		if missed {
			continue
		}
		// Floors are the largest. Of the walls, those that the line meets squarely are slowest to uncover it.
		first, second := axisX, axisZ
		if abs(end[axisZ]-start[axisZ]) > abs(end[axisX]-start[axisX]) {
			first, second = second, first
		}
		for _, axis := range [...]int{axisY, first, second} {
			if id := ss.findFacing(plan, axis, &start, &end); id != 0 {
				return id
			}
		}
	}
	return 0
}

// findFacing looks where a line, given in cells, crosses each of the planes that face along an axis.
func (ss *screens) findFacing(plan *screenPlan, axis int, start, end *vector) screenID {
	low, high := start[axis], end[axis]
	if low > high {
		low, high = high, low
	}
	firstPlane := max(int(low+1), 1)
	lastPlane := min(int(high), plan.size[axis]-1)
	if firstPlane > lastPlane {
		return 0
	}
	across, along := sideAxes(axis)
	perPlane := 1 / (end[axis] - start[axis])
	acrossSlope := (end[across] - start[across]) * perPlane
	alongSlope := (end[along] - start[along]) * perPlane
	acrossSize, alongSize := float32(plan.size[across]), float32(plan.size[along])
	for plane := firstPlane; plane <= lastPlane; plane++ {
		gone := float32(plane) - start[axis]
		u := start[across] + gone*acrossSlope
		v := start[along] + gone*alongSlope
		if u < 0 || u >= acrossSize || v < 0 || v >= alongSize {
			continue
		}
		cell := plane*plan.stride[axis] + int(u)*plan.stride[across] + int(v)*plan.stride[along]
		var id screenID
		if axis == axisY {
			id = plan.floors[cell]
		} else if edge := &plan.edges[axis][cell]; edge.before != 0 {
			id = ss.covering(edge, (u-float32(int(u))-0.5)*building.CellMetres, (v-float32(int(v)))*building.StoreyMetres)
		}
		if id != 0 {
			return id
		}
	}
	return 0
}

// covering returns the screen at a point of an edge, in metres from its middle and from the floor.
func (ss *screens) covering(edge *edgeScreens, aside, height float32) screenID {
	switch {
	case aside < -edge.hole.Half:
		return edge.before
	case aside > edge.hole.Half:
		return edge.after
	case edge.within != 0 && ss.stands(&ss.all[edge.within]):
		return edge.within
	case height < edge.hole.Low:
		return edge.below
	case height > edge.hole.High:
		return edge.above
	}
	return 0
}

// sideAxes returns the two axes that a screen extends in. For a wall the second is upwards.
func sideAxes(facing int) (across, along int) {
	if facing == axisY {
		return axisX, axisZ
	}
	return axisX + axisZ - facing, axisY
}

// watchDoors notes which are shut. A door hides nothing from when it is about to open until it has shut.
func (ss *screens) watchDoors(machines *building.Machines, tick uint32) {
	for i, door := range machines.Doors {
		ss.shut[i] = !door.Open && tick >= door.Until
	}
}

func abs(x float32) float32 { return math.Float32frombits(math.Float32bits(x) &^ (1 << 31)) }
