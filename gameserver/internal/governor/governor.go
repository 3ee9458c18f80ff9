// Package governor keeps a server's ticks on time when there is more to do than fits in them. It first has
// distant characters updated less often, and then has newcomers turned away.
package governor

import (
	"math"
	"time"

	"ridgeline/gameserver/internal/interest"
	"ridgeline/shared/movement"
)

// The load is the share of a tick's 50 ms that its work takes, averaged over about half a second.
const (
	smoothing = 0.1
	// Above overloaded it goes up a level, and below relaxed it comes down.
	overloaded, relaxed = 0.85, 0.55
	// It stops being busy sooner, since that adds no work by itself: newcomers are still let in only as time allows.
	roomy = 0.78
	// Only above overrun does it take the last step, which hides players who are in sight.
	overrun = 1
	// fullLoad is what newcomers are let in to add up to. It is above overloaded, so that service is thinned
	// before anyone is turned away.
	fullLoad = 0.95
	// worstTick bounds what one tick counts for, so that a single stall changes nothing.
	worstTick = 2
)

const (
	// It waits riseTicks to see what a level has saved, and stays calm for fallTicks before giving one up.
	riseTicks = movement.TickRate / 2
	fallTicks = 5 * movement.TickRate
	// If it has to go up again within relapseTicks of coming down, it stays calm twice as long the next time.
	relapseTicks = 20 * movement.TickRate
	mostRelapses = 5
	// fewPlayers are always let in and fully served. If so few are too many, the cause is not their number.
	fewPlayers = 100
)

// Level is how much is being given up.
type Level uint8

// The levels. Each includes those before it.
const (
	Normal    Level = iota
	Halved          // see interest.Halved
	Quartered       // see interest.Quartered
	Busy            // nobody new is let in
	Narrowed        // see interest.Narrowed
)

// Strain returns what the level asks of the scene.
func (l Level) Strain() interest.Strain {
	return [...]interest.Strain{interest.Unstrained, interest.Halved, interest.Quartered, interest.Quartered, interest.Narrowed}[l]
}

// String says what players get, for the log.
func (l Level) String() string {
	return [...]string{
		Normal:    "full service",
		Halved:    "distant characters are updated half as often",
		Quartered: "distant characters are updated a quarter as often",
		Busy:      "newcomers are turned away",
		Narrowed:  "newcomers are turned away, and players are told of only their nearest",
	}[l]
}

// Governor belongs to the tick. The zero value is ready.
type Governor struct {
	level   Level
	load    float64
	players float64 // averaged as the load is, so that the two belong together
	held    int     // ticks at this level
	calm    int     // ticks in a row that were relaxed

	fell     bool // the last change was downwards
	relapses int
}

// Observe takes in a tick that had so many players.
func (g *Governor) Observe(work time.Duration, players int) {
	g.load += smoothing * (min(float64(work)/float64(movement.Tick), worstTick) - g.load)
	g.players += smoothing * (float64(players) - g.players)
	g.held++
	g.calm++
	crowded := players >= fewPlayers
	calmLoad := relaxed
	if g.level == Busy {
		calmLoad = roomy
	}
	if g.load >= calmLoad && crowded {
		g.calm = 0
	}
	switch {
	case crowded && g.mustRise():
		if g.fell && g.held < relapseTicks {
			g.relapses = min(g.relapses+1, mostRelapses)
		}
		g.change(g.level + 1)
	case g.calm >= fallTicks<<g.relapses && g.level > Normal:
		if g.fell { // the last fall has held
			g.relapses = 0
		}
		g.change(g.level - 1)
	}
}

func (g *Governor) mustRise() bool {
	if g.level == Busy {
		return g.load > overrun && g.held >= 2*riseTicks
	}
	return g.level < Busy && g.load > overloaded && g.held >= riseTicks
}

func (g *Governor) change(level Level) {
	g.fell = level < g.level
	g.level = level
	g.held = 0
	g.calm = 0
}

// Level returns how much is being given up.
func (g *Governor) Level() Level { return g.level }

// Load returns the share of a tick that its work has lately taken.
func (g *Governor) Load() float64 { return g.load }

// Limit returns how many players there is time for just now. It takes the work to grow with the square of their
// number, as it does in a crowd. Where it grows more slowly, the limit rises as they come in. Once the tick is no
// longer relaxed it goes only part of the way at a time, since nobody who is let in can be sent away again.
func (g *Governor) Limit() int {
	if g.level >= Busy {
		return fewPlayers
	}
	const leastLoad, caution = 0.01, 0.25
	growth := math.Sqrt(fullLoad / max(g.load, leastLoad))
	if g.load >= relaxed || g.level > Normal {
		growth = 1 + caution*(growth-1)
	}
	return max(int(math.Ceil(g.players*growth)), fewPlayers)
}
