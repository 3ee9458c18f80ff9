package session

import "ridgeline/shared/protocol"

// Bag returns the character's own slots. It has none until the server has told of them, or in a game with no items.
func (s *Session) Bag() protocol.Bag { return s.game.bag }

// Window returns what the character has open.
func (s *Session) Window() protocol.Window { return s.game.window }

// Trade returns the character's dealings with another.
func (s *Session) Trade() protocol.Trade { return s.game.trade }

func (s *Session) admitStacks(stacks []protocol.Stack) bool {
	for i := range stacks {
		if !s.link.content.admit(&stacks[i]) {
			return false
		}
	}
	return true
}

func (s *Session) admitOffers(offers []protocol.Offer) bool {
	for i := range offers {
		if offers[i].Kind == 0 || !s.link.content.admit(&offers[i].Stack) {
			return false
		}
	}
	return true
}

func (s *Session) applyBag(item protocol.Item) error {
	bag, err := item.Bag()
	if err != nil {
		return err
	}
	if bag.Held >= max(len(bag.Slots), 1) || !s.admitStacks(bag.Slots) {
		return errBadItem
	}
	s.game.bag = bag
	return nil
}

func (s *Session) applyWindow(item protocol.Item) error {
	window, err := item.Window()
	if err != nil {
		return err
	}
	if !s.link.content.knows(window.Kind) || !s.admitStacks(window.Slots) {
		return errBadItem
	}
	s.game.window = window
	return nil
}

func (s *Session) applyTrade(item protocol.Item) error {
	trade, err := item.Trade()
	if err != nil {
		return err
	}
	if !s.admitOffers(trade.Giving) || !s.admitOffers(trade.Getting) {
		return errBadItem
	}
	s.game.trade = trade
	return nil
}
