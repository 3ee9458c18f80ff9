package sim

import (
	"ridgeline/shared/movement"
)

const (
	// maxOwed is how many steps a character can be owed, and so the longest gap in
	// its inputs that is made up in full: 750 ms.
	maxOwed = 15
	// jitterInputs may wait in the queue to ride out jitter. Beyond that, owed
	// steps are caught up.
	jitterInputs = 2
	// forgiveTicks of steady input cancel one owed step, so that the small losses
	// of a long session never add up to maxOwed.
	forgiveTicks = movement.TickRate
)

// pace ties a character's steps to the server's clock. Each tick earns one step
// and each input spends one, so no client can outrun an honest one.
type pace struct{ owed, steady int }

// takeInputs moves a character by one input, or two when catching up. With none
// it waits, which keeps the client's prediction exact; once it has waited for
// maxOwed ticks it lets go of the buttons and falls like anyone else.
func (p *player) takeInputs() {
	p.pace.owed++
	if !p.takeInput() {
		if p.pace.owed > maxOwed {
			idle := p.input
			idle.Buttons &= movement.Crouch
			p.step(idle)
		}
		p.pace.steady = 0
		return
	}
	if p.pace.owed == 0 {
		return
	}
	if p.client.Queued() > jitterInputs {
		p.takeInput()
		return
	}
	p.pace.steady++
	if p.pace.steady >= forgiveTicks {
		p.pace.owed--
		p.pace.steady = 0
	}
}

func (p *player) takeInput() bool {
	if p.client == nil {
		return false
	}
	in, ok := p.client.NextInput()
	if ok {
		p.step(in)
	}
	return ok
}
