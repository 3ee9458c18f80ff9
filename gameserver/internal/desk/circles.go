package desk

import (
	"context"
	"errors"
	"maps"
	"slices"
	"sync"
	"time"

	"golang.org/x/time/rate"

	"ridgeline/gameserver/internal/leases"
	"ridgeline/internal/social"
)

const (
	// refreshSeconds is how often each circle is fetched unasked. That catches what no game server knows of, such as a
	// crash, and any word that the bus has lost.
	refreshSeconds = 15
	// gatherPause lets a rush of joins share their requests.
	gatherPause = 20 * time.Millisecond
)

// circles keeps those of the leases fresh. One goroutine fetches them all, so an older answer never replaces a newer.
type circles struct {
	config Config
	login  login
	wake   chan struct{}

	mu      sync.Mutex
	wanted  map[int64]bool // by character
	fetched chan struct{}  // closed once those have been tried
	failing bool
}

func newCircles(c Config, l login) *circles {
	return &circles{config: c, login: l, wake: make(chan struct{}, 1), wanted: map[int64]bool{}, fetched: make(chan struct{})}
}

// Refresh has a character's circle fetched soon.
func (c *circles) Refresh(character int64) { c.want(character) }

// Await is Refresh, and waits for the circle for up to so long. It does not wait for a login server that is failing.
func (c *circles) Await(ctx context.Context, character int64, patience time.Duration) {
	fetched, failing := c.want(character)
	if failing {
		return
	}
	select {
	case <-fetched:
	case <-time.After(patience):
	case <-ctx.Done():
	}
}

func (c *circles) want(character int64) (fetched <-chan struct{}, failing bool) {
	c.mu.Lock()
	defer c.mu.Unlock()
	c.wanted[character] = true
	select {
	case c.wake <- struct{}{}:
	default:
	}
	return c.fetched, c.failing
}

func (c *circles) keepFetching(ctx context.Context) {
	warning := rate.Sometimes{Interval: time.Minute}
	seconds := time.NewTicker(time.Second)
	defer seconds.Stop()
	for turn := int64(0); ; {
		due := int64(-1)
		select {
		case <-ctx.Done():
			return
		case <-c.wake:
		case <-seconds.C:
			turn++
			due = turn % refreshSeconds
		}
		err := c.fetchRound(ctx, due)
		pause := gatherPause
		if err != nil {
			pause = pauseAfter(err)
		}
		if err != nil && ctx.Err() == nil && !errors.Is(err, errOldLogin) {
			warning.Do(func() { c.config.Log.Warn("cannot fetch players' friends and parties; trying again", "error", err) })
		}
		sleep(ctx, pause)
	}
}

// fetchRound fetches the circles that are wanted or missing, and those whose second of the cycle is due.
func (c *circles) fetchRound(ctx context.Context, due int64) (err error) {
	c.mu.Lock()
	wanted := c.wanted
	fetched := c.fetched
	c.wanted = map[int64]bool{}
	c.fetched = make(chan struct{})
	c.mu.Unlock()
	defer close(fetched)

	stale := slices.DeleteFunc(c.config.Playing(), func(l *leases.Lease) bool {
		id := l.Character().CharacterID
		return !wanted[id] && id%refreshSeconds != due && l.Circle() != nil
	})
	for batch := range slices.Chunk(stale, social.MaxBatch) {
		if err == nil {
			err = c.fetch(ctx, batch)
		}
	}

	c.mu.Lock()
	defer c.mu.Unlock()
	c.failing = err != nil
	if c.failing {
		for _, l := range stale {
			id := l.Character().CharacterID
			c.wanted[id] = c.wanted[id] || wanted[id]
		}
	}
	return err
}

func (c *circles) fetch(ctx context.Context, batch []*leases.Lease) error {
	byID := map[int64]*leases.Lease{}
	for _, l := range batch {
		if id := l.Character().CharacterID; byID[id] == nil || byID[id].Character().Epoch < l.Character().Epoch {
			byID[id] = l
		}
	}
	roll := social.Roll{Run: c.config.Run, Characters: slices.Collect(maps.Keys(byID))}
	reply, err := post[social.Circles](ctx, c.login, social.CirclesPath, roll)
	for _, circle := range reply.Circles {
		if l := byID[circle.Character]; l != nil && err == nil {
			l.SetCircle(&circle)
		}
	}
	return err
}
