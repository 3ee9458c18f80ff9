package app

import (
	"context"
	"log/slog"
	"math/rand/v2"
	"time"

	"ridgeline/client/internal/stage"
	"ridgeline/client/session"
	"ridgeline/shared/protocol"
)

// After a failure, the wait before the next try doubles from the first of these to the last.
const firstArtWait, lastArtWait = time.Second, 30 * time.Second

// gallery fetches a game's own models and sounds into the stage's library, while play goes on with stand-ins.
type gallery struct {
	catalogue *protocol.Catalogue
	complete  bool
	arrivals  chan arrival // nil unless a fetch is under way, and closed when that ends
	wait      time.Duration
	retryAt   time.Time
}

type arrival struct {
	asset protocol.Asset
	work  stage.Work
	err   error
}

func (g *gallery) update(a *App, s *session.Session) {
	for g.arrivals != nil {
		select {
		case came, open := <-g.arrivals:
			g.take(a, came, open)
		default:
			return
		}
	}
	if g.catalogue != s.Catalogue() {
		*g = gallery{catalogue: s.Catalogue(), wait: firstArtWait}
	}
	if g.complete || a.Now.Before(g.retryAt) || s.Reconnecting() != nil {
		return
	}
	missing := a.Library.Follow(g.catalogue)
	g.complete = len(missing) == 0
	if !g.complete {
		g.start(a, s.ArtSource(), missing)
	}
}

func (g *gallery) take(a *App, came arrival, open bool) {
	if !open {
		g.arrivals = nil
		g.retryAt = a.Now.Add(g.wait + rand.N(g.wait))
		g.wait = min(2*g.wait, lastArtWait)
		return
	}
	g.wait = firstArtWait
	if err := a.Library.Add(came.asset, came.work); err != nil {
		came.err = err
	}
	a.UI.Repaint() // an icon may have changed
	if came.err != nil {
		slog.Warn("one of the game's models or sounds cannot be used, so a built-in one stands in", "error", came.err)
	}
}

func (g *gallery) start(a *App, source session.ArtSource, missing []protocol.Asset) {
	arrivals := make(chan arrival)
	catalogue := g.catalogue
	g.arrivals = arrivals
	a.work.start(func(ctx context.Context) func() {
		defer close(arrivals)
		err := source.Fetch(ctx, missing, func(asset protocol.Asset, file []byte) {
			work, err := stage.DecodeWork(catalogue, asset, file)
			select {
			case arrivals <- arrival{asset, work, err}:
			case <-ctx.Done():
			}
		})
		return func() {
			if err != nil {
				slog.Info("the game's models and sounds have not all come; trying again", "error", err)
			}
		}
	})
}
