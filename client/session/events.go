package session

import (
	"slices"

	"ridgeline/shared/protocol"
)

// applyEvent keeps an event that came in the snapshot of a tick. The player's own character is not drawn in the past,
// so its events are passed on at once.
func (s *Session) applyEvent(item protocol.Item, tick uint32) error {
	if s.config.OnEvent == nil {
		return nil
	}
	e, err := item.Event()
	if err != nil {
		return err
	}
	if e.Subject == s.link.welcome.CharacterID {
		s.config.OnEvent(e)
		return nil
	}
	e.Tick = min(e.Tick, tick) // one from the future would hold up the rest
	s.game.events = append(s.game.events, e)
	return nil
}

// showEvents passes on the events whose tick the others are now being drawn in.
func (s *Session) showEvents() {
	if len(s.game.events) == 0 {
		return
	}
	drawnAt := s.clock.tickAt(s.now)
	shown := 0
	for _, e := range s.game.events {
		if drawnAt < float64(e.Tick)-1 || s.config.OnEvent == nil { // a handler may have closed the session
			break
		}
		s.config.OnEvent(e)
		shown++
	}
	s.game.events = slices.Delete(s.game.events, 0, shown)
}
