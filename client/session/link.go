package session

import (
	"context"
	"errors"
	"fmt"
	"time"

	"ridgeline/internal/plain"
	"ridgeline/internal/transport"
	"ridgeline/shared/protocol"
)

// stepTimeout bounds each wait in the handshake. It is longer than a hand-over from another server can take.
const stepTimeout = 30 * time.Second

var errNoAnswer = errors.New("no answer came within 30 seconds")

// link is one connection to a game server.
type link struct {
	serverID   int64
	realm      string // "" for none
	url        string
	conn       transport.Conn // nil once closed
	welcome    protocol.Welcome
	welcomedAt time.Time
	resumed    bool // it took over the character of an earlier link
	*landscape
	content  *content
	first    transport.Message // the first snapshot
	received uint16            // counts snapshots
	heardAt  time.Time         // when the last of them arrived
	sent     uint16            // the number of the last input
	scratch  []byte
	heir     *link // to the last server that was ready to take the character over
}

// sift reports whether a message is of the kind wanted. A Goodbye is an error.
func (l *link) sift(message []byte, err error, kind protocol.Kind) (bool, error) {
	if err != nil {
		return false, l.explain(err)
	}
	if protocol.KindOf(message) != protocol.KindGoodbye {
		return protocol.KindOf(message) == kind, nil
	}
	goodbye, err := protocol.DecodeGoodbye(message)
	if err != nil {
		return false, err
	}
	return false, goodbye
}

func (l *link) explain(err error) error {
	if errors.Is(err, transport.ErrTooLarge) {
		return fmt.Errorf("%w from %s: %w", protocol.ErrMalformed, l.url, err)
	}
	lost := fmt.Errorf("the connection to %s was lost: %w", l.url, err)
	if errors.Is(err, errNoAnswer) {
		return plain.Wrap(lost, "The game server stopped answering.")
	}
	return plain.Wrap(lost, "The connection to the game server was lost.")
}

// await waits for a message during the handshake.
func (l *link) await(ctx context.Context, kind protocol.Kind) ([]byte, error) {
	ctx, cancel := context.WithTimeoutCause(ctx, stepTimeout, errNoAnswer)
	defer cancel()
	for {
		message, err := l.conn.Read(ctx)
		if wanted, err := l.sift(message, err, kind); wanted || err != nil {
			return message, err
		}
	}
}

func (l *link) write(ctx context.Context, message []byte) error {
	if err := l.conn.Write(ctx, message); err != nil {
		return l.explain(err)
	}
	return nil
}

// nextSnapshot returns false once no more have arrived.
func (l *link) nextSnapshot() (transport.Message, bool, error) {
	for {
		m, ok, err := l.conn.Receive()
		if !ok && err == nil {
			return m, false, nil
		}
		if wanted, err := l.sift(m.Bytes, err, protocol.KindSnapshot); wanted || err != nil {
			l.received++
			return m, wanted, err
		}
	}
}

func (l *link) hasRoom() bool { return l.conn != nil && l.conn.Room() }

// send queues an input. The caller must have checked that the connection has room.
func (l *link) send(in protocol.Input) {
	l.sent = in.Seq
	in.Received = l.received
	l.scratch = in.Append(l.scratch[:0])
	l.conn.Send(l.scratch)
}

// drop hangs up, which leaves the character waiting to be resumed.
func (l *link) drop() {
	if l.conn != nil {
		l.conn.Close(nil, func() {})
		l.conn = nil
	}
}

// leave tells the server that the player is going, and waits until it has heard.
func (l *link) leave() {
	if l.conn != nil {
		heard := make(chan struct{})
		l.conn.Close([]byte{byte(protocol.KindLeave)}, func() { close(heard) })
		l.conn = nil
		<-heard
	}
}
