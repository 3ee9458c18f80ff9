package things

import (
	"bytes"
	"slices"

	"ridgeline/gameserver/internal/realm"
	"ridgeline/internal/stock"
	"ridgeline/shared/protocol"
	"ridgeline/terrain"
)

// maxEvents is how many one tick can show.
const maxEvents = 4096

// showing is what clients are to be told. Between Freeze and Thaw it is only read.
type showing struct {
	changed   []*holder
	version   uint64 // rises with each change to a place or a look
	renewed   []renewal
	restyled  []terrain.Vec3 // where looks have changed in this tick
	bodies    []body         // by index in the scene
	events    []event
	forOthers []Change      // in a realm
	encoded   protocol.News // the storage of the events
	scratch   protocol.News
}

// renewal says that a layer of a cell has changed in this tick.
type renewal struct {
	cell  protocol.Cell
	layer uint8
	first bool // it has never had a thing before
}

// body is a character or a creature in the scene.
type body struct {
	holder  *holder
	version uint64 // of its look
}

// Event is something to show, and where.
type Event struct {
	realm.Event
	At terrain.Vec3
}

type event struct {
	Event
	subject *holder
	private bool // to the subject
	heard   bool // from another server
}

func (s *showing) seat(index int32, h *holder) {
	if missing := int(index) + 1 - len(s.bodies); missing > 0 {
		s.bodies = append(s.bodies, make([]body, missing)...)
	}
	s.version++
	s.bodies[index] = body{h, s.version}
}

// restyle has those who know a character or a creature told its look again.
func (s *showing) restyle(index int32, h *holder) {
	s.seat(index, h)
	s.restyled = append(s.restyled, h.feet())
}

// renew has viewers look again at a still thing's place.
func (w *World) renew(t *Thing) {
	s := &w.showing
	l := w.layerOf(t)
	if len(w.characters) > 0 {
		s.renewed = append(s.renewed, renewal{cell: protocol.CellAt(t.at), layer: uint8(t.layerNumber()), first: l.version == 0})
	}
	s.version++
	l.version = s.version
	p := &l.places[t.place]
	p.version = s.version
	p.target = t.target()
	p.unsent = p.thing == nil || t.untouchedScenery()
	p.grownBytes = 0
	if t.origin == grown && t.shown == nil && !t.inVault {
		if item := t.describe(p.grown[:0]); len(item) <= len(p.grown) {
			p.grownBytes = uint8(copy(p.grown[:], item))
		}
	}
}

// Play implements rules.Entity.
func (h *holder) Play(name string) { h.world.show(event{subject: h}, name, "") }

// Float implements rules.Entity.
func (h *holder) Float(text string) { h.world.show(event{subject: h}, stock.Float, text) }

func (w *World) show(e event, name, text string) {
	w.Later(func() {
		s := &w.showing
		if len(s.events) == maxEvents || !w.content.HasThings() {
			return
		}
		start := len(s.encoded)
		s.encoded = s.encoded.AddEvent(protocol.Event{Tick: w.tick, Subject: e.subject.id, Name: name, Text: text})
		e.Subject = e.subject.id
		e.News = s.encoded[start:]
		e.At = e.subject.feet()
		s.events = append(s.events, e)
	})
}

// Freeze readies the tick's changes for Brief.
func (w *World) Freeze() {
	if !w.content.HasThings() {
		w.showing.changed = nil
		return
	}
	for _, c := range w.characters {
		if health := c.body.Status().Health; health != c.shownHealth && !c.away { // rules may have set it themselves
			c.shownHealth = health
			c.touch()
		}
	}
	s := &w.showing
	for _, h := range s.changed {
		if h.unshown {
			h.unshown = false
			h.revision++
			w.publish(h)
		}
	}
	s.changed = slices.Delete(s.changed, 0, len(s.changed))
}

// Thaw forgets what lasts only a tick, once clients have been told.
func (w *World) Thaw() {
	s := &w.showing
	s.renewed = s.renewed[:0]
	s.restyled = s.restyled[:0]
	s.events = slices.Delete(s.events, 0, len(s.events))
	s.encoded = s.encoded[:0]
	s.forOthers = nil
}

// publish has others told of a change, if it is one that they could see.
func (w *World) publish(h *holder) {
	s := &w.showing
	if h.gone() {
		if h.thing != nil {
			w.tellOthers(h.thing)
			w.uninstall(h.thing)
		}
		return
	}
	if h.thing != nil {
		s.scratch = h.thing.describe(s.scratch[:0])
	} else {
		s.scratch = s.scratch[:0].AddLook(h.character.look(false))
	}
	if bytes.Equal(s.scratch, h.shown) {
		return
	}
	h.shown = append(h.shown[:0], s.scratch...)
	switch {
	case h.character != nil:
		s.restyle(h.character.index, h)
	case h.thing.creature == nil:
		w.renew(h.thing)
		w.tellOthers(h.thing)
	case h.thing.creature.index != asleep:
		h.thing.stir()
		s.restyle(h.thing.creature.index, h)
	}
}
