package things

import (
	"iter"
	"slices"

	"ridgeline/gameserver/internal/realm"
	"ridgeline/shared/loginapi"
	"ridgeline/shared/protocol"
)

// inTile yields the things of a tile, creatures last.
func (w *World) inTile(tile loginapi.Tile) iter.Seq[*Thing] {
	return func(yield func(*Thing) bool) {
		for t := range w.stillIn(realm.Area(tile)) {
			if t.tile() == tile && !yield(t) {
				return
			}
		}
		for _, t := range w.herd.all {
			if !t.removed && t.tile() == tile && !yield(t) {
				return
			}
		}
	}
}

// outside is as much of a still thing as another server needs to show it.
func (t *Thing) outside() loginapi.Thing {
	record := t.record()
	record.Fields = t.fields
	record.Timers = nil
	record.Allowed = nil
	if !t.pile {
		record.Items = nil
	}
	return record
}

// Outsides returns the still things of a tile that another server cannot work out for itself.
func (w *World) Outsides(tile loginapi.Tile) (records []loginapi.Thing) {
	for t := range w.inTile(tile) {
		if t.creature == nil && (t.origin == made || t.spent || !noneSet(t.fields)) {
			records = append(records, t.outside())
		}
	}
	return records
}

// Change is what has become of a still thing in this tick. Its record is nil if it has been removed.
type Change struct {
	Tile   loginapi.Tile
	ID     int64
	Record *loginapi.Thing
}

// Changes returns the changes that could be seen to this server's own still things. It is for use between Freeze and Thaw.
func (w *World) Changes() []Change { return w.showing.forOthers }

func (w *World) tellOthers(t *Thing) {
	if w.realm == nil || t.creature != nil || !w.realm.Owns(t.tile()) {
		return
	}
	change := Change{Tile: t.tile(), ID: t.id}
	if !t.removed {
		change.Record = new(t.outside())
	}
	w.showing.forOthers = append(w.showing.forOthers, change)
}

// Mirror makes the still things of another server's tile those given, and the rest as they grew.
func (w *World) Mirror(tile loginapi.Tile, records []loginapi.Thing) {
	w.replace(tile, records, func(t *Thing) bool { return t.creature != nil || t.fresh })
}

// Unmirror forgets what was known of a tile, but for the named things, which a game may ask for from anywhere.
func (w *World) Unmirror(tile loginapi.Tile) {
	w.replace(tile, nil, func(t *Thing) bool { return t.creature != nil || t.fresh || t.name != "" })
}

// TakeOver is for a tile that has just become this server's, with its things as they were stored.
func (w *World) TakeOver(tile loginapi.Tile, records []loginapi.Thing) {
	stored := map[string]bool{}
	for _, record := range records {
		stored[record.Name] = true
	}
	w.replace(tile, records, func(t *Thing) bool { return t.fresh || (t.founding && !stored[t.name]) })
	for _, t := range slices.Collect(w.inTile(tile)) {
		if t.founding { // no server has stored it yet
			t.founding = false
			t.touch()
			t.queueTimers()
		}
		if t.origin == made && t.creature == nil && !t.pile {
			w.clearUnder(t)
		}
	}
}

// Adopt takes on things that another server has made in one of this server's tiles.
func (w *World) Adopt(records []loginapi.Thing) {
	for _, record := range records {
		if t := w.apply(record); t != nil {
			t.announce()
		}
	}
}

// Follow applies a change that a tile's owner has made.
func (w *World) Follow(records []loginapi.Thing, removed []int64) {
	for _, record := range records {
		w.apply(record)
	}
	for _, id := range removed {
		if t := w.thing(id); t != nil {
			w.reset(t)
		}
	}
}

func (w *World) replace(tile loginapi.Tile, records []loginapi.Thing, keep func(*Thing) bool) {
	if !w.content.HasThings() {
		return
	}
	listed := map[int64]bool{}
	for _, record := range records {
		listed[record.ID] = true
	}
	for _, t := range slices.Collect(w.inTile(tile)) {
		if !listed[t.id] && !keep(t) {
			w.reset(t)
		}
	}
	w.Follow(records, nil)
}

// reset removes a thing, or puts it back as it grew. Like apply, it stores nothing.
func (w *World) reset(t *Thing) {
	if t.origin == made {
		t.removed = true
		t.unshown = false
		w.uninstall(t)
		return
	}
	if t.shown != nil || t.inVault || t.spent {
		t.overwrite(loginapi.Thing{})
		t.inVault = false
	}
}

// apply makes a thing as a record has it, and returns it. It returns nil if the content or the map has no place for it.
func (w *World) apply(record loginapi.Thing) *Thing {
	t := w.thing(record.ID)
	if _, _, wild := protocol.WildSpot(record.ID); wild && (t == nil || t.kind.Name != record.Kind) {
		return nil
	}
	if t == nil {
		return w.loadMade(record)
	}
	if at := positionOf(record); t.origin == made && t.creature != nil && w.land.Contains(at) {
		t.creature.anchor = at
		t.creature.home = at
	}
	if t.origin == made && t.creature == nil && apart(t.at, positionOf(record)) > 0 { // two servers have founded it differently
		w.reset(t)
		return w.loadMade(record)
	}
	t.overwrite(record)
	return t
}

func (t *Thing) overwrite(record loginapi.Thing) {
	t.markUnshown()
	t.founding = false
	t.fresh = false
	t.owner = record.Owner
	t.name = record.Name
	if t.name != "" {
		t.world.named[t.name] = t
	}
	clear(t.slots)
	t.strays = nil
	t.restore(record)
	if t.creature != nil && !t.spent && t.health == 0 {
		t.health = int32(t.kind.Creature.Health)
	}
}
