package sim_test

import (
	"fmt"
	"math/rand/v2"
	"slices"
	"testing"

	"ridgeline/gameserver/computer"
	"ridgeline/gameserver/internal/interest"
	"ridgeline/gameserver/internal/sim"
	"ridgeline/gameserver/rules"
	"ridgeline/internal/testenv"
	"ridgeline/shared/building"
	"ridgeline/shared/loginapi"
	"ridgeline/shared/movement"
	"ridgeline/terrain"
)

// roamers are clients that patrol the Hall.
type roamers struct {
	hall
	brains []*computer.Brain
}

func newRoamers(h hall, n int, skill computer.Difficulty) roamers {
	r := roamers{hall: h}
	paths := computer.NewMap(h.world)
	random := rand.New(rand.NewPCG(3, 3))
	for len(h.peers) < n {
		if at := paths.Anywhere(random); h.Bounds.Distance(at) < 20 {
			h.join(&loginapi.Position{X: at.X, Y: at.Y + 0.2, Z: at.Z})
			r.brains = append(r.brains, computer.New(paths, skill, random.Uint64()))
		}
	}
	h.idle(2)
	return r
}

// newFighters play a round of laser tag that never ends.
func newFighters(t testing.TB, n, damage int) roamers {
	h := newHall(t)
	w := *h.world
	w.Computers.TeamSize = 0
	w.LaserTag.WinningScore = 1e6
	w.LaserTag.Damage = damage
	h.arena, _ = tagArena(t, &w, 1)
	return newRoamers(h, n, computer.Difficulties["normal"])
}

func (r roamers) think() {
	for i, p := range r.peers {
		senses := rules.Senses{Tick: p.header.Tick, Self: p.header.Self, Status: p.status, Machines: sim.MachinesOf(r.Sim), Cues: p.cues}
		for id, pose := range p.knows {
			senses.Others = append(senses.Others, rules.Seen{ID: id, Team: p.names[id].Team, Feet: pose.Feet(), Stance: pose.Stance})
		}
		p.queue(r.brains[i].Think(&senses))
		p.cues = nil
		p.beams = nil
		p.scores = nil
	}
}

// sees marches along a line through the solids that are drawn. It shares nothing with the
// server's test. A door counts as open once it is about to be, if generous, and otherwise
// only when it is open all the way.
func (h hall) sees(from, to terrain.Vec3, generous bool) bool {
	machines := sim.MachinesOf(h.Sim)
	tick := h.peers[0].header.Tick
	for i := range h.world.Site.Doors {
		door := machines.Doors[i]
		_, _, crosses := h.world.Site.Doors[i].Span(from, to)
		shut := !door.Open && tick >= door.Until
		ajar := door.Openness(float64(tick)-2) < 1
		if crosses && (shut || (ajar && !generous)) {
			return false
		}
	}
	steps := int(to.Sub(from).Len() / 0.08)
	for i := range steps {
		if p := from.Lerp(to, float32(i)/float32(steps)); h.Opaque(p) || (!generous && p.Y < h.world.Ground.Height(p.X, p.Z)) {
			return false
		}
	}
	return true
}

// reachable returns where someone can be within half a second, found by running there.
func (h hall) reachable(s movement.State) (states []movement.State) {
	for way := range 16 {
		for _, buttons := range []movement.Buttons{movement.Forward, movement.Forward | movement.Jump, movement.Forward | movement.Crouch} {
			at := s
			for range movement.TickRate / 2 {
				solids := h.world.Site.AppendSolids(nil, movement.Reach(at), nil, building.Tick{})
				at = movement.Step(at, movement.Input{Buttons: buttons, Yaw: movement.Angle(way << 12)}, h.world, solids)
				states = append(states, at)
			}
		}
	}
	return states
}

// couldSee moves one party at a time.
func (h hall) couldSee(viewer, target movement.State) bool {
	shows := func(viewer, target movement.State) bool {
		return h.sees(viewer.Eye(), above(target.Eye(), 0.1), true) || h.sees(viewer.Eye(), above(target.Feet, 0.4), true)
	}
	return shows(viewer, target) || slices.ContainsFunc(h.reachable(viewer), func(s movement.State) bool { return shows(s, target) }) ||
		slices.ContainsFunc(h.reachable(target), func(s movement.State) bool { return shows(viewer, s) })
}

// hallVerdict is how the Hall's clients were served. A leak is an update about someone over 3 m away who could not be
// seen from anywhere that either could run to in half a second. A miss is a tick at which someone who has been in
// plain sight for two is not known. Someone is unannounced if they come into sight and were not known a tick before.
type hallVerdict struct {
	updates, leaks           int
	sightings, misses        int
	appearances, unannounced int

	ticksInSight, ticksKnown map[[2]*peer]int
}

func (r roamers) judge(ticks int) *hallVerdict {
	verdict := &hallVerdict{ticksInSight: map[[2]*peer]int{}, ticksKnown: map[[2]*peer]int{}}
	for tick := range ticks {
		r.think()
		r.step()
		for _, viewer := range r.peers {
			for _, target := range r.peers {
				eitherIndoors := r.world.Site.Indoors(viewer.feet()) || r.world.Site.Indoors(target.feet())
				if viewer != target && eitherIndoors {
					verdict.judgePair(r.hall, viewer, target, tick)
				}
			}
		}
	}
	return verdict
}

func (v *hallVerdict) judgePair(h hall, viewer, target *peer, tick int) {
	from, to := viewer.header.Self, target.header.Self
	sampled := tick%10 == 0 // looking for a line is slow
	if sampled && viewer.updated[target.id()] && to.Feet.Sub(from.Feet).Len() > 3 {
		v.updates++
		if !h.couldSee(from, to) {
			v.leaks++
			h.t.Logf("at %v, told of %v", from.Feet, to.Feet)
		}
	}

	pair := [2]*peer{viewer, target}
	_, knows := viewer.knows[target.id()]
	v.ticksKnown[pair] = (v.ticksKnown[pair] + 1) * count(knows)
	v.ticksInSight[pair] = (v.ticksInSight[pair] + 1) * count(h.sees(from.Eye(), above(to.Eye(), 0.1), false))
	switch {
	case v.ticksInSight[pair] >= 2:
		v.sightings++
		v.misses += count(!knows)
	case v.ticksInSight[pair] == 1 && tick > 10:
		v.appearances++
		v.unannounced += count(v.ticksKnown[pair] < 2)
	}
}

func (v *hallVerdict) String() string {
	return fmt.Sprintf("%d leaks in %d updates; %d misses in %d sightings; %d of %d came into sight unannounced",
		v.leaks, v.updates, v.misses, v.sightings, v.unannounced, v.appearances)
}

func (v *hallVerdict) expectGood(t *testing.T) {
	t.Helper()
	t.Log(v)
	if v.updates < 500 || v.sightings < 500 || v.appearances < 200 {
		t.Error("too little happened to judge by")
	}
	if v.leaks > 0 || 1000*v.misses > v.sightings || 100*v.unannounced >= 3*v.appearances {
		t.Error("want no leak, under 0.1% of misses, and under 3% unannounced")
	}
}

func TestLeaksAndMissesInTheHall(t *testing.T) {
	t.Parallel()
	newRoamers(newHall(t), 24, computer.Difficulty{}).judge(200).expectGood(t)
}

// Fighters dodge, crouch and turn about, which patrols do not. They take no damage, so that none respawns.
func TestLeaksAndMissesInAFightInTheHall(t *testing.T) {
	testenv.Long(t)
	t.Parallel()
	newFighters(t, 48, 0).judge(200).expectGood(t)
}

func TestStrainLeaksNothingInTheHall(t *testing.T) {
	testenv.Long(t)
	t.Parallel()
	r := newRoamers(newHall(t), 32, computer.Difficulty{})
	r.SetStrain(interest.Quartered)
	verdict := r.judge(200)
	t.Log(verdict)
	if verdict.leaks > 0 || verdict.updates < 300 || 50*verdict.misses > verdict.sightings {
		t.Error("want no leak, and under 2% of misses")
	}
}
