package interest

import (
	"math"

	"ridgeline/shared/protocol"
)

// Urgency is counted so that 1 is enough to be sent, budget allowing. What a
// character gains in a tick is therefore its share of the tick rate.
const (
	// Within these distances, in the view cone and outside it, a character gains
	// at least 1.
	everyTickAhead  = 32
	everyTickBehind = 8
	// However far, it is sent at 10 Hz on screen, which is enough to aim by, and at
	// 5 Hz elsewhere.
	leastGainAhead  = 0.5
	leastGainBehind = 0.25
	// mostGain keeps the nearest from starving the rest under a tight budget.
	mostGain = 4

	// Being this far from what the client was last told adds 1.
	driftMetres = 8
	driftTurn   = 128 // in 256ths of a turn

	// enterRadius is the share of the view radius at which a character enters. It
	// leaves at the whole radius, so walking along the edge does not flicker.
	enterRadius = 0.98
)

// Ranks sort what is due: a quarter of an octave of urgency each, and leaving
// above all, since a stale character misleads.
const (
	ranks     = 64
	leaveRank = ranks - 1
)

// due is a record waiting for room in a snapshot.
type due struct {
	tracked int32
	rank    int32
}

// appendDue adds a tick of urgency to everyone tracked, and appends those that
// the client should now hear about.
func (v *Viewer) appendDue(dst []due, s *Scene) []due {
	self := &s.bodies[v.place]
	yaw, _ := self.Pose.Look()
	headingX, headingZ := yaw.Heading()
	for i := range v.tracked {
		t := &v.tracked[i]
		b := &s.bodies[t.place]
		to := b.Feet.Sub(self.Feet)
		distance, radius := sqrt(to.X*to.X+to.Z*to.Z), s.config.Radius
		if !t.known() {
			radius *= enterRadius
		}
		if t.life != b.life || !t.near || ((!t.sighted || distance > radius) && to.Dot(to) > touchRadius*touchRadius) {
			if t.known() {
				dst = append(dst, due{int32(i), leaveRank})
			}
			continue
		}
		t.urgency += gain(distance, to.X*headingX+to.Z*headingZ >= s.coneCos*distance)
		switch {
		case !t.known():
			dst = append(dst, due{int32(i), rank(2 * (1 + t.urgency))})
		case t.sent == b.Pose:
			t.urgency = min(t.urgency, 1) // its next move is sent at once, but jumps no queue
		default:
			if urgency := t.urgency + drift(&t.sent, &b.Pose); urgency >= 1 {
				dst = append(dst, due{int32(i), rank(urgency)})
			}
		}
	}
	return dst
}

func gain(distance float32, ahead bool) float32 {
	everyTick, least := float32(everyTickBehind), float32(leastGainBehind)
	if ahead {
		everyTick, least = everyTickAhead, leastGainAhead
	}
	return min(max(everyTick/distance, least), mostGain)
}

// drift is the urgency owed to change. Starting, stopping, crouching and jumping
// cannot be extrapolated, so they are sent at once.
func drift(sent, now *protocol.Pose) float32 {
	moved := magnitude(now.X-sent.X) + magnitude(now.Y-sent.Y) + magnitude(now.Z-sent.Z)
	urgency := moved*(1.0/(driftMetres*protocol.PoseResolution)) + magnitude(int32(now.Yaw-sent.Yaw))*(1.0/driftTurn)
	if now.Stance != sent.Stance {
		urgency++
	}
	return urgency
}

// rank reads the logarithm of an urgency of at least 1 off its bits.
func rank(urgency float32) int32 {
	const quarterOctaveShift = 21
	return int32(min((math.Float32bits(urgency)-math.Float32bits(1))>>quarterOctaveShift, leaveRank-1))
}

// mostUrgentFirst is a counting sort from list into dst, which is as long.
func mostUrgentFirst(dst, list []due) {
	var starts [ranks]int32
	for _, d := range list {
		starts[d.rank]++
	}
	var total int32
	for r := leaveRank; r >= 0; r-- {
		starts[r], total = total, total+starts[r]
	}
	for _, d := range list {
		dst[starts[d.rank]] = d
		starts[d.rank]++
	}
}

func sqrt(x float32) float32 { return float32(math.Sqrt(float64(x))) }

func magnitude(x int32) float32 { return float32(max(x, -x)) }
