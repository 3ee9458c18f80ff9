package session

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"math/rand/v2"
	"time"

	"ridgeline/internal/plain"
	"ridgeline/shared/loginapi"
	"ridgeline/shared/protocol"
)

// Each wait is random, up to a limit that doubles, so that the players of a
// restarted server do not all return at once.
const (
	firstBackoff   = 250 * time.Millisecond
	longestBackoff = 4 * time.Second
	rejoinPatience = 2 * time.Minute
	// worldPatience is how long a player waits for a server with the same world.
	worldPatience = 20 * time.Second
	// In a realm, a dead server's characters come free after about eight seconds, and other servers are waiting for them.
	// So for realmHurry, the limit stays at realmBackoff.
	realmHurry   = 15 * time.Second
	realmBackoff = time.Second
)

const gaveUp = "The game tried for two minutes and could not reconnect. The server may be down, or you may be offline."

var errOtherGame = plain.Wrap(errors.New("the server now runs another game"), "The server now runs another game.")

// rejoin is an attempt to get back in, running in the background.
type rejoin struct {
	cause  error
	cancel context.CancelFunc
	done   chan struct{}
	link   *link // these two are set before done is closed
	err    error
}

// Reconnecting returns what broke the connection while the session is trying to
// get back in, and otherwise nil. Meanwhile the character stands still.
func (s *Session) Reconnecting() error {
	if s.rejoin == nil {
		return nil
	}
	return s.rejoin.cause
}

// lose starts reconnecting, or returns the cause if that would be pointless.
func (s *Session) lose(cause error) error {
	s.link.drop()
	s.abandonCrossing()
	s.around.others = nil
	s.around.roster = roster{}
	if heir := s.link.heir; heir != nil && crossed(cause) { // the character waits there
		s.link.url = heir.url
		s.link.welcome.ResumeToken = heir.welcome.ResumeToken
	}
	if final(cause) {
		return cause
	}
	ctx, cancel := context.WithCancel(context.Background())
	r := &rejoin{cause: cause, cancel: cancel, done: make(chan struct{})}
	s.rejoin = r
	s.stats.Disconnects++
	go func(c Config, old *link) {
		defer close(r.done)
		defer cancel()
		r.link, r.err = reconnect(ctx, c, old)
	}(s.config, s.link)
	return nil
}

func (s *Session) pollRejoin() error {
	r := s.rejoin
	select {
	case <-r.done:
	default:
		return nil
	}
	s.rejoin = nil
	if r.err != nil {
		return r.err
	}
	lost := s.actions.carryOver(r.link.resumed)
	err := s.adopt(r.link, s.now)
	for _, action := range lost {
		s.answer(protocol.Outcome{Number: action.Number, Refusal: lostRefusal})
	}
	if err != nil {
		return s.lose(err)
	}
	return nil
}

func (r *rejoin) abandon() {
	r.cancel()
	<-r.done
	if r.link != nil {
		r.link.leave()
	}
}

// backoff returns the wait before an attempt, counted from 0.
func backoff(attempt int) time.Duration {
	return rand.N(min(firstBackoff<<min(attempt, 16), longestBackoff))
}

func reconnect(ctx context.Context, c Config, old *link) (*link, error) {
	began := time.Now()
	var asked time.Duration // the wait that the last refusal asked for
	for attempt := 0; ; attempt++ {
		wait := backoff(attempt)
		hurried := c.realm != "" && time.Since(began) < realmHurry
		if hurried {
			wait %= realmBackoff
		}
		select {
		case <-ctx.Done():
			return nil, ctx.Err()
		case <-time.After(asked + wait):
		}

		// Resuming needs no login server. A ticket also finds a server that has
		// restarted or moved.
		l, err := connect(ctx, c, old.url, protocol.Hello{Resume: true, Credential: old.welcome.ResumeToken})
		if err != nil && !final(err) {
			l, err = connectWithTicket(ctx, c)
		}
		// Where there are things, another server is a separate copy of the world, without the player's hut, unless it is
		// of the same realm.
		if noRoom(err) && (c.realm != "" || !old.content.catalogue.HasThings) {
			anyWorld := c.realm == "" && time.Since(began) > worldPatience
			if other, ok := elsewhere(ctx, c, old, anyWorld); ok {
				l, err = connectWithTicket(ctx, other)
			}
		}
		if err == nil && !sameGame(l.content.catalogue.Game, old.content.catalogue.Game) {
			l.leave()
			return nil, errOtherGame
		}
		if err == nil && c.realm != "" && l.world.Name != old.world.Name { // a realm of the same name, in another world
			l.leave()
			l, err = nil, errOtherRealm
		}
		hopeless := final(err) && !noRoom(err)
		if err == nil || hopeless {
			return l, err
		}

		if time.Since(began) > rejoinPatience {
			return nil, plain.Wrap(fmt.Errorf("gave up reconnecting: %w", err), gaveUp)
		}
		asked = 0
		if refusal, ok := errors.AsType[*loginapi.Error](err); ok {
			asked = min(refusal.RetryAfter, rejoinPatience-time.Since(began))
		}
	}
}

// sameGame compares the names of two games. A server of the first release gives none, and plays laser tag.
func sameGame(a, b string) bool { return cmp.Or(a, loginapi.LaserTag) == cmp.Or(b, loginapi.LaserTag) }

// noRoom reports whether a server is off the list, full or busy, or has left the realm.
func noRoom(err error) bool {
	goodbye, _ := errors.AsType[protocol.Goodbye](err)
	code := cmp.Or(goodbye.Code, loginapi.CodeOf(err))
	gone := code == loginapi.CodeServerOffline || errors.Is(err, errOtherRealm)
	return gone || code == protocol.CodeFull || code == protocol.CodeBusy
}

// elsewhere picks a server of the same game and realm at random, by how much room each has, so that a crowd spreads out.
func elsewhere(ctx context.Context, c Config, old *link, anyWorld bool) (Config, bool) {
	servers, _ := c.Login.Servers(ctx) // the next attempt asks again
	room := 0.0
	for _, s := range servers {
		free := float64(s.Capacity - s.Players)
		suitable := sameGame(s.Game, old.content.catalogue.Game) && (anyWorld || s.World == old.world.Name)
		if free <= 0 || !suitable || s.Realm != c.realm {
			continue
		}
		room += free
		if rand.Float64()*room < free {
			c.ServerID = s.ID
		}
	}
	return c, room > 0
}

// final reports whether trying again would meet the same error.
func final(err error) bool {
	if goodbye, ok := errors.AsType[protocol.Goodbye](err); ok {
		return !goodbye.Retry && goodbye.Code != protocol.CodeCrossed
	}
	if refusal, ok := errors.AsType[*loginapi.Error](err); ok {
		const tooManyRequests = 429 // importing net/http for this would put it in the browser client
		return refusal.Status < tooManyRequests
	}
	return errors.Is(err, protocol.ErrMalformed)
}
