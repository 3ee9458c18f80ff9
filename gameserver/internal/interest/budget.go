package interest

import (
	"ridgeline/shared/movement"
	"ridgeline/shared/protocol"
)

// MinBudget is the fewest bytes a second that leave room for anyone but the
// client itself.
const MinBudget = 600

const (
	// largestSnapshot is room for a header and the longest record. A smaller
	// allowance is saved up over several ticks until it gets there.
	largestSnapshot = 160
	// Snapshots in flight beyond the round trip's own: this many mean that the link
	// is queueing, and this many that nothing more should be written.
	queueingSnapshots = 3
	backedUpSnapshots = 10
	// longestTrip, in ticks, is the worst round trip that is played at full rate.
	longestTrip = movement.TickRate
	// tripMemory is how long, in ticks, the best round trip is believed before it
	// is allowed to rise by one.
	tripMemory = 5 * movement.TickRate
)

// budget is a client's allowance of bytes. It falls quickly when the link queues
// and recovers slowly, as TCP's own window does. TCP alone is not enough: it
// would hide many seconds of stale snapshots in buffers along the way.
type budget struct {
	most, perTick      float32
	growth             float32 // the share that perTick rises by
	credit, newsCredit float32
	started            bool

	sent, received uint16 // snapshots
	trip, tripAge  int    // the fewest lately in flight
	// burst is how many snapshots beyond one the client last caught up by. One that draws a few frames a second
	// falls so far behind between them, over a clear link.
	burst int
}

func newBudget(bytesPerSecond int) budget {
	perTick := float32(bytesPerSecond) / movement.TickRate
	return budget{most: perTick, perTick: perTick, trip: longestTrip}
}

// pace takes the client's count of snapshots received, and reports whether to
// send one in this tick.
func (b *budget) pace(received uint16) bool {
	inFlight := int(b.sent - received)
	if received != b.received {
		counted := int(received - b.received)
		b.received = received
		b.tripAge++
		if inFlight <= b.trip || b.tripAge >= tripMemory {
			b.trip = min(inFlight, b.trip+1, longestTrip)
			b.tripAge = 0
		}
		b.burst = 0
		if inFlight <= b.trip+1 {
			b.burst = counted - 1
			b.grow()
		}
	}
	if inFlight > b.trip+b.burst+queueingSnapshots {
		b.shrink()
	}
	return inFlight <= b.trip+backedUpSnapshots
}

func (b *budget) shrink() {
	b.perTick = max(b.perTick*0.8, MinBudget/movement.TickRate)
	b.growth = 0
}

// grow is gentle just after the link has queued and bolder the longer it has
// not, which gets from the least budget to the default in six seconds.
func (b *budget) grow() {
	b.growth = min(b.growth+0.0005, 0.1)
	b.perTick = min(b.perTick*(1+b.growth), b.most)
}

// allowance adds a tick's credit and returns the largest message that it pays for.
func (b *budget) allowance() int {
	if !b.started {
		b.started = true
		return 0 // a bare first snapshot times the round trip before anything queues
	}
	b.credit = min(b.credit+b.perTick, max(b.perTick, largestSnapshot))
	return int(b.credit) - protocol.Framing(int(b.credit))
}

// newsAllowance returns how many bytes of whole items go in this tick. An item may
// overdraw, but over time news takes at most a third of the budget.
func (b *budget) newsAllowance(news protocol.News) int {
	b.newsCredit = b.nextNewsCredit()
	rest := news
	for ok := true; ok && b.newsCredit > float32(len(news)-len(rest)); {
		_, rest, ok = rest.Next()
	}
	b.newsCredit -= float32(len(news) - len(rest))
	return len(news) - len(rest)
}

func (b *budget) nextNewsCredit() float32 { return min(b.newsCredit, 0) + b.perTick/3 }

func (b *budget) spend(messageBytes int) {
	b.credit -= float32(messageBytes + protocol.Framing(messageBytes))
	b.sent++
}
