package interest

import (
	"math"
	"slices"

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

// appendDue adds some ticks of urgency to a range of the tracked, and appends those
// that the client should now hear about.
//
// This is the server's hottest loop. Who is ahead and who is due follow no pattern
// that a processor could predict, so those choices are made by arithmetic.
func (v *Viewer) appendDue(dst []due, s *Scene, from, to int, ticks float32) []due {
	self := s.bodies[v.index]
	yaw, _ := self.Pose.Look()
	headingX, headingZ := yaw.Heading()
	radii := [2]float32{s.config.Radius * enterRadius, s.config.Radius}
	n := len(dst)
	dst = slices.Grow(dst, to-from)[:n+to-from]
	for i := from; i < to; i++ {
		t := &v.tracked[i]
		b := &s.bodies[t.index]
		way := b.Feet.Sub(self.Feet)
		distance := sqrt(way.X*way.X + way.Z*way.Z)
		gone := t.life != b.life || !t.near
		unseen := t.cover > Glimpsed || distance > radii[one(t.known())]
		if gone || (unseen && way.Dot(way) > touchRadius*touchRadius) {
			dst[n] = due{int32(i), leaveRank}
			n += one(t.known())
			continue
		}
		t.urgency += ticks * s.pacing.gain(distance, way.X*headingX+way.Z*headingZ >= s.coneCos*distance)
		urgency := t.urgency + drift(&t.sent, &b.Pose)
		if !t.known() {
			urgency = 2 * (1 + t.urgency)
		} else if t.sent == b.Pose {
			t.urgency = min(t.urgency, 1) // its next move is sent at once, but jumps no queue
			continue
		}
		dst[n] = due{int32(i), rank(urgency)}
		n += one(urgency >= 1)
	}
	return dst[:n]
}

func (p *pacing) gain(distance float32, ahead bool) float32 {
	g, bits := &p[one(ahead)], math.Float32bits
	// Positive floats sort as their bits do, and integers clamp without a branch.
	return math.Float32frombits(min(max(bits(g.everyTick/distance), bits(g.least)), bits(mostGain)))
}

// drift is the urgency owed to change. Starting, stopping, crouching and jumping
// cannot be extrapolated, so they are sent at once.
func drift(sent, now *protocol.Pose) float32 {
	const whole = driftMetres * protocol.PoseResolution
	units := magnitude(now.X-sent.X) + magnitude(now.Y-sent.Y) + magnitude(now.Z-sent.Z) +
		magnitude(int32(now.Yaw-sent.Yaw))*(whole/driftTurn) + int32(one(now.Stance != sent.Stance))*whole
	return float32(units) * (1.0 / whole)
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
		count := starts[r]
		starts[r] = total
		total += count
	}
	for _, d := range list {
		dst[starts[d.rank]] = d
		starts[d.rank]++
	}
}

func sqrt(x float32) float32 { return float32(math.Sqrt(float64(x))) }

func magnitude(x int32) int32 { return (x ^ x>>31) - x>>31 }

func one(yes bool) int {
	if yes {
		return 1
	}
	return 0
}
