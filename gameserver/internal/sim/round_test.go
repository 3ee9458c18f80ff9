package sim_test

import (
	"fmt"
	"math"
	"reflect"
	"slices"
	"testing"

	"ridgeline/gameserver/internal/sim"
	"ridgeline/gameserver/rules"
	"ridgeline/internal/testenv"
	"ridgeline/shared/building"
	"ridgeline/shared/movement"
	"ridgeline/shared/protocol"
	"ridgeline/terrain"
)

// outcome is how a round between computer players went.
type outcome struct {
	match      protocol.Standing
	ticks      uint32
	tags       map[string]int // by where the tagged one stood
	packs      int
	rides      int // that ended on another storey
	longestLie int // the most ticks for which anyone in play stayed within a metre
	ends       []terrain.Vec3
}

func playRound(t *testing.T, seed uint64) (o outcome) {
	h := newHall(t)
	a, game := tagArena(t, h.world, seed)
	o.tags = map[string]int{}
	type memory struct {
		health uint16
		at     terrain.Vec3
		still  int
		floor  float32 // the height at which it was last outside an elevator
		riding bool
	}
	last := map[rules.Player]memory{}
	for !game.Match().Over && game.Tick() < 20*60*movement.TickRate {
		a.Step()
		for _, p := range game.Players() {
			was := last[p]
			feet := p.Body().Feet
			health := p.Status().Health
			switch {
			case health == 0 && was.health > 0 && h.world.Site.Indoors(feet):
				o.tags[fmt.Sprint("storey ", h.PlaceOf(above(feet, 0.01)).Storey)]++
			case health == 0 && was.health > 0:
				o.tags["outdoors"]++
			case health > was.health && was.health > 0:
				o.packs++
			}
			riding := h.world.Site.Riding(feet) >= 0
			if was.riding && !riding && was.health > 0 && math.Abs(float64(feet.Y-was.floor)) > 1 {
				o.rides++
			}
			was.riding = riding
			if !riding {
				was.floor = feet.Y
			}
			was.still++
			if feet.Sub(was.at).Len() > 1 || health != was.health {
				was.at, was.still = feet, 0
			}
			was.health = health
			o.longestLie = max(o.longestLie, was.still)
			last[p] = was
		}
	}
	for _, p := range game.Players() {
		o.ends = append(o.ends, p.Body().Feet)
	}
	o.match = game.Match().Standing
	o.ticks = game.Tick()
	return o
}

func TestComputersPlayARoundToItsEndTheSameWayTwice(t *testing.T) {
	t.Parallel()
	first, again := playRound(t, 1), playRound(t, 1)
	t.Logf("%d s; scores %v; tags %v; %d packs; %d rides; nobody lay still over %d ticks",
		first.ticks/movement.TickRate, first.match.Scores[:2], first.tags, first.packs, first.rides, first.longestLie)
	if !reflect.DeepEqual(first, again) {
		t.Errorf("the same seed gave %+v and %+v", first, again)
	}
	upper := first.tags["storey 1"] + first.tags["storey 2"] + first.tags["storey 3"]
	usedEverything := first.tags["outdoors"] > 0 && upper > 0 && first.packs > 0 && first.rides > 0
	gotStuck := first.longestLie > 15*movement.TickRate // longer than any wait for the Hall's elevators
	if first.match.Winner == 0 || !usedEverything || gotStuck {
		t.Errorf("the round went %+v", first)
	}
}

// secondsToMeet has a newcomer join a round, and walk the way that they are facing until an opponent is in plain
// sight within 60 m. It gives up after a minute.
func secondsToMeet(t *testing.T, seed, roundSeconds int) int {
	w := newHall(t).world
	a, game := tagArena(t, w, uint64(seed))
	a.idle(roundSeconds * movement.TickRate)
	if seed%2 == 1 {
		a.join(nil) // so that the newcomer is on the other team
	}
	p := a.join(nil)
	a.idle(2)
	met := func() bool {
		for id, pose := range p.knows {
			eye, head := p.header.Self.Eye(), above(pose.Feet(), 1.5)
			nearOpponent := p.names[id].Team != p.status.Team && head.Sub(eye).Len() < 60
			if nearOpponent && w.Raycast(eye, head, sim.MachinesOf(a.Sim), building.At(game.Tick())) == 1 {
				return true
			}
		}
		return false
	}
	ticks := 0
	for ; !met() && ticks < 60*movement.TickRate; ticks++ {
		a.run(1, p, movement.Input{Buttons: movement.Forward | movement.Use*movement.Buttons(ticks/20%2), Yaw: p.cues[0].Yaw})
	}
	return ticks / movement.TickRate
}

// The rest have walked into a wall of the Hall while the fight is elsewhere, and never turn round.
func TestMostNewcomersMeetAnOpponentWithinHalfAMinute(t *testing.T) {
	testenv.Long(t)
	t.Parallel()
	var seconds []int
	for seed := range 30 {
		seconds = append(seconds, secondsToMeet(t, seed, [...]int{0, 10, 25, 45, 70}[seed%5]))
	}
	slices.Sort(seconds)
	t.Logf("they took %v seconds", seconds)
	if seconds[len(seconds)/2] > 18 || seconds[len(seconds)*85/100] > 30 {
		t.Error("want half of them within 18 s, and 85% within 30 s")
	}
}
