package link

import (
	"errors"
	"fmt"
	"io"
	"time"

	"ridgeline/shared/protocol"
)

func (c *Conn) read() {
	defer c.socket.Close()
	defer c.end(lost)
	buffer := make([]byte, protocol.MaxClientMessage+1)
	var last protocol.Kind
	for {
		_, r, err := c.socket.NextReader()
		if err != nil {
			return
		}
		n, err := io.ReadFull(r, buffer)
		if err != nil && !errors.Is(err, io.EOF) && !errors.Is(err, io.ErrUnexpectedEOF) {
			return
		}
		// Reading on after the end keeps a reset from destroying the Goodbye.
		if c.state.Load() != open {
			continue
		}
		if err := c.handle(buffer[:n], last); err != nil {
			why, ok := errors.AsType[protocol.Goodbye](err)
			if !ok {
				why = protocol.Goodbye{Code: protocol.CodeMalformed, Message: err.Error()}
			}
			c.Close(why)
		}
		last = protocol.KindOf(buffer[:n])
	}
}

// handle is the one place that says which message may follow which.
func (c *Conn) handle(message []byte, last protocol.Kind) (err error) {
	kind := protocol.KindOf(message)
	switch {
	case len(message) > protocol.MaxClientMessage:
		return protocol.Goodbye{Code: protocol.CodeOversized, Message: fmt.Sprintf("a message is over the limit of %d bytes", protocol.MaxClientMessage)}
	case last == 0:
		if c.hello, err = protocol.DecodeHello(message); err == nil {
			c.handshake <- kind
		}
		return err
	case kind == protocol.KindFetchWorld && last == protocol.KindHello,
		kind == protocol.KindReady && (last == protocol.KindHello || last == protocol.KindFetchWorld):
		c.handshake <- kind
	case kind == protocol.KindInput && (last == protocol.KindReady || last == protocol.KindInput):
		return c.queueInput(message)
	case kind == protocol.KindLeave:
		c.end(left)
	default:
		return fmt.Errorf("%w: kind 0x%02x cannot follow kind 0x%02x", protocol.ErrMalformed, kind, last)
	}
	return nil
}

func (c *Conn) queueInput(message []byte) error {
	in, err := protocol.DecodeInput(message)
	if err != nil {
		return err
	}
	c.received.Store(uint32(in.Received))
	select {
	case c.inputs <- arrival{in, time.Since(epoch)}:
	default: // more than an honest client sends
	}
	return nil
}

// NextInput takes the oldest waiting input.
func (c *Conn) NextInput() (protocol.Input, bool) {
	select {
	case a := <-c.inputs:
		c.takenAt = a.at
		return a.input, true
	default:
		return protocol.Input{}, false
	}
}

// Queued returns how many inputs are waiting.
func (c *Conn) Queued() int { return len(c.inputs) }

// Held returns how long ago the last input taken arrived, or 0 before the first.
func (c *Conn) Held() time.Duration {
	if c.takenAt == 0 {
		return 0
	}
	return time.Since(epoch) - c.takenAt
}

// Received returns the client's latest count of snapshots.
func (c *Conn) Received() uint16 { return uint16(c.received.Load()) }
