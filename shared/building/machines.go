package building

import (
	"math"

	"ridgeline/terrain"
)

// Machines is the state of a site's doors and elevators. Each state says when its
// movement ends, so where everything is follows from the tick alone.
type Machines struct {
	Doors []DoorState
	Cars  []CarState
}

// NewMachines returns every door shut and every car at the bottom.
func (s *Site) NewMachines() *Machines {
	return &Machines{make([]DoorState, len(s.Doors)), make([]CarState, len(s.Lifts))}
}

// Tick is a moment, in server ticks. A client predicts doors further ahead than cars,
// whose riders move with them.
type Tick struct{ Doors, Cars float64 }

// At returns the server's own moment.
func At(tick uint32) Tick { return Tick{float64(tick), float64(tick)} }

// exact rounds to the 1,024ths of a metre in which characters move.
func exact(metres float64) float32 { return float32(math.Round(metres*1024) / 1024) }

// DoorTicks is how long a door takes to open or shut.
const DoorTicks = 8

// Door is two leaves that slide apart. Its box is the doorway.
type Door struct {
	terrain.Box
	Lift int // whose landing it is on, or -1
}

// DoorState is which way a door last set off, and when it gets there.
type DoorState struct {
	Open  bool
	Until uint32
}

// Openness returns from 0 to 1.
func (d DoorState) Openness(tick float64) float64 {
	left := min(max((float64(d.Until)-tick)/DoorTicks, 0), 1)
	if d.Open {
		return 1 - left
	}
	return left
}

// Along returns the way that a door slides.
func (d *Door) Along() terrain.Vec3 {
	if d.High.X-d.Low.X > d.High.Z-d.Low.Z {
		return terrain.Vec3{X: 1}
	}
	return terrain.Vec3{Z: 1}
}

// Leaves returns what of them is in the doorway.
func (d *Door) Leaves(openness float64) (first, second terrain.Box) {
	gap := d.Along().Scale(halfOpening + exact(openness*halfOpening))
	return terrain.Box{Low: d.Low, High: d.High.Sub(gap)}, terrain.Box{Low: d.Low.Add(gap), High: d.High}
}

func (s *Site) addDoors(b *Building) {
	hole := DoorEdge.Opening()
	for p := range b.Places {
		c := &b.cells[b.Index(p)]
		for i, number := range [...]*uint16{&c.northDoor, &c.westDoor} {
			if side := [...]Side{North, West}[i]; b.Edge(p, side) == DoorEdge {
				*number = uint16(len(s.Doors))
				b.doors = append(b.doors, len(s.Doors))
				s.Doors = append(s.Doors, Door{b.EdgeBox(p, side, -hole.Half, hole.Half, hole.Low, hole.High, halfWall), -1})
			}
		}
	}
}

// DoorAt returns the number of the door on a cell's side, which must have one.
func (b *Building) DoorAt(p Place, s Side) int {
	if s == East || s == South {
		p = p.Towards(s)
	}
	if s == East || s == West {
		return int(b.cells[b.Index(p)].westDoor)
	}
	return int(b.cells[b.Index(p)].northDoor)
}

// CarHeight is from an elevator's floor to its ceiling.
const CarHeight = 2.5

// Lift is an elevator. Its box is the shaft, from the lowest stop's floor up.
type Lift struct {
	terrain.Box
	Doors  []int // by stop, from the bottom
	Bottom int   // the storey of the first
	Facing Side
}

// CarState is a car's last journey, between stops.
type CarState struct {
	From, To uint8
	Until    uint32
}

// Ticks returns how long the journey takes: about 2 m/s, with time to get going.
func (c CarState) Ticks() uint32 { return 16 + 28*uint32(max(c.From, c.To)-min(c.From, c.To)) }

// Height returns how far the car is above its lowest stop.
func (c CarState) Height(tick float64) float32 {
	t := 1 - min(max((float64(c.Until)-tick)/float64(c.Ticks()), 0), 1)
	return exact(StoreyMetres * (float64(c.From) + (float64(c.To)-float64(c.From))*t*t*(3-2*t)))
}

// Car returns the floor and the ceiling of the car at a height.
func (l *Lift) Car(height float32) (floor, ceiling terrain.Box) {
	floor = l.Box
	floor.Low.Y = l.Low.Y + height - SlabMetres
	floor.High.Y = l.Low.Y + height
	return floor, floor.Moved(terrain.Vec3{Y: CarHeight + SlabMetres})
}

func (s *Site) addElevators(b *Building) {
	for p := range b.Places {
		if b.At(p).Use != Shaft || b.At(p.Up(-1)).Use == Shaft {
			continue
		}
		l := Lift{Box: terrain.Box{Low: b.Corner(p)}, Bottom: p.Storey}
		l.Facing, _ = b.shaftDoor(p)
		for ; b.At(p).Use == Shaft; p.Storey++ {
			l.Doors = append(l.Doors, b.DoorAt(p, l.Facing))
			s.Doors[b.DoorAt(p, l.Facing)].Lift = len(s.Lifts)
		}
		l.High = b.Corner(Place{p.Col + 1, p.Row + 1, p.Storey})
		b.elevators = append(b.elevators, len(s.Lifts))
		s.Lifts = append(s.Lifts, l)
	}
}

// Riding returns the elevator whose shaft someone's feet are in, or -1. The doors see to it
// that whoever is in a shaft is in its car.
func (s *Site) Riding(feet terrain.Vec3) int {
	feet.Y += 0.5
	for i := range s.Lifts {
		if s.Lifts[i].Holds(feet) {
			return i
		}
	}
	return -1
}

// Carried returns where someone's feet are taken between two ticks, if they are in a car.
func (s *Site) Carried(feet terrain.Vec3, m *Machines, from, to float64) terrain.Vec3 {
	if i := s.Riding(feet); i >= 0 {
		feet.Y += m.Cars[i].Height(to) - m.Cars[i].Height(from)
	}
	return feet
}

// useMetres is how far away a door can be worked from.
const useMetres = 2.2

// DoorFacing returns the door that someone would use, or -1: the nearest that is in
// reach and more or less ahead.
func (s *Site) DoorFacing(eye, heading terrain.Vec3) int {
	door, best := -1, float32(0)
	if b := s.Near(eye, useMetres); b != nil {
		for _, i := range b.doors {
			d := &s.Doors[i]
			if eye.Y < d.Low.Y || eye.Y > d.Low.Y+StoreyMetres || d.Distance(eye) > useMetres {
				continue
			}
			middle := d.Centre()
			middle.Y = eye.Y
			way := middle.Sub(eye)
			score := way.Dot(heading) / (way.Dot(way) + 0.01)
			leastAhead := 0.4 / (way.Len() + 0.01)
			if score > max(best, leastAhead) && s.Raycast(eye, middle, nil, Tick{}) == 1 {
				door, best = i, score
			}
		}
	}
	return door
}

// Landing returns the place outside an elevator's doors on the storey nearest to some feet.
func (s *Site) Landing(elevator int, feet terrain.Vec3) terrain.Vec3 {
	l := &s.Lifts[elevator]
	door := s.Doors[l.Doors[min(max(floor((feet.Y-l.Low.Y)/StoreyMetres+0.5), 0), len(l.Doors)-1)]]
	at := l.Centre().Lerp(door.Centre(), 2)
	at.Y = door.Low.Y
	return at
}
