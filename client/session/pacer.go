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
	// backlog is a slack too long to be jitter, which is acted on sooner.
	backlog = 300 * time.Millisecond
	// wantedSlack is how long before its tick even that one should arrive.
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
	p.last, p.next = p.next, p.next.Add(movement.Tick+stretch)
	return true
}

// observe takes how long an input waited at the server.
func (p *pacer) observe(slack time.Duration) {
	if p.watched == 0 || slack < p.leastSlack {
		p.leastSlack = slack
	}
	if p.watched++; p.watched == paceWindow || (p.watched >= paceWindow/6 && p.leastSlack > backlog) {
		// Not all of it is made good, since a shift takes a round trip to show.
		p.surplus, p.watched = (p.leastSlack-wantedSlack)*3/4, 0
	}
}

// phase returns how far now is from the last input to the next, from 0 to 1.
func (p *pacer) phase(now time.Time) float32 {
	if !now.Before(p.next) {
		return 1
	}
	return max(float32(now.Sub(p.last))/float32(p.next.Sub(p.last)), 0)
}
