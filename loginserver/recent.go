package loginserver

import (
	"context"
	"sync/atomic"
	"time"

	"golang.org/x/time/rate"

	"ridgeline/shared/loginapi"
)

const (
	// recentFor is how old an answer can be while many are asking for it.
	recentFor = 250 * time.Millisecond
	// freshReads is how many are read afresh after a quiet spell, so that a small server is never behind.
	freshReads = 20
)

// listed is what public lists are made of.
type listed interface {
	loginapi.Server | loginapi.Character | loginapi.Game | string
}

// recent shares one reading of a public list among all who ask at about the same time.
type recent[Row listed] struct {
	read     func(context.Context) ([]Row, error)
	reads    *rate.Limiter
	outdated atomic.Bool
	turn     chan struct{} // guards the rest

	readAt time.Time
	rows   []Row
	err    error
}

func newRecent[Row listed](read func(context.Context) ([]Row, error)) *recent[Row] {
	return &recent[Row]{read: read, reads: rate.NewLimiter(rate.Every(recentFor), freshReads), turn: make(chan struct{}, 1)}
}

// get returns rows that the caller must not change.
func (r *recent[Row]) get(ctx context.Context) ([]Row, error) {
	askedAt := time.Now()
	select {
	case r.turn <- struct{}{}:
		defer func() { <-r.turn }()
	case <-ctx.Done():
		return nil, ctx.Err()
	}
	if r.readAt.After(askedAt) {
		return r.rows, r.err
	}
	if r.outdated.Swap(false) || r.reads.Allow() {
		shared, cancel := context.WithTimeout(context.WithoutCancel(ctx), requestTimeout) // others wait for it too
		defer cancel()
		r.readAt = time.Now()
		r.rows, r.err = r.read(shared)
	}
	return r.rows, r.err
}

// outdate has the next to ask read afresh.
func (r *recent[Row]) outdate() { r.outdated.Store(true) }
