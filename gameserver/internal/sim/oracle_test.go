package sim_test

import (
	"math"
	"math/rand/v2"
	"testing"

	"ridgeline/internal/testenv"
	"ridgeline/shared/movement"
	"ridgeline/shared/protocol"
	"ridgeline/shared/world"
	"ridgeline/terrain"
)

// The oracle judges what clients decoded. It shares only the raw samples with the
// code under test.

const halfSecond = 10 // ticks

type point struct{ x, y, z float64 }

func oracleHeight(f *terrain.Heightfield, x, z float64) float64 {
	x /= float64(f.CellSize())
	z /= float64(f.CellSize())
	col, row := int(x), int(z)
	u, v := x-float64(col), z-float64(row)
	at := func(c, r int) float64 { return float64(f.Sample(col+c, row+r)) }
	if u > v {
		return (1-u)*at(0, 0) + (u-v)*at(1, 0) + v*at(1, 1)
	}
	return (1-v)*at(0, 0) + (v-u)*at(0, 1) + u*at(1, 1)
}

// oracleClear marches in quarter cells.
func oracleClear(f *terrain.Heightfield, a, b point) bool {
	steps := 1 + 4*math.Hypot(b.x-a.x, b.z-a.z)/float64(f.CellSize())
	for i := 1.0; i < steps; i++ {
		t := i / steps
		if a.y+(b.y-a.y)*t < oracleHeight(f, a.x+(b.x-a.x)*t, a.z+(b.z-a.z)*t) {
			return false
		}
	}
	return true
}

func eye(s movement.State, raise float64) point {
	height := 1.65
	if s.Crouched {
		height = 1.05
	}
	return point{float64(s.Feet.X), float64(s.Feet.Y) + height + raise, float64(s.Feet.Z)}
}

// moment is one peer at one tick.
type moment struct {
	state          movement.State
	yaw            float64
	knows, updated map[int64]bool // for the peers being judged
}

type verdict struct {
	updates, leaks      int
	inSight, misses     int
	hidden, hiddenKnown int // in range, with no line even 2 m up
	appearances, popIns int // came into sight over the ground; without 250 ms of warning
	dueUpdates, late    int
}

type oracle struct {
	world *world.World
	ticks [][]moment
	verdict
}

// record plays restless walkers, and keeps what the first few were told.
func record(t *testing.T, w *world.World, walkers, judged, ticks int) *oracle {
	a := newArena(t, configFor(w, ampleBudget))
	a.addWalkers(walkers, false)
	o := &oracle{world: w}
	for tick := range ticks {
		a.steer()
		for i, p := range a.peers {
			if i%5 == 0 && (tick+i)%40 < 10 {
				p.inputs[0].Buttons |= [...]movement.Buttons{movement.Jump, movement.Crouch}[i/5%2]
			}
		}
		a.Step()
		a.deliver()
		moments := make([]moment, walkers)
		for i, p := range a.peers {
			moments[i] = (moment{state: p.header.Self, yaw: p.look.Yaw.Radians()})
			if i < judged {
				moments[i].knows = map[int64]bool{}
				moments[i].updated = map[int64]bool{}
				for id := range p.knows {
					moments[i].knows[id] = true
					moments[i].updated[id] = p.updated[id]
				}
			}
		}
		o.ticks = append(o.ticks, moments)
	}
	return o
}

func (o *oracle) line(tick, i, j int, raiseI, raiseJ float64) bool {
	return oracleClear(o.world.Ground, eye(o.ticks[tick][i].state, raiseI), eye(o.ticks[tick][j].state, raiseJ))
}

func (o *oracle) judgePair(i, j int) {
	const topOfHead = 0.15
	id, radius := int64(j+1), float64(o.world.ViewRadius)
	sightTicks := 0
	knownTicks := 0
	staleTicks := 0
	wasInRange := false
	for tick := 1; tick < len(o.ticks); tick++ {
		viewer := o.ticks[tick][i]
		target := o.ticks[tick][j].state.Feet
		to := target.Sub(viewer.state.Feet)
		distance := math.Hypot(float64(to.X), float64(to.Z))
		inRange := distance <= 0.95*radius
		sightTicks++
		if !inRange || !o.line(tick, i, j, 0, topOfHead) {
			sightTicks = 0
		}
		if sightTicks >= 2 {
			o.inSight++
			o.misses += count(!viewer.knows[id])
		}
		if sightTicks == 1 && wasInRange && distance < 0.9*radius && tick > halfSecond {
			o.appearances++
			o.popIns += count(knownTicks < 5)
		}
		if inRange && sightTicks == 0 && !o.line(tick, i, j, 2, 2) {
			o.hidden++
			o.hiddenKnown += count(viewer.knows[id])
		}
		if viewer.updated[id] && tick >= halfSecond && tick+halfSecond < len(o.ticks) {
			o.updates++
			o.leaks += count(to.Len() > 3 && sightTicks == 0 && !o.everALine(tick, i, j))
		}

		moved := target.Sub(o.ticks[tick-1][j].state.Feet).Len() > 2.0/protocol.PoseResolution
		staleTicks++
		if viewer.updated[id] || !viewer.knows[id] || !moved {
			staleTicks = 0
		}
		if viewer.knows[id] && moved {
			ahead := float64(to.X)*math.Sin(viewer.yaw)-float64(to.Z)*math.Cos(viewer.yaw) > distance*math.Cos(55*math.Pi/180)
			o.dueUpdates++
			o.late += count(staleTicks >= 5 || (staleTicks > 0 && ahead && distance <= 30))
		}
		knownTicks = (knownTicks + 1) * count(viewer.knows[id])
		wasInRange = inRange
	}
}

func (o *oracle) everALine(tick, i, j int) bool {
	for offset := range 2*halfSecond + 1 { // 0, -1, 1, -2…
		if o.line(tick+(offset>>1^-(offset&1)), i, j, 2, 2) {
			return true
		}
	}
	return false
}

func count(yes bool) int {
	if yes {
		return 1
	}
	return 0
}

func TestLeaksMissesAndFreshness(t *testing.T) {
	t.Parallel()
	pillars := rand.New(rand.NewPCG(1, 1))
	for name, c := range map[string]struct {
		file    func(t *testing.T) string
		walkers int
	}{
		"washington": {func(t *testing.T) string { return testenv.WashingtonFile(t) }, 750},
		"mountains":  {func(t *testing.T) string { return testenv.GeneratedFile(t, 5, 400, 110) }, 110},
		"pillars": {func(t *testing.T) string {
			heights := func(int, int) float64 { return float64(pillars.IntN(90) / 89 * 14) }
			return testenv.WorldFile(t, 160, heights, "[interest]\nview_radius = 50")
		}, 70},
		"coarse dunes": {func(t *testing.T) string {
			dunes := func(x, z int) float64 { return 6 + 6*math.Sin(float64(x)*0.55)*math.Cos(float64(z)*0.4) }
			return testenv.WorldFile(t, 50, dunes, "cell_size = 4\n[interest]\nview_radius = 60")
		}, 80},
	} {
		t.Run(name, func(t *testing.T) {
			t.Parallel()
			const judged, ticks = 30, 200
			o := record(t, testenv.Load(t, world.Load, c.file(t)), c.walkers, judged, ticks)
			for i := range judged {
				for j := range c.walkers {
					if i != j {
						o.judgePair(i, j)
					}
				}
			}
			t.Logf("%+v", o.verdict)
			if min(o.updates, o.inSight, o.hidden, o.dueUpdates) < 5000 {
				t.Error("too little happened to judge by")
			}
			if o.leaks > 0 || o.late > 0 || 1000*o.misses >= o.inSight {
				t.Errorf("%d leaks, %d late updates, %d misses in %d", o.leaks, o.late, o.misses, o.inSight)
			}
		})
	}
}
