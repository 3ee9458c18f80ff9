package sim

import (
	"ridgeline/shared/movement"
)

const (
	// maxOwed is how many steps a character can be owed, and so the longest gap in
	// its inputs that is made up in full: 750 ms.
	maxOwed = 15
	// maxSteps is the most in one tick, which keeps up with a server that has fallen to 5 ticks a second.
	maxSteps = 4
	// jitterInputs may wait in the queue to ride out jitter. Beyond that, owed
	// steps are caught up.
	jitterInputs = 2
	// forgiveTicks of steady input cancel one owed step, so that the small losses
	// of a long session never add up to maxOwed.
	forgiveTicks = movement.TickRate
)

// pace ties a character's steps to real time. Each period of 50 ms earns one step and each input spends one. So no
// client can outrun an honest one, and inputs do not pile up while ticks are late.
type pace struct{ owed, steady int }

// takeInputs moves a character by one input, or by more when catching up.
func (p *player) takeInputs() {
	periods := p.sim.periods
	p.pace.owed += periods
	if p.pace.owed > maxOwed && p.client != nil { // after a stall, steps with no input waiting cannot be saved up
		p.pace.owed = min(p.pace.owed, maxOwed+1+p.client.Queued())
	}
	if p.pace.owed <= 0 {
		return
	}
	if !p.takeInput() {
		p.waitForInput()
		return
	}
	if p.pace.owed == 0 {
		return
	}
	if p.client.Queued() <= jitterInputs {
		p.forgive()
		return
	}
	for range min(max(periods, 2), maxSteps) - 1 {
		if p.pace.owed > 0 {
			p.takeInput()
		}
	}
}

// waitForInput keeps the client's prediction exact by not moving. Once the character is owed maxOwed
// steps, it lets go of the buttons and falls like anyone else.
func (p *player) waitForInput() {
	p.pace.steady = 0
	if p.pace.owed > maxOwed {
		idle := p.input
		idle.Buttons &= movement.Crouch
		p.step(idle)
		p.pace.owed = maxOwed
	}
}

func (p *player) forgive() {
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
	for ok && p.repeats && int16(in.Seq-p.input.Seq) <= 0 {
		in, ok = p.client.NextInput()
	}
	if ok {
		p.repeats = false
		p.step(in)
	}
	return ok
}
