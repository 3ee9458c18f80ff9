package app

import (
	"context"
	"errors"
	"math/rand/v2"
	"time"

	"ridgeline/shared/loginapi"
)

const (
	longestBackoff = time.Minute
	// longestHold stops a mistaken Retry-After from silencing a screen for good.
	longestHold = 10 * time.Minute
)

// poll times a request that a screen repeats, so that a crowd of waiting players is a
// light and even load, and a lighter one on a server that is in trouble.
type poll struct {
	asking    context.Context // of the request under way, which ends with its screen; nil if there is none
	dueAt     time.Time
	heldUntil time.Time // the server has asked not to be called before this
	failures  int       // in a row
}

func (p *poll) busy() bool { return p.asking != nil && p.asking.Err() == nil }

func (p *poll) due(now time.Time) bool { return !p.busy() && !now.Before(p.dueAt) }

func (p *poll) begin(ctx context.Context) { p.asking = ctx }

// end sets the time of the next request. Each failure in a row doubles the wait.
func (p *poll) end(now time.Time, interval time.Duration, err error) {
	p.asking = nil
	p.heldUntil = time.Time{}
	if err == nil {
		p.failures = 0
	} else {
		p.failures++
	}
	wait := min(interval<<min(p.failures, 8), longestBackoff)
	p.dueAt = now.Add(jitter(wait))
	if refusal, ok := errors.AsType[*loginapi.Error](err); ok && refusal.RetryAfter > 0 {
		hold := min(refusal.RetryAfter, longestHold)
		p.heldUntil = now.Add(hold)
		if p.dueAt.Before(p.heldUntil) { // all who were told the same wait must not return together
			p.dueAt = p.heldUntil.Add(rand.N(hold))
		}
	}
}

// hurry makes the request due as soon as the server allows.
func (p *poll) hurry() { p.dueAt = p.heldUntil }

func (p *poll) canHurry(now time.Time) bool { return !p.busy() && !now.Before(p.heldUntil) }

// jitter returns from a half to one and a half times a wait.
func jitter(wait time.Duration) time.Duration { return wait/2 + rand.N(wait) }
