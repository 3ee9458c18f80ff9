package gameserver

import (
	"maps"
	"time"

	"ridgeline/internal/social"
	"ridgeline/shared/loginapi"
	"ridgeline/shared/protocol"
)

// standIn is the client and the seat of a person in a rehearsal. It stands still, and reads its snapshots at once.
type standIn struct {
	grant           loginapi.Grant // as it is next to be given
	ended, released bool

	actions  uint32 // ever asked for
	asking   []protocol.Action
	decoder  protocol.SnapshotDecoder
	received uint16
	outcome  protocol.Outcome
	heard    []string
	window   protocol.Window
	trade    protocol.Trade
}

func (s *standIn) leave(r *Rehearsal) {
	s.ended = true
	for !s.released {
		r.Step(1)
	}
}

func (s *standIn) Character() loginapi.Grant  { return s.grant }
func (s *standIn) Revoked() *protocol.Goodbye { return nil }
func (s *standIn) Muted() string              { return "" }
func (s *standIn) Circle() *social.Circle     { return nil }
func (s *standIn) TakeMail() []loginapi.Mail  { return nil }
func (s *standIn) Save(at loginapi.Position)  { s.grant.Position = &at }
func (s *standIn) Release()                   { s.released = true }

// A rehearsal is on one server, so nobody is handed over.
func (s *standIn) Pass() string { return "" }
func (s *standIn) Passed() bool { return false }

func (s *standIn) Earn(p loginapi.Progress) {
	s.grant.Progress = loginapi.Progress{XP: p.XP, Stats: maps.Clone(p.Stats)}
}

func (s *standIn) Features() protocol.Features        { return protocol.KnownFeatures() }
func (s *standIn) Receive() []protocol.Chat           { return nil }
func (s *standIn) NextInput() (protocol.Input, bool)  { return protocol.Input{}, false }
func (s *standIn) Queued() int                        { return 0 }
func (s *standIn) Held() (slack, since time.Duration) { return 0, 0 }
func (s *standIn) Received() uint16                   { return s.received }
func (s *standIn) Room() bool                         { return true }
func (s *standIn) Ended() (ended, lost bool)          { return s.ended, false }
func (s *standIn) Close(protocol.Goodbye)             {}

func (s *standIn) Actions() []protocol.Action {
	asking := s.asking
	s.asking = nil
	return asking
}

func (s *standIn) Send(message []byte) {
	snapshot, err := s.decoder.Decode(message)
	if err != nil {
		panic(err) // the engine wrote it
	}
	s.received++
	for item := range snapshot.News.Items {
		if err := s.read(item); err != nil {
			panic(err)
		}
	}
}

func (s *standIn) read(item protocol.Item) (err error) {
	switch item.Kind {
	case protocol.ItemOutcome:
		s.outcome, err = item.Outcome()
	case protocol.ItemWindow:
		s.window, err = item.Window()
	case protocol.ItemTrade:
		s.trade, err = item.Trade()
	case protocol.ItemChat:
		var line protocol.Chat
		line, err = item.Chat()
		s.heard = append(s.heard, line.Text)
	default:
	}
	return err
}
