package things

import (
	"ridgeline/shared/movement"
	"ridgeline/terrain"
)

// turnRate is the most that a creature turns in a tick: a whole turn in 0.6 s.
const turnRate = 1 << 16 / 12

// baffledTicks is how long a creature goes without looking for another path, after one that fell short.
const baffledTicks = 2 * movement.TickRate

// creatureBody is the room that any creature needs to pass. It steps over what is lower.
var creatureBody = terrain.Box{Low: terrain.Vec3{X: -0.3, Y: 0.3, Z: -0.3}, High: terrain.Vec3{X: 0.3, Y: 0.9, Z: 0.3}}

// legs take a creature to a goal: straight there until something is in the way, and then along a path.
type legs struct {
	going        bool
	strolling    bool
	waitsUntil   uint32  // for its turn at finding a path
	baffledUntil uint32  // since no path reached its goal, which is the dearest search
	speed        float32 // metres a second
	goal         terrain.Vec3
	clear        float32        // metres ahead that are known to be
	path         []terrain.Vec3 // the next spot last
}

func (l *legs) stop() {
	l.going = false
	l.path = l.path[:0]
}

// head keeps a path that is being followed, since a foe who moves a little is still behind the same wall.
func (t *Thing) head(to terrain.Vec3, speed float32) {
	l := &t.creature.legs
	const samePlace = 4
	if len(l.path) > 0 && apart(l.path[0], to) > samePlace {
		l.path = l.path[:0]
	}
	l.going = speed > 0
	l.speed = speed
	l.strolling = false
	l.goal = to
	l.clear = 0
}

// walk takes a step, and reports whether it moved.
func (t *Thing) walk() bool {
	w := t.world
	l := &t.creature.legs
	next := l.goal
	if len(l.path) > 0 {
		next = l.path[len(l.path)-1]
	}
	stride := l.speed / movement.TickRate
	metres := apart(next, t.at)
	if l.clear < min(stride, metres) && !t.lookAhead(next) {
		t.findWay()
		return false
	}
	l.clear -= stride

	heading, _ := movement.Towards(next.Sub(t.at))
	t.yaw += min(max(heading-t.yaw, -turnRate), turnRate)
	t.at = w.towards(t.at, next, stride)
	switch {
	case metres > stride:
	case len(l.path) > 0:
		l.path = l.path[:len(l.path)-1]
		l.clear = 0
	default:
		l.stop()
	}
	return true
}

// towards returns the ground so many metres on the way to a point, or under that point if it is nearer.
func (w *World) towards(from, to terrain.Vec3, metres float32) terrain.Vec3 {
	at := from.Lerp(to, min(metres/max(apart(from, to), 1e-6), 1))
	at.Y = w.land.Ground.Height(at.X, at.Z)
	return at
}

// lookAhead reports whether the next few steps towards a point can be taken.
func (t *Thing) lookAhead(next terrain.Vec3) bool {
	const metres = 0.75
	l := &t.creature.legs
	to := t.world.towards(t.at, next, metres)
	// A path's ground was judged when it was found, but something may have been built on it since.
	onPath := len(l.path) > 0 && !t.world.bars(t.at, to)
	if !onPath && !t.canCross(t.at, to) {
		return false
	}
	l.clear = metres
	return true
}

// findWay is for when the way is barred. One that is only strolling stops, and so does one that no path takes any nearer.
func (t *Thing) findWay() {
	c := t.creature
	l := &c.legs
	paths := &t.world.herd.paths
	switch {
	case l.strolling, t.world.tick < l.baffledUntil:
		l.stop()
	case paths.searches == searchesPerTick:
		l.waitsUntil = t.world.tick + thinkTicks/2
	default:
		l.path = paths.find(l.path[:0], t, l.goal)
		if len(l.path) == 0 || apart(l.path[0], l.goal) > pathNear {
			l.baffledUntil = t.world.tick + baffledTicks
		}
		if len(l.path) == 0 {
			l.stop()
			c.errand = false
		}
	}
}

func (t *Thing) canStand(x, z float32) bool {
	at := terrain.Vec3{X: x, Z: z}
	if !t.world.land.Contains(at) {
		return false
	}
	at.Y = t.world.land.Ground.Height(x, z)
	return t.canPass(at, at) && !t.world.blocked(creatureBody.Moved(at))
}

// canPass reports whether a creature can take a step of up to a metre or so, between two points on the ground.
func (t *Thing) canPass(from, to terrain.Vec3) bool {
	w := t.world
	if !w.land.Contains(to) || !w.dryAndWalkable(to.X, to.Z) || w.land.BuiltOn(to.X, to.Z, 1) || t.shuns(to) {
		return false
	}
	_, inProp := w.land.Obstacle(to.X, to.Z)
	return !inProp && !w.bars(from, to)
}

// bars reports whether a thing is in the way of a step. A creature that something was built on may walk out of that.
func (w *World) bars(from, to terrain.Vec3) bool {
	before := creatureBody.Moved(from)
	for s := range w.solidsIn(before.Union(creatureBody.Moved(to))) {
		if !s.box.Overlaps(before) {
			return true
		}
	}
	return false
}
