package link

import (
	"cmp"
	"fmt"
	"time"

	"ridgeline/internal/transport"
	"ridgeline/shared/protocol"
)

// maxSaid is how many lines of chat are kept from one tick: more than the server would relay.
const maxSaid = 8

// Receive takes in what the client has sent since the last call, and returns the
// chat among it.
func (c *Conn) Receive() []protocol.Chat {
	c.polledAt = time.Now()
	c.said = nil
	c.actions = c.actions[:0]
	for !c.ended {
		m, ok, err := c.conn.Receive()
		if ok {
			floodErr := c.count(c.polledAt)
			handleErr := c.handle(m)
			err = cmp.Or(floodErr, handleErr)
		}
		if err != nil {
			c.Fail(err)
		}
		if !ok {
			break
		}
	}
	return c.said
}

const (
	// MaxMessageRate is over 20 times the 20 messages a second that a client sends.
	MaxMessageRate = 420
	messageBurst   = time.Second
)

// count returns an error once the client is over a second's messages ahead of MaxMessageRate.
func (c *Conn) count(arrived time.Time) error {
	if c.quietAt.Before(arrived) {
		c.quietAt = arrived
	}
	c.quietAt = c.quietAt.Add(time.Second / MaxMessageRate)
	if c.quietAt.Sub(arrived) > messageBurst {
		return goodbyeFlood
	}
	return nil
}

// handle acts on a message, if it is one of those allowed in play.
func (c *Conn) handle(m transport.Message) error {
	switch kind := protocol.KindOf(m.Bytes); kind {
	case protocol.KindInput:
		return c.queueInput(m)
	case protocol.KindChat:
		line, err := protocol.DecodeChat(m.Bytes)
		if err == nil && len(c.said) < maxSaid {
			c.said = append(c.said, line)
		}
		return err
	case protocol.KindAction:
		return c.queueAction(m)
	case protocol.KindLeave:
		c.ended = true
		return nil
	default:
		return fmt.Errorf("%w: expected Input, Chat, Action or Leave, got kind 0x%02x", protocol.ErrMalformed, kind)
	}
}

// maxActions is how many actions are kept from one tick. It leaves room to refuse, with a reason, a client that is a
// little over its limit.
const maxActions = 2 * protocol.MaxUnanswered

func (c *Conn) queueAction(m transport.Message) error {
	if !c.features.Has(protocol.FeatureThings) {
		return fmt.Errorf("%w: an Action needs the feature of things, which the Hello lacked", protocol.ErrMalformed)
	}
	action, err := protocol.DecodeAction(m.Bytes)
	if err == nil && len(c.actions) < maxActions {
		c.actions = append(c.actions, action)
	}
	return err
}

// Actions returns those taken in by the last Receive. They are valid until the next.
func (c *Conn) Actions() []protocol.Action { return c.actions }

func (c *Conn) queueInput(m transport.Message) error {
	in, err := protocol.DecodeInput(m.Bytes)
	if err != nil {
		return err
	}
	c.received = in.Received
	if c.queued < len(c.inputs) { // an honest client sends no more
		c.inputs[(c.first+c.queued)%len(c.inputs)] = arrival{in, m.At}
		c.queued++
	}
	return nil
}

// NextInput takes the oldest waiting input.
func (c *Conn) NextInput() (protocol.Input, bool) {
	if c.queued == 0 {
		return protocol.Input{}, false
	}
	a := c.inputs[c.first]
	c.first = (c.first + 1) % len(c.inputs)
	c.queued--
	c.takenAt = a.at
	if c.queued == 0 {
		c.first = 0 // the front of the ring stays in cache
	}
	return a.input, true
}

// Queued returns how many inputs are waiting.
func (c *Conn) Queued() int { return c.queued }

// Held returns how long the last input taken had waited when Receive was last
// called, and how long ago that was. Before the first input, both are 0.
func (c *Conn) Held() (slack, since time.Duration) {
	if c.takenAt.IsZero() {
		return 0, 0
	}
	return c.polledAt.Sub(c.takenAt), time.Since(c.polledAt)
}

// Received returns the client's latest count of snapshots.
func (c *Conn) Received() uint16 { return c.received }

// Room reports whether a Send would be taken.
func (c *Conn) Room() bool { return !c.ended && c.conn.Room() }

// Send copies a message for delivery.
func (c *Conn) Send(message []byte) { c.conn.Send(message) }

// Ended reports whether the connection is over and, if so, whether it was merely lost.
func (c *Conn) Ended() (ended, lost bool) { return c.ended, c.lost }
