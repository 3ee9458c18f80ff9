package stack

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"log/slog"
	"net"
	"net/http"
	"sync/atomic"

	"ridgeline/gameserver"
	"ridgeline/host/internal/games"
)

// Game is a game server that starts afresh if its run is ended while it is silent, since all that it holds in memory
// may then be stale.
type Game struct {
	// Config is used but for its World and Rules, which come from Setup.
	Config gameserver.Config
	Setup  *games.Setup
	// Relisten opens Config.Listener's address again. It is nil if there is no listener.
	Relisten func(context.Context) (net.Listener, error)

	server atomic.Pointer[gameserver.Server]
}

// Start puts the server on the list. Call Serve at once.
func (g *Game) Start(ctx context.Context) error {
	rules, err := g.Setup.Rules()
	if err != nil {
		return err
	}
	config := g.Config
	config.World = g.Setup.World
	config.Rules = rules
	server, err := gameserver.New(ctx, config)
	if err != nil {
		return err
	}
	g.server.Store(server)
	return nil
}

// String is like `Homestead in "Elk Valley" (realm "home")`.
func (g *Game) String() string {
	if g.Config.Realm == "" {
		return g.Setup.String()
	}
	return fmt.Sprintf("%s (realm %q)", g.Setup, g.Config.Realm)
}

// ServeHTTP is that of the present run.
func (g *Game) ServeHTTP(w http.ResponseWriter, r *http.Request) { g.server.Load().ServeHTTP(w, r) }

// Serve runs the world until ctx ends or the server fails for good.
func (g *Game) Serve(ctx context.Context) error {
	log := cmp.Or(g.Config.Log, slog.Default()).With("server", g.Config.Name)
	for {
		err := g.server.Load().Serve(ctx)
		if !errors.Is(err, gameserver.ErrFenced) || ctx.Err() != nil {
			return err
		}
		log.Warn("starting afresh from what is stored, since this server's run was ended while it was silent", "error", err)
		if err := g.restart(ctx); err != nil {
			return err
		}
	}
}

func (g *Game) restart(ctx context.Context) error {
	if g.Relisten == nil {
		return g.Start(ctx)
	}
	listener, err := g.Relisten(ctx)
	if err != nil {
		return err
	}
	g.Config.Listener = listener
	if err := g.Start(ctx); err != nil {
		listener.Close()
		return err
	}
	return nil
}
