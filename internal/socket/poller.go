package socket

import (
	"bytes"
	"errors"
	"io"
	"os"
	"sync"
	"time"

	"ridgeline/internal/transport"
)

// The most that one round of receiving reads: a second of inputs, or several snapshots.
const (
	serverPollBytes = 512
	clientPollBytes = 4096
)

type buffer [clientPollBytes]byte

// buffers are shared by all pollers. A buffer that was just used is still in the processor's cache, and a
// socket's own would not be: each socket is touched only once in a tick.
var buffers = sync.Pool{New: func() any { return new(buffer) }}

// poller reads and writes frames on a descriptor that the Go runtime does not watch. What every tick needs
// is in the struct itself, so that it takes few cache lines.
type poller struct {
	fd     descriptor
	active bool
	client bool // a client masks what it sends, and a server does not
	filled bool // in this round of receiving
	// allowance is how many more bytes TLS may read from the descriptor in this round.
	allowance int32
	tls       io.ReadWriter // nil for plain TCP
	unsent    []byte        // what the kernel had no room for, as it goes on the network
	buffer    *buffer       // borrowed during a round, and kept while a frame is incomplete
	unread    []byte        // within buffer
	arrivedAt time.Time     // of the last bytes read
	wire      *wire         // nil if the connection cannot be polled
}

func (p *poller) pollBytes() int {
	if p.client {
		return clientPollBytes
	}
	return serverPollBytes
}

// start takes the connection from the library, if it can.
func (p *poller) start() bool {
	w := p.wire
	if w == nil || w.underlay == nil {
		return false
	}
	p.fd, p.active = detach(w.underlay.Conn)
	if !p.active {
		return false
	}
	w.underlay.poller = p
	if w.encrypted() {
		p.tls = w.Conn
	}
	p.buffer = buffers.Get().(*buffer)
	kept := copy(p.buffer[:], w.unread)
	p.unread = p.buffer[:kept]
	p.arrivedAt = time.Now()
	return true
}

// stop gives the connection back to the library. Should that fail, the underlay keeps
// its closed connection, and the next read reports the end.
func (p *poller) stop() {
	w := p.wire
	if w == nil {
		return
	}
	w.greedy = true
	if !p.active {
		return
	}
	p.active = false
	w.unread = bytes.Clone(p.unread)
	w.underlay.poller = nil
	w.underlay.unsent = p.unsent
	if conn, err := p.fd.attach(); err == nil {
		w.underlay.Conn = conn
	}
}

func (p *poller) receive() (transport.Message, bool, error) {
	for {
		payload, size, err := cutFrame(p.unread, !p.client, p.pollBytes())
		if err != nil {
			return transport.Message{}, false, err
		}
		if size > 0 {
			p.unread = p.unread[size:]
			return transport.Message{Bytes: payload, At: p.arrivedAt}, true, nil
		}
		if p.filled {
			p.endRound()
			return transport.Message{}, false, nil
		}
		if err := p.fill(); err != nil {
			return transport.Message{}, false, err
		}
		p.filled = true
	}
}

func (p *poller) endRound() {
	p.filled = false
	if len(p.unread) == 0 {
		buffers.Put(p.buffer)
		p.buffer = nil
		p.unread = nil
	}
}

// fill adds what has arrived to the unread bytes.
func (p *poller) fill() (err error) {
	if p.buffer == nil {
		p.buffer = buffers.Get().(*buffer)
	}
	kept := copy(p.buffer[:], p.unread)
	space := p.buffer[kept:p.pollBytes()]
	var n int
	if p.tls == nil {
		n, err = p.read(space)
	} else {
		n, err = p.decrypt(space)
	}
	p.unread = p.buffer[:kept+n]
	return err
}

func (p *poller) read(space []byte) (int, error) {
	n, at, err := p.fd.read(space)
	if n > 0 {
		p.arrivedAt = at
	}
	return n, err
}

// decrypt reads TLS records until there are no more, or no more space.
func (p *poller) decrypt(space []byte) (int, error) {
	p.allowance = 2 * int32(p.pollBytes()) // the record for an input is twice the size of its frame
	backlog := len(p.unsent)
	total := 0
	var err error
	for total < len(space) && err == nil {
		var n int
		n, err = p.tls.Read(space[total:])
		total += n
	}

	switch {
	case len(p.unsent) > backlog:
		// TLS answers some records itself, and the peer is not reading. The answers must not pile up here.
		return total, errUnusual
	case total > 0 || errors.Is(err, os.ErrDeadlineExceeded):
		return total, nil // any other error comes again in the next round, once these bytes have been used
	}
	return 0, err
}

// readForTLS is how TLS reads the descriptor. When there is nothing to read it reports a timeout, which is
// the one error after which a tls.Conn carries on.
func (p *poller) readForTLS(space []byte) (int, error) {
	if p.allowance == 0 {
		return 0, os.ErrDeadlineExceeded
	}
	space = space[:min(len(space), int(p.allowance))]
	n, err := p.read(space)
	p.allowance -= int32(n)
	if n < len(space) {
		p.allowance = 0 // the kernel has no more, so another call would be wasted
	}
	if n == 0 && err == nil {
		return 0, os.ErrDeadlineExceeded
	}
	return n, err
}

func (p *poller) send(message []byte) {
	scratch := buffers.Get().(*buffer)
	defer buffers.Put(scratch)
	frame := appendFrame(scratch[:0], message, p.client)
	if p.tls == nil {
		p.write(frame)
	} else {
		_, _ = p.tls.Write(frame) // it calls write, and fails only if reading does too
	}
}

// write keeps whatever the kernel has no room for.
func (p *poller) write(b []byte) {
	if len(p.unsent) == 0 {
		written := p.fd.write(b)
		b = b[written:]
	}
	if len(b) > 0 {
		p.unsent = append(p.unsent, b...)
	}
}

// flush reports whether everything has now been written.
func (p *poller) flush() bool {
	if len(p.unsent) > 0 {
		written := p.fd.write(p.unsent)
		p.unsent = p.unsent[written:]
	}
	return len(p.unsent) == 0
}
