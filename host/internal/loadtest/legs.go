package loadtest

import (
	"math/rand/v2"

	"ridgeline/client/session"
	"ridgeline/shared/movement"
	"ridgeline/terrain"
)

const (
	// armMetres is how near a bot goes to what it uses. It is inside the shortest reach, to allow for delay.
	armMetres = 1.8
	// crawlMetres is the least move in a tick that counts as getting on.
	crawlMetres = 0.05
	// dodgeTicks of running sideways clear a trunk or another bot.
	dodgeTicks = 8
	// errandTicks is enough to reach anything that a bot looks for, unless the way is barred.
	errandTicks = 12 * movement.TickRate
	// shunTicks is how long a bot keeps away from what it could not reach or use.
	shunTicks = 60 * movement.TickRate
)

// legs walk straight at things, and sidestep what is in the way.
type legs struct {
	random *rand.Rand
	now    int // ticks that the bot has lived
	look   movement.Input

	last    terrain.Vec3
	stalled int // ticks
	dodging int // ticks left
	dodge   movement.Buttons
	shunned map[int64]int // until when, by id
}

// rest stands still, facing the same way.
func (l *legs) rest() movement.Input { return l.look }

// approach returns the controls that lead to a box, and whether it is within a distance of the eye already.
func (l *legs) approach(s *session.Session, box terrain.Box, metres float32) (movement.Input, bool) {
	feet := s.Self().Feet
	eye := feet.Add(terrain.Vec3{Y: movement.EyeHeight(false)})
	l.look.Yaw, l.look.Pitch = movement.Towards(box.Centre().Sub(eye))
	if box.Distance(eye) <= metres {
		l.stalled = 0
		return l.look, true
	}

	l.stalled++
	if levelDistance(feet, l.last) > crawlMetres {
		l.stalled = 0
	}
	l.last = feet
	if l.stalled > 3 {
		l.stalled = 0
		l.dodging = 1 + l.random.IntN(2*dodgeTicks)
		l.dodge = [...]movement.Buttons{movement.Left, movement.Right}[l.random.IntN(2)] | movement.Jump
	}

	in := l.look
	in.Buttons = movement.Forward
	if l.dodging > 0 {
		l.dodging--
		in.Buttons = l.dodge
	}
	return in, false
}

func (l *legs) shun(id int64) {
	if l.shunned == nil {
		l.shunned = map[int64]int{}
	}
	for old := range l.shunned {
		if !l.shuns(old) {
			delete(l.shunned, old)
		}
	}
	l.shunned[id] = l.now + shunTicks
}

func (l *legs) shuns(id int64) bool { return l.shunned[id] > l.now }
