package session

import (
	"bytes"
	"context"
	"errors"
	"fmt"
	"time"

	"ridgeline/internal/plain"
	"ridgeline/internal/socket"
	"ridgeline/internal/transport"
	"ridgeline/shared/protocol"
)

// realmDialTimeout is short, so that a player soon gives up on a server whose machine has died, and tries another.
const realmDialTimeout = 3 * time.Second

var errOtherRealm = errors.New("the server has left the realm")

func connectWithTicket(ctx context.Context, c Config) (*link, error) {
	ticket, err := c.Login.Ticket(ctx, c.ServerID, c.CharacterID)
	if err != nil {
		return nil, err
	}
	if c.realm != "" && ticket.Realm != c.realm {
		return nil, errOtherRealm
	}
	c.realm = ticket.Realm
	return connect(ctx, c, ticket.URL, protocol.Hello{Credential: ticket.Ticket})
}

func unreachable(url string, cause error) error {
	return plain.Unreachable("the game server", fmt.Errorf("cannot reach the game server at %s: %w", url, cause))
}

// dial opens a connection, which is still blocking.
func dial(ctx context.Context, c Config, url string) (*link, error) {
	if c.realm != "" {
		var cancel context.CancelFunc
		ctx, cancel = context.WithTimeout(ctx, realmDialTimeout)
		defer cancel()
	}
	s, err := socket.Dial(ctx, url, protocol.MaxServerMessage, c.Polled)
	if err != nil {
		return nil, unreachable(url, err)
	}
	return &link{serverID: c.ServerID, realm: c.realm, url: url, conn: s}, nil
}

// connect returns a running link whose first snapshot has arrived.
func connect(ctx context.Context, c Config, url string, hello protocol.Hello) (*link, error) {
	l, err := dial(ctx, c, url)
	if err != nil {
		return nil, err
	}
	l.resumed = hello.Resume
	if err := l.handshake(ctx, c, hello); err != nil {
		l.drop()
		return nil, err
	}
	l.conn.Start()
	return l, nil
}

// greet sends a Hello and waits for its Welcome.
func (l *link) greet(ctx context.Context, hello protocol.Hello) error {
	hello.Features = protocol.KnownFeatures()
	if err := l.write(ctx, hello.Append(nil)); err != nil {
		return err
	}
	message, err := l.await(ctx, protocol.KindWelcome)
	if err != nil {
		return err
	}
	l.welcomedAt = time.Now()
	l.welcome, err = protocol.DecodeWelcome(message)
	return err
}

func (l *link) handshake(ctx context.Context, c Config, hello protocol.Hello) error {
	if err := l.greet(ctx, hello); err != nil {
		return err
	}
	if err := l.load(ctx, c); err != nil {
		return err
	}

	if err := l.write(ctx, []byte{byte(protocol.KindReady)}); err != nil {
		return err
	}
	message, err := l.await(ctx, protocol.KindSnapshot)
	if err != nil {
		return err
	}
	l.first = transport.Message{Bytes: bytes.Clone(message), At: time.Now()}
	l.received = 1
	return nil
}

// load gets the world and the catalogue that the Welcome names, unless the link has them: from the cache, or else from the server.
func (l *link) load(ctx context.Context, c Config) (err error) {
	if l.landscape == nil {
		l.landscape, err = c.Worlds.get(l.welcome.WorldHash, func() ([]byte, error) {
			request := []byte{byte(protocol.KindFetchWorld)}
			return l.fetch(ctx, request, protocol.KindWorldChunk, int(l.welcome.WorldBytes), c.OnProgress)
		})
	}
	if err != nil || l.content != nil {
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
