// Package loginserver authenticates players, lists game servers and keeps
// characters. It holds no state of its own, so any number can share a database.
package loginserver

import (
	"cmp"
	"context"
	"errors"
	"log/slog"
	"net"
	"net/http"
	"net/netip"
	"time"

	"github.com/jackc/pgx/v5/pgxpool"
	"github.com/prometheus/client_golang/prometheus"
	"golang.org/x/sync/errgroup"
	"golang.org/x/time/rate"

	"ridgeline/internal/descriptors"
	"ridgeline/internal/lobby"
	"ridgeline/loginserver/internal/password"
	"ridgeline/loginserver/internal/store"
	"ridgeline/migrations"
	"ridgeline/shared/loginapi"
)

const (
	requestTimeout = 10 * time.Second
	// changesTimeout allows for the largest batch of changes on a slow database.
	changesTimeout = 2 * time.Minute
	sweepInterval  = 10 * time.Minute
	maxHeaderBytes = 16 << 10
)

// Config describes a login server.
type Config struct {
	// Database is closed by the caller. The server opens a second pool like it, so that game
	// servers never wait behind players.
	Database *pgxpool.Pool
	Log      *slog.Logger // nil for the default
	// TrustedProxies are those whose X-Forwarded-For is believed.
	TrustedProxies []netip.Prefix
	// Origins are other web pages that may call the server, such as https://play.example.com. "*" allows any.
	Origins []string
	// SMTPURL, unless it is "", is a server such as smtps://user:password@host, by way of which players are emailed links
	// to new passwords. The links start with PublicURL. The sender is EmailFrom, or else noreply at that URL's host.
	SMTPURL, PublicURL, EmailFrom string
	// Games, unless it is nil, answers everything under /game/, for game servers that share this port.
	// One whose public URL is like ws://0.0.0.0:7770/game/NAME is offered to each player at the scheme,
	// host and port by which they reached this server. If it is an *http.ServeMux, what it has no route for is
	// passed on to game servers that have asked for that, as everything is if it is nil.
	Games http.Handler
	// Browser, unless it is nil, answers GET / and everything under /client/.
	Browser http.Handler
	// Bus says how the game server that made a request reaches NATS. It is called when one registers in a realm,
	// and its error is shown to that server's operator. If it is nil, the login server carries the bus itself, which
	// suits only one that has no replicas.
	Bus     func(r *http.Request) (loginapi.Bus, error)
	Metrics prometheus.Registerer // nil for none
}

// Server is a login server.
type Server struct {
	db      *pgxpool.Pool
	store   *store.Store
	hasher  *password.Hasher
	log     *slog.Logger
	proxies []netip.Prefix
	origins []string
	browser http.Handler
	games   http.Handler
	meters  meters
	bus     func(*http.Request) (loginapi.Bus, error)

	outbox *outbox // nil if it sends no email

	serverList *recent[loginapi.Server]
	greeting   *recent[string]
	leaders    *leaderboards

	embedded  *embeddedBus
	forwarded *recent[loginapi.Server]

	// Strangers cause these warnings, and must not be able to fill the log.
	originWarning, proxyWarning, crowdWarning, forwardWarning rate.Sometimes

	dealWarning rate.Sometimes
}

// New migrates the database and returns a server for it.
func New(ctx context.Context, c Config) (*Server, error) {
	origins, err := cleanOrigins(c.Origins)
	if err != nil {
		return nil, err
	}
	outbox, err := newOutbox(c)
	if err != nil {
		return nil, err
	}
	if _, err := migrations.Apply(ctx, c.Database); err != nil {
		return nil, err
	}
	if c.Bus == nil {
		c.Bus = ownBus
	}
	players := store.New(c.Database)
	return &Server{
		db:             c.Database,
		store:          players,
		hasher:         password.NewHasher(),
		log:            cmp.Or(c.Log, slog.Default()),
		proxies:        c.TrustedProxies,
		origins:        origins,
		browser:        c.Browser,
		games:          c.Games,
		bus:            c.Bus,
		outbox:         outbox,
		meters:         newMeters(c),
		serverList:     newRecent(players.Servers),
		greeting:       newRecent(players.Greeting),
		leaders:        newLeaderboards(players),
		originWarning:  rate.Sometimes{First: 20, Interval: time.Second},
		proxyWarning:   rate.Sometimes{Interval: time.Hour},
		crowdWarning:   rate.Sometimes{Interval: 10 * time.Second},
		forwardWarning: rate.Sometimes{Interval: 10 * time.Second},
		dealWarning:    rate.Sometimes{Interval: 10 * time.Second},
		embedded:       newEmbeddedBus(cmp.Or(c.Log, slog.Default())),
		forwarded:      newForwarded(players),
	}, nil
}

// Serve answers on the listener until ctx ends, then finishes the requests in
// progress and closes it. It may be called for several listeners at once.
func (s *Server) Serve(ctx context.Context, listener net.Listener) error {
	gamePool, err := pgxpool.NewWithConfig(ctx, s.db.Config())
	if err != nil {
		return errors.Join(err, listener.Close())
	}
	defer gamePool.Close()

	sockets := newHijackers(ctx)
	defer sockets.close()

	places := lobby.SizeFor(descriptors.Limit())
	web := &http.Server{
		Handler:        s.routes(places, store.New(gamePool), sockets),
		ReadTimeout:    requestTimeout,
		WriteTimeout:   3 * requestTimeout,
		IdleTimeout:    30 * time.Second,
		MaxHeaderBytes: maxHeaderBytes,
		ErrorLog:       slog.NewLogLogger(s.log.Handler(), slog.LevelWarn),
	}
	group, ctx := errgroup.WithContext(ctx)
	group.Go(func() error { return lobby.New(places, s.log).Serve(web, listener) })
	go s.sendResets(ctx) // not waited for, since a stalled SMTP server takes seconds to give up on
	group.Go(func() error {
		s.sweep(ctx)
		grace, cancel := context.WithTimeout(context.WithoutCancel(ctx), 2*time.Second)
		defer cancel()
		_ = web.Shutdown(grace) // what is still open after that is cut off
		return web.Close()
	})
	if err := group.Wait(); !errors.Is(err, http.ErrServerClosed) {
		return err
	}
	return nil
}

// sweep deletes expired rows until ctx ends.
func (s *Server) sweep(ctx context.Context) {
	for {
		if err := s.store.Sweep(ctx); err != nil && ctx.Err() == nil {
			s.log.Warn("cannot delete expired rows", "error", err)
		}
		select {
		case <-ctx.Done():
			return
		case <-time.After(sweepInterval):
		}
	}
}
