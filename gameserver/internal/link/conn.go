// Package link is one client's connection, as the game server sees it.
package link

import (
	"errors"
	"fmt"
	"net/http"
	"sync"
	"time"

	"ridgeline/internal/socket"
	"ridgeline/shared/protocol"
)

// maxByteRate bounds the work of reading frames that make no message, such as empty fragments.
const maxByteRate = 32 << 10

// Conn belongs first to its handshake, and after Start to the tick.
type Conn struct {
	socket *socket.Socket
	open   *sync.WaitGroup

	features protocol.Features

	ended, lost, closed bool
	received            uint16
	first, queued       int
	polledAt            time.Time
	quietAt             time.Time // when its messages so far will have been paid for
	takenAt             time.Time // when the last input taken had arrived
	said                []protocol.Chat
	inputs              [protocol.MaxUnacked]arrival
}

type arrival struct {
	input protocol.Input
	at    time.Time
}

// Accept upgrades a request, or answers it with the reason why not. The
// connection is counted in open until shortly after Close.
func Accept(w http.ResponseWriter, r *http.Request, open *sync.WaitGroup) (*Conn, error) {
	s, err := socket.Accept(w, r, socket.Limits{
		MessageBytes:   protocol.MaxClientMessage,
		BytesPerSecond: maxByteRate,
		PingsPerSecond: maxMessageRate,
	})
	if err != nil {
		return nil, err
	}
	open.Add(1)
	return &Conn{socket: s, open: open}, nil
}

// Close says goodbye and hangs up, without waiting. Only the first call counts.
func (c *Conn) Close(why protocol.Goodbye) {
	if !c.closed {
		c.ended, c.closed = true, true
		c.socket.Close(why.Append(nil), c.open.Done)
	}
}

// Fail closes the connection over an error, telling the client what it was.
func (c *Conn) Fail(err error) {
	why, told := errors.AsType[protocol.Goodbye](err)
	switch {
	case told:
	case errors.Is(err, socket.ErrTooLarge):
		why = protocol.Goodbye{Code: protocol.CodeOversized, Message: fmt.Sprintf("a message is over the limit of %d bytes", protocol.MaxClientMessage)}
	case errors.Is(err, socket.ErrFlood):
		why = goodbyeFlood
	case errors.Is(err, protocol.ErrMalformed):
		why = protocol.Goodbye{Code: protocol.CodeMalformed, Message: err.Error()}
	default:
		c.lost, why = true, protocol.Goodbye{Retry: true, Code: protocol.CodeTimeout, Message: "the connection was lost"}
	}
	c.Close(why)
}
