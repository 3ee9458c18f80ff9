package session

import (
	"bytes"
	"fmt"
	"sync"
	"sync/atomic"
	"time"

	"github.com/gorilla/websocket"

	"ridgeline/shared/protocol"
	"ridgeline/shared/world"
)

const (
	// inboxSize is more than a server sends to a client that has gone quiet. Should
	// it fill, reading pauses and TCP holds the rest.
	inboxSize    = 48
	leaveTimeout = time.Second
)

// link is one connection. Its two goroutines do all the waiting, and meet the
// session only at bounded queues.
type link struct {
	url     string
	socket  *websocket.Conn
	scratch bytes.Buffer
	welcome protocol.Welcome
	world   *world.World
	first   message

	inbox    chan message
	outbox   chan protocol.Input // closed to leave
	received atomic.Uint32       // snapshots
	dropped  chan struct{}
	ending   sync.Once
}

// message is a snapshot, or the error that ended the link.
type message struct {
	bytes []byte
	at    time.Time
	err   error
}

// next returns the next message of a kind, which is valid until the call after.
// A Goodbye is returned as the error.
func (l *link) next(kind protocol.Kind) ([]byte, error) {
	for {
		_, r, err := l.socket.NextReader()
		if l.scratch.Reset(); err == nil {
			_, err = l.scratch.ReadFrom(r)
		}
		if err != nil {
			return nil, fmt.Errorf("the connection to %s was lost: %w", l.url, err)
		}
		switch m := l.scratch.Bytes(); protocol.KindOf(m) {
		case kind:
			return m, nil
		case protocol.KindGoodbye:
			goodbye, err := protocol.DecodeGoodbye(m)
			if err != nil {
				return nil, err
			}
			return nil, goodbye
		}
	}
}

func (l *link) nextSnapshot() message {
	m, err := l.next(protocol.KindSnapshot)
	l.received.Add(1)
	return message{bytes.Clone(m), time.Now(), err}
}

func (l *link) write(message []byte) error {
	if err := l.socket.WriteMessage(websocket.BinaryMessage, message); err != nil {
		return fmt.Errorf("the connection to %s was lost: %w", l.url, err)
	}
	return nil
}

func (l *link) start() {
	l.scratch = bytes.Buffer{} // let go of the room for world chunks
	l.inbox, l.outbox = make(chan message, inboxSize), make(chan protocol.Input, protocol.MaxUnacked)
	l.dropped = make(chan struct{})
	go l.readSnapshots()
	go l.writeInputs()
}

func (l *link) readSnapshots() {
	for {
		m := l.nextSnapshot()
		select {
		case l.inbox <- m:
		case <-l.dropped:
			return
		}
		if m.err != nil {
			return
		}
	}
}

func (l *link) writeInputs() {
	var buffer []byte
	for in := range l.outbox {
		in.Received = uint16(l.received.Load())
		buffer = in.Append(buffer[:0])
		if l.write(buffer) != nil {
			return // the reader reports it
		}
	}
	select {
	case <-l.dropped:
	default:
		_ = l.write([]byte{byte(protocol.KindLeave)})
	}
}

// send queues an input. The queue holds as many as may be unacknowledged, so it
// is full only if the server acknowledges what it never got.
func (l *link) send(in protocol.Input) {
	select {
	case l.outbox <- in:
	default:
	}
}

// drop cuts the connection, which leaves the character waiting to be resumed.
func (l *link) drop() {
	l.ending.Do(func() {
		close(l.dropped)
		close(l.outbox)
		l.socket.Close()
	})
}

// leave tells the server that the player is going, and waits for its Goodbye.
func (l *link) leave() {
	l.ending.Do(func() {
		defer l.socket.Close()
		defer close(l.dropped)
		close(l.outbox)
		for timeout := time.After(leaveTimeout); ; {
			select {
			case m := <-l.inbox:
				if m.err != nil {
					return
				}
			case <-timeout:
				return
			}
		}
	})
}
