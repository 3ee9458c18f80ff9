package computer

import (
	"ridgeline/shared/movement"
	"ridgeline/terrain"
)

const (
	arrivedMetres = 0.7
	// It is stuck if it gets no further than stuckMetres in stuckTicks.
	stuckTicks, stuckMetres = 14, 0.6
)

// legs follow a path.
type legs struct {
	path      []terrain.Vec3 // last first
	salt      uint32
	restUntil uint32

	markedAt  uint32
	mark      terrain.Vec3
	stuck     int // times in a row
	swerve    terrain.Vec3
	swerveEnd uint32
	usedAt    uint32
}

func level(v terrain.Vec3) terrain.Vec3 { return terrain.Vec3{X: v.X, Z: v.Z} }

// walk returns the way to go, if any.
func (b *Brain) walk() terrain.Vec3 {
	l, s := &b.legs, b.senses
	feet := s.Self.Feet
	for n := len(l.path); n > 0; n-- {
		if b.shaftAhead() != nil {
			break // a landing is not passed on foot
		}
		// Someone who has been pushed past a spot need not go back to it.
		nextMetres := level(l.path[n-1].Sub(feet)).Len()
		passed := n > 1 && nextMetres < 1.2 && l.path[n-2].Sub(feet).Len() < 0.75*l.path[n-2].Sub(l.path[n-1]).Len()
		if !passed && nextMetres > arrivedMetres {
			break
		}
		l.path = l.path[:n-1]
	}
	if len(l.path) == 0 || (b.enemy.inSight && b.errand < hiding) {
		l.markedAt, l.mark = s.Tick, feet
		return terrain.Vec3{}
	}
	way := l.path[len(l.path)-1].Sub(feet)
	if way.Len() > 2*b.paths.spacing+1 || l.stuck > 3 { // it has strayed, or this way is no good
		if l.stuck > 3 && b.shaftAhead() != nil {
			b.shunUntil = s.Tick + shunTicks // the landing is crowded
		}
		b.errand = idle
		l.path = l.path[:0]
		return terrain.Vec3{}
	}
	b.openDoor(way)
	b.unstick(way)
	if s.Tick < l.swerveEnd {
		return l.swerve
	}
	return level(way)
}

func (b *Brain) openDoor(way terrain.Vec3) {
	s, site := b.senses, &b.paths.world.Site
	eye := s.Self.Eye()
	door := site.DoorFacing(eye, movement.Input{Yaw: b.look.Yaw}.Direction())
	// It waits for the answer, which over a network takes a while, since a second press shuts the door.
	if door < 0 || site.Doors[door].Lift >= 0 || s.Machines.Doors[door].Open || s.Tick < b.legs.usedAt+movement.TickRate/2 {
		return
	}
	if _, _, inTheWay := site.Doors[door].Grown(0.3).Span(eye, eye.Add(level(way))); inTheWay {
		b.look.Buttons |= movement.Use
		b.legs.usedAt = s.Tick
		b.legs.markedAt = s.Tick
	}
}

func (b *Brain) unstick(way terrain.Vec3) {
	l, s := &b.legs, b.senses
	if s.Tick < l.markedAt+stuckTicks {
		return
	}
	if s.Self.Feet.Sub(l.mark).Len() > stuckMetres {
		l.stuck = max(l.stuck-1, 0)
	} else {
		aside := terrain.Vec3{X: -way.Z, Z: way.X}.Scale(float32(2*b.random.IntN(2) - 1))
		l.stuck += 2
		l.swerve = aside.Sub(level(way).Scale(0.3))
		l.swerveEnd = s.Tick + 3 + b.random.Uint32N(4)
	}
	l.markedAt = s.Tick
	l.mark = s.Self.Feet
}
