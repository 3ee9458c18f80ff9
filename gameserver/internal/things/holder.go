package things

import (
	"slices"

	"ridgeline/gameserver/internal/content"
	"ridgeline/gameserver/internal/realm"
	"ridgeline/gameserver/rules"
	"ridgeline/shared/loginapi"
	"ridgeline/shared/protocol"
	"ridgeline/terrain"
)

// holder is what things and characters have in common: an id, fields and items.
type holder struct {
	world     *World
	id        int64
	thing     *Thing // one of these two is set
	character *Character

	fields  loginapi.Fields // those that have been set; its maps are replaced, never changed
	slots   []stack
	strays  []loginapi.Item  // stored items that the content has no kind or no room for
	letters []realm.LetterID // the latest that came from other servers

	savepoint uint64        // that has what undoes its changes
	unshown   bool          // it is listed to be shown
	unstored  bool          // it is listed to be stored
	revision  uint32        // rises in each tick in which it changes
	shown     protocol.News // as those who see it were last told; nil for a thing that has never changed
}

// touch must come before each change.
func (h *holder) touch() {
	h.touchUnstored()
	if !h.unstored && h.mayChange() {
		h.unstored = true
		h.world.store.changed = append(h.world.store.changed, h)
	}
}

// touchUnstored is touch, for a change that is not stored.
func (h *holder) touchUnstored() {
	w := h.world
	if !h.mayChange() {
		return
	}
	if w.InTransaction() && h.savepoint != w.journal.savepoint {
		h.remember()
	}
	h.markUnshown()
}

// markUnshown has Freeze compare it with how it is now.
func (h *holder) markUnshown() {
	if h.shown == nil && h.thing != nil {
		h.shown = h.thing.describe(nil)
	}
	if !h.unshown {
		h.unshown = true
		h.world.showing.changed = append(h.world.showing.changed, h)
	}
}

// remember has the open transaction able to put it back as it is.
func (h *holder) remember() {
	w := h.world
	before := *h
	h.savepoint = w.journal.savepoint
	h.slots = slices.Clone(h.slots)
	if t := h.thing; t != nil {
		state := t.thingState
		w.onUndo(func() {
			*h = before
			t.thingState = state
		})
		return
	}
	c := h.character
	state := c.characterState
	health := c.body.Status().Health
	w.onUndo(func() {
		*h = before
		c.characterState = state
		c.body.Status().Health = health
	})
}

func (h *holder) entity() rules.Entity {
	if h.thing != nil {
		return h.thing
	}
	return h.character.body
}

// holder returns the character or the thing with an id, or nil.
func (w *World) holder(id int64) *holder {
	if c := w.playing[id]; c != nil {
		return &c.holder
	}
	if t := w.thing(id); t != nil {
		return &t.holder
	}
	return nil
}

func (h *holder) gone() bool {
	if h.thing != nil {
		return h.thing.removed
	}
	return h.character.left
}

func (h *holder) feet() terrain.Vec3 { return h.entity().Feet() }

func (h *holder) declared() map[string]*content.Field {
	if h.thing != nil {
		return h.thing.kind.Fields
	}
	return h.world.content.Character.Fields
}

// inLedger returns how the ledger names it.
func (h *holder) inLedger() loginapi.Holder {
	switch {
	case h.thing == nil:
		return loginapi.Holder{Kind: loginapi.HolderCharacter, ID: h.id}
	case h.thing.pile:
		return loginapi.Holder{Kind: loginapi.HolderGround, ID: h.id}
	}
	return loginapi.Holder{Kind: loginapi.HolderThing, ID: h.id}
}
