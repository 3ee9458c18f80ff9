package interest

import (
	"slices"

	"ridgeline/shared/building"
	"ridgeline/shared/movement"
	"ridgeline/shared/protocol"
	"ridgeline/terrain"
)

const (
	// peekMetres is how far from where someone stands their sight is taken, each way that they could
	// walk: 300 ms at a run.
	peekMetres = 1.5
	// strideTicks is how far ahead it is taken the way that they are already going.
	strideTicks = 8
	// soonTicks is how far ahead both of a pair are followed, to notice that they are about to meet.
	soonTicks = 2
	// headMetres is from the eye to near the top of the head.
	headMetres = 0.1
	kneeMetres = 0.4
)

// A peek is a spot that someone could soon have their eye at. These are the numbers of the peeks.
const (
	inPlace    = 0
	halfPeeks  = 1 // east, west, south and north; a whole peek can overshoot a doorway
	fullPeeks  = 5 // likewise
	standingUp = 9
	crouching  = 10
	strides    = 11
	peekCount  = strides + len(strideShares)
)

var (
	peekWays     = [...]terrain.Vec3{{X: peekMetres}, {X: -peekMetres}, {Z: peekMetres}, {Z: -peekMetres}}
	strideShares = [...]float32{0.25, 0.55, 1}
)

// peekSet has a bit for each of some peeks.
type peekSet uint16

const (
	allPeeks    peekSet = 1<<peekCount - 2
	stridePeeks peekSet = allPeeks &^ (1<<strides - 1)
)

// lookout is a character as walls hide it. What every test reads comes first.
type lookout struct {
	head, soonEye, soonHead vector
	// storey is its number from 1, if it is indoors and away from any stairs.
	storey  int32
	indoors *building.Building
	useful  peekSet // those that are far enough from its eye to be worth a line
	peeks   [peekCount]vector
	knee    vector

	feet terrain.Vec3
	life uint32
}

func (l *lookout) eye() *vector { return &l.peeks[inPlace] }

// survey finds everyone's peeks, once a tick.
func (w *walls) survey(bodies []Body, tick uint32) {
	w.tick = tick
	w.screens.watchDoors(w.machines, tick)
	w.lookouts = slices.Grow(w.lookouts, len(bodies)-len(w.lookouts))[:len(bodies)]
	for i := range bodies {
		if bodies[i].life != 0 {
			w.surveyOne(&bodies[i], &w.lookouts[i])
		}
	}
}

func (w *walls) surveyOne(b *Body, l *lookout) {
	velocity := l.follow(b)
	crouched := b.Pose.Stance&protocol.Crouched != 0
	eye := b.Feet.Add(terrain.Vec3{Y: movement.EyeHeight(crouched)})
	knee := b.Feet.Add(terrain.Vec3{Y: kneeMetres})
	l.head = vectorOf(eye.Add(terrain.Vec3{Y: headMetres}))
	l.knee = vectorOf(knee)
	soon := eye.Add(velocity.Scale(soonTicks))
	l.soonEye = vectorOf(soon)
	l.soonHead = vectorOf(soon.Add(terrain.Vec3{Y: headMetres}))

	ways := waysOf(velocity, crouched)
	l.storey = 0
	l.indoors = nil
	if near := w.site.Near(eye, 2*peekMetres); near != nil {
		w.shorten(&ways, movement.Body(b.Feet, crouched))
		l.locate(near, near.PlaceOf(knee))
	}
	for i := range peekWays {
		ways[halfPeeks+i] = ways[fullPeeks+i].Scale(0.55)
	}
	l.useful = 0
	for number, way := range ways {
		l.peeks[number] = vectorOf(eye.Add(way))
		l.useful |= peekSet(one(way.Dot(way) > 0.01)) << number
	}
}

// follow returns how far a body is going in each tick. A burst of inputs counts as no more than a run.
func (l *lookout) follow(b *Body) terrain.Vec3 {
	const runStep = movement.RunSpeed / float32(movement.TickRate)
	var step terrain.Vec3
	if l.life == b.life {
		step = b.Feet.Sub(l.feet)
	}
	l.feet = b.Feet
	l.life = b.life
	if metres := sqrt(step.X*step.X + step.Z*step.Z); metres > runStep {
		step.X *= runStep / metres
		step.Z *= runStep / metres
	}
	return step
}

// waysOf returns the way from the eye to each peek but the half ones, if nothing stood in between.
func waysOf(velocity terrain.Vec3, crouched bool) (ways [peekCount]terrain.Vec3) {
	copy(ways[fullPeeks:], peekWays[:])
	ways[standingUp].Y = movement.EyeHeight(false) - movement.EyeHeight(crouched)
	ways[crouching].Y = movement.EyeHeight(true) - movement.EyeHeight(crouched)
	stride := velocity.Scale(strideTicks)
	stride.Y = min(max(stride.Y, -0.6), 1) // as far as a crouch or a jump would take it
	for i, share := range strideShares {
		ways[strides+i] = stride.Scale(share)
	}
	return ways
}

// shorten cuts the ways that a body might go to what the buildings allow. Each is swept by itself, since part of
// a way that leads round a corner may lie beyond the wall.
func (w *walls) shorten(ways *[peekCount]terrain.Vec3, body terrain.Box) {
	body.Low.Y += 0.6 // over a few stairs
	reach := body.Grown(peekMetres).Union(body.Moved(ways[peekCount-1]))
	reach.Low.Y = body.Low.Y
	reach.High.Y = body.High.Y + max(ways[standingUp].Y, ways[peekCount-1].Y)
	w.solids = w.site.AppendSolids(w.solids[:0], reach, w.machines, building.At(w.tick))
	for i, way := range ways {
		var made terrain.Vec3
		for _, leg := range [...]terrain.Vec3{{X: way.X}, {Z: way.Z}, {Y: max(way.Y, 0)}} {
			if leg != (terrain.Vec3{}) {
				made = made.Add(movement.Sweep(body.Moved(made), leg, w.solids))
			}
		}
		made.Y += min(way.Y, 0) // going down, the eye stays within where the body was
		ways[i] = made
	}
}

func (l *lookout) locate(b *building.Building, cell building.Place) {
	use := b.At(cell).Use
	if use == building.Outside {
		return
	}
	l.indoors = b
	if use == building.Shaft {
		return
	}
	for i := range 2 * 3 * 3 {
		if b.HasStairs(building.Place{Col: cell.Col + i%3 - 1, Row: cell.Row + i/3%3 - 1, Storey: cell.Storey - i/9}) {
			return
		}
	}
	l.storey = int32(cell.Storey) + 1
}
