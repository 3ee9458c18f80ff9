package loadtest

import (
	"context"
	"fmt"
	"math"
	"math/rand/v2"
	"runtime"
	"slices"
	"sync"
	"time"

	"golang.org/x/sync/errgroup"

	"ridgeline/client/session"
	"ridgeline/shared/loginapi"
)

const (
	// framePeriod is how finely the bots' inputs are timed.
	framePeriod = 5 * time.Millisecond
	// maxSquad is about as many bots as one core can keep to time. More are shared among the cores.
	maxSquad = 1000
)

// troop is the bots, and the goroutines that run their frames.
type troop struct {
	config  Config
	server  scouted
	market  *market // nil unless they trade
	bots    []*bot
	trace   *trace
	stop    chan struct{}
	running sync.WaitGroup

	admitted []*bot // those that got in
}

func newTroop(c Config, server scouted, accounts []account, worlds *session.WorldCache) *troop {
	t := &troop{config: c, server: server, stop: make(chan struct{})}
	if c.Trace != nil {
		t.trace = newTrace(c.Trace)
	}
	for i, a := range accounts {
		t.bots = append(t.bots, &bot{
			config: c.sessionConfig(server.Server, a, worlds),
			server: server.Server,
			trace:  t.trace,
			walker: Walker{Random: rand.New(rand.NewPCG(uint64(i), 1))},
		})
	}
	for squad := range slices.Chunk(t.bots, c.squadSize()) {
		t.running.Go(func() { t.runFrames(squad) })
	}
	return t
}

func (c Config) sessionConfig(server loginapi.Server, a account, worlds *session.WorldCache) session.Config {
	return session.Config{
		Login:       loginapi.Client{URL: c.LoginURL, Token: a.Token},
		ServerID:    server.ID,
		CharacterID: a.CharacterID,
		Worlds:      worlds,
		Polled:      !c.Pumped,
	}
}

// squadSize returns how many bots one goroutine plays.
func (c Config) squadSize() int {
	if c.Behaviour == Fight {
		return c.Bots // their brains share a map, which only one goroutine may use
	}
	squads := min((c.Bots+maxSquad-1)/maxSquad, runtime.GOMAXPROCS(0))
	return (c.Bots + squads - 1) / squads
}

// runFrames gives each bot a frame whenever it has an input due.
func (t *troop) runFrames(squad []*bot) {
	frames := time.NewTicker(framePeriod)
	defer frames.Stop()
	start := time.Now()
	due := make([]time.Duration, len(squad)) // after start; kept here so that a bot with nothing to do is not touched
	for {
		select {
		case <-t.stop:
			return
		case <-frames.C:
		}
		now := time.Since(start)
		for i, b := range squad {
			if due[i] <= now {
				due[i] = b.frame().Sub(start)
			}
		}
	}
}

// measure reports what it has if it is interrupted.
func (t *troop) measure(ctx context.Context) (Result, error) {
	wholeSeconds := int(math.Ceil(t.config.Duration.Seconds()))
	bar := t.config.progressBar("measuring, seconds", wholeSeconds)
	defer bar.Close()
	window, cancel := context.WithTimeout(ctx, t.config.Duration)
	defer cancel()

	start := time.Now()
	t.setMeasuring(true)
	var churning sync.WaitGroup
	churning.Go(func() { t.churn(ctx, window.Done()) })
	seconds := time.Tick(time.Second)
	for window.Err() == nil {
		select {
		case <-seconds:
			_ = bar.Add(1)
		case <-window.Done():
		}
	}
	t.setMeasuring(false)
	elapsed := time.Since(start)
	churning.Wait()

	if t.trace != nil {
		if err := t.trace.flush(); err != nil {
			return Result{}, fmt.Errorf("cannot write the trace: %w", err)
		}
	}
	result := summarise(t.admitted, elapsed)
	result.TurnedAway = len(t.bots) - len(t.admitted)
	return result, nil
}

func (t *troop) setMeasuring(on bool) {
	for _, b := range t.bots {
		b.setMeasuring(on)
	}
}

// churn has the bots take turns to leave and join again, until over is closed.
func (t *troop) churn(ctx context.Context, over <-chan struct{}) {
	if t.config.Churn == 0 {
		return
	}
	var group errgroup.Group
	group.SetLimit(joiners)
	defer group.Wait()                         //nolint:errcheck // a bot that cannot rejoin is missing from the result
	secondsApart := min(1/t.config.Churn, 1e6) // more would overflow a Duration
	turns := time.Tick(time.Duration(secondsApart * float64(time.Second)))
	for i := 0; ; i = (i + 1) % len(t.admitted) {
		select {
		case <-over:
			return
		case <-turns:
		}
		if b := t.admitted[i]; b.away.TryLock() {
			group.Go(func() error {
				defer b.away.Unlock()
				b.leave()
				return b.join(ctx)
			})
		}
	}
}

func (t *troop) disband() {
	var leaving sync.WaitGroup
	for _, b := range t.bots {
		leaving.Go(b.leave)
	}
	leaving.Wait()
	close(t.stop)
	t.running.Wait()
}
