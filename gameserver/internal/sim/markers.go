package sim

import (
	"math"

	"ridgeline/gameserver/internal/interest"
	"ridgeline/shared/protocol"
	"ridgeline/terrain"
)

const (
	// maxMarkers is as many as the wire can number.
	maxMarkers = math.MaxUint16 + 1
	// nearMarkerMetres is how near a player's sight of a marker is tested in every tick.
	nearMarkerMetres = 5
	// markerHeight is where a health pack floats, which is what must be seen of it.
	markerHeight = 0.7
)

// markers are what the rules have put in the world.
type markers struct {
	slots   []markerSlot       // by number
	free    []int              // numbers whose markers have been removed
	waiting []*protocol.Marker // for a number to come free
}

type markerSlot struct {
	marker *protocol.Marker // the rules' own until it is removed, and then a copy
	uses   uint32           // how many markers have had this number
	free   bool
}

func (g *game) AddMarker(m protocol.Marker) *protocol.Marker {
	g.markers.add(&m)
	return &m
}

func (ms *markers) add(m *protocol.Marker) {
	switch {
	case len(ms.free) > 0:
		last := len(ms.free) - 1
		slot := &ms.slots[ms.free[last]]
		*slot = markerSlot{marker: m, uses: slot.uses + 1}
		ms.free = ms.free[:last]
	case len(ms.slots) < maxMarkers:
		ms.slots = append(ms.slots, markerSlot{marker: m, uses: 1})
	default:
		ms.waiting = append(ms.waiting, m)
	}
}

// freeRemoved takes back the numbers of the markers that the rules have removed.
func (ms *markers) freeRemoved() {
	for number := range ms.slots {
		slot := &ms.slots[number]
		if slot.free || slot.marker.Kind != protocol.Removed {
			continue
		}
		slot.marker = &protocol.Marker{Kind: protocol.Removed, At: slot.marker.At}
		slot.free = true
		ms.free = append(ms.free, number)
	}
	for len(ms.free) > 0 && len(ms.waiting) > 0 {
		ms.add(ms.waiting[0])
		ms.waiting = ms.waiting[1:]
	}
}

// toldMarkers is what one client knows of the markers.
type toldMarkers struct {
	known []toldMarker // by number
	next  int          // the number to look at first, so that none waits for ever
}

type toldMarker struct {
	protocol.Marker
	uses uint32 // of its number
}

// appendShown appends those that have not been removed.
func (t *toldMarkers) appendShown(dst []protocol.Marker) []protocol.Marker {
	for _, m := range t.known {
		if m.Kind != protocol.Removed {
			dst = append(dst, m.Marker)
		}
	}
	return dst
}

// briefMarkers queues no more than the next snapshot will carry, so that other news never waits
// behind markers. The rest follow in later ticks.
func (p *player) briefMarkers(turn bool, scratch *interest.Scratch) {
	slots := p.sim.game.markers.slots
	told := &p.told.markers
	for range slots {
		if p.brain == nil && float32(len(p.news)) >= p.viewer.NewsRoom() {
			return
		}
		if told.next == len(slots) {
			told.next = 0
		}
		if told.next == len(told.known) {
			told.known = append(told.known, toldMarker{})
		}
		p.briefMarker(told.next, turn, scratch)
		told.next++
	}
}

func (p *player) briefMarker(number int, turn bool, scratch *interest.Scratch) {
	slot := &p.sim.game.markers.slots[number]
	known := &p.told.markers.known[number]
	current := toldMarker{Marker: *slot.marker, uses: slot.uses}
	current.Number = uint16(number)

	believedPresent := known.Present || known.uses != slot.uses // a new marker is taken to be there
	secret := !slot.free && current.Present != believedPresent
	if secret && !p.seesMarker(current.At, turn, scratch) {
		current.Present = believedPresent
	}
	if current == *known {
		return
	}
	*known = current
	if p.client != nil && slot.free && !p.has(protocol.FeatureMarkerRemoval) {
		current.Kind = protocol.Pack // one that is never present
	}
	p.news = protocol.Add(p.news, current.Marker)
}

func (p *player) seesMarker(at terrain.Vec3, turn bool, scratch *interest.Scratch) bool {
	near := at.Sub(p.state.Feet).Len() <= nearMarkerMetres
	return (turn || near) && p.sim.scene.Shows(p.index, scratch, at.Add(terrain.Vec3{Y: markerHeight}))
}
