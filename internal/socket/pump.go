package socket

import (
	"bytes"
	"errors"
	"io"
	"time"

	"ridgeline/internal/transport"
)

const (
	// inboxSize is over two seconds of messages. When it is full, reading pauses
	// and TCP holds the rest.
	inboxSize = 48
	// outboxSize is half a second of messages, which a client sends at once after
	// a hitch.
	outboxSize = 12
)

// pump is the two goroutines that wait on a socket for its owner.
type pump struct {
	ws      library
	inbox   chan arrival // closed when reading ends
	outbox  chan []byte
	written chan struct{} // closed when writing ends

	taken   int                    // in this round of receiving
	buffers [outboxSize + 2][]byte // enough that the next is never queued or being written
	sends   uint
}

type arrival struct {
	transport.Message
	err error
}

func (s *Socket) startPump() {
	s.poller.stop()
	s.pump = &pump{
		ws:      s.ws,
		inbox:   make(chan arrival, inboxSize),
		outbox:  make(chan []byte, outboxSize),
		written: make(chan struct{}),
	}
	go s.fillInbox()
	go s.pump.drainOutbox()
}

func (s *Socket) fillInbox() {
	defer close(s.pump.inbox)
	for {
		message, err := s.read()
		arrived := transport.Message{Bytes: bytes.Clone(message), At: time.Now()}
		s.pump.inbox <- arrival{arrived, err}
		if errors.Is(err, transport.ErrFlood) { // the library reads no more, and finish needs it all read
			_, _ = io.Copy(io.Discard, s.poller.wire)
		}
		if err != nil && !errors.Is(err, transport.ErrTooLarge) {
			return
		}
	}
}

func (p *pump) drainOutbox() {
	defer close(p.written)
	for message := range p.outbox {
		// After an error these return at once, and reading reports it.
		_ = p.ws.write(message)
	}
	p.ws.endWriting()
}

func (p *pump) receive() (transport.Message, bool, error) {
	if p.taken == inboxSize || len(p.inbox) == 0 {
		p.taken = 0
		return transport.Message{}, false, nil
	}
	p.taken++
	a := <-p.inbox
	return a.Message, a.err == nil, a.err
}

func (p *pump) room() bool { return len(p.outbox) < cap(p.outbox) }

func (p *pump) send(message []byte) {
	buffer := &p.buffers[p.sends%uint(len(p.buffers))]
	*buffer = append((*buffer)[:0], message...)
	p.sends++
	p.outbox <- *buffer
}

// finish reads on until the peer hangs up, since closing with bytes unread
// resets the connection, which can destroy the last message.
func (p *pump) finish(last []byte) {
	defer p.ws.close()
	giveUp := time.AfterFunc(lingerTime, p.ws.close)
	defer giveUp.Stop()
	if last != nil {
		p.outbox <- last
	}
	close(p.outbox)
	for range p.inbox {
		continue // what comes now is of no use
	}
	<-p.written
}
