// Package stack runs a whole deployment in one process: PostgreSQL, a login
// server and game servers.
package stack

import (
	"context"
	"crypto/tls"
	"errors"
	"fmt"
	"io/fs"
	"log/slog"
	"net"
	"net/http"
	"net/netip"
	"net/url"
	"os"
	"path/filepath"
	"slices"
	"sync"

	"github.com/gofrs/flock"
	"github.com/jackc/pgx/v5/pgxpool"
	"github.com/prometheus/client_golang/prometheus"

	"ridgeline/host/internal/games"
	"ridgeline/host/internal/localpg"
	"ridgeline/internal/database"
	"ridgeline/shared/loginapi"
)

// ErrRunning says that a data folder is in use.
var ErrRunning = errors.New("another Ridgeline is running")

// Config describes a stack.
type Config struct {
	DataDir string
	Listen  string      // the one address of the page, the login server and the game servers
	TLS     *tls.Config // nil for none
	// PublicURL is how players reach that address. If it is nil, each is taken to reach the game
	// servers as they reached the login server.
	PublicURL      *url.URL
	TrustedProxies []netip.Prefix
	Origins        []string
	Menu           games.Menu
	Games          []games.Choice
	Copies         int                                       // how many game servers play each of Games
	Realm          string                                    // the world that they share, or "" for a copy each
	Bus            func(*http.Request) (loginapi.Bus, error) // nil for the embedded one
	DatabaseURL    string                                    // "" for a local PostgreSQL in DataDir
	NoBackup       bool                                      // upgrade the database without backing it up
	SMTPURL        string                                    // "" to send no email
	EmailFrom      string
	Log            *slog.Logger
	Metrics        prometheus.Registerer // nil for none
}

// Stack is a running deployment.
type Stack struct {
	Addresses
	// Port is where it listens for players.
	Port netip.AddrPort
	// Games are in the order of their numbers.
	Games []*Game

	config Config
	undo   []func() error
	failed chan struct{} // signalled when a part fails
}

// Start returns once players can join. ctx covers only the starting.
func Start(ctx context.Context, c Config) (*Stack, error) {
	s := &Stack{config: c, failed: make(chan struct{}, 1)}
	if err := s.start(ctx); err != nil {
		return nil, errors.Join(err, s.Stop())
	}
	return s, nil
}

// start does first what is quick to fail.
func (s *Stack) start(ctx context.Context) error {
	setups, err := s.loadGames()
	if err != nil {
		return err
	}
	if err := s.lockDataDir(); err != nil {
		return err
	}
	listener, err := s.listen(ctx, s.config.Listen)
	if err != nil {
		return err
	}
	pool, err := s.startDatabase(ctx)
	if err != nil {
		return err
	}
	if err := s.backUpBeforeUpgrade(ctx, pool); err != nil {
		return err
	}
	routes := http.NewServeMux()
	if err := s.startLogin(ctx, pool, listener, routes); err != nil {
		return err
	}
	s.ServerKey, err = serverKey(ctx, s.config.DataDir, pool)
	if err != nil {
		return err
	}
	if err := s.startGames(ctx, setups, routes); err != nil {
		return err
	}
	s.undo = append(s.undo, func() error { return removeAddresses(s.config.DataDir) })
	return s.write(s.config.DataDir)
}

func (s *Stack) lockDataDir() error {
	dir := s.config.DataDir
	if err := os.MkdirAll(dir, 0o755); err != nil { // the secrets in it have their own modes
		return fmt.Errorf("cannot create the data folder: %w; choose another with --data-dir", err)
	}
	lock := flock.New(filepath.Join(dir, "lock"))
	locked, err := lock.TryLock()
	if errors.Is(err, fs.ErrPermission) {
		return fmt.Errorf("cannot use the data folder: %w; if another user copied it, give it to yourself with sudo chown -R", err)
	}
	if err != nil {
		return fmt.Errorf("cannot use the data folder: %w; choose another with --data-dir", err)
	}
	if !locked {
		return fmt.Errorf("%w on %s; stop it, join it with `ridgeline`, or choose another --data-dir", ErrRunning, dir)
	}
	s.undo = append(s.undo, lock.Unlock)
	return removeAddresses(dir) // a killed launcher leaves them behind
}

func (s *Stack) listen(ctx context.Context, address string) (net.Listener, error) {
	listener, err := Listen(ctx, address)
	if err == nil {
		s.undo = append(s.undo, func() error {
			listener.Close() // already done, unless its server never started
			return nil
		})
	}
	return listener, err
}

func (s *Stack) startDatabase(ctx context.Context) (*pgxpool.Pool, error) {
	s.DatabaseURL = s.config.DatabaseURL
	if s.DatabaseURL == "" {
		pg, err := localpg.Start(ctx, localpg.Config{Dir: s.config.DataDir, Download: true})
		if err != nil {
			return nil, err
		}
		s.DatabaseURL = pg.URL
		s.undo = append(s.undo, pg.Stop)
		s.serve(func(ctx context.Context) error {
			select {
			case <-ctx.Done():
				return nil
			case <-pg.Exited():
				return pg.Failure()
			}
		})
	}
	pool, err := database.Open(ctx, s.DatabaseURL)
	if err == nil {
		s.undo = append(s.undo, func() error {
			pool.Close()
			return nil
		})
	}
	return pool, err
}

// serve runs parts in the background. Stop will stop them together.
func (s *Stack) serve(parts ...func(context.Context) error) {
	ctx, cancel := context.WithCancel(context.Background())
	var running sync.WaitGroup
	errs := make([]error, len(parts))
	for i, part := range parts {
		running.Go(func() {
			errs[i] = part(ctx)
			if errs[i] != nil {
				select {
				case s.failed <- struct{}{}:
				default:
				}
			}
		})
	}
	s.undo = append(s.undo, func() error {
		cancel()
		running.Wait()
		return errors.Join(errs...)
	})
}

// Wait returns when ctx ends or a part fails. Stop then tells the failure.
func (s *Stack) Wait(ctx context.Context) {
	select {
	case <-ctx.Done():
	case <-s.failed:
	}
}

// Stop stops everything in the reverse of its starting order, so that the game
// servers' last saves reach the database.
func (s *Stack) Stop() error {
	var errs []error
	for _, undo := range slices.Backward(s.undo) {
		errs = append(errs, undo())
	}
	s.undo = nil
	return errors.Join(errs...)
}
