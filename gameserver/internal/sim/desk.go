package sim

import (
	"ridgeline/gameserver/internal/realm"
	"ridgeline/internal/social"
	"ridgeline/shared/loginapi"
)

// Desk is how chat and commands leave the server. Its bus joins all the game servers of a login server. No method blocks.
type Desk interface {
	realm.Bus
	// Connected reports whether the bus is working.
	Connected() bool
	// Ask passes a command to the login server, and reports whether there was room for it.
	Ask(who loginapi.Lease, text string) bool
	TakeAnswer() (answer social.Answer, ok bool)
	// Refresh has a seat's circle fetched again.
	Refresh(character int64)
	Record(social.Line)
}

// noDesk is that of a world which has no login server.
type noDesk struct{}

func (noDesk) Publish(string, []byte)            {}
func (noDesk) Subscribe(string)                  {}
func (noDesk) Unsubscribe(string)                {}
func (noDesk) Receive() ([]byte, bool)           { return nil, false }
func (noDesk) Connected() bool                   { return false }
func (noDesk) Ask(loginapi.Lease, string) bool   { return false }
func (noDesk) TakeAnswer() (social.Answer, bool) { return social.Answer{}, false }
func (noDesk) Refresh(int64)                     {}
func (noDesk) Record(social.Line)                {}
