package sim_test

import (
	"maps"
	"slices"
	"testing"

	"ridgeline/gameserver/internal/interest"
	"ridgeline/internal/testenv"
	"ridgeline/shared/movement"
	"ridgeline/shared/protocol"
	"ridgeline/shared/world"
)

func flatArena(t *testing.T, budget int) *arena {
	t.Helper()
	return newArena(t, configFor(testenv.Load(t, world.Load, testenv.WorldFile(t, 257, testenv.Flat, "")), budget))
}

// expectKnows checks that a client knows exactly these, where they really are.
func expectKnows(t *testing.T, when string, viewer *peer, others ...*peer) {
	t.Helper()
	if len(viewer.knows) != len(others) {
		t.Fatalf("%s: the client knows %v; want %d characters", when, slices.Sorted(maps.Keys(viewer.knows)), len(others))
	}
	for _, o := range others {
		if pose, ok := viewer.knows[o.id()]; !ok || pose.Feet().Sub(o.feet()).Len() > 1.0/protocol.PoseResolution {
			t.Fatalf("%s: the client has %d at %v (%t); it is at %v", when, o.id(), pose.Feet(), ok, o.feet())
		}
	}
}

func TestKnownSetFollowsRangeLogoutAndReturn(t *testing.T) {
	a := flatArena(t, ampleBudget)
	viewer, other := a.joinAt(10, 10), a.joinAt(100, 10)
	a.idle(2)
	expectKnows(t, "on joining", viewer, other)
	a.run(44, other, goEast)
	expectKnows(t, "out of range", viewer)
	a.run(30, other, goWest)
	a.run(8, other, movement.Input{})
	expectKnows(t, "back in range", viewer, other)

	other.ended = true
	a.step()
	expectKnows(t, "after logging out", viewer)
	again := a.joinAt(20, 20) // it gets the same index in the scene
	a.step()
	expectKnows(t, "after coming back", viewer, again)

	again.ended = true
	a.Step()
	elsewhere := a.joinAt(250, 250)
	a.step()
	expectKnows(t, "after reappearing far away", viewer)
	expectKnows(t, "far away", elsewhere)
}

func TestARidgeHidesAndRevealsInGoodTime(t *testing.T) {
	a := newArena(t, configFor(testenv.Load(t, world.Load, testenv.WorldFile(t, 129, testenv.Ridge, "")), ampleBudget))
	viewer, other := a.joinAt(30, 60), a.joinAt(95, 60)
	a.idle(10)
	expectKnows(t, "behind the ridge", viewer)
	warning := 0
	for !oracleClear(a.world.Ground, eye(viewer.header.Self, 0), eye(other.header.Self, 0.15)) {
		a.run(1, other, goWest)
		warning += len(viewer.knows)
	}
	if warning < 5 || warning > 15 {
		t.Errorf("known %d ticks before the head showed; want 5 to 15", warning)
	}
}

// wall stands along x = 50.
type wall struct{}

func (wall) Cover(viewer, target *interest.Body) interest.Cover {
	if (viewer.Feet.X < 50) != (target.Feet.X < 50) {
		return interest.Solid
	}
	return interest.Open
}

func TestOtherOccludersHideAllButThoseWithinReach(t *testing.T) {
	c := configFor(testenv.Load(t, world.Load, testenv.WorldFile(t, 129, testenv.Flat, "")), ampleBudget)
	c.Interest.Occluders = append(c.Interest.Occluders, wall{})
	a := newArena(t, c)
	viewer := a.joinAt(49.5, 60)
	beside := a.joinAt(20, 60)
	other := a.joinAt(60, 60)
	a.idle(2)
	for other.feet().X > 51 {
		a.run(1, other, goWest)
		if _, known := viewer.knows[other.id()]; known != (other.feet().X-49.5 <= 3) {
			t.Fatalf("at x = %g, known is %t", other.feet().X, known)
		}
	}
	expectKnows(t, "through the wall", viewer, beside, other)
}

func TestUpdateRateFollowsDistanceAndAngle(t *testing.T) {
	a := flatArena(t, ampleBudget)
	viewer := a.joinAt(128, 128) // facing north
	want := map[*peer]int{a.joinAt(123, 108): 40, a.joinAt(123, 58): 20, a.joinAt(123, 132): 40, a.joinAt(123, 168): 10}
	got, still := map[*peer]int{}, a.joinAt(128, 120)
	for tick := range 44 {
		for p := range want {
			p.queue(goEast)
		}
		a.step()
		if tick >= 4 {
			for _, p := range a.peers {
				got[p] += count(viewer.updated[p.id()])
			}
		}
	}
	want[still] = 0
	for p, n := range want {
		if got[p] != n {
			t.Errorf("the character at %v got %d updates in 40 ticks; want %d", p.feet(), got[p], n)
		}
	}
}

func TestStrainSparesWhoeverIsNearAndAhead(t *testing.T) {
	for strain, want := range map[interest.Strain][3]int{
		interest.Unstrained: {80, 40, 20},
		interest.Halved:     {80, 20, 10},
		interest.Quartered:  {80, 10, 5},
	} {
		a := flatArena(t, ampleBudget)
		a.SetStrain(strain)
		viewer := a.joinAt(128, 128) // facing north
		near, far, behind := a.joinAt(128, 122), a.joinAt(128, 48), a.joinAt(128, 178)
		var got [3]int
		for tick := range 96 {
			others := []*peer{near, far, behind}
			for _, p := range others {
				p.queue(movement.Input{Buttons: movement.Forward | movement.Crouch, Yaw: movement.Angle(tick * 1000)})
			}
			a.step()
			for i, p := range others {
				got[i] += count(tick >= 16 && viewer.updated[p.id()])
			}
		}
		for i := range want {
			if got[i] < want[i] || got[i] > want[i]+4 { // walking 9 m and turning once round add that much urgency
				t.Errorf("under strain %d the updates in 80 ticks were %v; want about %v", strain, got, want)
			}
		}
	}
}

func TestNarrowingKeepsTheNearestAndIsUndone(t *testing.T) {
	a := flatArena(t, 1<<20)
	for range 150 {
		a.joinAt(60, 10).stalled = true // saves decoding
	}
	viewer, near := a.joinAt(10, 10), a.joinAt(15, 10)
	a.idle(5)
	a.SetStrain(interest.Narrowed)
	a.idle(5)
	narrowed := len(viewer.knows)
	_, knowsNear := viewer.knows[near.id()]
	a.SetStrain(interest.Unstrained)
	a.idle(5)
	if narrowed > 120 || !knowsNear || len(viewer.knows) != 151 {
		t.Errorf("narrowed, it knew %d (the nearest: %v), and afterwards %d", narrowed, knowsNear, len(viewer.knows))
	}
}

func TestACrowdStaysWithinBudgetAndNobodyStarves(t *testing.T) {
	t.Parallel()
	for _, c := range []struct{ players, budget, longestWait int }{{500, ampleBudget, 20}, {60, 1000, 60}} {
		a := flatArena(t, c.budget)
		a.addWalkers(c.players, true)
		a.idle(c.longestWait + 10)
		heard := map[[2]int64]bool{}
		for _, p := range a.peers {
			p.bytes = 0
		}
		for range c.longestWait {
			a.step()
			for _, p := range a.peers[:20] {
				for id := range p.updated {
					heard[[2]int64{p.id(), id}] = true
				}
			}
		}
		if want := 20 * (c.players - 1); len(heard) != want {
			t.Errorf("%+v: only %d of %d pairs got an update", c, len(heard), want)
		}
		for _, p := range a.peers {
			if allowed := c.budget * c.longestWait / movement.TickRate; p.bytes > allowed+20 || p.bytes < allowed*9/10 {
				t.Fatalf("%+v: a client got %d bytes of the %d allowed", c, p.bytes, allowed)
			}
		}
	}
}

func TestAnOverfullCrowdKeepsTheNearest(t *testing.T) {
	t.Parallel()
	a := flatArena(t, 1<<20)
	join := func(x, z float32) *peer {
		p := a.joinAt(x, z)
		p.stalled = true // saves decoding
		return p
	}
	for range 700 {
		join(60, 10)
	}
	viewer, near := a.joinAt(10, 10), join(15, 10)
	a.idle(5)
	if _, known := viewer.knows[near.id()]; !known || len(viewer.knows) < 590 || len(viewer.knows) > 600 {
		t.Errorf("the client knows %d; the nearest: %t", len(viewer.knows), known)
	}
}

func TestAThrottledClientGetsLessThenCatchesUp(t *testing.T) {
	t.Parallel()
	a := flatArena(t, ampleBudget)
	a.addWalkers(80, true)
	slow, fast := a.peers[0], a.peers[1]
	slow.stalled = true
	const linkBytesPerTick = 80
	credit, lag := 0, 0
	for tick := range 300 {
		a.step()
		credit = min(credit+linkBytesPerTick, 1000)
		for len(slow.wire) > 0 && credit >= len(slow.wire[0]) {
			credit -= len(slow.wire[0])
			slow.read()
		}
		if tick >= 200 {
			lag = max(lag, int(fast.header.Tick-slow.header.Tick))
		}
	}
	if lag > 10 || slow.goodbye != nil || slow.bytes > fast.bytes/2 {
		t.Errorf("%d ticks behind, %d bytes against %d, goodbye %v", lag, slow.bytes, fast.bytes, slow.goodbye)
	}

	a.idle(60) // its queue fills
	for _, p := range a.peers {
		p.walker, p.stalled = nil, false
	}
	a.idle(80)
	expectKnows(t, "once released", slow, a.peers[1:]...)
}

func TestAClientThatDrawsSlowlyIsNotTakenForASlowLink(t *testing.T) {
	t.Parallel()
	const ticksPerFrame = 7
	a := flatArena(t, ampleBudget)
	a.addWalkers(80, true)
	slow, fast := a.peers[0], a.peers[1]
	for tick := range 300 {
		slow.stalled = tick%ticksPerFrame != 0
		a.step()
	}
	if slow.bytes < fast.bytes*3/4 {
		t.Errorf("it got %d bytes against %d", slow.bytes, fast.bytes)
	}
}

func TestOnlyTheClientThatStopsReadingIsDropped(t *testing.T) {
	a := flatArena(t, ampleBudget)
	a.addWalkers(50, true)
	a.idle(5)
	stuck := a.peers[7]
	stuck.stalled = true
	a.idle(11 * movement.TickRate)
	if stuck.goodbye == nil || stuck.goodbye.Code != protocol.CodeTimeout || len(stuck.wire) > 12 {
		t.Errorf("goodbye %+v after %d unread snapshots", stuck.goodbye, len(stuck.wire))
	}
	for _, p := range a.peers {
		if p != stuck && (p.goodbye != nil || int(p.received) != int(p.header.Tick)) {
			t.Errorf("client %d got %d snapshots in %d ticks, and goodbye %v", p.id(), p.received, p.header.Tick, p.goodbye)
		}
	}
}
