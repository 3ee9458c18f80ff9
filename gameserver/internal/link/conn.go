// Package link is one client's connection, as the game server sees it.
package link

import (
	"errors"
	"fmt"
	"sync"
	"time"

	"ridgeline/internal/transport"
	"ridgeline/shared/protocol"
)

var (
	goodbyeOversized = protocol.Goodbye{
		Code:    protocol.CodeOversized,
		Message: fmt.Sprintf("a message is over the limit of %d bytes", protocol.MaxClientMessage),
	}
	goodbyeFlood = protocol.Goodbye{
		Code:    protocol.CodeFlood,
		Message: fmt.Sprintf("the client sent over %d messages a second", MaxMessageRate),
	}
	goodbyeLost = protocol.Goodbye{
		Retry:   true,
		Code:    protocol.CodeTimeout,
		Message: "the connection was lost",
	}
)

// Conn belongs first to its handshake, and after Start to the tick.
type Conn struct {
	conn transport.Conn
	open *sync.WaitGroup

	features protocol.Features

	ended  bool
	lost   bool // it ended without a word from the client
	closed bool

	received uint16            // the client's count of snapshots
	polledAt time.Time         // when Receive was last called
	quietAt  time.Time         // when its messages so far would have come, had they kept to MaxMessageRate
	said     []protocol.Chat   // since the last Receive
	actions  []protocol.Action // likewise

	// The waiting inputs are a ring.
	first   int
	queued  int
	takenAt time.Time // when the last input taken had arrived
	inputs  [protocol.MaxUnacked]arrival
}

type arrival struct {
	input protocol.Input
	at    time.Time
}

// New takes a connection over. It is counted in open until shortly after Close.
func New(conn transport.Conn, open *sync.WaitGroup) *Conn {
	open.Add(1)
	return &Conn{conn: conn, open: open}
}

// Close says goodbye and hangs up, without waiting. Only the first call counts.
func (c *Conn) Close(why protocol.Goodbye) {
	if !c.closed {
		c.ended = true
		c.closed = true
		c.conn.Close(why.Append(nil), c.open.Done)
	}
}

// Fail closes the connection over an error, telling the client what it was.
func (c *Conn) Fail(err error) {
	why, told := errors.AsType[protocol.Goodbye](err)
	switch {
	case told:
	case errors.Is(err, transport.ErrTooLarge):
		why = goodbyeOversized
	case errors.Is(err, transport.ErrFlood):
		why = goodbyeFlood
	case errors.Is(err, protocol.ErrMalformed):
		why = protocol.Goodbye{Code: protocol.CodeMalformed, Message: err.Error()}
	default:
		c.lost = true
		why = goodbyeLost
	}
	c.Close(why)
}
