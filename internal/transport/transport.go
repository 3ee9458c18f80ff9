// Package transport is what carries messages between a client and a game server, whatever is underneath.
// Package socket implements it with a WebSocket.
package transport

import (
	"context"
	"errors"
	"time"
)

// Errors that are the peer's doing.
var (
	ErrTooLarge = errors.New("a message is over the size limit")
	ErrFlood    = errors.New("too many pings")
)

// Message is a message and the time it arrived.
type Message struct {
	Bytes []byte // valid until the next call to the connection
	At    time.Time
}

// Conn delivers whole messages, in order. It starts out blocking, for the handshake. After Start no method
// waits, so that a game loop can use it. It belongs to one goroutine at a time.
type Conn interface {
	// Read waits for a message, which is valid until the next call. It is for use before Start. Once ctx has
	// cut a read short, the connection can only be closed.
	Read(ctx context.Context) ([]byte, error)
	// Write waits to send a message. It is for use before Start.
	Write(ctx context.Context, message []byte) error
	// Start ends the blocking phase.
	Start()

	// Receive returns the next message that has arrived, and false once there are no more for now. A loop
	// that calls it until then does a bounded amount of work.
	Receive() (m Message, ok bool, err error)
	// Room reports whether a Send would be taken.
	Room() bool
	// Send copies a message for delivery. Room must have just said yes. A failure shows in a later Receive.
	Send(message []byte)

	// Close delivers what has been sent and then a last message, unless that is nil, and hangs up. It returns
	// at once, and calls done within two seconds. The connection must not be used again.
	Close(last []byte, done func())
}
