package session

import (
	"time"

	"ridgeline/shared/movement"
	"ridgeline/shared/protocol"
)

const (
	// leastDelay keeps a snapshot ahead of what is drawn on a perfect link.
	leastDelay = movement.Tick + 5*time.Millisecond
	// jitterMargin, in mean deviations, covers all but a few late snapshots.
	jitterMargin = 3
	// maxDeviation limits how far a single late snapshot can move the averages.
	maxDeviation = 100 * time.Millisecond
	// resync is a change in timing so great that the averages are started again.
	resync = time.Second
	// smoothing is the number of snapshots that the averages remember.
	smoothing = 20
	// slew limits how fast the delay adapts: others are played at most one part
	// in this many faster or slower than real time.
	slew = 10
)

// serverClock learns when each tick's snapshot arrives, and picks the moment at
// which to draw the others: late enough that the next snapshot is usually here.
type serverClock struct {
	heardAt time.Time
	zero    time.Time     // when tick 0 would have arrived, on average
	jitter  time.Duration // the mean deviation from that
	drawn   time.Time     // when tick 0 would have been drawn
}

func (c *serverClock) observe(tick uint32, arrived time.Time) {
	if arrived.After(c.heardAt) {
		c.heardAt = arrived
	}
	zero := arrived.Add(-time.Duration(tick) * movement.Tick)
	late := zero.Sub(c.zero)
	if late.Abs() > resync {
		c.zero = zero
		c.drawn = c.target()
		return
	}
	late = min(late, maxDeviation)
	c.zero = c.zero.Add(late / smoothing)
	c.jitter += (min(late.Abs(), maxDeviation) - c.jitter) / smoothing
}

func (c *serverClock) target() time.Time { return c.zero.Add(leastDelay + jitterMargin*c.jitter) }

// delay returns how long after its usual arrival a tick is drawn.
func (c *serverClock) delay() time.Duration { return c.drawn.Sub(c.zero) }

// advance moves the drawn time gently towards its target.
func (c *serverClock) advance(elapsed time.Duration) {
	most := max(elapsed, 0) / slew
	wanted := c.target().Sub(c.drawn)
	c.drawn = c.drawn.Add(min(max(wanted, -most), most))
}

// tickAt returns the server tick to draw at a time.
func (c *serverClock) tickAt(now time.Time) float64 {
	return float64(now.Sub(c.drawn)) / float64(movement.Tick)
}

func (c *serverClock) viewTime(now time.Time) protocol.ViewTime {
	return protocol.ViewTime(int64(c.tickAt(now) * protocol.ViewTimePerTick))
}
