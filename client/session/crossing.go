package session

import (
	"context"
	"errors"
	"log/slog"
	"net"
	"net/url"
	"strings"
	"time"

	"ridgeline/internal/transport"
	"ridgeline/shared/protocol"
)

// crossingPatience is how long the handshake with the next server may take. The old server takes the character back after
// four seconds, and a Ready must not arrive after that.
const crossingPatience = 3500 * time.Millisecond

var errStranger = errors.New("the next server's Welcome is for another character or game")

// crossing is a hand-over to another server of the realm. The handshake runs in the background while play goes on. From
// Ready on, both servers get the inputs, and the next server's first snapshot ends the crossing.
type crossing struct {
	cancel context.CancelFunc
	done   chan struct{}
	next   *link // these two are set before done is closed
	err    error

	readyAt time.Time // when Update found the handshake done; zero before that
	arrived bool      // the next server has the character
	broken  error     // what has ended the old connection meanwhile
}

func (s *Session) applyCrossing(item protocol.Item) error {
	order, err := item.Crossing()
	if err != nil {
		return err
	}
	if s.crossing != nil && s.crossing.arrived {
		return nil // the character is no longer the old server's to send elsewhere
	}
	s.abandonCrossing() // the server has given up on it

	waited := max(s.now.Sub(s.link.heardAt), 0)
	ctx, cancel := context.WithTimeout(context.Background(), crossingPatience-waited)
	c := &crossing{cancel: cancel, done: make(chan struct{})}
	s.crossing = c
	go func(config Config, old link) {
		defer close(c.done)
		defer cancel()
		c.next, c.err = approach(ctx, config, &old, order)
	}(s.config, *s.link)
	return nil
}

// approach returns a running link on which Ready has been sent.
func approach(ctx context.Context, c Config, old *link, order protocol.Crossing) (*link, error) {
	c.OnProgress = nil // there is no loading screen
	l, err := dial(ctx, c, reachable(order.URL, c.Login.URL))
	if err != nil {
		return nil, err
	}
	if err := l.takeOver(ctx, c, old, order.Ticket); err != nil {
		l.drop()
		return nil, err
	}
	l.conn.Start()
	return l, nil
}

func (l *link) takeOver(ctx context.Context, c Config, old *link, ticket string) error {
	if err := l.greet(ctx, protocol.Hello{Crossing: true, Credential: ticket}); err != nil {
		return err
	}
	if l.welcome.WorldHash == old.welcome.WorldHash {
		l.landscape = old.landscape
	}
	if l.welcome.Catalogue.Hash == old.content.hash {
		l.content = old.content
	}
	if err := l.load(ctx, c); err != nil {
		return err
	}
	if l.welcome.CharacterID != old.welcome.CharacterID || !sameGame(l.content.catalogue.Game, old.content.catalogue.Game) {
		return errStranger
	}
	if err := ctx.Err(); err != nil {
		return err
	}
	// Once Ready may have gone, the next server may have the character, and it is too late to give up.
	return l.write(context.WithoutCancel(ctx), []byte{byte(protocol.KindReady)})
}

// reachable fills in a game server's unspecified host, as the login server does for its list.
func reachable(gameURL, loginURL string) string {
	if !strings.Contains(loginURL, "://") {
		loginURL = "http://" + loginURL
	}
	game, gameErr := url.Parse(gameURL)
	login, loginErr := url.Parse(loginURL)
	if gameErr != nil || loginErr != nil || !unspecified(game) {
		return gameURL
	}
	if strings.HasPrefix(game.Path, "/game/") { // it shares the login server's port
		game.Scheme = strings.Replace(login.Scheme, "http", "ws", 1)
		game.Host = login.Host
	}
	for _, host := range [...]string{login.Hostname(), "localhost"} {
		if unspecified(game) {
			game.Host = strings.TrimSuffix(net.JoinHostPort(host, game.Port()), ":")
		}
	}
	return game.String()
}

func unspecified(u *url.URL) bool { return net.ParseIP(u.Hostname()).IsUnspecified() }

// pollCrossing moves a crossing on. It returns an error only if the session has no server left, or has been put out.
func (s *Session) pollCrossing() error {
	c := s.crossing
	if c.readyAt.IsZero() {
		select {
		case <-c.done:
		default:
			return nil
		}
		if c.err != nil {
			return s.failCrossing(c.err)
		}
		c.readyAt = s.now
		c.next.sent = s.self.acknowledged()
		s.link.heir = c.next
	}

	first, arrived, err := c.next.nextSnapshot()
	switch {
	case err != nil:
		return s.failCrossing(err)
	case arrived:
		return s.crossOver(c.next, first)
	case s.now.Sub(c.readyAt) > stepTimeout:
		return s.failCrossing(errNoAnswer)
	}
	return nil
}

// failCrossing leaves play to go on at the old server, if that is still there.
func (s *Session) failCrossing(cause error) error {
	slog.Debug("a hand-over failed", "error", cause)
	broken := s.crossing.broken
	s.abandonCrossing()
	return broken
}

// crossOver goes on from the next server's first snapshot, after the last that have come from the old server.
func (s *Session) crossOver(next *link, first transport.Message) error {
	s.crossing.arrived = true
	if err := s.applyArrived(); final(err) {
		return err
	}
	s.crossing = nil
	old := s.link
	old.drop()
	s.link = next
	s.decoder = protocol.SnapshotDecoder{}
	s.actions.carryOver(true)
	s.carryOver(old)
	s.stats.handOver()
	return s.apply(first)
}

// abandonCrossing ends the crossing, if there is one, without waiting.
func (s *Session) abandonCrossing() {
	if c := s.crossing; c != nil {
		s.crossing = nil
		go c.end((*link).drop)
	}
}

// leave tells the next server that the player is going. It does not wait for a handshake.
func (c *crossing) leave() {
	select {
	case <-c.done:
		c.end((*link).leave)
	default:
		go c.end((*link).leave)
	}
}

// end stops the handshake, and closes the link if it had got that far.
func (c *crossing) end(closeLink func(*link)) {
	c.cancel()
	<-c.done
	if c.next != nil {
		closeLink(c.next)
	}
}

// crossed reports whether an error is the Goodbye of a server that has handed the character over.
func crossed(err error) bool {
	goodbye, _ := errors.AsType[protocol.Goodbye](err)
	return goodbye.Code == protocol.CodeCrossed
}
