package link

import (
	"context"
	"fmt"

	"ridgeline/shared/protocol"
)

// Hello waits for the client's Hello, and answers the Pings that may come first.
func (c *Conn) Hello(ctx context.Context) (protocol.Hello, error) {
	for pings := 0; ; pings++ {
		message, err := c.conn.Read(ctx)
		if err != nil {
			return protocol.Hello{}, err
		}
		answerable := protocol.KindOf(message) == protocol.KindPing && pings < protocol.MaxPings
		if !answerable {
			hello, err := protocol.DecodeHello(message)
			c.features = hello.Features & protocol.KnownFeatures()
			return hello, err
		}
		if err := c.Deliver(ctx, []byte{byte(protocol.KindPong)}); err != nil {
			return protocol.Hello{}, err
		}
	}
}

// Features returns the additions to the protocol that both sides understand.
func (c *Conn) Features() protocol.Features { return c.features }

// Deliver waits to send a message.
func (c *Conn) Deliver(ctx context.Context, message []byte) error {
	return c.conn.Write(ctx, message)
}

// AwaitReady waits for Ready and then starts play, after which no method waits.
// The client may first ask for the world, once.
func (c *Conn) AwaitReady(ctx context.Context, sendWorld func() error) error {
	fetched := false
	for {
		message, err := c.conn.Read(ctx)
		if err != nil {
			return err
		}
		kind := protocol.KindOf(message)
		if kind == protocol.KindReady {
			c.conn.Start()
			return nil
		}
		if kind != protocol.KindFetchWorld || fetched {
			return fmt.Errorf("%w: expected Ready, got kind 0x%02x", protocol.ErrMalformed, kind)
		}
		if err := sendWorld(); err != nil {
			return err
		}
		fetched = true
	}
}
