package sim_test

import (
	"flag"
	"math/rand/v2"
	"slices"
	"testing"

	"ridgeline/gameserver/computer"
	"ridgeline/gameserver/internal/sim"
	"ridgeline/gameserver/rules"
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

var roam, roamT = flag.Int("roam", 24, ""), flag.Int("roamt", 200, "")

func TestLeaksAndMissesInTheHall(t *testing.T) {
	t.Parallel()
	r := newRoamers(newHall(t), *roam, computer.Difficulty{})
	var updates, leaks, sighted, misses, appearances, unwarned int
	inSight, known := map[[2]*peer]int{}, map[[2]*peer]int{}
	for tick := range *roamT {
		r.think()
		r.step()
		for _, viewer := range r.peers {
			for _, target := range r.peers {
				pair := [2]*peer{viewer, target}
				v := viewer.header.Self
				o := target.header.Self
				if viewer == target || (!r.world.Site.Indoors(v.Feet) && !r.world.Site.Indoors(o.Feet)) {
					continue
				}
				if viewer.updated[target.id()] && o.Feet.Sub(v.Feet).Len() > 3 && tick%10 == 0 {
					updates++
					if !r.couldSee(v, o) {
						leaks++
						t.Logf("at %v, told of %v", v.Feet, o.Feet)
					}
				}
				_, knows := viewer.knows[target.id()]
				known[pair]++
				if !knows {
					known[pair] = 0
				}
				inSight[pair]++
				if !r.sees(v.Eye(), above(o.Eye(), 0.1), false) {
					inSight[pair] = 0
				} else if inSight[pair] >= 2 {
					sighted++
					misses += one(!knows)
				} else if tick > 10 {
					appearances++
					unwarned += one(known[pair] < 2)
				}
			}
		}
	}
	t.Logf("%d leaks in %d updates; %d misses in %d sightings; %d of %d came into sight unannounced",
		leaks, updates, misses, sighted, unwarned, appearances)
	if leaks > 0 || misses*1000 > sighted || min(updates, sighted) < 500 {
		t.Fail()
	}
}

func one(yes bool) int {
	if yes {
		return 1
	}
	return 0
}
