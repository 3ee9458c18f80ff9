package session

import (
	"bytes"
	"context"
	"fmt"
	"time"

	"ridgeline/internal/plain"
	"ridgeline/internal/socket"
	"ridgeline/internal/transport"
	"ridgeline/shared/protocol"
)

func connectWithTicket(ctx context.Context, c Config) (*link, error) {
	ticket, err := c.Login.Ticket(ctx, c.ServerID, c.CharacterID)
	if err != nil {
		return nil, err
	}
	return connect(ctx, c, ticket.URL, protocol.Hello{Credential: ticket.Ticket})
}

func unreachable(url string, cause error) error {
	return plain.Unreachable("the game server", fmt.Errorf("cannot reach the game server at %s: %w", url, cause))
}

// connect returns a running link whose first snapshot has arrived.
func connect(ctx context.Context, c Config, url string, hello protocol.Hello) (*link, error) {
	s, err := socket.Dial(ctx, url, protocol.MaxServerMessage, c.Polled)
	if err != nil {
		return nil, unreachable(url, err)
	}
	l := &link{serverID: c.ServerID, url: url, conn: s}
	if err := l.handshake(ctx, c, hello); err != nil {
		l.drop()
		return nil, err
	}
	s.Start()
	return l, nil
}

func (l *link) handshake(ctx context.Context, c Config, hello protocol.Hello) error {
	hello.Features = protocol.KnownFeatures()
	if err := l.write(ctx, hello.Append(nil)); err != nil {
		return err
	}
	message, err := l.await(ctx, protocol.KindWelcome)
	if err != nil {
		return err
	}
	l.welcome, err = protocol.DecodeWelcome(message)
	if err != nil {
		return err
	}

	fetch := func() ([]byte, error) { return l.fetchWorld(ctx, c.OnProgress) }
	l.world, err = c.Worlds.get(l.welcome.WorldHash, fetch)
	if err != nil {
		return err
	}

	if err := l.write(ctx, []byte{byte(protocol.KindReady)}); err != nil {
		return err
	}
	message, err = l.await(ctx, protocol.KindSnapshot)
	if err != nil {
		return err
	}
	l.first = transport.Message{Bytes: bytes.Clone(message), At: time.Now()}
	l.received = 1
	return nil
}

func (l *link) fetchWorld(ctx context.Context, progress func(bytes, total int)) ([]byte, error) {
	if err := l.write(ctx, []byte{byte(protocol.KindFetchWorld)}); err != nil {
		return nil, err
	}
	var packed []byte
	total := int(l.welcome.WorldBytes)
	for len(packed) < total {
		chunk, err := l.await(ctx, protocol.KindWorldChunk)
		if err != nil {
			return nil, err
		}
		packed = append(packed, chunk[1:]...)
		if progress != nil {
			progress(len(packed), total)
		}
	}
	return packed, nil
}
