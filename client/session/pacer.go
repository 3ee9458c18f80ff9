package session

import (
	"time"

	"ridgeline/shared/movement"
)

const (
	// maxBurst is the longest hitch whose inputs are made up. After a longer one,
	// such as a suspended window, the character has simply stood still.
	maxBurst = 500 * time.Millisecond
	// paceWindow is how many inputs are watched to find the one with the least time
	// to spare. It is long enough to see the worst of a link's jitter.
	paceWindow = 30
	// backlog is a slack too long to be jitter. It is acted on after only backlogWindow inputs.
	backlog       = 300 * time.Millisecond
	backlogWindow = paceWindow / 6
	// wantedSlack is how long before its tick even the latest input of a window should arrive.
	wantedSlack = 12 * time.Millisecond
)

// pacer says when inputs are due: once a tick, shifted so that they reach the
// server just before it needs them. The server's clock thus sets the pace.
type pacer struct {
	last, next time.Time
	surplus    time.Duration // how much later inputs should go; earlier if negative

	watched    int // inputs in this window
	leastSlack time.Duration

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
	// A small shift is made too gently to feel.
	most := min(max(p.surplus/8, movement.Tick/16), movement.Tick)
	stretch := min(max(p.surplus, -most), most)
	p.surplus -= stretch
	p.last = p.next
	p.next = p.next.Add(movement.Tick + stretch)
	return true
}

// observe takes an input's slack: how long it waited at the server for its tick.
func (p *pacer) observe(slack time.Duration) {
	if p.watched == 0 || slack < p.leastSlack {
		p.leastSlack = slack
	}
	p.watched++
	backlogged := p.watched >= backlogWindow && p.leastSlack > backlog
	if p.watched == paceWindow || backlogged {
		// Only part of the error is corrected, since a shift takes a round trip to show.
		p.surplus = (p.leastSlack - wantedSlack) * 3 / 4
		p.watched = 0
	}
}

// phase returns how far now is from the last input to the next, from 0 to 1.
func (p *pacer) phase(now time.Time) float32 {
	if !now.Before(p.next) {
		return 1
	}
	return max(float32(now.Sub(p.last))/float32(p.next.Sub(p.last)), 0)
}
