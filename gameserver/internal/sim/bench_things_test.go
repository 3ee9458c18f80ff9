//go:build unix

package sim_test

import (
	"fmt"
	"testing"

	"ridgeline/internal/testenv"
	"ridgeline/shared/movement"
	"ridgeline/shared/protocol"
	"ridgeline/shared/world"
)

// BenchmarkThings has 500 players run about without pause, which is when still things cost most, and gather now and then.
func BenchmarkThings(b *testing.B) {
	w := testenv.Load(b, world.Load, testenv.WashingtonFile(b))
	for _, perHectare := range []int{0, 220, 2200} {
		b.Run(fmt.Sprint("per-hectare=", perHectare), func(b *testing.B) {
			c := newCampIn(b, w, campContent(b, fmt.Sprint(shrubs, max(float64(perHectare), 0.01), "\ngrows.slope = 1", herds)))
			c.addWalkers(500, false)
			c.idle(5 * movement.TickRate)
			tick := 0
			b.ReportAllocs()
			measure(b, c.arena, func() {
				c.steer()
				tick++
				for i, p := range c.peers {
					p.told.fresh = p.told.fresh[:0]
					if (tick+i)%(4*movement.TickRate) == 0 {
						camper{peer: p}.gatherNearby(c)
					}
				}
			})
			b.ReportMetric(float64(len(c.ThingsNear(c.peers[0].feet(), 2000))), "things")
		})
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
