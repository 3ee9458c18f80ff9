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
	"golang.org/x/net/netutil"
	"golang.org/x/sync/errgroup"

	"ridgeline/loginserver/internal/password"
	"ridgeline/loginserver/internal/store"
	"ridgeline/migrations"
)

const (
	requestTimeout = 10 * time.Second
	sweepInterval  = 10 * time.Minute
	// These two bound what a flood can make the server hold. More connections wait their turn.
	maxConnections, maxHeaderBytes = 2048, 16 << 10
)

// Config describes a login server.
type Config struct {
	Database *pgxpool.Pool // the caller closes it
	Log      *slog.Logger  // nil for the default
	// TrustedProxies are those whose X-Forwarded-For is believed.
	TrustedProxies []netip.Prefix
	// Browser, unless it is nil, answers GET / and everything under /client/.
	Browser http.Handler
	Metrics prometheus.Registerer // nil for none
}

// Server is a login server.
type Server struct {
	db      *pgxpool.Pool
	store   *store.Store
	hasher  *password.Hasher
	log     *slog.Logger
	proxies []netip.Prefix
	browser http.Handler
	meters  meters
}

// New migrates the database and returns a server for it.
func New(ctx context.Context, c Config) (*Server, error) {
	if _, err := migrations.Apply(ctx, c.Database); err != nil {
		return nil, err
	}
	return &Server{
		db: c.Database, store: store.New(c.Database), hasher: password.NewHasher(), proxies: c.TrustedProxies,
		browser: c.Browser, log: cmp.Or(c.Log, slog.Default()), meters: newMeters(c),
	}, nil
}

// Serve answers on the listener until ctx ends, then finishes the requests in
// progress and closes it.
func (s *Server) Serve(ctx context.Context, listener net.Listener) error {
	web := &http.Server{
		Handler:        s.routes(),
		ReadTimeout:    requestTimeout,
		WriteTimeout:   3 * requestTimeout,
		IdleTimeout:    30 * time.Second,
		MaxHeaderBytes: maxHeaderBytes,
		ErrorLog:       slog.NewLogLogger(s.log.Handler(), slog.LevelWarn),
	}
	group, ctx := errgroup.WithContext(ctx)
	group.Go(func() error { return web.Serve(netutil.LimitListener(listener, maxConnections)) })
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
