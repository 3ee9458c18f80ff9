package things

import (
	"ridgeline/shared/protocol"
)

// describe appends all that anyone is told of a thing, which for a still one is what its owner is.
func (t *Thing) describe(news protocol.News) protocol.News {
	if t.creature == nil {
		return news.AddThing(t.still(t.owner.ID))
	}
	health, most := t.Health()
	values := told(t.fields, t.kind.Listed, false)
	return news.AddLook(protocol.Look{ID: t.id, Health: uint16(health), MaxHealth: uint16(most), Values: values})
}

// still returns a still thing as the character with an id is told of it.
func (t *Thing) still(viewer int64) protocol.Thing {
	seen := protocol.Thing{ID: t.id, Kind: t.kind.Number, At: t.at, Yaw: t.yaw, Spent: t.spent, Owner: t.owner.Name}
	seen.Mine = t.owner.ID != 0 && t.owner.ID == viewer
	if t.pile {
		seen.Pile = max(t.slots[0].count, 1)
	} else {
		seen.Values = told(t.fields, t.kind.Listed, seen.Mine)
	}
	return seen
}

func (c *Character) look(own bool) protocol.Look {
	status := c.body.Status()
	look := protocol.Look{ID: c.id, Health: status.Health, MaxHealth: status.MaxHealth}
	look.Values = told(c.fields, c.world.content.Character.Listed, own)
	look.Chosen = c.readLook(c.fields.Texts[lookField])
	if kind := c.inHand(); kind != nil {
		look.Held = kind.Number
	}
	for _, worn := range c.slots[len(c.general()):] {
		look.Worn = append(look.Worn, worn.seen(false).Kind)
	}
	return look
}

func (s stack) seen(byOwner bool) protocol.Stack {
	if s.kind == nil {
		return protocol.Stack{}
	}
	return protocol.Stack{Kind: s.kind.Number, Count: s.count, Wear: s.wear, Values: told(s.fields, s.kind.Listed, byOwner)}
}

func (h *holder) seenSlots(byOwner bool) []protocol.Stack {
	seen := make([]protocol.Stack, len(h.slots))
	for i, s := range h.slots {
		seen[i] = s.seen(byOwner)
	}
	return seen
}

func (c *Character) seenBag() protocol.Bag {
	return protocol.Bag{Held: c.held, Slots: c.seenSlots(true)}
}

func (c *Character) seenWindow() protocol.Window {
	seen := protocol.Window{Panel: c.window.panel}
	t := c.window.about
	if t == nil {
		return seen
	}
	seen.Target = t.id
	seen.Kind = t.kind.Number
	if seen.Panel != "" || t.kind.Slots == 0 || !t.admits(c) {
		return seen
	}
	mine := t.owner.ID == c.id
	seen.Slots = t.seenSlots(mine)
	if mine {
		seen.Access = t.access
		for _, person := range t.allowed {
			seen.Allowed = append(seen.Allowed, person.Name)
		}
	}
	return seen
}

func (c *Character) seenTrade() protocol.Trade {
	t := c.trade
	if t == nil {
		return protocol.Trade{}
	}
	side := t.side(c)
	partner := t.parties[1-side]
	seen := protocol.Trade{
		Stage:           t.stage,
		Partner:         partner.id,
		PartnerName:     partner.body.Name(),
		Version:         t.version,
		Accepted:        t.accepted[side],
		PartnerAccepted: t.accepted[1-side],
	}
	if t.stage == protocol.TradeInviting && side == 1 {
		seen.Stage = protocol.TradeInvited
	}
	for _, o := range t.offers[side] {
		seen.Giving = append(seen.Giving, protocol.Offer{Slot: o.slot, Stack: o.items.seen(true)})
	}
	for _, o := range t.offers[1-side] {
		seen.Getting = append(seen.Getting, protocol.Offer{Stack: o.items.seen(false)})
	}
	return seen
}
