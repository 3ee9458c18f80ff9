package things

import (
	"strings"

	"ridgeline/gameserver/internal/content"
	"ridgeline/shared/loginapi"
	"ridgeline/shared/movement"
	"ridgeline/shared/protocol"
	"ridgeline/terrain"
)

// load puts back the things that were made. One that the content or the map has no place for is left in the vault.
func (w *World) load(stored loginapi.Stored) {
	w.store.firstID = stored.FirstID
	w.nextID = stored.FirstID
	for _, record := range stored.Things {
		if _, _, wild := protocol.WildSpot(record.ID); wild && w.content.Kinds[record.Kind] != nil {
			w.wild.stored = append(w.wild.stored, record)
		} else {
			w.loadMade(record)
		}
	}
}

func positionOf(record loginapi.Thing) terrain.Vec3 {
	return terrain.Vec3{X: record.X, Y: record.Y, Z: record.Z}
}

// loadMade returns nil if the content or the map has no place for the thing.
func (w *World) loadMade(record loginapi.Thing) *Thing {
	kind := w.content.Kinds[record.Kind]
	if kind == nil {
		w.reportStray("kind", record.Kind)
		return nil
	}
	if !w.land.Contains(positionOf(record)) {
		w.reportStray("place, off the map, for the kind", record.Kind)
		return nil
	}
	const halfStep = 128 // an angle comes back from radians a hair either way
	t := w.newThing(record.ID, kind, w.onGround(positionOf(record)), movement.AngleOf(float64(record.Yaw))+halfStep)
	t.name = record.Name
	t.owner = record.Owner
	if record.Pile {
		t.makePile()
	}
	t.restore(record)
	w.install(t)
	return t
}

// restoreWild ignores the record of a spot where something else grows now, or nothing.
func (w *World) restoreWild() {
	for _, record := range w.wild.stored {
		t := w.wildThing(record.ID)
		if t != nil && t.kind.Name == record.Kind {
			t.restore(record)
			if t.creature == nil {
				w.renew(t)
			}
		}
	}
	w.wild.stored = nil
}

func (t *Thing) restore(record loginapi.Thing) {
	t.inVault = true
	t.spent = record.Spent
	t.gathered = int32(record.Gathered)
	t.access = record.Access
	t.allowed = record.Allowed
	t.timers = record.Timers
	t.queueTimers()
	t.restoreGoods(record.Fields, record.Items)
}

func (h *holder) restoreGoods(fields loginapi.Fields, items []loginapi.Item) {
	w := h.world
	h.fields = fields
	w.checkFields(fields, h.declared())

	// Items go back to their own slots first, and only then do the rest look for room.
	var misfits []loginapi.Item
	for _, item := range items {
		s := w.stackOf(item)
		ownSlot := item.Slot >= 0 && item.Slot < len(h.slots) && h.slots[item.Slot].kind == nil
		if s.kind != nil && ownSlot && h.takes(item.Slot, s) {
			h.slots[item.Slot] = s
		} else {
			misfits = append(misfits, item)
		}
	}
	for _, item := range misfits {
		if s := w.stackOf(item); s.kind != nil {
			item.Count = fill(h.general(), s, h.limit(s.kind))
		}
		if item.Count > 0 {
			h.strays = append(h.strays, item)
			w.reportStray("kind, or no room, for the item", item.Kind)
		}
	}
}

// stackOf returns a stack with no kind if the content lacks it.
func (w *World) stackOf(item loginapi.Item) stack {
	kind := w.content.Kinds[item.Kind]
	if kind != nil {
		w.checkFields(item.Fields, kind.Fields)
	}
	return stack{kind: kind, count: item.Count, wear: item.Wear, serial: item.Serial, fields: item.Fields}
}

func (w *World) checkFields(fields loginapi.Fields, declared map[string]*content.Field) {
	for name := range fields.Numbers {
		if declared[name] == nil && !strings.HasPrefix(name, cooldownFields) {
			w.reportStray("field", name)
		}
	}
	for name := range fields.Texts {
		if declared[name] == nil && name != lookField {
			w.reportStray("field", name)
		}
	}
}

// reportStray logs, once, that something stored has no place in the game as it now is.
func (w *World) reportStray(what, name string) {
	if key := what + " " + name; !w.store.strays[key] {
		w.store.strays[key] = true
		w.log.Warn("something stored is kept but not used, since the game has no such "+what, "name", name)
	}
}
