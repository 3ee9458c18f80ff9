package loadtest

import (
	"slices"

	"ridgeline/client/session"
	"ridgeline/shared/movement"
	"ridgeline/shared/protocol"
)

// worker is a bot's brain in a game with things. It knows the game only from its catalogue.
type worker interface {
	// steer is called once a tick, and may act.
	steer(s *session.Session) movement.Input
	answered(outcome protocol.Outcome)
	// begin forgets whatever was under way in an earlier session.
	begin()
	// done returns what it has done so far.
	done() work
}

// hands do one action at a time.
type hands struct {
	doing protocol.Action // its Number is 0 when there is none
}

func (h *hands) busy() bool { return h.doing.Number != 0 }

// act does nothing if the connection is down. The bot will think of the action again if it is still wanted.
func (h *hands) act(s *session.Session, a protocol.Action) {
	h.doing = a
	h.doing.Number, _ = s.Act(a)
}

// finish returns the action that has been answered.
func (h *hands) finish() protocol.Action {
	a := h.doing
	h.doing = protocol.Action{}
	return a
}

// holding reports whether a slot's item is in the hand. If not, it takes the next step towards that.
func (h *hands) holding(s *session.Session, slot int) bool {
	held := s.Bag().Held
	switch {
	case slot == held:
		return true
	case slot < s.Catalogue().HotbarSlots:
		h.act(s, protocol.Action{Name: protocol.ActionHold, From: own(slot)})
	default:
		count := int32(s.Bag().Slots[slot].Count)
		h.act(s, protocol.Action{Name: protocol.ActionMove, From: own(slot), To: own(held), Count: count})
	}
	return false
}

func own(slot int) protocol.Slot { return protocol.Slot{Index: int16(slot)} }

// carried returns the slots of the bag, without those for equipment.
func carried(s *session.Session) []protocol.Stack {
	slots := s.Bag().Slots
	return slots[:min(len(slots), s.Catalogue().BagSlots)]
}

func countOf(s *session.Session, kind protocol.KindNumber) (count int) {
	for _, stack := range carried(s) {
		if stack.Kind == kind {
			count += stack.Count
		}
	}
	return count
}

// bestSlot returns the slot whose kind has the highest worth above 0, or -1. Of equals, it prefers the one in the hand.
func bestSlot(s *session.Session, worth func(*protocol.ThingKind) int) int {
	best := -1
	most := 0
	for slot, stack := range carried(s) {
		if stack.Kind == 0 {
			continue
		}
		w := worth(s.Catalogue().Kind(stack.Kind))
		alreadyHeld := w == most && w > 0 && slot == s.Bag().Held
		if w > most || alreadyHeld {
			best = slot
			most = w
		}
	}
	return best
}

// useOf returns how an action is aimed at a kind, if it can be.
func useOf(kind *protocol.ThingKind, action string) (protocol.Use, bool) {
	i := slices.IndexFunc(kind.Uses, func(u protocol.Use) bool { return u.Action == action })
	if i < 0 {
		return protocol.Use{}, false
	}
	return kind.Uses[i], true
}
