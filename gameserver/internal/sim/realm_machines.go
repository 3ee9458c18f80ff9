package sim

import (
	"slices"

	"ridgeline/gameserver/internal/realm"
	"ridgeline/terrain"
)

// tileMachines are the doors and elevators of the buildings whose middles are in a tile. Its owner works them for everyone.
// While it has none, each server works them for its own players.
type tileMachines struct {
	doors, cars []int          // their numbers in the site
	last        realm.Machines // as they were published or heard
	lastAt      uint32
}

// machineTile returns the tile of the building that a door or a shaft is part of.
func (m *member) machineTile(part terrain.Box) *tile {
	at := part.Centre()
	if b := m.sim.world.Site.Near(at, 1); b != nil {
		at = b.Bounds.Centre()
	}
	t := m.tileUnder(at)
	if t.machines == nil {
		t.machines = &tileMachines{}
		m.built = append(m.built, t)
	}
	return t
}

func (m *member) findMachines() {
	site := &m.sim.world.Site
	for i, door := range site.Doors {
		machines := m.machineTile(door.Box).machines
		machines.doors = append(machines.doors, i)
	}
	for i := range site.Lifts {
		machines := m.machineTile(site.Lifts[i].Box).machines
		machines.cars = append(machines.cars, i)
	}
}

// press works a door or calls an elevator, here or on the server that has the building.
func (s *Sim) press(p realm.Press) {
	if m := s.realm; m != nil {
		t := m.machineTile(s.pressed(p))
		if m.ownerOf(t) != nil {
			m.send(realm.ToOwner(t.Tile), realm.Note{Press: new(p)})
			return
		}
	}
	s.work(p)
}

func (s *Sim) pressed(p realm.Press) terrain.Box {
	if p.Door >= 0 {
		return s.world.Site.Doors[p.Door].Box
	}
	return s.world.Site.Lifts[p.Elevator].Box
}

func (m *member) hearPress(p realm.Press) {
	site := &m.sim.world.Site
	if p.Door < len(site.Doors) && (p.Door >= 0 || (p.Elevator >= 0 && p.Elevator < len(site.Lifts))) {
		m.sim.work(p)
	}
}

func (m *member) publishMachines() {
	s := m.sim
	for _, t := range m.built {
		if !t.owned || s.tick >= t.watchedUntil {
			continue
		}
		tm := t.machines
		now := realm.Machines{Tile: t.Tile}
		for _, door := range tm.doors {
			now.Doors = append(now.Doors, s.operator.Doors[door])
		}
		for _, car := range tm.cars {
			now.Cars = append(now.Cars, s.operator.Cars[car])
		}
		same := slices.Equal(now.Doors, tm.last.Doors) && slices.Equal(now.Cars, tm.last.Cars)
		if !same || s.tick-tm.lastAt >= askTicks {
			tm.last = now
			tm.lastAt = s.tick
			m.send(t.watchers(), realm.Note{Machines: &now})
		}
	}
}

func (m *member) hearMachines(n *realm.Machines) {
	t := m.tileAt(n.Tile)
	if t == nil || t.owned || t.machines == nil {
		return
	}
	if tm := t.machines; len(n.Doors) == len(tm.doors) && len(n.Cars) == len(tm.cars) {
		tm.last = *n
		tm.lastAt = m.sim.tick
	}
}

// followMachines puts those of other servers as they were last heard to be, whatever this server's operator has made of them.
func (m *member) followMachines() {
	s := m.sim
	for _, t := range m.built {
		tm := t.machines
		if t.owned || s.tick-tm.lastAt > silenceTicks {
			continue
		}
		for i, state := range tm.last.Doors {
			s.operator.Doors[tm.doors[i]] = state
		}
		for i, state := range tm.last.Cars {
			s.operator.Cars[tm.cars[i]] = state
		}
	}
}
