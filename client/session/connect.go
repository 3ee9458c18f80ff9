package session

import (
	"context"
	"fmt"
	"net/http"
	"time"

	"github.com/gorilla/websocket"

	"ridgeline/shared/protocol"
)

const (
	dialTimeout = 8 * time.Second
	// stepTimeout bounds each wait in the handshake. It outlasts a handover.
	stepTimeout = 30 * time.Second
)

var dialer = websocket.Dialer{Proxy: http.ProxyFromEnvironment, HandshakeTimeout: dialTimeout, ReadBufferSize: 1024, WriteBufferSize: 256}

func connectWithTicket(ctx context.Context, c Config) (*link, error) {
	ticket, err := c.Login.Ticket(ctx, c.ServerID, c.CharacterID)
	if err != nil {
		return nil, err
	}
	return connect(ctx, c, ticket.URL, protocol.Hello{Credential: ticket.Ticket})
}

// connect returns a running link whose first snapshot has arrived.
func connect(ctx context.Context, c Config, url string, hello protocol.Hello) (*link, error) {
	socket, _, err := dialer.DialContext(ctx, url, nil) //nolint:bodyclose // the dialer has closed it
	if err != nil {
		return nil, fmt.Errorf("cannot reach the game server at %s: %w", url, err)
	}
	socket.SetReadLimit(protocol.MaxServerMessage)
	l := &link{url: url, socket: socket}
	stopWatching := context.AfterFunc(ctx, func() { socket.Close() })
	err = l.handshake(c, hello)
	if !stopWatching() {
		err = ctx.Err()
	}
	if err != nil {
		socket.Close()
		return nil, err
	}
	l.start()
	return l, nil
}

func (l *link) handshake(c Config, hello protocol.Hello) error {
	if err := l.write(hello.Append(nil)); err != nil {
		return err
	}
	m, err := l.await(protocol.KindWelcome)
	if err != nil {
		return err
	}
	if l.welcome, err = protocol.DecodeWelcome(m); err != nil {
		return err
	}
	if l.world, err = c.Worlds.get(l.welcome.WorldHash, func() ([]byte, error) { return l.fetchWorld(c.OnProgress) }); err != nil {
		return err
	}
	if err := l.write([]byte{byte(protocol.KindReady)}); err != nil {
		return err
	}
	_ = l.socket.SetReadDeadline(time.Now().Add(stepTimeout))
	if l.first = l.nextSnapshot(); l.first.err != nil {
		return l.first.err
	}
	return l.socket.SetReadDeadline(time.Time{})
}

func (l *link) await(kind protocol.Kind) ([]byte, error) {
	_ = l.socket.SetReadDeadline(time.Now().Add(stepTimeout)) // if this fails, so does the read
	return l.next(kind)
}

func (l *link) fetchWorld(progress func(bytes, total int)) ([]byte, error) {
	if err := l.write([]byte{byte(protocol.KindFetchWorld)}); err != nil {
		return nil, err
	}
	var packed []byte
	for total := int(l.welcome.WorldBytes); len(packed) < total; {
		chunk, err := l.await(protocol.KindWorldChunk)
		if err != nil {
			return nil, err
		}
		if packed = append(packed, chunk[1:]...); progress != nil {
			progress(len(packed), total)
		}
	}
	return packed, nil
}
