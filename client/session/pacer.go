package session

import (
	"time"

	"ridgeline/shared/movement"
)

const (
	// maxBurst is the longest hitch whose inputs are made up. After a longer one,
	// such as a suspended window, the character has simply stood still.
	maxBurst = 500 * time.Millisecond
	// paceWindow is how many snapshots must all show waiting inputs before the
	// client believes that it is ahead, and not just riding out jitter.
	paceWindow = movement.TickRate
)

// pacer says when inputs are due: once a tick, and a little less often while
// they pile up at the server. The server's clock thus sets the pace.
type pacer struct {
	last, next time.Time
	surplus    time.Duration // how far ahead of the server it still is

	snapshots, leastQueued int // in this window

	held, tapped movement.Buttons
}

// press notes the buttons of one frame. A tap that ends before the next input
// still counts.
func (p *pacer) press(buttons movement.Buttons) {
	p.tapped |= buttons &^ p.held
	p.held = buttons
}

func (p *pacer) takeButtons() movement.Buttons {
	buttons := p.held | p.tapped
	p.tapped = 0
	return buttons
}

// due reports whether an input is due, and if so counts it as sent.
func (p *pacer) due(now time.Time) bool {
	if now.Before(p.next) {
		return false
	}
	if now.Sub(p.next) > maxBurst {
		p.next = now
	}
	// A small surplus is shed too gently to feel.
	stretch := min(p.surplus, max(p.surplus/8, movement.Tick/16), movement.Tick)
	p.surplus -= stretch
	p.last, p.next = p.next, p.next.Add(movement.Tick+stretch)
	return true
}

// observe takes a snapshot's count of waiting inputs.
func (p *pacer) observe(queued int) {
	if p.snapshots == 0 || queued < p.leastQueued {
		p.leastQueued = queued
	}
	if p.snapshots++; p.snapshots == paceWindow {
		// Only half is shed, since the answer takes a round trip to show.
		p.surplus, p.snapshots = time.Duration(p.leastQueued)*movement.Tick/2, 0
	}
}

// phase returns how far now is from the last input to the next, from 0 to 1.
func (p *pacer) phase(now time.Time) float32 {
	if !now.Before(p.next) {
		return 1
	}
	return max(float32(now.Sub(p.last))/float32(p.next.Sub(p.last)), 0)
}
