package loginserver

import (
	"context"
	"crypto/rand"
	"errors"
	"log/slog"
	"net/http"
	"sync"
	"time"

	"golang.org/x/time/rate"

	"ridgeline/loginserver/internal/broker"
	"ridgeline/loginserver/internal/store"
	"ridgeline/shared/loginapi"
)

const (
	// busTerm is how long the right to run the embedded bus outlasts a login server that was killed. Players on different
	// servers do not see each other meanwhile.
	busTerm    = 1500 * time.Millisecond
	busRenewal = busTerm / 3
	// keyRecheck is how long a revoked key can go on listening to the bus.
	keyRecheck = 5 * time.Second
)

var errBusElsewhere = &loginapi.Error{
	Status:     http.StatusServiceUnavailable,
	Code:       loginapi.CodeUnavailable,
	Message:    "another login server runs the embedded bus; give every login server the same --bus",
	RetryAfter: time.Second,
}

func ownBus(*http.Request) (loginapi.Bus, error) {
	return loginapi.Bus{URLs: []string{loginapi.BusPath}}, nil
}

// embeddedBus is the bus of a login server that was given none. It runs only while game servers are connected to it, and on
// only one of the login servers that share a database, since two would split each realm into halves that cannot meet.
type embeddedBus struct {
	holder       string // this server's name in the database
	log          *slog.Logger
	rivalWarning rate.Sometimes

	mu      sync.Mutex
	running *busRun // nil while nobody is connected
}

// busRun lasts from a first connection until the last has gone, or another login server has taken over.
type busRun struct {
	broker *broker.Broker
	users  int
	alive  context.Context
	end    context.CancelFunc
	ended  chan struct{}
}

func newEmbeddedBus(log *slog.Logger) *embeddedBus {
	return &embeddedBus{holder: rand.Text(), log: log, rivalWarning: rate.Sometimes{Interval: time.Minute}}
}

// busRoute connects a game server, which shows its key, to the embedded bus, for as long as the login server is serving.
func (s *Server) busRoute(serving *hijackers, games *store.Store) http.Handler {
	return serving.handler(func(w http.ResponseWriter, r *http.Request) {
		key := call{Request: r}.bearer()
		run, err := s.joinBus(r.Context(), games, key)
		if err != nil {
			s.fail(w, r, err)
			return
		}
		defer s.embedded.leave(run)

		ctx, cancel := context.WithCancel(r.Context())
		defer cancel()
		go func() {
			awaitRevocation(ctx, games, key)
			cancel()
		}()
		run.broker.Serve(ctx, w, r)
	})
}

func (s *Server) joinBus(ctx context.Context, games *store.Store, key string) (*busRun, error) {
	ctx, cancel := context.WithTimeout(ctx, requestTimeout)
	defer cancel()
	if _, err := games.Key(ctx, key); err != nil {
		return nil, err
	}
	return s.embedded.join(ctx, games)
}

// awaitRevocation returns once a key is refused, or ctx ends. A database that is down revokes nothing.
func awaitRevocation(ctx context.Context, games *store.Store, key string) {
	for {
		select {
		case <-ctx.Done():
			return
		case <-time.After(keyRecheck):
		}
		_, err := games.Key(ctx, key)
		if _, refused := errors.AsType[*loginapi.Error](err); refused {
			return
		}
	}
}

func (b *embeddedBus) join(ctx context.Context, db *store.Store) (*busRun, error) {
	b.mu.Lock()
	defer b.mu.Unlock()
	if b.running == nil || b.running.alive.Err() != nil {
		run, err := b.start(ctx, db)
		if err != nil {
			return nil, err
		}
		b.running = run
	}
	b.running.users++
	return b.running, nil
}

func (b *embeddedBus) leave(run *busRun) {
	b.mu.Lock()
	defer b.mu.Unlock()
	run.users--
	if run.users == 0 {
		run.end()
		<-run.ended // so that its release cannot undo the next run's claim
	}
}

func (b *embeddedBus) start(ctx context.Context, db *store.Store) (*busRun, error) {
	held, err := db.ClaimBus(ctx, b.holder, busTerm)
	if err != nil {
		return nil, err
	}
	if !held {
		b.warnOfRival()
		return nil, errBusElsewhere
	}
	started, err := broker.Start(b.log)
	if err != nil {
		return nil, err
	}
	run := &busRun{broker: started, ended: make(chan struct{})}
	run.alive, run.end = context.WithCancel(context.WithoutCancel(ctx))
	go b.keep(run, db)
	return run, nil
}

// keep renews the right to run the bus. While the database is down nobody else can take it, so the bus carries on.
func (b *embeddedBus) keep(run *busRun, db *store.Store) {
	defer close(run.ended)
	defer run.broker.Stop()
	defer run.end()
	for {
		select {
		case <-run.alive.Done():
			ctx, cancel := context.WithTimeout(context.WithoutCancel(run.alive), busRenewal)
			_ = db.ReleaseBus(ctx, b.holder) // it lapses anyway
			cancel()
			return
		case <-time.After(busRenewal):
		}
		ctx, cancel := context.WithTimeout(run.alive, requestTimeout)
		held, err := db.ClaimBus(ctx, b.holder, busTerm)
		cancel()
		if err == nil && !held {
			b.warnOfRival()
			return
		}
	}
}

func (b *embeddedBus) warnOfRival() {
	b.rivalWarning.Do(func() {
		b.log.Warn("turning game servers away from the embedded bus, since another login server runs it or was killed a moment ago; " +
			"with more than one login server, run NATS and give each the same --bus")
	})
}
