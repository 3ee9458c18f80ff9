package loadtest

import (
	"math"
	"math/rand/v2"
	"slices"
	"sync/atomic"

	"ridgeline/client/session"
	"ridgeline/shared/movement"
	"ridgeline/shared/protocol"
	"ridgeline/terrain"
)

const (
	// coin is the kind that trading bots pass about, if they have any.
	coin = "coin"
	// marketMetres is how far from itself a trader looks for piles and chests.
	marketMetres = 60
	// pauseTicks is the longest that it waits between errands, which gives others time to invite it.
	pauseTicks = 2 * movement.TickRate
)

// market is what traders share.
type market struct {
	traders map[int64]bool // it never changes
	// closing has them stop putting items out, and fetch back those that are.
	closing atomic.Bool
}

// trader passes items to other traders in each way that there is. It makes and destroys none.
type trader struct {
	hands
	legs
	market *market

	errand    errand
	restUntil int
	deal      deal
	wares     map[protocol.KindNumber]bool // the kinds that it fetches: coins, and whatever else it has put out
	toEmpty   map[int64]bool               // chests that it has put something in, and has not since seen empty
	tidy      bool                         // the market is closing, and it sees nothing left to fetch
	things    []protocol.Thing
	others    []session.Character
	work      work
}

func newTrader(m *market, random *rand.Rand) *trader {
	return &trader{market: m, legs: legs{random: random}, wares: map[protocol.KindNumber]bool{}, toEmpty: map[int64]bool{}}
}

func (t *trader) begin() {
	t.finish()
	t.errand = errand{}
}

func (t *trader) done() work { return t.work }

func (t *trader) steer(s *session.Session) movement.Input {
	t.now++
	t.watchDeal(s)
	switch {
	case t.busy() || s.Reconnecting() != nil || s.Self().Out:
		t.tidy = false
	case t.haggle(s):
		t.errand = errand{}
	case s.Window().Target != 0:
		t.useChest(s)
	case t.errand.at != 0:
		return t.runErrand(s)
	case t.now >= t.restUntil:
		t.plan(s)
	}
	return t.rest()
}

func (t *trader) plan(s *session.Session) {
	t.wares[s.Catalogue().Number(coin)] = true
	t.things = s.AppendThings(t.things[:0], s.Self().Feet, marketMetres)
	isPile := func(thing protocol.Thing) bool { return thing.Pile > 0 && t.wares[thing.Kind] }
	if t.market.closing.Load() {
		t.restUntil = t.now + planTicks
		stocked := func(thing protocol.Thing) bool { return t.toEmpty[thing.ID] }
		t.tidy = !t.visit(s, protocol.ActionPickUp, isPile) && !t.visit(s, protocol.ActionOpen, stocked)
		return
	}

	t.restUntil = t.now + 1 + t.random.IntN(pauseTicks)
	// Not everyone runs for each pile, or there would be no time for anything else.
	if t.random.IntN(2) == 0 && t.visit(s, protocol.ActionPickUp, isPile) {
		return
	}
	switch t.random.IntN(6) {
	case 0:
		if slot, count, ok := t.pickWares(s); ok {
			t.act(s, protocol.Action{Name: protocol.ActionDrop, From: slot, Count: count})
		}
	case 1:
		t.visit(s, protocol.ActionOpen, func(thing protocol.Thing) bool { return isChest(s.Catalogue(), thing) })
	default:
		t.seekPartner(s)
	}
}

// isChest reports whether a thing opens, and is neither a shop nor a station.
func isChest(c *protocol.Catalogue, thing protocol.Thing) bool {
	kind := c.Kind(thing.Kind)
	_, opens := useOf(kind, protocol.ActionOpen)
	isStation := slices.ContainsFunc(c.Recipes, func(r protocol.Recipe) bool { return r.Station == thing.Kind })
	return opens && thing.Pile == 0 && kind.Currency == 0 && !isStation
}

// visit sets out for the nearest thing that suits, and reports whether there is one.
func (t *trader) visit(s *session.Session, action string, suits func(protocol.Thing) bool) bool {
	feet := s.Self().Feet
	nearest := float32(math.MaxFloat32)
	for _, thing := range t.things {
		if metres := levelDistance(thing.At, feet); metres < nearest && !t.shuns(thing.ID) && suits(thing) {
			nearest = metres
			t.send(action, thing.ID)
		}
	}
	return t.errand.at != 0
}

func (t *trader) send(action string, id int64) {
	t.errand = errand{action: protocol.Action{Name: action, Target: id}, at: id, until: t.now + errandTicks}
}

func (t *trader) seekPartner(s *session.Session) {
	t.others = s.AppendOthers(t.others[:0])
	t.others = slices.DeleteFunc(t.others, func(c session.Character) bool { return !t.market.traders[c.ID] || c.Out })
	if len(t.others) > 0 {
		t.send(protocol.ActionTrade, t.others[t.random.IntN(len(t.others))].ID)
	}
}

// pickWares chooses some of the bot's coins or, if it has none, of anything else.
func (t *trader) pickWares(s *session.Session) (slot protocol.Slot, count int32, ok bool) {
	i := bestSlot(s, func(k *protocol.ThingKind) int {
		if k.Name == coin {
			return math.MaxInt
		}
		return 1 + t.random.IntN(100)
	})
	if i < 0 {
		return slot, 0, false
	}
	stack := carried(s)[i]
	t.wares[stack.Kind] = true
	return own(i), int32(1 + t.random.IntN((stack.Count+1)/2)), true
}

func (t *trader) runErrand(s *session.Session) movement.Input {
	bounds, metres, there := t.locate(s)
	tooLate := t.errand.action.Name == protocol.ActionTrade && t.market.closing.Load()
	if !there || tooLate || t.now > t.errand.until {
		t.errand = errand{}
		return t.rest()
	}
	in, arrived := t.approach(s, bounds, metres)
	if arrived {
		t.act(s, t.errand.action)
		t.errand = errand{}
	}
	return in
}

// locate returns where the errand's target is, and how near to go.
func (t *trader) locate(s *session.Session) (bounds terrain.Box, metres float32, there bool) {
	if thing, ok := s.Thing(t.errand.at); ok {
		return s.Bounds(thing), armMetres + 1, true // from a little further, since there is a crowd
	}
	t.others = s.AppendOthers(t.others[:0])
	for _, other := range t.others {
		if other.ID == t.errand.at {
			return movement.Body(other.Feet, other.Crouched), protocol.TradeMetres / 3, true
		}
	}
	return bounds, 0, false
}

// useChest takes a stack out of the open chest or puts some items in, and sooner or later shuts it.
func (t *trader) useChest(s *session.Session) {
	window := s.Window()
	stocked := slices.IndexFunc(window.Slots, func(stack protocol.Stack) bool { return stack.Kind != 0 && t.wares[stack.Kind] })
	t.toEmpty[window.Target] = stocked >= 0
	closing := t.market.closing.Load()
	slot, count, hasWares := t.pickWares(s)

	action := protocol.Action{Name: protocol.ActionMove, To: protocol.Slot{Index: protocol.Anywhere}}
	switch choice := t.random.IntN(4); {
	case stocked >= 0 && (choice == 0 || closing):
		action.From = protocol.Slot{Container: true, Index: int16(stocked)}
		action.Count = int32(window.Slots[stocked].Count)
	case hasWares && choice == 1 && !closing:
		action.From = slot
		action.To.Container = true
		action.Count = count
		t.toEmpty[window.Target] = true
	default:
		action = protocol.Action{Name: protocol.ActionClose}
	}
	t.act(s, action)
}

func (t *trader) answered(outcome protocol.Outcome) {
	action := t.finish()
	if outcome.Refusal != "" {
		if action.Name == protocol.ActionOpen && !t.toEmpty[action.Target] {
			t.shun(action.Target) // it is someone's own
		}
		return
	}
	switch action.Name {
	case protocol.ActionDrop:
		t.work.Drops++
	case protocol.ActionPickUp:
		t.work.PickUps++
	case protocol.ActionMove:
		t.work.ChestMoves++
	}
}
