package building

import (
	"slices"

	"ridgeline/terrain"
)

// Times, in ticks.
const (
	// noticeTicks pass before a door at rest moves, so that clients hear of it before
	// their prediction gets there.
	noticeTicks = 3
	// A door left open shuts by itself, which keeps the building full of cover.
	doorStaysOpen = 8 * 20
	// An empty car's doors stay open this long, or less once it is wanted elsewhere.
	elevatorStaysOpen, elevatorLingers = 4 * 20, 2 * 20
	// carNotice is for the same reason as noticeTicks, and allows for a slower link.
	carNotice = 6
)

// Operator works a site's doors and elevators. Only the server has one. Nobody can be
// crushed: a door gives way to whoever is in it, and a car moves only when its doors
// are shut.
type Operator struct {
	*Machines
	site  *Site
	calls [][]uint8 // by elevator: the stops wanted, in order
}

// NewOperator starts with everything at rest.
func NewOperator(s *Site) *Operator {
	return &Operator{Machines: s.NewMachines(), site: s, calls: make([][]uint8, len(s.Lifts))}
}

// Use opens or shuts a door. On a landing, it calls the elevator.
func (o *Operator) Use(door int, tick uint32) {
	if elevator := o.site.Doors[door].Lift; elevator >= 0 {
		o.Call(elevator, o.site.Lifts[elevator].Bottom+slices.Index(o.site.Lifts[elevator].Doors, door))
	} else {
		o.move(door, !o.Doors[door].Open, tick)
	}
}

// Call sends an elevator to a storey, if it stops there.
func (o *Operator) Call(elevator, storey int) {
	l := &o.site.Lifts[elevator]
	if stop := storey - l.Bottom; stop >= 0 && stop < len(l.Doors) && !slices.Contains(o.calls[elevator], uint8(stop)) {
		o.calls[elevator] = append(o.calls[elevator], uint8(stop))
	}
}

// move sets a door off, or turns it back from where it has got to.
func (o *Operator) move(door int, open bool, tick uint32) {
	d := &o.Doors[door]
	switch {
	case d.Open == open:
		return
	case tick > d.Until:
		d.Until = tick + noticeTicks + DoorTicks
	default: // it was last anywhere in the tick before
		d.Until = tick - 1 + DoorTicks - min(d.Until-tick+1, DoorTicks)
	}
	d.Open = open
}

// Advance brings everything to a tick, before anyone moves in it. occupied reports
// whether someone is in a box.
func (o *Operator) Advance(tick uint32, occupied func(terrain.Box) bool) {
	for i := range o.Cars {
		o.runElevator(i, tick, occupied)
	}
	for i, state := range o.Doors {
		d := &o.site.Doors[i]
		switch {
		case !state.Open && tick <= state.Until && occupied(d.Box):
			o.move(i, true, tick)
		case state.Open && d.Lift < 0 && tick > state.Until+doorStaysOpen && !occupied(d.Grown(1)):
			o.move(i, false, tick)
		}
	}
}

func (o *Operator) runElevator(elevator int, tick uint32, occupied func(terrain.Box) bool) {
	car, calls := &o.Cars[elevator], &o.calls[elevator]
	door := o.site.Lifts[elevator].Doors[car.To]
	state := o.Doors[door]
	here := slices.Index(*calls, car.To)
	switch {
	case tick < car.Until:
	case here >= 0 && (here == 0 || state.Open || tick == car.Until):
		*calls = slices.Delete(*calls, here, here+1)
		o.move(door, true, tick)
	case state.Open:
		wantedElsewhere := len(*calls) > 0 && tick > state.Until+elevatorLingers
		unused := tick > state.Until+elevatorStaysOpen && !occupied(o.site.Lifts[elevator].Box)
		if wantedElsewhere || unused {
			o.move(door, false, tick)
		}
	case len(*calls) > 0 && tick > state.Until:
		*car = CarState{From: car.To, To: (*calls)[0]}
		car.Until = tick + carNotice + car.Ticks()
	}
}
