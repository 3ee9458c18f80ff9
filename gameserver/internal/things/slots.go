package things

import (
	"ridgeline/gameserver/rules"
	"ridgeline/internal/stock"
	"ridgeline/shared/protocol"
)

const refusalNoSlot = rules.Refusal("There is no such slot.")

func hold(d *deed) error {
	c := d.actor
	slot := int(d.From.Index)
	if d.From.Container || slot < 0 || slot >= d.world.content.Character.Hotbar {
		return refusalNoSlot
	}
	if slot != c.held {
		c.touch()
		c.held = slot
	}
	return nil
}

// holderOf returns the actor, or the container that it has open, if that is still within reach and open to it.
func (d *deed) holderOf(slot protocol.Slot) (*holder, error) {
	if !slot.Container {
		return &d.actor.holder, nil
	}
	t := d.actor.window.about
	if t == nil || t.kind.Slots == 0 || d.actor.window.panel != "" {
		return nil, rules.Refuse("No container is open.")
	}
	d.target = &t.holder
	return d.target, d.actor.mayUse(d.actor.window)
}

// takes reports whether a slot could hold a stack.
func (h *holder) takes(slot int, items stack) bool {
	if items.kind == nil {
		return true
	}
	if worn := slot - len(h.general()); worn >= 0 {
		return items.count == 1 && items.kind.Worn == h.world.content.Character.Equipment[worn]
	}
	return items.count <= h.limit(items.kind)
}

func move(d *deed) error {
	to, err := d.holderOf(d.To)
	if err != nil {
		return err
	}
	slot := int(d.To.Index)
	if slot < protocol.Anywhere || slot >= len(to.slots) {
		return refusalNoSlot
	}
	items, err := d.takeCount()
	switch {
	case err != nil:
		return err
	case slot != protocol.Anywhere:
		return d.moveToSlot(items, to, slot)
	case to == d.source && d.source == &d.actor.holder:
		return d.moveAcross(items)
	}
	return to.receive(items, d.source)
}

// moveToSlot adds items to a slot's. If that has others, the two change places.
func (d *deed) moveToSlot(items stack, to *holder, slot int) error {
	w := d.world
	from := d.source
	to.touch()
	there := to.slots[slot]
	if there.kind == items.kind && items.kind.Stack > 1 {
		room := to.limit(items.kind) - there.count
		if room <= 0 {
			return rules.Refuse("That stack is full.")
		}
		moved := min(items.count, room)
		from.slots[d.From.Index] = items.some(d.stack().count + items.count - moved)
		items.count = moved
		to.slots[slot].count += moved
	} else {
		if there.kind != nil && d.stack().kind != nil {
			return rules.Refuse("That slot is taken.")
		}
		to.slots[slot] = items
		if there.kind != nil {
			from.slots[d.From.Index] = there
			w.enter(there, to.inLedger(), from.inLedger())
		}
	}
	if !to.takes(slot, to.slots[slot]) || !from.takes(int(d.From.Index), d.stack()) {
		return rules.Refuse("That cannot be worn there.")
	}
	w.enter(items, from.inLedger(), to.inLedger())
	return nil
}

// moveAcross moves items from the hotbar or the equipment to the rest of the bag, or from there to the hotbar.
func (d *deed) moveAcross(items stack) error {
	c := d.actor
	hotbar := d.world.content.Character.Hotbar
	first, second := c.general()[hotbar:], c.general()[:hotbar]
	if slot := int(d.From.Index); slot >= hotbar && slot < len(c.general()) {
		first, second = second, first
	}
	left := fill(first, items, items.kind.Stack)
	if fill(second, items.some(left), items.kind.Stack) > 0 {
		return c.full()
	}
	return nil
}

func consume(d *deed) error {
	c := d.actor
	health, most := c.Health()
	switch {
	case d.item.Heals == 0:
		return rules.Refuse("That cannot be eaten.")
	case health == most:
		return rules.Refuse("You are already at full health.")
	}
	c.noteEnd(c.takeFrom(int(d.From.Index), 1))
	c.heal(d.item.Heals)
	c.Play(stock.Eat)
	return nil
}
