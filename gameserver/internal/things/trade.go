package things

import (
	"fmt"
	"maps"
	"slices"

	"ridgeline/gameserver/rules"
	"ridgeline/shared/movement"
	"ridgeline/shared/protocol"
)

const (
	invitationTicks = 30 * movement.TickRate
	maxOffers       = 12
)

// trade is between two characters. The first asked, and is its side 0.
type trade struct {
	world     *World
	parties   [2]*Character
	expiresAt uint32 // as an invitation
	storedAs  int64  // the number of the changes that hold its outcome; 0 until they are queued
	terms
}

// terms are what a transaction can change. The offers are replaced, never changed.
type terms struct {
	stage    protocol.TradeStage // as side 0 has it
	version  int32
	offers   [2][]offer
	accepted [2]bool
}

// offer is some items as they were when they were offered. They stay in their slot.
type offer struct {
	slot  int
	items stack
}

func (t *trade) side(c *Character) int {
	if t.parties[0] == c {
		return 0
	}
	return 1
}

// touch must come before each change.
func (t *trade) touch() {
	before := t.terms
	t.world.onUndo(func() { t.terms = before })
	for _, c := range t.parties {
		if c.trade == t {
			c.touchUnstored()
		}
	}
}

func (t *trade) settled() bool {
	return t.stage == protocol.TradeStoring || t.stage == protocol.TradeDone
}

func (t *trade) done() bool { return t.stage == protocol.TradeDone }

func invite(d *deed) error {
	c := d.actor
	other := d.target.character
	if other == nil || other.body.Computer() || other.body.Body().Out {
		return rules.Refuse("You can trade only with another player who is on their feet.")
	}
	if t := c.trade; t != nil && t.stage == protocol.TradeInviting && t.parties[0] == other {
		t.touch()
		t.stage = protocol.TradeOpen
		for _, party := range t.parties {
			party.Close()
		}
		return nil
	}
	c.endTrade()
	busy := other.trade != nil && !other.trade.done()
	if busy || other.body.Ignores(c.body) { // which is not told
		return rules.Refuse(other.body.Name() + " is busy with another trade.")
	}
	t := &trade{world: d.world, parties: [2]*Character{c, other}, expiresAt: d.world.tick + invitationTicks}
	t.terms = terms{stage: protocol.TradeInviting, version: 1}
	for _, party := range t.parties {
		party.touchUnstored()
		party.trade = t
	}
	return nil
}

// endTrade ends it for both, unless it is settled: then the other may go on looking at it.
func (c *Character) endTrade() {
	t := c.trade
	if t == nil {
		return
	}
	for _, party := range t.parties {
		if party.trade == t && (party == c || !t.settled()) {
			party.touchUnstored()
			party.trade = nil
		}
	}
}

// watch is called for each party in each tick.
func (t *trade) watch() {
	w := t.world
	if t.settled() {
		if t.stage == protocol.TradeStoring && t.storedAs != 0 && w.store.vault.StoredUpTo() >= t.storedAs {
			t.touch()
			t.stage = protocol.TradeDone
		}
		return
	}
	first, second := t.parties[0], t.parties[1]
	parted := first.Feet().Sub(second.Feet()).Len() > protocol.TradeMetres+2*reachSlack
	expired := t.stage == protocol.TradeInviting && w.tick >= t.expiresAt
	if parted || expired || first.body.Body().Out || second.body.Body().Out {
		first.endTrade()
		return
	}
	t.dropStaleOffers()
}

// dropStaleOffers takes back the offers whose items have been moved, used or changed.
func (t *trade) dropStaleOffers() {
	for side, c := range t.parties {
		stale := func(o offer) bool { return !c.slots[o.slot].holds(o.items) }
		if slices.ContainsFunc(t.offers[side], stale) {
			t.setOffers(side, slices.DeleteFunc(slices.Clone(t.offers[side]), stale))
		}
	}
}

// holds reports whether a stack has at least some items, just as they were.
func (s stack) holds(items stack) bool {
	same := s.kind == items.kind && s.serial == items.serial && s.wear == items.wear
	sameFields := maps.Equal(s.fields.Numbers, items.fields.Numbers) && maps.Equal(s.fields.Texts, items.fields.Texts)
	return same && sameFields && s.count >= items.count
}

// setOffers withdraws both acceptances.
func (t *trade) setOffers(side int, offers []offer) {
	t.touch()
	t.offers[side] = offers
	t.accepted = [2]bool{}
	t.version++
}

func (d *deed) openTrade() (t *trade, side int, err error) {
	t = d.actor.trade
	if t == nil || t.stage != protocol.TradeOpen {
		return nil, 0, rules.Refuse("You are not trading with anyone.")
	}
	return t, t.side(d.actor), nil
}

func (t *trade) offersWithout(side, slot int) []offer {
	return slices.DeleteFunc(slices.Clone(t.offers[side]), func(o offer) bool { return o.slot == slot })
}

func offerItems(d *deed) error {
	t, side, err := d.openTrade()
	if err != nil {
		return err
	}
	if err := d.checkStackCount(); err != nil {
		return err
	}
	slot := int(d.From.Index)
	offers := append(t.offersWithout(side, slot), offer{slot, d.stack().some(int(d.Count))})
	if len(offers) > maxOffers {
		return rules.Refuse(fmt.Sprintf("You can offer %d stacks at once.", maxOffers))
	}
	t.setOffers(side, offers)
	return nil
}

func withdraw(d *deed) error {
	t, side, err := d.openTrade()
	if err == nil {
		t.setOffers(side, t.offersWithout(side, int(d.From.Index)))
	}
	return err
}

func accept(d *deed) error {
	t, side, err := d.openTrade()
	if err != nil {
		return err
	}
	t.dropStaleOffers()
	if d.Count != t.version {
		return rules.Refuse("The offer has changed. Look at it again.")
	}
	t.touch()
	t.accepted[side] = true
	d.target = &t.parties[1-side].holder
	if !t.accepted[1-side] {
		return nil
	}
	return t.settle()
}

// settle takes both offers out before it puts either in, since one may make room for the other.
func (t *trade) settle() error {
	for side, c := range t.parties {
		c.touch()
		for _, o := range t.offers[side] {
			c.takeFrom(o.slot, o.items.count)
		}
	}
	w := t.world
	w.journal.event = protocol.ActionTrade
	for side, c := range t.parties {
		for _, o := range t.offers[side] {
			if err := t.parties[1-side].receive(o.items, &c.holder); err != nil {
				return err
			}
		}
	}
	t.stage = protocol.TradeStoring
	for side, c := range t.parties {
		w.Send(c.id, rules.Message{Name: rules.Traded, From: t.parties[1-side].id})
	}
	w.Later(func() { w.store.trades = append(w.store.trades, t) })
	return nil
}
