// Package desk does a game server's social errands, off the tick: it takes players' commands to the login server, fetches
// their circles, sends in what they have said, and keeps the connection to the bus on which chat reaches other servers.
// Play needs none of it, so it rides out a login server that is away or too old.
package desk

import (
	"context"
	"log/slog"
	"sync"
	"time"

	"github.com/prometheus/client_golang/prometheus"

	"ridgeline/gameserver/internal/leases"
	"ridgeline/shared/loginapi"
)

// Config describes a desk.
type Config struct {
	Login loginapi.GameClient
	Run   loginapi.Run
	Name  string
	// Playing returns the leases whose circles are to be kept fresh.
	Playing func() []*leases.Lease
	Log     *slog.Logger
	// BusMetrics is nil for none.
	BusMetrics prometheus.Registerer
}

// Desk is safe for concurrent use. Only Run and Await ever wait.
type Desk struct {
	*exchange
	*circles
	*commands
	*recorder
}

// New returns a desk that queues its errands until it is run.
func New(c Config) *Desk {
	login := newLogin(c.Login)
	circles := newCircles(c, login)
	return &Desk{
		exchange: newExchange(c, login),
		circles:  circles,
		commands: newCommands(c, login, circles),
		recorder: &recorder{run: c.Run, login: login, log: c.Log},
	}
}

// Run works until ctx ends, and then tries briefly to send in the last lines.
func (d *Desk) Run(ctx context.Context) {
	var jobs sync.WaitGroup
	jobs.Go(func() { d.keepConnected(ctx) })
	jobs.Go(func() { d.keepFetching(ctx) })
	jobs.Go(func() { d.keepRecording(ctx) })
	for _, queue := range d.queues {
		jobs.Go(func() { d.keepRelaying(ctx, queue) })
	}
	jobs.Wait()
}

// sleep reports whether ctx is still live.
func sleep(ctx context.Context, d time.Duration) bool {
	select {
	case <-ctx.Done():
	case <-time.After(d):
	}
	return ctx.Err() == nil
}
