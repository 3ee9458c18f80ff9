package session

import (
	"slices"

	"ridgeline/shared/building"
	"ridgeline/shared/movement"
	"ridgeline/shared/protocol"
)

const (
	// retellTicks is how long the next server has to repeat what is near or moving: doors, cars, markers and things in reach.
	retellTicks = movement.TickRate
	// farThingTicks is how long it has for other things, which come nearest first as its budget allows.
	farThingTicks = 15 * movement.TickRate
	// touchMetres is how near a thing must be for a server to tell of it at once.
	touchMetres = 3
)

// hearsay is what an earlier server of the realm told, and the present one has not yet repeated. A server takes a new client to
// know nothing, so it will never say that any of this is no longer so. What it does not repeat in time is dropped.
type hearsay struct {
	crossedAt uint32
	sweptAt   uint32
	things    map[int64]uint32 // the tick of the crossing since which each has not been told
	doors     map[uint16]bool  // those that are open
	cars      map[uint16]bool
	markers   []protocol.Marker
	markerAt  uint32 // when the present server last told of a new marker
}

// carryOver keeps what the old server has told, for the time that the next one takes to tell it again.
func (s *Session) carryOver(old *link) {
	a := &s.around
	for i := range a.others {
		if r := &a.others[i]; r.present && r.standing == inSlot {
			a.unseat(r, carried, a.tick)
		}
	}
	if s.link.landscape != old.landscape {
		a.world = s.link.world
		a.props = s.link.props
		a.machines = a.world.Site.NewMachines()
		a.things = things{version: a.things.version + 1}
	}
	if s.link.content != old.content {
		s.changeContent()
	}

	h := hearsay{
		crossedAt: a.tick,
		sweptAt:   a.tick,
		things:    make(map[int64]uint32, len(a.things.cellOf)),
		doors:     map[uint16]bool{},
		cars:      map[uint16]bool{},
		markers:   slices.Clone(s.Markers()),
		markerAt:  a.tick,
	}
	s.game.markers = nil
	for id := range a.things.cellOf {
		since, untold := s.hearsay.things[id]
		if !untold {
			since = a.tick
		}
		h.things[id] = since
	}
	for number, door := range a.machines.Doors {
		if door.Open {
			h.doors[uint16(number)] = true
		}
	}
	for number := range a.machines.Cars {
		h.cars[uint16(number)] = true
	}
	s.hearsay = h
}

// changeContent drops all that names a kind or a field by its number in the old catalogue.
func (s *Session) changeContent() {
	a := &s.around
	a.content = s.link.content
	a.things = things{version: a.things.version + 1}
	for i := range a.others {
		if r := &a.others[i]; isCreature(r.ID) {
			r.kind = a.content.numbers[r.Name]
		}
	}
	s.game.looks = nil
	s.game.bag = protocol.Bag{}
	s.game.window = protocol.Window{}
	s.game.trade = protocol.Trade{}
}

// replaceMarker takes a marker that has a new number in the place of the old server's, whose numbers may differ.
func (h *hearsay) replaceMarker(m protocol.Marker, tick uint32) {
	h.markerAt = tick
	i := slices.IndexFunc(h.markers, func(old protocol.Marker) bool { return old.At == m.At && old.Kind == m.Kind })
	if i >= 0 {
		h.markers = slices.Delete(h.markers, i, i+1)
	}
}

// dropHearsay drops what the present server would have repeated by a snapshot, if it were still so.
func (s *Session) dropHearsay(header *protocol.Header) {
	h := &s.hearsay
	age := ticksSince(h.crossedAt, header.Tick)
	if h.things == nil || age < retellTicks {
		return
	}
	machines := s.around.machines
	for number := range h.doors {
		machines.Doors[number] = building.DoorState{Until: header.Tick + building.DoorTicks}
	}
	for number := range h.cars {
		machines.Cars[number] = building.CarState{}
	}
	h.doors = nil
	h.cars = nil
	if ticksSince(h.markerAt, header.Tick) >= retellTicks {
		h.markers = nil
	}
	s.dropThingsInTouch(header)
	s.dropOldThings(header.Tick)
	if len(h.things) == 0 && len(h.markers) == 0 {
		*h = hearsay{}
	}
}

func (s *Session) dropThingsInTouch(header *protocol.Header) {
	feet := header.Self.Feet
	s.nearRay = s.AppendThings(s.nearRay[:0], feet, touchMetres+s.around.content.reach)
	for _, thing := range s.nearRay {
		_, untold := s.hearsay.things[thing.ID]
		if untold && s.Bounds(thing).Distance(feet) < touchMetres {
			s.around.things.remove(thing.ID)
			delete(s.hearsay.things, thing.ID)
		}
	}
}

// dropOldThings looks only once a second, since there may be thousands.
func (s *Session) dropOldThings(tick uint32) {
	h := &s.hearsay
	if ticksSince(h.sweptAt, tick) < movement.TickRate {
		return
	}
	h.sweptAt = tick
	for id, since := range h.things {
		if ticksSince(since, tick) >= farThingTicks {
			s.around.things.remove(id)
			delete(h.things, id)
		}
	}
}
