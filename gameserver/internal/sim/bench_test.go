//go:build unix

package sim_test

import (
	"fmt"
	"math"
	"syscall"
	"testing"
	"time"

	"ridgeline/gameserver/internal/interest"
	"ridgeline/internal/testenv"
	"ridgeline/shared/movement"
	"ridgeline/shared/world"
)

func cpuTime(b *testing.B) time.Duration {
	var usage syscall.Rusage
	if err := syscall.Getrusage(syscall.RUSAGE_SELF, &usage); err != nil {
		b.Fatal(err)
	}
	return time.Duration(usage.Utime.Nano() + usage.Stime.Nano())
}

// measure reports the CPU that Step takes on all cores. The bots steer and decode
// between steps, which is not counted but does leave the caches cold.
func measure(b *testing.B, a *arena, steer func()) {
	a.idle(40)
	var cpu time.Duration
	bytes := 0
	for _, p := range a.peers {
		bytes -= p.bytes
	}
	for b.Loop() {
		b.StopTimer()
		a.deliver()
		steer()
		b.StartTimer()
		start := cpuTime(b)
		a.Step()
		cpu += cpuTime(b) - start
	}
	known := 0
	for _, p := range a.peers {
		bytes += p.bytes
		known += len(p.knows)
	}
	playerTicks := float64(b.N * len(a.peers))
	b.ReportMetric(float64(cpu.Microseconds())/playerTicks, "cpu-µs/player")
	b.ReportMetric(float64(bytes)/playerTicks*movement.TickRate, "B/client/s")
	b.ReportMetric(float64(known)/float64(len(a.peers)), "known")
}

func BenchmarkTick(b *testing.B) {
	w := testenv.Load(b, world.Load, testenv.WashingtonFile(b))
	for _, c := range []struct {
		players int
		crowd   bool
	}{{250, false}, {750, false}, {2000, false}, {5000, false}, {500, true}, {2000, true}} {
		b.Run(fmt.Sprintf("players=%d/crowd=%t", c.players, c.crowd), func(b *testing.B) {
			a := newArena(b, configFor(w, ampleBudget))
			a.addWalkers(c.players, c.crowd)
			b.ReportAllocs()
			measure(b, a, a.steer)
		})
	}
}

// BenchmarkSavings adds the stages of interest one at a time, with no budget.
func BenchmarkSavings(b *testing.B) {
	w := testenv.Load(b, world.Load, testenv.WashingtonFile(b))
	for _, stage := range []struct {
		name   string
		adjust func(*interest.Config)
	}{
		{"everyone", func(c *interest.Config) {
			c.Radius = 2000
			c.Occluders = nil
			c.ViewCone = math.Pi
		}},
		{"distance", func(c *interest.Config) {
			c.Occluders = nil
			c.ViewCone = math.Pi
		}},
		{"distance+sight", func(c *interest.Config) { c.ViewCone = math.Pi }},
		{"distance+sight+angle", func(*interest.Config) {}},
	} {
		b.Run(stage.name, func(b *testing.B) {
			c := configFor(w, 1<<20)
			stage.adjust(&c.Interest)
			a := newArena(b, c)
			a.addWalkers(600, false) // the most that one client is ever told of
			measure(b, a, a.steer)
		})
	}
}

// BenchmarkFight is players in and around the Hall.
func BenchmarkFight(b *testing.B) {
	for _, players := range []int{200, 500} {
		b.Run(fmt.Sprint("players=", players), func(b *testing.B) {
			r := newFighters(b, players, 34)
			measure(b, r.arena, r.think)
		})
	}
}

// BenchmarkBeams has 500 players who all know each other, and all fire as often as they can.
func BenchmarkBeams(b *testing.B) {
	a := firingLine(b, 500, ampleBudget)
	tick := 0
	measure(b, a, func() {
		const rechargeTicks = 12
		tick++
		for i, p := range a.peers {
			p.beams = p.beams[:0]
			p.cues = p.cues[:0]
			if (tick+i)%rechargeTicks == 0 {
				a.fireAcross(i)
			}
		}
	})
}
