//go:build unix

package sim_test

import (
	"fmt"
	"testing"
	"time"

	"ridgeline/internal/testenv"
	"ridgeline/shared/movement"
	"ridgeline/shared/protocol"
	"ridgeline/shared/world"
)

const thingsPlayers = 500

// BenchmarkThings has players run about without pause, which is when still things cost most, and gather now and then. One world has
// ten times the things of the other. They take turns at each tick, so that a change in the machine's speed falls on both.
func BenchmarkThings(b *testing.B) {
	w := testenv.Load(b, world.Load, testenv.WashingtonFile(b))
	var camps []*camp
	for _, perHectare := range []int{220, 2200} {
		c := newCampIn(b, w, campContent(b, fmt.Sprint(shrubs, perHectare, "\ngrows.slope = 1", herds)))
		c.addWalkers(thingsPlayers, false)
		c.idle(5 * movement.TickRate)
		camps = append(camps, c)
	}
	var cpu [2]time.Duration
	tick := 0
	for b.Loop() {
		tick++
		for i, c := range camps {
			c.forage(tick)
			start := cpuTime(b)
			c.Step()
			cpu[i] += cpuTime(b) - start
		}
	}
	for i, name := range []string{"few", "many"} {
		b.ReportMetric(float64(len(camps[i].ThingsNear(camps[i].peers[0].feet(), 2000))), name+"-things")
		b.ReportMetric(float64(cpu[i].Microseconds())/float64(tick*thingsPlayers), name+"-µs/player")
	}
	b.ReportMetric(float64(cpu[1])/float64(cpu[0]), "many/few")
}

// forage is the clients' part of a tick.
func (c *camp) forage(tick int) {
	c.deliver()
	c.steer()
	for i, p := range c.peers {
		p.told.fresh = p.told.fresh[:0]
		if (tick+i)%(4*movement.TickRate) == 0 {
			camper{peer: p}.gatherNearby(c)
		}
	}
}

func (p camper) gatherNearby(c *camp) {
	p.player = c.Players()[p.id()-1]
	for _, t := range c.ThingsNear(p.feet(), 12) {
		if t.Kind() == "bush" && !t.Spent() {
			t.Remove()
			break
		}
	}
	p.ask(protocol.Action{Name: protocol.ActionAttack})
	_ = p.player.Bag().Add("coin", 1) // a stack has room for more than a benchmark gives
}
