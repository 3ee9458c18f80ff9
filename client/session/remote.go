package session

import (
	"time"

	"ridgeline/shared/movement"
	"ridgeline/shared/protocol"
	"ridgeline/terrain"
)

// maxGuessTicks is how far past its last update a moving character is carried
// on. It bridges the four ticks between updates of those who matter least.
const maxGuessTicks = 5

// remote is another character's, or a creature's, recent updates.
type remote struct {
	present  bool
	drawn    bool                // since its last update
	kind     protocol.KindNumber // a creature's
	standing standing
	slot     int    // while it is inSlot
	since    uint32 // the tick from which it has not been
	count    uint32 // samples ever pushed
	protocol.Identity
	offset   terrain.Vec3 // what was left of wrong guesses at offsetAt
	offsetAt float64
	samples  [8]sample
}

type sample struct {
	tick uint32
	pose protocol.Pose
}

// back returns the n'th latest sample.
func (r *remote) back(n uint32) *sample { return &r.samples[(r.count-1-n)%uint32(len(r.samples))] }

func (r *remote) push(pose protocol.Pose, tick uint32) {
	r.count++
	*r.back(0) = sample{tick, pose}
}

func (r *remote) enter(record *protocol.Record, tick uint32) {
	*r = remote{present: true, Identity: record.Identity}
	r.push(record.Pose, tick)
}

// couldReach reports whether a pose follows on from the last, or is one that the character has been moved to.
func (r *remote) couldReach(pose protocol.Pose, tick uint32) bool {
	last := r.back(0)
	ticks := min(max(ticksSince(last.tick, tick), 0), crowdTicks)
	if r.standing != carried {
		ticks = min(ticks, returnTicks)
	}
	run := float32(ticks) * movement.RunSpeed / movement.TickRate
	return pose.Feet().Sub(last.pose.Feet()).Len() < snapMetres+run
}

// update adds a sample. If the character was being drawn on a guess, the
// difference is eased out rather than jumped.
func (r *remote) update(pose protocol.Pose, tick uint32, drawnAt float64) {
	last := *r.back(0)
	tick = max(tick, last.tick) // the next server may be a tick behind the last
	guessing := r.drawn && drawnAt > float64(last.tick)
	var drawn terrain.Vec3
	if guessing {
		drawn = r.feet(drawnAt)
	}

	if last.pose.Stance&protocol.Moving == 0 && tick-last.tick > 1 {
		r.push(last.pose, tick-1) // it stood there until just now
	}
	r.push(pose, tick)
	r.drawn = false
	if guessing {
		r.offset = drawn.Sub(r.path(drawnAt))
		r.offsetAt = drawnAt
		if r.offset.Dot(r.offset) > snapMetres*snapMetres {
			r.offset = terrain.Vec3{}
		}
	}
}

// around returns the samples either side of a tick, and how far it lies from
// one to the other. Past the last sample, that is more than 1.
func (r *remote) around(tick float64) (from, to *sample, t float32) {
	to = r.back(0)
	if tick >= float64(to.tick) && to.pose.Stance&protocol.Moving == 0 {
		return to, to, 1
	}
	guessTicks := float64(maxGuessTicks)
	if r.standing == carried {
		guessTicks += carryTicks
	}
	tick = min(tick, float64(to.tick)+guessTicks)
	for n := uint32(1); n < min(r.count, uint32(len(r.samples))); n++ {
		from = r.back(n)
		if tick >= float64(from.tick) && to.tick > from.tick {
			return from, to, float32(tick-float64(from.tick)) / float32(to.tick-from.tick)
		}
		to = from
	}
	return to, to, 1
}

func (r *remote) path(tick float64) terrain.Vec3 {
	from, to, t := r.around(tick)
	return from.pose.Feet().Lerp(to.pose.Feet(), t)
}

func (r *remote) feet(tick float64) terrain.Vec3 {
	r.drawn = true
	elapsed := time.Duration((tick - r.offsetAt) * float64(movement.Tick))
	return r.path(tick).Add(faded(r.offset, elapsed))
}

func (r *remote) character(tick float64) Character {
	from, to, t := r.around(tick)
	fromYaw, fromPitch := from.pose.Look()
	toYaw, toPitch := to.pose.Look()
	// The subtraction wraps, which turns the short way round.
	turn := func(from, to movement.Angle) movement.Angle {
		return from + movement.Angle(float32(to-from)*min(t, 1))
	}
	stance := to.pose.Stance
	return Character{
		Identity: r.Identity,
		Feet:     r.feet(tick),
		Yaw:      turn(fromYaw, toYaw),
		Pitch:    turn(fromPitch, toPitch),
		Crouched: stance&protocol.Crouched != 0,
		Airborne: stance&protocol.Airborne != 0,
		Out:      stance&protocol.Out != 0,
		Shielded: stance&protocol.Shielded != 0,
	}
}
