package session

import (
	"math"
	"math/rand/v2"
	"testing"
	"time"

	"ridgeline/internal/testenv"
	"ridgeline/shared/movement"
	"ridgeline/shared/protocol"
	"ridgeline/shared/world"
	"ridgeline/terrain"
)

const frame = time.Second / 60

var origin = time.Unix(1e9, 0)

func TestOthersMoveSmoothlyAtAnyUpdateRate(t *testing.T) {
	// It stands for a second, runs a circle at 5 m/s for four, and stands again.
	truth := func(tick float64) terrain.Vec3 {
		ticksRun := min(max(tick, 20), 100) - 20
		sin, cos := math.Sincos(ticksRun * 0.25 / 8)
		return terrain.Vec3{X: 8 * float32(sin), Z: 8 * float32(cos)}
	}
	moving := func(tick uint32) bool { return tick > 20 && tick <= 100 }
	pose := func(tick uint32) protocol.Pose {
		state := movement.State{Feet: truth(float64(tick)), Grounded: true}
		return protocol.PoseOf(state, movement.Input{}, moving(tick))
	}
	for every, allowed := range map[uint32]float32{1: 0.02, 2: 0.05, 4: 0.15} {
		var r remote
		r.enter(&protocol.Record{Pose: pose(1)}, 1)
		last := r.feet(0)
		for step := 6; step < 3*130; step++ { // three frames a tick
			at := float64(step)/3 - 1.4
			tick := uint32(step / 3)
			startsOrStops := tick == 21 || tick == 101
			sent := startsOrStops || (moving(tick) && tick%every == 0)
			if step%3 == 0 && sent {
				r.update(pose(tick), tick, at-1.0/3)
			}
			feet := r.feet(at)
			off := feet.Sub(truth(at)).Len()
			jump := feet.Sub(last).Len()
			if off > allowed || jump > 1.35*0.25/3 {
				t.Fatalf("updated every %d ticks, at tick %.1f it is %.3f m off and moved %.3f m in a frame", every, at, off, jump)
			}
			last = feet
		}
	}
}

func TestTheDelayAdaptsToJitter(t *testing.T) {
	for _, jitter := range []time.Duration{0, 30 * time.Millisecond} {
		var c serverClock
		random := rand.New(rand.NewPCG(1, 1))
		starved := 0
		for tick := range uint32(600) {
			late := time.Duration((2*random.Float64() - 1) * float64(jitter))
			arrived := origin.Add(time.Duration(tick)*movement.Tick + late)
			if tick >= 100 && c.tickAt(arrived) > float64(tick-1) {
				starved++
			}
			c.observe(tick, arrived)
			c.advance(movement.Tick)
		}
		if delay := c.delay(); starved > 5 || delay > leastDelay+2*jitter+time.Millisecond {
			t.Errorf("with %v of jitter, the delay is %v and %d snapshots were late", jitter, delay, starved)
		}
	}
}

func TestInputsFollowTheServersClock(t *testing.T) {
	for _, serverTick := range []time.Duration{movement.Tick, movement.Tick * 102 / 100, movement.Tick * 999 / 1000} {
		p := pacer{next: origin}
		var waiting []time.Time
		var longest time.Duration
		missed := 0
		nextTick := origin.Add(400 * time.Millisecond) // the client starts well ahead
		for now := origin; now.Sub(origin) < time.Minute; now = now.Add(time.Millisecond) {
			settled := now.Sub(origin) > 15*time.Second
			for p.due(now) {
				waiting = append(waiting, now)
			}
			if now.Before(nextTick) {
				continue
			}
			nextTick = nextTick.Add(serverTick)
			if len(waiting) == 0 && settled {
				missed++
			} else if len(waiting) > 0 {
				p.observe(now.Sub(waiting[0]))
				if settled {
					longest = max(longest, now.Sub(waiting[0]))
				}
				waiting = waiting[1:]
			}
		}
		if missed > 0 || longest > 2*movement.Tick {
			t.Errorf("with ticks of %v, %d had no input and an input waited %v", serverTick, missed, longest)
		}
	}
}

func TestATapBetweenInputsCountsOnce(t *testing.T) {
	var p pacer
	p.press(movement.Jump)
	p.press(0)
	first := p.takeButtons()
	second := p.takeButtons()
	if first != movement.Jump || second != 0 {
		t.Errorf("got %b, then %b", first, second)
	}
}

func TestACorrectionIsReplayedAndEasedOut(t *testing.T) {
	w := testenv.Load(t, world.Load, testenv.WorldFile(t, 65, testenv.Flat, ""))
	p := predictor{around: &surroundings{world: w}, seq: math.MaxUint16 - 1}
	forward := movement.Input{Buttons: movement.Forward}
	start := movement.Stand(terrain.Vec3{X: 30, Z: 30}, w)
	p.reconcile(start, 0)
	for range 5 {
		p.step(forward, 0, origin, true)
	}
	truth := movement.Step(start, forward, w, nil)
	p.acknowledge(math.MaxUint16)
	if p.reconcile(truth, 0.5) != 0 {
		t.Error("a right prediction was corrected")
	}

	truth = movement.Step(truth, forward, w, nil)
	truth.Feet.X++ // it was shoved
	before := p.feet(0.5)
	p.acknowledge(0)
	if p.reconcile(truth, 0.5) != 1 || p.feet(0.5) != before {
		t.Errorf("the camera jumped from %v to %v", before, p.feet(0.5))
	}
	for range 40 {
		p.fade(frame)
	}
	if moved := p.feet(0.5).Sub(before); moved.Sub(terrain.Vec3{X: 1}).Len() > 0.01 {
		t.Errorf("it ended %v from where it was predicted", moved)
	}
}
