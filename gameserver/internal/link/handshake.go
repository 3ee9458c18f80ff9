package link

import (
	"context"
	"fmt"

	"ridgeline/shared/protocol"
)

// Hello waits for the client's first message.
func (c *Conn) Hello(ctx context.Context) (protocol.Hello, error) {
	message, err := c.socket.Read(ctx)
	if err != nil {
		return protocol.Hello{}, err
	}
	return protocol.DecodeHello(message)
}

// Deliver waits to send a message.
func (c *Conn) Deliver(ctx context.Context, message []byte) error {
	return c.socket.Write(ctx, message)
}

// AwaitReady waits for Ready and then starts play, after which no method waits.
// The client may first ask for the world, once.
func (c *Conn) AwaitReady(ctx context.Context, sendWorld func() error) error {
	for fetched := false; ; fetched = true {
		message, err := c.socket.Read(ctx)
		switch kind := protocol.KindOf(message); {
		case err != nil:
			return err
		case kind == protocol.KindReady:
			c.socket.Start()
			return nil
		case kind != protocol.KindFetchWorld || fetched:
			return fmt.Errorf("%w: expected Ready, got kind 0x%02x", protocol.ErrMalformed, kind)
		}
		if err := sendWorld(); err != nil {
			return err
		}
	}
}
