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
	// Above overloaded it goes up a level, and below relaxed it comes down. No level saves as much as the gap
	// between them, so it does not swing from one to the other.
	overloaded, relaxed = 0.85, 0.55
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
}

// Observe takes in a tick that had so many players.
func (g *Governor) Observe(work time.Duration, players int) {
	g.load += smoothing * (min(float64(work)/float64(movement.Tick), worstTick) - g.load)
	g.players += smoothing * (float64(players) - g.players)
	g.held++
	g.calm++
	crowded := players >= fewPlayers
	if g.load >= relaxed && crowded {
		g.calm = 0
	}
	switch {
	case g.load > overloaded && crowded && g.held >= riseTicks && g.level < Narrowed:
		g.change(g.level + 1)
	case g.calm >= fallTicks && g.level > Normal:
		g.change(g.level - 1)
	}
}

func (g *Governor) change(level Level) {
	g.level = level
	g.held = 0
	g.calm = 0
}

// Level returns how much is being given up.
func (g *Governor) Level() Level { return g.level }

// Load returns the share of a tick that its work has lately taken.
func (g *Governor) Load() float64 { return g.load }

// Limit returns how many players there is time for just now. It takes the work to grow with the square of their
// number, as it does in a crowd. Where it grows more slowly, the limit rises as they come in.
func (g *Governor) Limit() int {
	if g.level >= Busy {
		return fewPlayers
	}
	const leastLoad = 0.01
	return max(int(g.players*math.Sqrt(fullLoad/max(g.load, leastLoad))), fewPlayers)
}
