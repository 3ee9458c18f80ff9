package things

import (
	"slices"

	"ridgeline/shared/movement"
	"ridgeline/shared/protocol"
	"ridgeline/terrain"
)

const (
	// wakeTicks is how often creatures are woken and put to sleep.
	wakeTicks = 10
	// wakeMetres is the side of the squares that wake together.
	wakeMetres = 32
	// corpseTicks is how long a defeated creature lies where it fell.
	corpseTicks = 4 * movement.TickRate
	// lostCreatureTicks is how long another server's creature stays unheard of, which covers its tile's change of owner.
	lostCreatureTicks = 2 * GhostTicks
	asleep            = -1
)

// herd is all the creatures. Only those near a player are awake, and so in the scene.
type herd struct {
	all   []*Thing
	awake []waking
	// stirredAt is when each last did anything, by index in the scene. One that has not since steppedAt is left alone between its
	// thoughts, which saves reading thousands of creatures in each tick.
	stirredAt []uint32
	steppedAt uint32
	// By square: the last tick at which it was near a player, and at which one was in it.
	watched, occupied []uint32
	paths             pathfinder
}

// waking is one of this server's creatures, and its index in the scene.
type waking struct {
	thing *Thing
	index int32
}

func (h *herd) add(t *Thing) {
	t.creature = &creature{index: asleep, anchor: t.at, home: t.at, trail: [2]terrain.Vec3{t.at, t.at}}
	h.all = append(h.all, t)
}

func (w *World) dropCreature(t *Thing) {
	w.sleep(t)
	w.herd.all = slices.DeleteFunc(w.herd.all, func(other *Thing) bool { return other == t })
	w.herd.awake = slices.DeleteFunc(w.herd.awake, func(other waking) bool { return other.thing == t })
}

// thingMetres is how far off things and creatures are known. Beyond that a client could hardly draw them.
func (w *World) thingMetres() float32 { return min(w.land.ViewRadius, 160) }

func (w *World) wakeCreatures() {
	h := &w.herd
	if w.tick%wakeTicks != 1 || len(h.all) == 0 {
		return
	}
	cols := w.cells.cols*protocol.CellMetres/wakeMetres + 1
	rows := w.cells.rows*protocol.CellMetres/wakeMetres + 1
	if h.watched == nil {
		h.watched = make([]uint32, cols*rows)
		h.occupied = make([]uint32, cols*rows)
	}
	square := func(at terrain.Vec3) int { return int(at.Z/wakeMetres)*cols + int(at.X/wakeMetres) }
	span := int(w.thingMetres()/wakeMetres) + 1
	for _, c := range w.characters {
		own := square(c.Feet())
		if h.occupied[own] == w.tick {
			continue
		}
		h.occupied[own] = w.tick
		for row := max(own/cols-span, 0); row <= min(own/cols+span, rows-1); row++ {
			for col := max(own%cols-span, 0); col <= min(own%cols+span, cols-1); col++ {
				h.watched[row*cols+col] = w.tick
			}
		}
	}

	h.awake = h.awake[:0]
	var forgotten []*Thing
	for _, t := range h.all {
		present := !t.spent || w.tick < t.creature.vanishesAt
		wanted := h.watched[square(t.at)] == w.tick || t.creature.errand
		switch remote := t.remote(); {
		case remote && w.tick-t.creature.heardAt <= lostCreatureTicks:
		case remote && t.origin == made && t.name == "":
			forgotten = append(forgotten, t)
		case !remote && present && wanted:
			w.wake(t)
			h.awake = append(h.awake, waking{t, t.creature.index})
		default:
			w.sleep(t)
		}
	}
	for _, t := range forgotten {
		w.reset(t)
	}
}

func (w *World) wake(t *Thing) {
	if t.creature.index != asleep {
		return
	}
	t.creature.index = w.scene.Add(t.identity())
	w.showing.seat(t.creature.index, &t.holder)
	t.shown = t.describe(nil)
	t.strikePose(false)
}

func (w *World) sleep(t *Thing) {
	if c := t.creature; c.index != asleep {
		w.showing.seat(c.index, nil)
		w.scene.Remove(c.index)
		c.index = asleep
		c.foe = nil
	}
}

func (t *Thing) identity() protocol.Identity { return protocol.Identity{ID: t.id, Name: t.kind.Name} }

func (t *Thing) pose() protocol.Pose {
	return protocol.PoseOf(movement.State{Feet: t.at, Grounded: true, Out: t.spent}, movement.Input{Yaw: t.yaw}, t.creature.moving)
}

func (t *Thing) strikePose(moving bool) {
	c := t.creature
	c.moving = moving
	c.posedOut = t.spent
	t.stir()
	t.world.scene.Set(c.index, t.at, t.pose())
}

// stir has a creature played in the next tick, and other servers told of it in this one.
func (t *Thing) stir() {
	h := &t.world.herd
	index := int(t.creature.index)
	if missing := index + 1 - len(h.stirredAt); missing > 0 {
		h.stirredAt = append(h.stirredAt, make([]uint32, missing)...)
	}
	if index != asleep {
		h.stirredAt[index] = t.world.tick
	}
}

func (t *Thing) leaveTrail() {
	c := t.creature
	c.trail = [2]terrain.Vec3{c.trail[1], t.at}
	c.trailAt = t.world.tick
}

// returnHome is for a creature that has grown back.
func (t *Thing) returnHome() {
	c := t.creature
	*c = creature{index: c.index, anchor: c.anchor, home: c.home, trail: [2]terrain.Vec3{c.home, c.home}}
	t.at = c.home
	if c.index != asleep {
		t.world.scene.Renew(c.index, t.identity())
		t.strikePose(false)
	}
}

func (w *World) stepCreatures() {
	h := &w.herd
	h.paths.searches = 0
	since := h.steppedAt
	h.steppedAt = w.tick
	for _, a := range h.awake {
		if h.stirredAt[a.index] < since && !w.thinks(a.index) {
			continue
		}
		if t := a.thing; t.mayChange() && t.creature.index != asleep {
			t.creature.heardAt = w.tick // if its tile goes, it stays until the next owner is heard from
			t.live()
		}
	}
}

func (w *World) thinks(index int32) bool { return (w.tick+uint32(index))%thinkTicks == 0 }
