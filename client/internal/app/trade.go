package app

import (
	"slices"
	"time"

	"ridgeline/client/internal/gui"
	"ridgeline/client/internal/keys"
	"ridgeline/shared/protocol"
)

const (
	// secondLook is how long Accept is disabled after the partner's offer changes, so that a click already on its way
	// does not accept what the player has not seen.
	secondLook   = 1500 * time.Millisecond
	offerColumns = 8
)

// trade is dealing with another player.
type trade struct {
	app       *App
	told      protocol.Trade
	changedAt time.Time // the partner's offer
	chosen    int       // the slot of the bag whose offer the buttons change

	giving, getting       gui.Slots
	invitation            string
	answers               gui.Table
	chosenTitle           string
	state, stateColour    string
	open, canAccept, over bool
}

func (t *trade) bind(a *App) {
	t.app = a
	t.getting.Selected = -1
	t.giving.OnClick = t.click
	t.giving.OnDrag = func(index int, to *gui.Slots, _ int) {
		if to != &t.giving && index < len(t.told.Giving) {
			t.offer(t.told.Giving[index].Slot, 0)
		}
	}
	s := a.Scope
	s.Slots["trade.giving"] = &t.giving
	s.Slots["trade.getting"] = &t.getting
	s.Texts["trade.partner"] = &t.told.PartnerName
	s.Texts["trade.invitation"] = &t.invitation
	s.Tables["trade.answers"] = &t.answers
	s.Texts["trade.chosen"] = &t.chosenTitle
	s.Texts["trade.state"] = &t.state
	s.Texts["trade.colour"] = &t.stateColour
	s.Flags["trade.open"] = &t.open
	s.Flags["trade.over"] = &t.over
	s.Flags["trade.accepted"] = &t.told.Accepted
	s.Flags["trade.partner-accepted"] = &t.told.PartnerAccepted
	s.Flags["trade.can-accept"] = &t.canAccept
	s.Handlers["accept-trade"] = t.accept
	for name, more := range map[string]int{"offer-more": 1, "offer-less": -1, "offer-ten-more": 10, "offer-ten-less": -10} {
		s.Handlers[name] = func() { t.offer(t.chosen, t.offered(t.chosen)+more) }
	}
}

// follow takes the server's word, and reports whether that has changed.
func (t *trade) follow(told protocol.Trade) (changed bool) {
	sameOffer := func(a, b protocol.Offer) bool { return a.Slot == b.Slot && sameStack(a.Stack, b.Stack) }
	theirsChanged := !slices.EqualFunc(told.Getting, t.told.Getting, sameOffer)
	oursChanged := !slices.EqualFunc(told.Giving, t.told.Giving, sameOffer)
	changed = theirsChanged || oursChanged || told.Stage != t.told.Stage || told.Partner != t.told.Partner
	if theirsChanged {
		t.changedAt = t.app.Now
	}
	ended := told.Stage == protocol.TradeNone && (t.open || t.told.Stage == protocol.TradeInviting)
	if g := &t.app.game; ended && g.send != nil && !g.awaits(protocol.ActionClose) {
		g.refuse("The trade with " + t.told.PartnerName + " is off.")
	}
	if changed {
		told.Giving = slices.Clone(told.Giving)
		told.Getting = slices.Clone(told.Getting)
	} else {
		told.Giving = t.told.Giving
		told.Getting = t.told.Getting
	}
	t.told = told
	t.describe()
	return changed
}

func (t *trade) describe() {
	told := &t.told
	justChanged := t.app.Now.Sub(t.changedAt) < secondLook
	t.open = told.Stage == protocol.TradeOpen
	t.over = told.Stage == protocol.TradeDone
	t.canAccept = t.open && !told.Accepted && !justChanged && len(told.Giving)+len(told.Getting) > 0
	t.stateColour = "dim"
	switch {
	case t.over:
		t.state = "The trade is done."
		t.stateColour = "good"
	case told.Stage == protocol.TradeStoring:
		t.state = "Saving…"
	case justChanged:
		t.state = "Their offer has changed. Look again."
		t.stateColour = "accent"
	case told.Accepted:
		t.state = "Waiting for them to accept…"
	default:
		t.state = "Any change withdraws both acceptances."
	}
}

func (t *trade) fill() {
	const hint = "Shift-click: take back all · Right-click: take back one"
	t.fillOffers(&t.giving, t.told.Giving, hint)
	t.fillOffers(&t.getting, t.told.Getting, "")
	t.giving.Selected = slices.IndexFunc(t.told.Giving, func(o protocol.Offer) bool { return o.Slot == t.chosen })
	t.chosenTitle = ""
	if i := t.giving.Selected; i >= 0 {
		t.chosenTitle = t.giving.All()[i].Tip.Title
	}

	bound := t.app.Settings.Keys
	switch t.told.Stage {
	case protocol.TradeInvited:
		t.invitation = t.told.PartnerName + " wants to trade"
		t.answers.Set([]gui.Row{gui.Plain(bound[keys.OtherUse].Label(), "Trade"), gui.Plain(bound[keys.Remove].Label(), "Decline")})
	case protocol.TradeInviting:
		t.invitation = "Waiting for " + t.told.PartnerName + " to trade"
		t.answers.Set([]gui.Row{gui.Plain(bound[keys.Remove].Label(), "Cancel")})
	default:
		t.invitation = ""
	}
}

// fillOffers pads a grid to whole lines, with an empty slot to drop into.
func (t *trade) fillOffers(grid *gui.Slots, offers []protocol.Offer, hint string) {
	lines := max(len(offers)/offerColumns+1, 2)
	slots := make([]gui.Slot, lines*offerColumns)
	for i, offer := range offers {
		slots[i] = t.app.game.slot(offer.Stack, hint)
	}
	grid.Columns = offerColumns
	grid.Set(slots)
}

// offered returns how many are on offer from a slot of the bag, counting what the server has yet to answer.
func (t *trade) offered(slot int) (count int) {
	if !t.open {
		return 0
	}
	for _, offer := range t.told.Giving {
		if offer.Slot == slot {
			count = offer.Count
		}
	}
	for _, a := range t.app.game.awaited {
		if (a.Name == protocol.ActionOffer || a.Name == protocol.ActionWithdraw) && a.From == ownSlot(slot) {
			count = int(a.Count)
		}
	}
	return count
}

// offer sets how many are on offer from a slot, within what it holds.
func (t *trade) offer(slot, count int) {
	count = max(min(count, stackAt(t.app.bag.stacks, slot).Count), 0)
	t.chosen = slot
	if !t.open || count == t.offered(slot) {
		return
	}
	name := protocol.ActionOffer
	if count == 0 {
		name = protocol.ActionWithdraw
	}
	t.app.game.act(protocol.Action{Name: name, From: ownSlot(slot), Count: int32(count)})
}

func (t *trade) click(index int, how gui.Click) {
	if index >= len(t.told.Giving) {
		return
	}
	t.chosen = t.told.Giving[index].Slot
	switch how {
	case gui.ShiftClick:
		t.offer(t.chosen, 0)
	case gui.RightClick:
		t.offer(t.chosen, t.offered(t.chosen)-1)
	}
	t.fill()
}

func (t *trade) accept() {
	if t.canAccept {
		t.app.game.act(protocol.Action{Name: protocol.ActionAccept, Count: t.told.Version})
	}
}

// takeKeys answers an invitation, and reports whether there is one, whose keys then do nothing else.
func (t *trade) takeKeys() bool {
	bound := t.app.Settings.Keys
	switch {
	case t.invitation == "":
		return false
	case bound[keys.Remove].Pressed():
		t.app.game.act(protocol.Action{Name: protocol.ActionClose})
	case bound[keys.OtherUse].Pressed() && t.told.Stage == protocol.TradeInvited:
		t.app.game.act(protocol.Action{Name: protocol.ActionTrade, Target: t.told.Partner})
	}
	return true
}
