package sim

import (
	"time"

	"ridgeline/internal/social"
	"ridgeline/shared/loginapi"
	"ridgeline/shared/protocol"
)

// Client is a connection as the tick sees it. No method blocks.
type Client interface {
	// Features returns the additions to the protocol that the client may be sent.
	Features() protocol.Features
	// Receive takes in what has arrived, and returns the chat among it.
	Receive() []protocol.Chat
	// Actions returns those among it.
	Actions() []protocol.Action
	// NextInput takes the oldest waiting input.
	NextInput() (protocol.Input, bool)
	// Queued returns how many inputs are waiting.
	Queued() int
	// Held returns how long the last input taken had waited when Receive was last
	// called, and how long ago that was.
	Held() (slack, since time.Duration)
	// Received returns the client's latest count of snapshots.
	Received() uint16
	// Room reports whether a Send would be taken.
	Room() bool
	// Send copies a message for delivery.
	Send(message []byte)
	// Ended reports whether the connection is over and, if so, whether it was
	// merely lost, so that the player may be back.
	Ended() (ended, lost bool)
	Close(protocol.Goodbye)
}

// Seat is the right to play and save a character. No method blocks.
type Seat interface {
	Character() loginapi.Grant
	// Revoked returns why the character must go, or nil if it may stay.
	Revoked() *protocol.Goodbye
	// Muted returns why the player may not chat, or "".
	Muted() string
	// Circle returns the character's ties to others, or nil while they are not known.
	Circle() *social.Circle
	// TakeMail returns what admins have sent since it was last called.
	TakeMail() []loginapi.Mail
	Save(loginapi.Position)
	// Earn replaces the character's progress by a copy of this.
	Earn(loginapi.Progress)
	// Pass is Release for a hand-over. It returns the ticket that the next server will redeem, once Passed reports true.
	Pass() (ticket string)
	Passed() bool
	// Release gives the seat up, after what was last saved.
	Release()
}
