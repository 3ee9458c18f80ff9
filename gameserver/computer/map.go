// Package computer plays a character: it finds paths, takes elevators, patrols, fights,
// takes cover and seeks health. It knows only what a client would, so the same brain serves
// on a server and behind a session.
package computer

import (
	"math/rand/v2"

	"ridgeline/shared/building"
	"ridgeline/shared/movement"
	"ridgeline/shared/world"
	"ridgeline/terrain"
)

const (
	// arenaMargin is how far beyond the bases, buildings and packs paths go.
	arenaMargin = 40
	// maxGridSide bounds the work for a large arena, whose spots are then further apart.
	maxGridSide = 500
	swimCost    = 2.5
)

// Map is the spots in a world that can be walked or ridden between. Brains that share one
// must think on one goroutine.
type Map struct {
	world *world.World
	nodes []node

	// The first nodes are a grid over the ground. Those of each building follow.
	corner     terrain.Vec3
	spacing    float32
	cols, rows int
	firstOf    []int // by building
	shafts     []*shaft

	indoors, outdoors []int32 // the nodes that can be reached from the first base
	search            search
}

type node struct {
	at    terrain.Vec3
	links []int32
	cost  float32 // for each metre; 0 if nobody can stand here
	group int32   // nodes of one group are joined
	shaft *shaft  // if it is an elevator's stop
}

// NewMap surveys a world that has teams.
func NewMap(w *world.World) *Map {
	arena := terrain.Box{Low: w.Base(1), High: w.Base(1)}
	for i := range w.Teams {
		arena = arena.Union(terrain.Box{Low: w.Base(i + 1), High: w.Base(i + 1)})
	}
	for _, b := range w.Site.Buildings {
		arena = arena.Union(b.Bounds)
	}
	arena = arena.Grown(arenaMargin)
	size := arena.High.Sub(arena.Low)
	m := &Map{world: w, corner: arena.Low, spacing: max(2, size.X/maxGridSide, size.Z/maxGridSide)}
	m.cols = int(size.X/m.spacing) + 1
	m.rows = int(size.Z/m.spacing) + 1
	m.surveyGround()
	for _, b := range w.Site.Buildings {
		m.surveyBuilding(b)
	}
	m.surveyShafts()
	m.group()
	return m
}

func (m *Map) surveyGround() {
	for i := range m.cols * m.rows {
		n := node{at: m.corner.Add(terrain.Vec3{X: float32(i%m.cols) * m.spacing, Z: float32(i/m.cols) * m.spacing})}
		n.at.Y, _, _ = m.world.Floor(n.at.X, n.at.Z)
		if m.open(n.at) && m.world.Site.Near(n.at.Add(terrain.Vec3{Y: 1}), 0) == nil {
			n.cost = 1
			if n.at.Y < m.world.SeaLevel {
				n.cost = swimCost
			}
		}
		m.nodes = append(m.nodes, n)
		for _, step := range [...][2]int{{-1, 0}, {-1, -1}, {0, -1}, {1, -1}} {
			if j, ok := m.gridNode(i%m.cols+step[0], i/m.cols+step[1]); ok {
				m.linkOverGround(int32(i), j)
			}
		}
	}
}

func (m *Map) gridNode(col, row int) (int32, bool) {
	return int32(row*m.cols + col), col >= 0 && col < m.cols && row >= 0 && row < m.rows
}

// around yields the grid's nodes within a few steps of a point.
func (m *Map) around(at terrain.Vec3, steps int) func(func(int32) bool) {
	return func(yield func(int32) bool) {
		col := int((at.X-m.corner.X)/m.spacing + 0.5)
		row := int((at.Z-m.corner.Z)/m.spacing + 0.5)
		side := 2*steps + 1
		for i := range side * side {
			n, ok := m.gridNode(min(max(col, 0), m.cols-1)+i%side-steps, min(max(row, 0), m.rows-1)+i/side-steps)
			if ok && !yield(n) {
				return
			}
		}
	}
}

func (m *Map) open(p terrain.Vec3) bool {
	_, taken := m.world.Obstacle(p.X, p.Z)
	return !taken && m.world.Contains(p) && m.world.Walkable(p.X, p.Z)
}

func (m *Map) linkOverGround(i, j int32) {
	a, b := &m.nodes[i], &m.nodes[j]
	if a.cost == 0 || b.cost == 0 {
		return
	}
	steps := int(b.at.Sub(a.at).Len()/0.5) + 1
	for step := 1; step < steps; step++ {
		if !m.open(a.at.Lerp(b.at, float32(step)/float32(steps))) {
			return
		}
	}
	if up := (terrain.Vec3{Y: 0.6}); m.world.Site.Raycast(a.at.Add(up), b.at.Add(up), nil, building.Tick{}) == 1 {
		a.links = append(a.links, j)
		b.links = append(b.links, i)
	}
}

func (m *Map) surveyBuilding(b *building.Building) {
	first := len(m.nodes)
	m.firstOf = append(m.firstOf, first)
	number := func(p building.Place) int32 { return int32(first + b.Index(p)) }
	// openly is a step through no door, which can be half of a diagonal one.
	openly := func(p building.Place, s building.Side) bool {
		return b.Edge(p, s) == building.Open && b.Clear(p) && b.Clear(p.Towards(s))
	}
	for p := range b.Places {
		n := node{at: b.Centre(p)}
		for i, side := range building.Sides {
			if next, ok := b.Leads(p, side); ok {
				n.links = append(n.links, number(next))
				n.cost = 1
			}
			turn := building.Sides[(i+1)%4]
			bothWaysRound := openly(p, side) && openly(p, turn) && openly(p.Towards(side), turn) && openly(p.Towards(turn), side)
			if bothWaysRound {
				n.links = append(n.links, number(p.Towards(side).Towards(turn)))
			}
		}
		m.nodes = append(m.nodes, n)
		if p.Storey == 0 && b.At(p).Use == building.Outside {
			for j := range m.around(n.at, 1) {
				m.linkOverGround(number(p), j)
			}
		}
	}
}

func (m *Map) group() {
	for i := range m.nodes {
		if m.nodes[i].group != 0 {
			continue
		}
		m.nodes[i].group = int32(i + 1)
		for queue := []int32{int32(i)}; len(queue) > 0; queue = queue[1:] {
			for _, j := range m.nodes[queue[0]].links {
				if m.nodes[j].group == 0 {
					m.nodes[j].group = int32(i + 1)
					queue = append(queue, j)
				}
			}
		}
	}
	home := m.nodes[m.nearest(m.world.Base(1))].group
	for i, n := range m.nodes {
		switch {
		case n.group != home || n.shaft != nil:
		case m.world.Site.Indoors(n.at):
			m.indoors = append(m.indoors, int32(i))
		case n.cost != swimCost:
			m.outdoors = append(m.outdoors, int32(i))
		}
	}
}

// nearest returns the node to start from for someone with their feet at a point.
func (m *Map) nearest(feet terrain.Vec3) (best int32) {
	least := float32(1e9)
	waist := feet.Add(terrain.Vec3{Y: movement.EyeHeight(true)})
	try := func(i int32) {
		n := &m.nodes[i]
		metres := n.at.Sub(feet).Len()
		if len(n.links) > 0 && metres < least && m.world.Site.Raycast(waist, n.at.Add(terrain.Vec3{Y: 1}), nil, building.Tick{}) < 1 {
			metres += 100
		}
		if len(n.links) > 0 && metres < least {
			best, least = i, metres
		}
	}
	for i, b := range m.world.Site.Buildings {
		here := b.PlaceOf(feet.Add(terrain.Vec3{Y: 0.2}))
		for j := range 9 {
			p := building.Place{Col: here.Col + j%3 - 1, Row: here.Row + j/3 - 1, Storey: here.Storey}
			if b.Clear(p) || b.HasStairs(p) {
				try(int32(m.firstOf[i] + b.Index(p)))
			}
		}
	}
	for i := range m.around(feet, 2) {
		try(i)
	}
	return best
}

// Anywhere returns a spot that can be reached: as often indoors as out, if there is an indoors.
func (m *Map) Anywhere(random *rand.Rand) terrain.Vec3 {
	nodes := m.outdoors
	if len(m.indoors) > 0 && (len(nodes) == 0 || random.IntN(2) == 0) {
		nodes = m.indoors
	}
	if len(nodes) == 0 {
		return m.world.Base(1)
	}
	return m.nodes[nodes[random.IntN(len(nodes))]].at
}
