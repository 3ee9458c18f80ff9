package gameserver

import (
	"context"
	"sync"
	"time"

	"ridgeline/shared/movement"
	"ridgeline/shared/protocol"
)

// entrancePatience is how long a newcomer waits their turn in a rush.
const entrancePatience = 4 * time.Second

var goodbyeOverloaded = tryAgain(protocol.CodeBusy, "the server is too busy for more players; choose another, or try again shortly")

// entrance lets newcomers in no faster than the tick can show that it has time for them. It is safe for concurrent use.
type entrance struct {
	mu      sync.Mutex
	inside  int // as of the last tick
	joining int // let through, and not yet in the world
	limit   int
	busy    bool
}

// update is called after each tick, with how many it brought into the world.
func (e *entrance) update(arrived, inside, limit int, busy bool) {
	e.mu.Lock()
	defer e.mu.Unlock()
	e.joining -= arrived
	e.inside = inside
	e.limit = limit
	e.busy = busy
}

// pass waits for a newcomer's turn. If they then do not reach the world, the caller must call turnBack.
func (e *entrance) pass(ctx context.Context) error {
	ctx, cancel := context.WithTimeoutCause(ctx, entrancePatience, goodbyeOverloaded)
	defer cancel()
	for !e.take() {
		if e.closed() {
			return goodbyeOverloaded
		}
		select {
		case <-time.After(movement.Tick):
		case <-ctx.Done():
			return context.Cause(ctx)
		}
	}
	return nil
}

func (e *entrance) take() bool {
	e.mu.Lock()
	defer e.mu.Unlock()
	if e.inside+e.joining >= e.limit {
		return false
	}
	e.joining++
	return true
}

func (e *entrance) turnBack() {
	e.mu.Lock()
	defer e.mu.Unlock()
	e.joining--
}

// closed reports whether the server is too busy for anyone new.
func (e *entrance) closed() bool {
	e.mu.Lock()
	defer e.mu.Unlock()
	return e.busy
}
