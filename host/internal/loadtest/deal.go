package loadtest

import (
	"ridgeline/client/session"
	"ridgeline/shared/movement"
	"ridgeline/shared/protocol"
)

const (
	// dealTicks is how long a trader waits for its partner at any stage. In a realm, either may first have to change servers.
	dealTicks = 4 * movement.TickRate
	// thinkTicks is how long offers must stand before it accepts them, so that the partner's has time to come.
	thinkTicks = 5
)

// deal is a trader's view of its trade.
type deal struct {
	stage   protocol.TradeStage
	partner int64
	version int32
	since   int  // the tick of the last change to any of those
	moved   bool // it has made its move of this stage: answered an invitation, or made its offer
}

// watchDeal notes changes to the trade, and counts those that are done.
func (t *trader) watchDeal(s *session.Session) {
	trade := s.Trade()
	if trade.Stage != t.deal.stage || trade.Partner != t.deal.partner {
		t.deal = deal{stage: trade.Stage, partner: trade.Partner, since: t.now}
		if trade.Stage == protocol.TradeDone && s.Self().ID < trade.Partner {
			t.work.Trades++
		}
	}
	if trade.Version != t.deal.version {
		t.deal.version = trade.Version
		t.deal.since = t.now
	}
}

// haggle takes the next step of a trade, and reports whether there is one under way.
func (t *trader) haggle(s *session.Session) bool {
	trade := s.Trade()
	waited := t.now - t.deal.since
	switch {
	case trade.Stage == protocol.TradeNone:
		return false
	case trade.Stage == protocol.TradeStoring:
	case trade.Stage == protocol.TradeDone, waited > dealTicks, !t.market.traders[trade.Partner]:
		t.act(s, protocol.Action{Name: protocol.ActionClose})
	case trade.Stage == protocol.TradeInvited && !t.deal.moved:
		t.deal.moved = true
		t.act(s, protocol.Action{Name: protocol.ActionTrade, Target: trade.Partner})
	case trade.Stage == protocol.TradeOpen && !t.deal.moved:
		t.deal.moved = true
		if slot, count, ok := t.pickWares(s); ok {
			t.act(s, protocol.Action{Name: protocol.ActionOffer, From: slot, Count: count})
		}
	case trade.Stage == protocol.TradeOpen && !trade.Accepted && waited%thinkTicks == thinkTicks-1:
		if len(trade.Giving)+len(trade.Getting) > 0 {
			t.act(s, protocol.Action{Name: protocol.ActionAccept, Count: trade.Version})
		}
	}
	return true
}
