package things

import (
	"cmp"
	"slices"

	"ridgeline/shared/loginapi"
)

// Vault is where the world is stored. No method blocks.
type Vault interface {
	// TakeStored returns the world as it was last stored. It is called once.
	TakeStored() loginapi.Stored
	// Store queues changes, after all those before, and returns their number. It keeps the slices.
	Store(loginapi.Changes) int64
	// StoredUpTo returns the number of the last changes that are safe.
	StoredUpTo() int64
	// Hurry asks for what is queued to be stored soon.
	Hurry()
	// Backlogged reports whether so much is queued that no more should be.
	Backlogged() bool
	// TakeAbsent returns characters whose placed things have expired.
	TakeAbsent() []int64
	// TakeRenamed returns characters whom things know by an old name, with their new ones.
	TakeRenamed() []loginapi.Person
}

// store is what has changed since the vault was last told.
type store struct {
	vault      Vault
	firstID    int64
	changed    []*holder
	deliveries []loginapi.Delivery
	ledger     []loginapi.Entry
	trades     []*trade        // that are done once these are stored
	strays     map[string]bool // that have been reported
}

// Store hands the vault every change so far, as one. No transaction may be open, so the vault only ever has states that
// the world has been in.
func (w *World) Store() {
	s := &w.store
	if len(s.changed) == 0 {
		return
	}
	changes := loginapi.Changes{Deliveries: s.deliveries, Ledger: s.ledger}
	for _, h := range s.changed {
		if h.unstored {
			h.unstored = false
			h.record(&changes)
		}
	}
	s.changed = slices.Delete(s.changed, 0, len(s.changed))
	s.deliveries = nil
	s.ledger = nil
	empty := len(changes.Characters)+len(changes.Things)+len(changes.Given)+len(changes.Removed)+len(changes.Ledger) == 0
	if empty || !w.content.HasThings() {
		return
	}

	number := s.vault.Store(changes)
	for _, t := range s.trades {
		t.storedAs = number
		s.vault.Hurry()
	}
	s.trades = nil
}

// Unstored reports whether Store has anything to do.
func (w *World) Unstored() bool { return len(w.store.changed) > 0 }

func (h *holder) record(changes *loginapi.Changes) {
	if c := h.character; c != nil {
		if !c.body.Computer() {
			changes.Characters = append(changes.Characters, c.belongings())
		}
		return
	}
	t := h.thing
	record := t.record()
	t.fresh = false
	if t.remote() {
		if !t.removed {
			changes.Given = append(changes.Given, record)
		}
		return
	}
	asItGrew := t.origin != made && !t.spent && t.gathered == 0 && len(t.timers)+len(record.Items) == 0 && noneSet(record.Fields)
	keep := !t.removed && !asItGrew
	if keep {
		changes.Things = append(changes.Things, record)
	} else if t.inVault {
		changes.Removed = append(changes.Removed, t.id)
	}
	t.inVault = keep
}

func (c *Character) belongings() loginapi.Belongings {
	return loginapi.Belongings{
		CharacterID: c.id,
		Health:      int(c.body.Status().Health),
		Held:        c.held,
		Fields:      storedOf(c.fields, c.declared()),
		Items:       c.items(),
	}
}

func (t *Thing) record() loginapi.Thing {
	at := t.anchor()
	return loginapi.Thing{
		ID:       t.id,
		Kind:     t.kind.Name,
		Name:     t.name,
		Position: loginapi.Position{X: at.X, Y: at.Y, Z: at.Z, Yaw: float32(t.yaw.Radians())},
		Pile:     t.pile,
		Owner:    t.owner,
		Access:   t.access,
		Allowed:  t.allowed,
		Gathered: int(t.gathered),
		Spent:    t.spent,
		Timers:   t.timers,
		Fields:   storedOf(t.fields, t.declared()),
		Items:    t.items(),
	}
}

// firstStraySlot is past any real slot.
const firstStraySlot = 1000

func (h *holder) items() (items []loginapi.Item) {
	for slot, s := range h.slots {
		if s.kind != nil {
			fields := storedOf(s.fields, s.kind.Fields)
			item := loginapi.Item{Slot: slot, Kind: s.kind.Name, Count: s.count, Serial: s.serial, Wear: s.wear, Fields: fields}
			items = append(items, item)
		}
	}
	for i, item := range h.strays {
		item.Slot = firstStraySlot + i
		items = append(items, item)
	}
	return items
}

// enter writes in the ledger that items have changed hands.
func (w *World) enter(items stack, from, to loginapi.Holder) {
	if from == to {
		return
	}
	entry := loginapi.Entry{
		At:     w.now().UnixMilli(),
		Event:  cmp.Or(w.journal.event, "rules"),
		Kind:   items.kind.Name,
		Count:  items.count,
		Serial: items.serial,
		From:   from,
		To:     to,
	}
	w.Later(func() { w.store.ledger = append(w.store.ledger, entry) })
}

// expireAbsent removes what was placed by those who have been away too long, or are no more.
func (w *World) expireAbsent() {
	absent := map[int64]bool{}
	for _, id := range w.store.vault.TakeAbsent() {
		if w.playing[id] == nil && w.placed[id] > 0 {
			absent[id] = true
		}
	}
	if len(absent) == 0 {
		return
	}
	w.transact("expire", func() error {
		for _, t := range w.made {
			if absent[t.owner.ID] && !t.remote() {
				t.Remove()
			}
		}
		return nil
	})
}
