package socket

import (
	"encoding/binary"
	"errors"
	"math"
	"math/rand/v2"
	"time"

	"ridgeline/internal/transport"
)

// RFC 6455, section 5.2.
const (
	wholeBinary = 0x82 // FIN and the binary opcode
	maskBit     = 0x80
	length16    = 126
	length64    = 127
)

// errUnusual is a frame that the poller leaves to the library.
var errUnusual = errors.New("unusual frame")

// poller reads and writes frames on a descriptor that the Go runtime does not watch.
type poller struct {
	wire   *wire // nil if the connection cannot be polled
	fd     descriptor
	active bool
	client bool // a client masks what it sends, and a server does not
	read   bool // in this round of receiving
	readAt time.Time
	out    []byte
}

func (p *poller) start() bool {
	if p.wire != nil {
		p.fd, p.active = detach(p.wire.Conn)
		p.readAt = time.Now()
	}
	return p.active
}

// stop gives the connection back to the library. Should that fail, the wire keeps
// its closed connection, and the next read reports the end.
func (p *poller) stop() {
	if p.wire == nil {
		return
	}
	p.wire.greedy = true
	if p.active {
		p.active = false
		if conn, err := p.fd.attach(); err == nil {
			p.wire.Conn = conn
		}
	}
}

func (p *poller) receive() (transport.Message, bool, error) {
	for {
		payload, ok, err := p.takeFrame()
		if ok || err != nil {
			return transport.Message{Bytes: payload, At: p.readAt}, ok, err
		}
		if p.read {
			p.read = false
			return transport.Message{}, false, nil
		}
		if err := p.fill(); err != nil {
			return transport.Message{}, false, err
		}
		p.read = true
	}
}

// fill adds what the kernel holds to the unread bytes.
func (p *poller) fill() error {
	w := p.wire
	kept := copy(w.storage, w.unread)
	n, at, err := p.fd.read(w.storage[kept:])
	w.unread = w.storage[:kept+n]
	p.readAt = at
	return err
}

// takeFrame takes a frame off the unread bytes, if a whole one is there.
func (p *poller) takeFrame() (payload []byte, ok bool, err error) {
	b := p.wire.unread
	if len(b) < 2 {
		return nil, false, nil
	}
	masked := b[1]&maskBit != 0
	length := int(b[1] &^ maskBit)
	wronglyMasked := masked == p.client
	if b[0] != wholeBinary || wronglyMasked || length == length64 {
		return nil, false, errUnusual
	}

	start := 2
	if length == length16 {
		start = 4
		if len(b) < start {
			return nil, false, nil
		}
		length = int(binary.BigEndian.Uint16(b[2:]))
	}
	if masked {
		start += 4
	}
	end := start + length
	if end > len(p.wire.storage) {
		return nil, false, errUnusual
	}
	if end > len(b) {
		return nil, false, nil
	}

	payload = b[start:end]
	p.wire.unread = b[end:]
	if masked {
		mask(payload, b[start-4:start])
	}
	return payload, true, nil
}

func mask(payload, key []byte) {
	for i := range payload {
		payload[i] ^= key[i%4]
	}
}

func (p *poller) send(message []byte) {
	frame := p.out[:0]
	frame = append(frame, wholeBinary)
	switch n := len(message); {
	case n < length16:
		frame = append(frame, byte(n))
	case n <= math.MaxUint16:
		frame = append(frame, length16)
		frame = binary.BigEndian.AppendUint16(frame, uint16(n))
	default:
		frame = append(frame, length64)
		frame = binary.BigEndian.AppendUint64(frame, uint64(n))
	}
	if p.client {
		frame[1] |= maskBit
		frame = binary.BigEndian.AppendUint32(frame, rand.Uint32())
	}
	start := len(frame)
	frame = append(frame, message...)
	if p.client {
		mask(frame[start:], frame[start-4:start])
	}
	p.out = frame
	p.wire.unsent = frame
	p.flush()
}

// flush reports whether everything has now been written.
func (p *poller) flush() bool {
	w := p.wire
	if len(w.unsent) > 0 {
		written := p.fd.write(w.unsent)
		w.unsent = w.unsent[written:]
	}
	return len(w.unsent) == 0
}
