package loadtest

import (
	"context"
	"fmt"
	"slices"
	"sync"
	"time"

	"golang.org/x/sync/errgroup"
)

const (
	// closingPatience bounds the wait for traders to fetch back what they have put out.
	closingPatience = 30 * time.Second
	// closingQuiet is long enough for each trader to have looked again since the last item was dropped.
	closingQuiet = time.Second
)

// openMarket makes the bots traders, and gives them their coins.
func (t *troop) openMarket(ctx context.Context) error {
	t.market = &market{traders: map[int64]bool{}}
	for _, b := range t.bots {
		t.market.traders[b.config.CharacterID] = true
		b.worker = newTrader(t.market, b.walker.Random)
	}
	if t.config.Coins == 0 {
		return nil
	}
	if t.server.catalogue.Number(coin) == 0 {
		return fmt.Errorf("the game on %q has no kind named %q, so --coins cannot be given", t.server.Name, coin)
	}
	return giveCoins(ctx, t.config.Database, t.characters(), t.server.Game, t.config.Coins)
}

// measureTrade keeps the traders in the game while it measures, and until they have tidied up.
func (t *troop) measureTrade(ctx context.Context) (Result, error) {
	var bringing sync.WaitGroup
	defer bringing.Wait()
	open, stop := context.WithCancel(ctx)
	defer stop()
	bringing.Go(func() { t.bringBack(open) })
	defer t.closeMarket()
	return t.measure(ctx)
}

// closeMarket waits for the traders to fetch what they have left on the ground, where it would decay, and in chests.
func (t *troop) closeMarket() {
	t.market.closing.Store(true)
	giveUp := time.Now().Add(closingPatience)
	untidyAt := time.Now()
	for time.Since(untidyAt) < closingQuiet && time.Now().Before(giveUp) {
		time.Sleep(100 * time.Millisecond)
		if slices.ContainsFunc(t.admitted, (*bot).hasWaresOut) {
			untidyAt = time.Now()
		}
	}
}

func (b *bot) hasWaresOut() bool {
	b.mu.Lock()
	defer b.mu.Unlock()
	trader, ok := b.worker.(*trader)
	return ok && !trader.tidy
}

// bringBack has bots whose sessions have ended join again, until ctx ends. A session reconnects by itself, but gives up
// after two minutes.
func (t *troop) bringBack(ctx context.Context) {
	var group errgroup.Group
	group.SetLimit(joiners)
	defer group.Wait() //nolint:errcheck // a bot that cannot join tries again in the next round
	rounds := time.Tick(busyInterval)
	for {
		select {
		case <-ctx.Done():
			return
		case <-rounds:
		}
		for _, b := range t.admitted {
			group.Go(func() error { return b.comeBack(ctx) })
		}
	}
}

func (b *bot) absent() bool {
	b.mu.Lock()
	defer b.mu.Unlock()
	return b.session == nil
}

func (b *bot) comeBack(ctx context.Context) error {
	if !b.away.TryLock() {
		return nil
	}
	defer b.away.Unlock()
	if !b.absent() {
		return nil
	}
	return b.join(ctx)
}
