// Package gameserver simulates one world and tells each client what it may know.
// It reaches stored state only through a login server.
package gameserver

import (
	"cmp"
	"context"
	"crypto/sha256"
	"errors"
	"fmt"
	"log/slog"
	"net"
	"net/http"
	"sync"
	"time"

	"github.com/prometheus/client_golang/prometheus"

	"ridgeline/gameserver/internal/interest"
	"ridgeline/gameserver/internal/lasertag"
	"ridgeline/gameserver/internal/leases"
	"ridgeline/gameserver/rules"
	"ridgeline/shared/loginapi"
	"ridgeline/shared/protocol"
	"ridgeline/shared/world"
)

// Defaults for a Config.
const (
	DefaultCapacity = 5000
	DefaultBudget   = 16000
)

// Config describes a game server.
type Config struct {
	Name  string
	World *world.World
	// Rules are the game mode. If nil, it is laser tag in a world with teams, and none in any other.
	Rules     rules.Rules
	Listener  net.Listener // Serve closes it
	PublicURL string       // how players connect; "" for the listener's address
	LoginURL  string
	Key       string
	// Origins are web pages that may connect, such as https://play.example.com, besides those on
	// this server's host and the login server's. "*" allows any.
	Origins  []string
	Capacity int // players; 0 for the default
	Budget   int // bytes a second to each client; 0 for the default
	// Warning is how long players go on playing once the server is told to stop and has left the list.
	Warning time.Duration
	Log     *slog.Logger          // nil for the default
	Metrics prometheus.Registerer // nil for none
}

// Server is a game server.
type Server struct {
	config      Config
	keeper      *leases.Keeper
	packedWorld []byte
	worldHash   protocol.WorldHash
	arrivals    chan arrival
	lobby       lobby
	meters      *meters

	// admitting is read-locked by each handshake, so that shutdown can wait them out.
	admitting   sync.RWMutex
	connections sync.WaitGroup
}

// New registers a server with the login server. Call Serve at once: players can
// already see it.
func New(ctx context.Context, c Config) (*Server, error) {
	c.Capacity, c.Budget = cmp.Or(c.Capacity, DefaultCapacity), cmp.Or(c.Budget, DefaultBudget)
	c.PublicURL = cmp.Or(c.PublicURL, "ws://"+c.Listener.Addr().String())
	c.Log = cmp.Or(c.Log, slog.Default()).With("server", c.Name)
	if c.Budget < interest.MinBudget {
		return nil, fmt.Errorf("the budget is %d bytes a second; it must be at least %d", c.Budget, interest.MinBudget)
	}
	if c.Rules == nil && len(c.World.Teams) > 0 {
		c.Rules = &lasertag.Game{}
	}
	packed, err := c.World.Pack()
	if err != nil {
		return nil, err
	}
	if len(packed) > protocol.MaxPackedWorld {
		return nil, fmt.Errorf("the world packs into %d MiB and clients take %d; use a smaller heightmap", len(packed)>>20, protocol.MaxPackedWorld>>20)
	}
	keeper, err := leases.Register(ctx, loginapi.GameClient{URL: c.LoginURL, Key: c.Key},
		loginapi.Server{Name: c.Name, URL: c.PublicURL, World: c.World.Name, Capacity: c.Capacity}, c.Log)
	if err != nil {
		return nil, fmt.Errorf("cannot register game server %q: %w", c.Name, err)
	}
	return &Server{
		config: c, keeper: keeper, packedWorld: packed, worldHash: sha256.Sum256(packed),
		arrivals: make(chan arrival, maxArrivals), meters: newMeters(c, keeper),
	}, nil
}

// ID returns the server's number on the server list.
func (s *Server) ID() int64 { return s.keeper.ServerID() }

var goodbyeShutdown = protocol.Goodbye{Retry: true, Code: protocol.CodeShutdown, Message: "the game server has shut down"}

// Serve runs the world until ctx ends or the login server disowns it. It then
// leaves the list, warns the players and saves them, within eight seconds and the Warning.
func (s *Server) Serve(ctx context.Context) error {
	cleanup := context.WithoutCancel(ctx)
	serving, stop := context.WithCancelCause(cleanup)
	defer context.AfterFunc(ctx, func() {
		s.drain(serving)
		stop(goodbyeShutdown)
	})()

	web := &http.Server{
		Handler:        s.routes(serving),
		IdleTimeout:    helloTimeout,
		ReadTimeout:    helloTimeout,
		WriteTimeout:   helloTimeout,
		MaxHeaderBytes: 16 << 10,
		ConnState:      s.lobby.watch,
		ErrorLog:       slog.NewLogLogger(s.config.Log.Handler(), slog.LevelWarn),
	}
	var parts sync.WaitGroup
	var webErr, keeperErr error
	parts.Go(func() {
		if err := web.Serve(s.config.Listener); !errors.Is(err, http.ErrServerClosed) {
			webErr = err
		}
		stop(goodbyeShutdown)
	})
	parts.Go(func() {
		keeperErr = s.keeper.Run(serving)
		stop(goodbyeShutdown)
	})

	simulation := s.run(serving)

	web.Close()
	s.admitting.Lock() // every handshake has now given up or queued its arrival
	s.admit(simulation)
	s.admitting.Unlock()
	simulation.Close(goodbyeShutdown)
	parts.Wait()
	saveErr := s.keeper.SignOff(cleanup)
	s.connections.Wait()
	return cmp.Or(keeperErr, webErr, saveErr)
}

func (s *Server) drain(serving context.Context) {
	if players := s.keeper.Players(); players > 0 && s.config.Warning > 0 {
		s.config.Log.Info("leaving the list and warning the players", "players", players)
		s.keeper.Drain()
		warned, cancel := context.WithTimeout(serving, s.config.Warning)
		defer cancel()
		<-warned.Done()
	}
}

func (s *Server) routes(serving context.Context) http.Handler {
	mux := http.NewServeMux()
	mux.HandleFunc("GET /healthz", func(w http.ResponseWriter, _ *http.Request) {
		if s.meters.stalled() {
			http.Error(w, "the tick has stopped", http.StatusServiceUnavailable)
		}
	})
	mux.HandleFunc("GET /readyz", func(w http.ResponseWriter, _ *http.Request) { // nothing is served before registration
		if s.keeper.Draining() {
			http.Error(w, "closing", http.StatusServiceUnavailable)
		}
	})
	// Any path will do, so that a proxy can route by one without rewriting it.
	mux.HandleFunc("GET /", func(w http.ResponseWriter, r *http.Request) { s.accept(serving, w, r) })
	return mux
}
