package sim_test

import (
	"math"
	"testing"

	"ridgeline/shared/loginapi"
	"ridgeline/shared/movement"
	"ridgeline/shared/protocol"
)

func TestFloodingInputsGainsNothing(t *testing.T) {
	a := flatArena(t, ampleBudget)
	honest, cheat := a.joinAt(10, 10), a.joinAt(10, 20)
	for range 200 {
		honest.queue(goEast)
		for range 20 {
			cheat.seq += 1000
			cheat.queue(goEast)
			cheat.inputs[0].View = protocol.ViewTime(a.random.Uint32())
		}
		a.step()
		if cheat.feet().X > honest.feet().X {
			t.Fatalf("the cheat is at x = %g and the honest player at %g", cheat.feet().X, honest.feet().X)
		}
	}
}

func TestAnHonestBurstIsMadeUpInFull(t *testing.T) {
	a := flatArena(t, ampleBudget)
	steady, bursty := a.joinAt(10, 10), a.joinAt(10, 12)
	for range 5 {
		a.run(10, steady, goEast) // half a second of the other's inputs is held up
		for range 10 {
			bursty.queue(goEast)
		}
		for range 60 {
			bursty.queue(goEast)
			a.run(1, steady, goEast)
		}
	}
	for range 12 {
		a.Step()
		a.deliver()
		if bursty.header.Ack == bursty.seq {
			break
		}
	}
	bursty.header.Self.Feet.Z -= 2
	if bursty.header.Self != steady.header.Self || bursty.header.Ack != bursty.seq {
		t.Errorf("after input %d of %d it is %+v; want %+v", bursty.header.Ack, bursty.seq, bursty.header.Self, steady.header.Self)
	}
}

func TestInputsDoNotPileUpWhileTicksAreLate(t *testing.T) {
	a := flatArena(t, ampleBudget)
	honest, cheat := a.joinAt(10, 10), a.joinAt(10, 20)
	longest := 0
	for tick := range 300 {
		periods := [...]int{1, 1, 2, 1, 3, 0, 0, 4, 2, 2}[tick%10]
		if tick == 100 {
			periods = 12 // a stall
		}
		for range periods {
			honest.queue(facing(tick/10%2*2+east, movement.Forward))
		}
		for range protocol.MaxUnacked {
			cheat.queue(goEast)
		}
		a.StepAfter(periods)
		a.deliver()
		if tick < 100 || tick > 110 {
			longest = max(longest, len(honest.inputs))
		}
	}
	if longest > 3 || cheat.header.Ack > honest.seq {
		t.Errorf("up to %d inputs waited; the cheat took %d steps in %d periods", longest, cheat.header.Ack, honest.seq)
	}
}

func TestAStallCannotBeSavedUpForALaterSprint(t *testing.T) {
	a := flatArena(t, ampleBudget)
	cheat := a.joinAt(10, 10)
	cheat.queue(goEast)
	a.StepAfter(200)
	a.run(20, cheat, goEast)
	before := cheat.header.Ack
	const ticks = 100
	for range ticks {
		for range protocol.MaxUnacked {
			cheat.queue(goEast)
		}
		a.step()
	}
	if extra := int(cheat.header.Ack-before) - ticks; extra > 16 {
		t.Errorf("it took %d steps more than there were ticks", extra)
	}
}

func TestWithholdingInputsDoesNotHangInTheAir(t *testing.T) {
	a := flatArena(t, ampleBudget)
	p := a.joinAt(10, 10)
	a.run(5, p, movement.Input{Buttons: movement.Jump})
	high := p.feet().Y
	a.idle(30)
	if high < 0.5 || p.feet().Y != 0 {
		t.Errorf("jumped to %g m and is still at %g", high, p.feet().Y)
	}
}

func TestUnrealStoredPositionsSpawnAfresh(t *testing.T) {
	a := flatArena(t, ampleBudget)
	for _, bad := range []float32{float32(math.NaN()), float32(math.Inf(1)), float32(math.Inf(-1)), 1e38, -1e38} {
		for _, at := range []loginapi.Position{{X: bad}, {Y: bad}, {Z: bad}, {Yaw: bad}} {
			p := a.join(&at)
			a.run(2, p, goEast)
			p.ended = true
			a.step()
			s := p.saved
			savedAsSent := s.X == p.feet().X && s.Y == 0 && s.Z == p.feet().Z
			facesEast := s.Yaw > 1.57 && s.Yaw < 1.58
			if !a.world.Contains(p.feet()) || !savedAsSent || !facesEast {
				t.Errorf("from %+v it was sent %v and saved as %+v", at, p.feet(), s)
			}
		}
	}
}

func TestSavesComeWithinThreeSecondsAndOnLeaving(t *testing.T) {
	a := flatArena(t, ampleBudget)
	p := a.joinAt(10, 10)
	a.run(60, p, goEast)
	if p.saved == nil || p.released {
		t.Fatalf("saved %v, released %t", p.saved, p.released)
	}
	want := p.feet().X + 0.5
	p.queue(goEast)
	p.queue(goEast)
	p.ended = true
	a.idle(3)
	if !p.released || p.saved.X != want {
		t.Errorf("saved x = %g, released %t; want %g, with its last two steps", p.saved.X, p.released, want)
	}
}

func TestALostCharacterWaitsToBeResumed(t *testing.T) {
	a := flatArena(t, ampleBudget)
	viewer, seat := a.joinAt(10, 10), a.joinAt(20, 10)
	seat.ended, seat.lost = true, true
	a.idle(10 * movement.TickRate)
	second := a.newPeer(nil)
	if len(viewer.knows) != 1 || seat.released || !a.Resume(seat, second) {
		t.Fatal("the character did not wait")
	}
	a.idle(2)
	expectKnows(t, "resumed", second, viewer)
	if second.feet().X != 20 {
		t.Errorf("resumed at %v", second.feet())
	}

	second.ended = true
	second.lost = true
	a.idle(16 * movement.TickRate)
	if len(viewer.knows) != 0 || !seat.released || a.Resume(seat, a.newPeer(nil)) {
		t.Error("the character outstayed its grace")
	}
}

func TestARevokedSeatIsSavedAndTold(t *testing.T) {
	a := flatArena(t, ampleBudget)
	p := a.joinAt(10, 10)
	p.revoked = &protocol.Goodbye{Code: protocol.CodeReplaced}
	a.step()
	if !p.released || p.saved == nil || *p.goodbye != *p.revoked {
		t.Errorf("released %t, saved %v, goodbye %v", p.released, p.saved, p.goodbye)
	}
}
