package sim

import (
	"runtime"
	"sync"
	"sync/atomic"

	"ridgeline/gameserver/internal/interest"
)

const (
	// batch is how many players a goroutine claims at once: few enough to share a tick evenly.
	batch = 32
	// Fewer than leastShared players take a small part of a tick even in a fight, and are served on one core.
	// Waking a second, and moving their data between the two, costs about a twentieth more.
	leastShared = 256
)

// job is work for one player that touches nothing else that can change.
type job func(*Sim, *player, *interest.Scratch)

// crew shares a job for every player among standing goroutines, so that a tick starts
// none and allocates nothing.
type crew struct {
	sim     *Sim
	players []*player
	job     job
	next    atomic.Int64
	wake    chan struct{}
	working sync.WaitGroup
	scratch []*interest.Scratch // the caller's, then each goroutine's
}

func newCrew() *crew {
	c := &crew{wake: make(chan struct{}, runtime.GOMAXPROCS(0)-1), scratch: []*interest.Scratch{{}}}
	for range cap(c.wake) {
		scratch := &interest.Scratch{}
		c.scratch = append(c.scratch, scratch)
		go func() {
			for range c.wake {
				c.work(scratch)
				c.working.Done()
			}
		}()
	}
	return c
}

// run does the job for each player, lending a hand itself, and returns when all are done.
func (c *crew) run(s *Sim, players []*player, j job) {
	c.sim = s
	c.players = players
	c.job = j
	c.next.Store(0)
	helpers := min(cap(c.wake), len(players)/batch)
	if len(players) < leastShared {
		helpers = 0
	}
	for range helpers {
		c.working.Add(1)
		c.wake <- struct{}{}
	}
	c.work(c.scratch[0])
	c.working.Wait()
}

func (c *crew) work(scratch *interest.Scratch) {
	players := c.players
	for {
		end := int(c.next.Add(batch))
		for _, p := range players[min(end-batch, len(players)):min(end, len(players))] {
			c.job(c.sim, p, scratch)
		}
		if end >= len(players) {
			return
		}
	}
}

func (c *crew) stop() { close(c.wake) }
