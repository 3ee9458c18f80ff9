package computer

import (
	"slices"

	"ridgeline/gameserver/rules"
	"ridgeline/shared/movement"
	"ridgeline/shared/protocol"
	"ridgeline/terrain"
)

// othersWithin counts those on its own storey who are between the back of the car and a depth.
func (b *Brain) othersWithin(depth float32) (count int) {
	s := b.ride.shaft
	for _, other := range b.senses.Others {
		sameStorey := s.stopAt(other.Feet) == s.stopAt(b.senses.Self.Feet)
		if sameStorey && other.Stance&protocol.Out == 0 && s.holds(other.Feet, depth) {
			count++
		}
	}
	return count
}

// standBack returns the way to a back corner of the car.
func (b *Brain) standBack() terrain.Vec3 {
	s, feet := b.ride.shaft, b.senses.Self.Feet
	if s.depth(feet) > insideCar {
		return s.out.Scale(-1)
	}
	corner, _ := b.freeSide(s.stopAt(feet), backOfCar)
	return b.towards(corner)
}

// freeSide returns the nearer of the two spots at a depth that nobody else has taken, and
// whether there is one.
func (b *Brain) freeSide(stop int, depth float32) (spot terrain.Vec3, isFree bool) {
	const takenMetres = 0.5
	feet := b.senses.Self.Feet
	near := b.ride.shaft.spot(stop, depth, asideMetres)
	far := b.ride.shaft.spot(stop, depth, -asideMetres)
	if far.Sub(feet).Len() < near.Sub(feet).Len() {
		near, far = far, near
	}
	for _, spot := range [...]terrain.Vec3{near, far} {
		spot.Y = feet.Y // the car may be between stops
		isTaken := slices.ContainsFunc(b.senses.Others, func(other rules.Seen) bool {
			return other.Stance&protocol.Out == 0 && other.Feet.Sub(spot).Len() < takenMetres
		})
		if !isTaken {
			return spot, true
		}
	}
	return near, false
}

// towards returns the way to a spot, or none once it is there.
func (b *Brain) towards(spot terrain.Vec3) terrain.Vec3 {
	const thereMetres = 0.22 // about a step
	way := level(spot.Sub(b.senses.Self.Feet))
	if way.Len() < thereMetres {
		return terrain.Vec3{}
	}
	return way
}

// faceDoors turns it to the elevator's doors, from either side.
func (b *Brain) faceDoors() {
	s := b.ride.shaft
	way := s.out
	if b.ride.stage == waiting || b.ride.stage == boarding {
		way = s.out.Scale(-1)
	}
	yaw, _ := movement.Towards(way)
	b.turnTo(yaw, 0)
}
