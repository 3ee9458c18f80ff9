package session

import (
	"errors"
	"slices"

	"ridgeline/shared/movement"
	"ridgeline/shared/protocol"
)

// lostRefusal does not say that the action failed: the server may have done it, and stored that, before it was lost.
const lostRefusal = "The connection was lost before the server answered."

var (
	errDown      = errors.New("the connection is down")
	errNoActions = errors.New("this server is too old to take actions")
	errBacklog   = errors.New("too many actions are waiting for an answer")
)

// actions are what the player has asked for. They outlast a connection that is resumed.
type actions struct {
	last       uint32            // the newest number
	unanswered []protocol.Action // oldest first
	sent       int               // how many of those have gone out on this connection
}

// Act asks the server to do something, and returns the number that [Config.OnOutcome] will answer it by. It fills in the
// action's Number and View. An action is done at most once, even if the connection breaks meanwhile.
func (s *Session) Act(a protocol.Action) (number uint32, err error) {
	switch {
	case s.down():
		return 0, errDown
	case !s.link.welcome.Features.Has(protocol.FeatureThings):
		return 0, errNoActions
	case len(s.actions.unanswered) >= protocol.MaxUnanswered:
		return 0, errBacklog
	}
	a.Number = s.actions.last + 1
	a.View = s.clock.viewTime(s.now)

	// The server would hang up on an action that it could not read, and would get only part of a long text.
	s.link.scratch = a.Append(s.link.scratch[:0])
	if read, err := protocol.DecodeAction(s.link.scratch); err != nil || read != a {
		return 0, errors.New("the action's name or text is too long or not UTF-8, or its X or Z is not finite")
	}
	s.actions.last = a.Number
	s.actions.unanswered = append(s.actions.unanswered, a)
	s.sendActions()
	return a.Number, nil
}

// down reports whether there is no server to send to, nor one on its way.
func (s *Session) down() bool { return s.ended != nil || (s.link.conn == nil && s.crossing == nil) }

func (s *Session) sendActions() {
	for s.actions.sent < len(s.actions.unanswered) && s.link.hasRoom() {
		s.link.scratch = s.actions.unanswered[s.actions.sent].Append(s.link.scratch[:0])
		s.link.conn.Send(s.link.scratch)
		s.actions.sent++
	}
}

// carryOver prepares for a new connection. It returns the actions that will now never be answered.
func (a *actions) carryOver(resumed bool) (lost []protocol.Action) {
	a.sent = 0
	if !resumed {
		lost = a.unanswered
		*a = actions{}
	}
	return lost
}

func (s *Session) answer(outcome protocol.Outcome) {
	if s.config.OnOutcome != nil {
		s.config.OnOutcome(outcome)
	}
}

// applyOutcome ignores an outcome that has come before, as it may have if the connection was resumed.
func (s *Session) applyOutcome(item protocol.Item) error {
	outcome, err := item.Outcome()
	if err != nil {
		return err
	}
	a := &s.actions
	i := slices.IndexFunc(a.unanswered, func(asked protocol.Action) bool { return asked.Number == outcome.Number })
	if i < 0 {
		return nil
	}
	a.unanswered = slices.Delete(a.unanswered, i, i+1)
	if i < a.sent {
		a.sent--
	}
	s.answer(outcome)
	return nil
}

// Progress returns the timed action that is under way, if there is one, and how much of it is done, from 0 to 1.
func (s *Session) Progress() (title string, share float32, ok bool) {
	p := s.game.progress
	waiting := slices.ContainsFunc(s.actions.unanswered, func(a protocol.Action) bool { return a.Number == p.Number })
	if !waiting || s.rejoin != nil {
		return "", 0, false
	}
	// This is the tick whose snapshot is arriving now, so the bar is full just as the outcome comes.
	tick := s.clock.tickAt(s.now) + float64(s.clock.delay())/float64(movement.Tick)
	done := (tick - float64(p.From)) / float64(max(p.To-p.From, 1))
	return p.Title, float32(min(max(done, 0), 1)), true
}
