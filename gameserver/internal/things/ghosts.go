package things

import (
	"bytes"
	"iter"

	"ridgeline/gameserver/internal/realm"
	"ridgeline/shared/movement"
	"ridgeline/shared/protocol"
)

const (
	// GhostTicks is how long a ghost stays without being heard of.
	GhostTicks = movement.TickRate
	// idleTicks is how often other servers are told of a creature that is doing nothing.
	idleTicks = 5
)

// Haunt adds a ghost: a character of another server's.
func (w *World) Haunt(body Body, index int32) *Character {
	c := &Character{body: body, index: index, away: true}
	c.holder = holder{world: w, id: body.ID(), character: c}
	w.characters = append(w.characters, c)
	w.playing[c.id] = c
	if w.content.HasThings() {
		w.showing.seat(index, &c.holder)
	}
	return c
}

// Look returns what others are told of it, which is nothing in a game without things.
func (c *Character) Look() protocol.News { return c.shown }

// SetLook is for a ghost.
func (c *Character) SetLook(news protocol.News) {
	if look, changed := c.takeLook(news, c.index); changed {
		status := c.body.Status()
		status.Health = look.Health
		status.MaxHealth = look.MaxHealth
	}
}

func (h *holder) takeLook(news protocol.News, index int32) (protocol.Look, bool) {
	if bytes.Equal(news, h.shown) {
		return protocol.Look{}, false
	}
	item, _, whole := news.Next()
	look, err := item.Look()
	if !whole || err != nil {
		return look, false
	}
	h.shown = append(h.shown[:0], news...)
	h.world.showing.restyle(index, h)
	return look, true
}

// Creatures yields those of this server's that others are to be told of in this tick.
func (w *World) Creatures() iter.Seq[realm.Body] {
	return func(yield func(realm.Body) bool) {
		for _, a := range w.herd.awake {
			if w.herd.stirredAt[a.index] != w.tick && (w.tick+uint32(a.index))%idleTicks != 0 {
				continue
			}
			t := a.thing
			if t.removed || t.creature.index == asleep {
				continue
			}
			body := realm.Body{
				ID:     t.id,
				Feet:   t.at,
				Yaw:    t.yaw,
				Stance: t.pose().Stance,
				Home:   t.tile(),
				Name:   []byte(t.kind.Name),
				Look:   t.shown,
			}
			if !t.remote() && !yield(body) {
				return
			}
		}
	}
}

// HearCreature moves the ghost of another server's creature, which it makes if need be.
func (w *World) HearCreature(body *realm.Body) {
	t := w.thing(body.ID)
	if t == nil {
		kind := w.content.Kinds[string(body.Name)]
		_, _, wild := protocol.WildSpot(body.ID)
		if wild || kind == nil || kind.Creature == nil || w.owns(body.Home) {
			return
		}
		t = w.newThing(body.ID, kind, body.Feet, body.Yaw)
		w.install(t)
		t.creature.anchor = realm.Corner(body.Home)
	}
	c := t.creature
	if c == nil || !t.remote() {
		return
	}
	if t.tile() != body.Home && t.origin == made && !w.owns(body.Home) {
		c.anchor = realm.Corner(body.Home)
	}
	jumped := apart(t.at, body.Feet) > fleeMetres
	if w.tick-c.trailAt >= thinkTicks {
		t.leaveTrail()
	}
	t.at = body.Feet
	t.yaw = body.Yaw
	t.spent = body.Stance&protocol.Out != 0
	c.heardAt = w.tick
	c.legs.stop()
	if jumped && c.index != asleep {
		w.scene.Renew(c.index, t.identity())
	}
	w.wake(t)
	t.strikePose(body.Stance&protocol.Moving != 0)
	if look, changed := t.takeLook(body.Look, c.index); changed {
		t.health = int32(look.Health)
	}
}

// Events yields this tick's events that other servers should show too, each with where it is.
func (w *World) Events(yield func(*Event) bool) {
	for i := range w.showing.events {
		if e := &w.showing.events[i]; !e.private && !e.heard && !yield(&e.Event) {
			return
		}
	}
}

// HearEvent shows an event of another server's, if its subject is known here.
func (w *World) HearEvent(e realm.Event) {
	subject := w.holder(e.Subject)
	s := &w.showing
	if subject != nil && len(s.events) < maxEvents && w.content.HasThings() {
		s.events = append(s.events, event{Event: Event{Event: e, At: subject.feet()}, subject: subject, heard: true})
	}
}
