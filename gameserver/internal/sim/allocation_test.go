package sim_test

import (
	"maps"
	"runtime"
	"testing"

	"ridgeline/gameserver/rules"
	"ridgeline/shared/movement"
	"ridgeline/terrain"
)

// allocationsIn counts those of the server alone, in so many ticks. Its clients steer and decode between them.
func (a *arena) allocationsIn(ticks int, steer func()) (count uint64) {
	defer runtime.GOMAXPROCS(runtime.GOMAXPROCS(1)) // as testing.AllocsPerRun does
	var before, after runtime.MemStats
	for range ticks {
		steer()
		runtime.ReadMemStats(&before)
		a.Step()
		runtime.ReadMemStats(&after)
		count += after.Mallocs - before.Mallocs
		a.deliver()
	}
	return count
}

// A tick allocates only while something grows beyond its largest so far: a client's list of neighbours, its
// queue of news, its statistics. So a fight in the Hall that goes round and round soon allocates nothing.
func TestATickOfLaserTagAllocatesNothing(t *testing.T) {
	h := newHall(t)
	w := *h.world
	w.Computers.TeamSize = 0
	w.LaserTag.WinningScore = 1e6
	a, game := tagArena(t, &w, 1)
	for i := range 8 {
		a.joinOn(h.cell(2+i/2, 5+i%2, 1))
	}
	home := map[rules.Player]terrain.Vec3{}
	for _, p := range game.Players() {
		home[p] = p.Body().Feet
	}
	a.joinOn(h.cell(3, 4, 1)) // behind a door, which it works

	fight := func() {
		for _, p := range game.Players() {
			if at, fighter := home[p]; fighter && p.Body().Feet.Sub(at).Len() > 10 { // it has respawned
				p.Place(at, 0)
			}
		}
		for i, p := range a.peers[:len(home)] {
			in := p.aimAt(above(a.peers[i^1].feet(), 1))
			in.Buttons |= movement.Scores | [...]movement.Buttons{movement.Left, movement.Right}[game.Tick()/4%2]
			p.queue(in)
		}
		a.peers[len(home)].queue(facing(south, movement.Use*movement.Buttons(game.Tick()/20%2)))
	}
	a.allocationsIn(60*movement.TickRate, fight)
	tagsBefore := game.Match().Scores[0]
	doorsBefore := maps.Clone(a.peers[0].doors)
	if count := a.allocationsIn(15*movement.TickRate, fight); count != 0 {
		t.Errorf("%d allocations in 15 seconds", count)
	}
	if game.Match().Scores[0] == tagsBefore || maps.Equal(a.peers[0].doors, doorsBefore) || len(a.peers[0].scores) == 0 {
		t.Error("nobody was tagged, no door moved, or no scoreboard came")
	}
}

func TestATickOfACrowdAllocatesNothing(t *testing.T) {
	a := flatArena(t, ampleBudget)
	for i := range 100 {
		a.joinAt(float32(100+i%10), float32(100+i/10))
	}
	circle := movement.Input{Buttons: movement.Forward}
	walk := func() {
		circle.Yaw += 2000
		for _, p := range a.peers {
			p.queue(circle)
		}
	}
	a.allocationsIn(80, walk)
	if count := a.allocationsIn(20, walk); count != 0 {
		t.Errorf("%d allocations in 20 ticks", count)
	}
}
