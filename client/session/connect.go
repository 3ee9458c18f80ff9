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
	l := &link{serverID: c.ServerID, url: url, conn: s, resumed: hello.Resume}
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

	if err := l.load(ctx, c); err != nil {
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

// load gets the world and the catalogue that the Welcome names, from the cache or else from the server.
func (l *link) load(ctx context.Context, c Config) (err error) {
	l.landscape, err = c.Worlds.get(l.welcome.WorldHash, func() ([]byte, error) {
		request := []byte{byte(protocol.KindFetchWorld)}
		return l.fetch(ctx, request, protocol.KindWorldChunk, int(l.welcome.WorldBytes), c.OnProgress)
	})
	if err != nil {
		return err
	}
	if !l.welcome.Features.Has(protocol.FeatureThings) {
		l.content = firstRelease()
		return nil
	}
	asset := l.welcome.Catalogue
	l.content, err = c.Worlds.getContent(asset.Hash, func() ([]byte, error) {
		request := protocol.FetchAsset{Hash: asset.Hash}.Append(nil)
		return l.fetch(ctx, request, protocol.KindAssetChunk, int(asset.Bytes), nil)
	})
	return err
}

// fetch asks for a file, and gathers the chunks that it comes in.
func (l *link) fetch(ctx context.Context, request []byte, kind protocol.Kind, total int, progress func(bytes, total int)) ([]byte, error) {
	if err := l.write(ctx, request); err != nil {
		return nil, err
	}
	var packed []byte
	for len(packed) < total {
		chunk, err := l.await(ctx, kind)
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
