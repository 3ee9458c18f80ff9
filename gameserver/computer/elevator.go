package computer

import (
	"ridgeline/shared/building"
	"ridgeline/shared/movement"
	"ridgeline/terrain"
)

const (
	// mostRiders leaves room in a car for a person.
	mostRiders = 2
	// A car that stands for stalledTicks while it is wanted elsewhere is being held.
	stalledTicks = 5 * movement.TickRate
	// courtesyTicks lets those in a car get out first, and is shorter than its doors ever stay open.
	courtesyTicks = movement.TickRate
	// It tries a doorway for pushTicks, and then stands back for long enough that the doors can shut.
	pushTicks      = 3 * movement.TickRate / 2
	standBackTicks = 2 * movement.TickRate
	// After an elevator has let it down, it would rather walk shunMetres, for shunTicks.
	shunTicks  = 30 * movement.TickRate
	shunMetres = 1000
)

// stage is how far a ride has got.
type stage uint8

const (
	onFoot stage = iota
	waiting
	boarding
	riding
	leaving
)

// ride is one use of an elevator.
type ride struct {
	stage    stage
	since    uint32 // when the stage began
	shaft    *shaft
	from, to int // stops; to is -1 once any will do
	giveUpAt uint32
	pressAt  uint32 // when it may next press a button
}

// boardingMetres returns the walk that is as bad as waiting for an elevator at a stop.
func (b *Brain) boardingMetres(s *shaft, stop int) float32 {
	now := b.senses.Tick
	if now < b.shunUntil {
		return shunMetres
	}
	car := b.senses.Machines.Cars[s.number]
	busy := max(car.Until, now) - now
	return metresRun(busy + journeyTicks(int(car.To), stop) + boardingTicks)
}

// shaftAhead returns the elevator that its path takes next, if there is only the landing between.
func (b *Brain) shaftAhead() *shaft {
	path := b.legs.path
	for _, at := range path[max(len(path)-2, 0):] {
		if s := b.paths.shaftAt(at); s != nil {
			return s
		}
	}
	return nil
}

// considerRide begins a ride or breaks one off.
func (b *Brain) considerRide() {
	const reachedMetres = 1.3 // from a landing's middle, and so on this side of any door to it
	feet := b.senses.Self.Feet
	inside := b.paths.shaftBlockedBy(feet)
	switch {
	case b.ride.stage == onFoot && inside != nil && b.isOpenTo(inside, feet):
		b.ride = ride{shaft: inside, to: -1} // it has strayed in
		b.enter(leaving)
	case b.enemy.inSight:
		if inside == nil {
			b.ride = ride{}
		}
	case b.ride.stage == onFoot:
		s := b.shaftAhead()
		if s != nil && s.spot(s.stopAt(feet), onLanding, 0).Sub(feet).Len() < reachedMetres {
			b.beginRide(s)
		}
	}
}

// isOpenTo reports whether someone is in a car or its open doorway, and not merely against shut doors.
func (b *Brain) isOpenTo(s *shaft, feet terrain.Vec3) bool {
	return b.paths.shaftAt(feet) == s || b.doorsAt(s, s.stopAt(feet)).Open
}

func (b *Brain) beginRide(s *shaft) {
	path := b.legs.path
	last := len(path) - 1
	if b.paths.shaftAt(path[last]) == nil {
		last--
	}
	for last > 0 && b.paths.shaftAt(path[last-1]) == s {
		last--
	}
	b.ride = ride{
		shaft:    s,
		from:     s.stopAt(b.senses.Self.Feet),
		to:       s.stopAt(path[last]),
		giveUpAt: b.senses.Tick + boardingTicks + journeyTicks(0, len(s.Doors)-1),
	}
	b.enter(waiting)
}

func (b *Brain) enter(next stage) {
	b.ride.stage = next
	b.ride.since = b.senses.Tick
}

// takeElevator returns the way to go during a ride, if any.
func (b *Brain) takeElevator() terrain.Vec3 {
	b.legs.markedAt = b.senses.Tick // standing still is not being stuck
	switch b.ride.stage {
	case waiting:
		return b.wait()
	case boarding:
		return b.board()
	case riding:
		return b.travel()
	default:
		return b.leave()
	}
}

// wait calls the car and stands to one side of its doors.
func (b *Brain) wait() terrain.Vec3 {
	r, now := &b.ride, b.senses.Tick
	car := b.senses.Machines.Cars[r.shaft.number]
	doors := b.doorsAt(r.shaft, r.from)
	spot, hasRoom := b.freeSide(r.from, waitingAt)
	isComing := int(car.To) == r.from && now < car.Until+stalledTicks
	isLate := now >= r.giveUpAt && !isComing
	isFull := doors.Open && now >= doors.Until+courtesyTicks && b.othersWithin(insideCar) >= mostRiders
	// If it is here although it shuns elevators, there is no other way, and it may as well queue.
	isCrowded := (!hasRoom || isFull) && now >= b.shunUntil
	if isCrowded || isLate || b.stalled() {
		b.takeStairs()
		return terrain.Vec3{}
	}
	if !hasRoom {
		spot = b.senses.Self.Feet
	}
	if !doors.Open {
		b.call()
		return b.towards(spot)
	}
	riders := b.othersWithin(insideCar)
	isTurn := now >= doors.Until+courtesyTicks || (now >= doors.Until && riders == 0)
	isDoorwayClear := b.othersWithin(outsideCar) == riders
	if isTurn && isDoorwayClear && riders < mostRiders {
		b.enter(boarding)
	}
	return b.towards(spot)
}

// call presses the landing's button, once it faces that and no other door.
func (b *Brain) call() {
	r, s := &b.ride, b.senses
	facing := b.paths.world.Site.DoorFacing(s.Self.Eye(), movement.Input{Yaw: b.look.Yaw}.Direction())
	if facing == r.shaft.Doors[r.from] && s.Tick >= r.pressAt {
		b.look.Buttons |= movement.Use
		r.pressAt = s.Tick + movement.TickRate // a press can be lost on the way, and a second does no harm
	}
}

func (b *Brain) board() terrain.Vec3 {
	r, feet := &b.ride, b.senses.Self.Feet
	isOutside := r.shaft.depth(feet) > outsideCar
	switch {
	case r.shaft.depth(feet) < insideCar:
		r.pressAt = 0
		b.enter(riding)
	case isOutside && !b.doorsAt(r.shaft, r.from).Open:
		b.enter(waiting)
	case b.senses.Tick >= r.since+pushTicks:
		b.takeStairs()
		return terrain.Vec3{}
	}
	return b.towards(r.shaft.spot(r.from, backOfCar, 0))
}

// travel chooses the floor and stands at the back of the car.
func (b *Brain) travel() terrain.Vec3 {
	r, now := &b.ride, b.senses.Tick
	car := b.senses.Machines.Cars[r.shaft.number]
	isBound := int(car.To) == r.to
	switch {
	case isBound && now >= car.Until:
		b.enter(leaving)
	case b.stalled():
		b.takeStairs()
	case !isBound && now >= r.pressAt: // pressing for the floor that it is on would hold the doors
		b.look.Buttons |= movement.Storey(r.shaft.Bottom + r.to)
		r.pressAt = now + movement.TickRate
	}
	return b.standBack()
}

// leave gets out wherever the doors next open. If it cannot, it keeps out of the doorway between tries.
func (b *Brain) leave() terrain.Vec3 {
	r, s := &b.ride, b.senses
	stop := r.shaft.stopAt(s.Self.Feet)
	if !r.shaft.holds(s.Self.Feet, outsideCar) {
		b.endRide(stop)
		return terrain.Vec3{}
	}
	isInCar := b.paths.shaftAt(s.Self.Feet) != nil
	doors := b.doorsAt(r.shaft, stop)
	if isInCar && (!doors.Open || s.Tick < doors.Until) {
		r.since = s.Tick
		return b.standBack()
	}
	// Each has its own rhythm, so that two who meet in the doorway do not meet again.
	cycle := pushTicks + standBackTicks + b.legs.salt%movement.TickRate
	tries := (s.Tick - r.since) / cycle
	into := (s.Tick - r.since) % cycle
	if into >= pushTicks && doors.Open {
		return b.standBack()
	}
	aside := [...]float32{0, 1, -1}[tries%3]
	return level(r.shaft.spot(stop, onLanding, aside).Sub(s.Self.Feet))
}

// endRide goes on from a landing: along its path if this is the right floor, and by a new one if not.
func (b *Brain) endRide(stop int) {
	r := b.ride
	b.ride = ride{}
	if stop != r.to {
		b.shunUntil = b.senses.Tick + shunTicks
		b.findAnotherWay()
		return
	}
	for i, at := range b.legs.path {
		if at == r.shaft.spot(stop, 0, 0) {
			b.legs.path = b.legs.path[:i]
			return
		}
	}
}

// takeStairs gives up the ride. It still takes an elevator where nothing else leads.
func (b *Brain) takeStairs() {
	b.ride.to = -1
	b.enter(leaving)
}

func (b *Brain) findAnotherWay() {
	if len(b.legs.path) > 0 {
		b.route(b.legs.path[0])
	}
}

// stalled reports whether the car has stood still for too long in this stage.
func (b *Brain) stalled() bool {
	car := b.senses.Machines.Cars[b.ride.shaft.number]
	return b.senses.Tick > max(car.Until, b.ride.since)+stalledTicks
}

func (b *Brain) doorsAt(s *shaft, stop int) building.DoorState {
	return b.senses.Machines.Doors[s.Doors[stop]]
}
