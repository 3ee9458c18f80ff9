package sim

import (
	"runtime"
	"sync"
	"sync/atomic"

	"ridgeline/gameserver/internal/interest"
)

// batch is how many jobs a goroutine claims at once: few enough to share a tick
// evenly, enough that a small world never wakes a second core.
const batch = 32

// crew shares numbered jobs among standing goroutines, so that a tick starts
// none and allocates nothing.
type crew struct {
	job     func(int, *interest.Scratch)
	jobs    int
	next    atomic.Int64
	wake    chan struct{}
	working sync.WaitGroup
	scratch interest.Scratch // the caller's
}

func newCrew(job func(int, *interest.Scratch)) *crew {
	c := &crew{job: job, wake: make(chan struct{}, runtime.GOMAXPROCS(0)-1)}
	for range cap(c.wake) {
		go func() {
			var scratch interest.Scratch
			for range c.wake {
				c.work(&scratch)
				c.working.Done()
			}
		}()
	}
	return c
}

// run does jobs 0 to n-1, lending a hand itself, and returns when all are done.
func (c *crew) run(n int) {
	c.jobs = n
	c.next.Store(0)
	for range min(cap(c.wake), n/batch) {
		c.working.Add(1)
		c.wake <- struct{}{}
	}
	c.work(&c.scratch)
	c.working.Wait()
}

func (c *crew) work(scratch *interest.Scratch) {
	for {
		end := int(c.next.Add(batch))
		for i := end - batch; i < min(end, c.jobs); i++ {
			c.job(i, scratch)
		}
		if end >= c.jobs {
			return
		}
	}
}

func (c *crew) stop() { close(c.wake) }
