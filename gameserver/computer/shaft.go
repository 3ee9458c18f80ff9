package computer

import (
	"math"

	"ridgeline/shared/building"
	"ridgeline/shared/movement"
	"ridgeline/terrain"
)

// Spots in and outside an elevator, in metres from the middle of its car towards its doors.
const (
	backOfCar  = -0.5
	insideCar  = 0.5 // a body this far in is clear of the doors
	outsideCar = 1.5 // and so is one this far out
	onLanding  = building.CellMetres
	waitingAt  = 2.5
	// asideMetres is how far from the middle line it stands, so that others can pass.
	asideMetres = 0.52
)

// boardingTicks is about what a ride takes besides the journey: two openings of the doors, and
// their wait for others.
const boardingTicks = 3 * movement.TickRate

// shaft is an elevator as its riders see it.
type shaft struct {
	*building.Lift
	number int
	out    terrain.Vec3 // the way through its doors, one metre long
}

// surveyShafts joins each elevator's stops to their landings and to one another.
func (m *Map) surveyShafts() {
	site := &m.world.Site
	for number := range site.Lifts {
		s := &shaft{Lift: &site.Lifts[number], number: number}
		s.out = level(site.Landing(number, s.Low).Sub(s.Centre())).Scale(1.0 / onLanding)
		m.shafts = append(m.shafts, s)
		var stops []int32
		for stop := range s.Doors {
			car, _ := m.cellAt(s.spot(stop, 0, 0))
			m.nodes[car].shaft = s
			landing, isClear := m.cellAt(s.spot(stop, onLanding, 0))
			if !isClear {
				continue
			}
			for _, other := range append(stops, landing) {
				m.join(car, other)
			}
			stops = append(stops, car)
		}
	}
}

// cellAt returns the node of the building's cell that some feet are in, and whether it is clear floor.
func (m *Map) cellAt(feet terrain.Vec3) (n int32, isClear bool) {
	knee := feet.Add(terrain.Vec3{Y: 0.5})
	for i, b := range m.world.Site.Buildings {
		if b.Bounds.Holds(knee) {
			cell := b.PlaceOf(knee)
			return int32(m.firstOf[i] + b.Index(cell)), b.Clear(cell)
		}
	}
	return 0, false
}

func (m *Map) join(i, j int32) {
	for _, pair := range [...][2]int32{{i, j}, {j, i}} {
		n := &m.nodes[pair[0]]
		n.links = append(n.links, pair[1])
		n.cost = 1
	}
}

// shaftAt returns the elevator that some feet are in, or nil.
func (m *Map) shaftAt(feet terrain.Vec3) *shaft {
	if number := m.world.Site.Riding(feet); number >= 0 {
		return m.shafts[number]
	}
	return nil
}

// shaftBlockedBy returns the elevator in whose car or doorway someone stands, or nil.
func (m *Map) shaftBlockedBy(feet terrain.Vec3) *shaft {
	for _, s := range m.shafts {
		if s.holds(feet, outsideCar) {
			return s
		}
	}
	return nil
}

// spot returns a spot on the floor at a stop.
func (s *shaft) spot(stop int, depth, aside float32) terrain.Vec3 {
	at := s.Centre().Add(s.out.Scale(depth)).Add(s.across().Scale(aside))
	at.Y = s.Low.Y + float32(stop)*building.StoreyMetres
	return at
}

func (s *shaft) across() terrain.Vec3 { return terrain.Vec3{X: -s.out.Z, Z: s.out.X} }

// depth returns how far some feet are from the middle of the car, towards its doors.
func (s *shaft) depth(feet terrain.Vec3) float32 { return feet.Sub(s.Centre()).Dot(s.out) }

// holds reports whether some feet are between the back of the shaft and a depth, on any storey.
func (s *shaft) holds(feet terrain.Vec3, depth float32) bool {
	const half = building.CellMetres / 2
	if knee := feet.Y + 0.5; knee < s.Low.Y || knee > s.High.Y {
		return false
	}
	along := s.depth(feet)
	aside := feet.Sub(s.Centre()).Dot(s.across())
	return along > -half && along < depth && max(aside, -aside) < half
}

// stopAt returns the stop that is nearest to some feet.
func (s *shaft) stopAt(feet terrain.Vec3) int {
	stop := int(math.Round(float64((feet.Y - s.Low.Y) / building.StoreyMetres)))
	return min(max(stop, 0), len(s.Doors)-1)
}

func journeyTicks(from, to int) uint32 {
	if from == to {
		return 0
	}
	return building.CarState{From: uint8(from), To: uint8(to)}.Ticks()
}

// metresRun returns how far someone runs in some ticks, which is how paths weigh time.
func metresRun(ticks uint32) float32 { return float32(ticks) * movement.RunSpeed / movement.TickRate }
