package session

import (
	"math"
	"slices"
	"time"

	"ridgeline/shared/movement"
	"ridgeline/shared/protocol"
	"ridgeline/terrain"
)

const (
	// correctionHalfLife is how quickly a wrong prediction or extrapolation is eased out.
	correctionHalfLife = 80 * time.Millisecond
	// snapMetres is an error too large to ease: the character has been moved.
	snapMetres = 4
)

// predictor runs the player's inputs ahead of the server.
type predictor struct {
	around    *surroundings
	started   bool
	confirmed movement.State // after the last input acknowledged
	pending   []pending
	seq       uint16
	state     movement.State // after the last input sent
	before    terrain.Vec3   // the feet one step earlier
	offset    terrain.Vec3   // what is left of past corrections
}

type pending struct {
	input  movement.Input
	view   protocol.ViewTime
	result movement.State
	sentAt time.Time
}

// step predicts an input. If there is no room to send it, or the server is too far behind to take it, the character waits.
func (p *predictor) step(in movement.Input, view protocol.ViewTime, now time.Time, room bool) {
	p.before = p.state.Feet
	if !room || len(p.pending) >= protocol.MaxUnacked {
		return
	}
	p.seq++
	p.state = p.around.step(p.state, in, len(p.pending)+1)
	p.pending = append(p.pending, pending{input: in, view: view, result: p.state, sentAt: now})
}

// acknowledged returns the number of the last input that a server has applied.
func (p *predictor) acknowledged() uint16 { return p.seq - uint16(len(p.pending)) }

// sendTo sends a link the pending inputs that it has not had, as far as it has room.
func (p *predictor) sendTo(l *link) {
	unsent := min(int(p.seq-l.sent), len(p.pending))
	for ; unsent > 0 && l.hasRoom(); unsent-- {
		next := &p.pending[len(p.pending)-unsent]
		l.send(protocol.Input{Seq: p.seq - uint16(unsent-1), Input: next.input, View: next.view})
	}
}

// acknowledge forgets the inputs up to ack, and returns when the first and the
// last of them were sent.
func (p *predictor) acknowledge(ack uint16) (oldest, newest time.Time, ok bool) {
	n := len(p.pending) - int(p.seq-ack)
	if n <= 0 {
		return oldest, newest, false
	}
	oldest = p.pending[0].sentAt
	newest = p.pending[n-1].sentAt
	p.confirmed = p.pending[n-1].result
	p.pending = slices.Delete(p.pending, 0, n)
	return oldest, newest, true
}

// ride moves everything predicted along with the elevator that it is in, from the last
// snapshot's tick to another.
func (p *predictor) ride(to uint32) {
	a := p.around
	if !p.started || len(a.machines.Cars) == 0 {
		return
	}
	carry := func(feet *terrain.Vec3) {
		*feet = a.world.Site.Carried(*feet, a.machines, float64(a.tick), float64(to))
	}
	carry(&p.confirmed.Feet)
	carry(&p.state.Feet)
	carry(&p.before)
	for i := range p.pending {
		carry(&p.pending[i].result.Feet)
	}
}

// reconcile replays the pending inputs if the server's state is not the one that
// was predicted. It returns how far that moved the character.
func (p *predictor) reconcile(truth movement.State, phase float32) (metres float32) {
	if p.started && truth == p.confirmed {
		return 0
	}
	drawn := p.feet(phase)
	predicted := p.state.Feet

	p.confirmed = truth
	p.state = truth
	p.before = truth.Feet
	p.offset = terrain.Vec3{}
	for i := range p.pending {
		p.before = p.state.Feet
		p.state = p.around.step(p.state, p.pending[i].input, i+1)
		p.pending[i].result = p.state
	}

	if !p.started {
		p.started = true
		return 0
	}
	if jump := drawn.Sub(p.feet(phase)); jump.Len() < snapMetres {
		p.offset = jump
	}
	return p.state.Feet.Sub(predicted).Len()
}

func (p *predictor) fade(elapsed time.Duration) { p.offset = faded(p.offset, elapsed) }

// feet returns the position a fraction of the way through the latest step.
func (p *predictor) feet(phase float32) terrain.Vec3 {
	return p.before.Lerp(p.state.Feet, phase).Add(p.offset)
}

func faded(offset terrain.Vec3, elapsed time.Duration) terrain.Vec3 {
	if offset.Dot(offset) < 1e-8 {
		return terrain.Vec3{}
	}
	halvings := max(elapsed, 0).Seconds() / correctionHalfLife.Seconds()
	return offset.Scale(float32(math.Exp2(-halvings)))
}
