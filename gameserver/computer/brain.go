package computer

import (
	"math"
	"math/rand/v2"

	"ridgeline/gameserver/rules"
	"ridgeline/shared/movement"
	"ridgeline/shared/protocol"
	"ridgeline/terrain"
)

// Difficulty is how well a computer plays.
type Difficulty struct {
	// ReactionTicks pass between seeing someone and the first shot, and up to as many
	// again are wasted after each recharge.
	ReactionTicks int
	// AimError is the standard deviation of a shot, in metres, at someone running 20 m away.
	// It is less if they are nearer or stand still.
	AimError float32
	// Range is how far away it notices people, in metres.
	Range float32
}

// Difficulties are those that a world file can name.
var Difficulties = map[string]Difficulty{"easy": {18, 1.1, 35}, "normal": {11, 0.65, 50}, "hard": {5, 0.3, 75}}

// Brain implements rules.Brain.
type Brain struct {
	// Goal, if set, is where it goes when it has nothing better to do, instead of patrolling.
	Goal *terrain.Vec3

	paths  *Map
	skill  Difficulty
	random *rand.Rand
	senses *rules.Senses
	look   movement.Input

	errand      errand
	errandUntil uint32
	legs        legs
	ride        ride
	shunUntil   uint32 // it avoids elevators
	enemy       enemy
	alarmUntil  uint32 // it looks the way that it was hit from
	alarm       movement.Angle
}

// errand is why it is going where it is. A later one interrupts an earlier.
type errand uint8

const (
	idle errand = iota
	patrolling
	chasing
	hiding
	healing
)

// New returns a brain that plays the same from the same seed.
func New(paths *Map, skill Difficulty, seed uint64) *Brain {
	return &Brain{paths: paths, skill: skill, random: rand.New(rand.NewPCG(seed, 0))}
}

// Think implements rules.Brain.
func (b *Brain) Think(s *rules.Senses) movement.Input {
	b.senses, b.look.Buttons = s, 0
	hurt := b.heed()
	if s.Self.Out {
		return b.look
	}
	b.watch()
	b.considerRide()
	var way terrain.Vec3
	if b.ride.stage != onFoot {
		way = b.takeElevator()
	}
	if b.ride.stage == onFoot {
		b.plan(hurt)
		way = b.walk()
	}
	switch {
	case b.enemy.inSight:
		if b.errand < hiding && b.ride.stage == onFoot {
			way = b.dodge()
		}
		b.aim()
	case s.Tick < b.alarmUntil:
		b.turnTo(b.alarm, 0)
	case b.ride.stage != onFoot:
		b.faceDoors()
	case way != (terrain.Vec3{}):
		yaw, _ := movement.Towards(way)
		b.turnTo(yaw, 0)
	}
	if b.errand == hiding && len(b.legs.path) == 0 && b.ride.stage == onFoot {
		b.look.Buttons |= movement.Crouch
	}
	b.press(way)
	return b.look
}

// heed takes the cues, and reports whether it has been hit.
func (b *Brain) heed() (hurt bool) {
	for _, cue := range b.senses.Cues {
		switch cue.Kind {
		case protocol.CuePlaced:
			b.look.Yaw = cue.Yaw
			b.errand = idle
			b.enemy = enemy{}
			b.ride = ride{}
			b.legs.path = b.legs.path[:0]
		case protocol.CueHurt:
			hurt = true
			b.alarm = cue.Yaw
			b.alarmUntil = b.senses.Tick + movement.TickRate
		default:
		}
	}
	return hurt
}

// turnTo turns as far as a hand can in a tick, and reports whether that is all the way.
func (b *Brain) turnTo(yaw, pitch movement.Angle) bool {
	const most = 3600 // 400° a second
	b.look.Yaw += min(max(yaw-b.look.Yaw, -most), most)
	b.look.Pitch += min(max(pitch-b.look.Pitch, -most), most)
	return b.look.Yaw == yaw && b.look.Pitch == pitch
}

// press holds the keys that go most nearly a way.
func (b *Brain) press(way terrain.Vec3) {
	if way == (terrain.Vec3{}) {
		return
	}
	yaw, _ := movement.Towards(way)
	sin, cos := math.Sincos((yaw - b.look.Yaw).Radians())
	for i, share := range [...]float64{cos, -cos, -sin, sin} {
		if share > 0.38 {
			b.look.Buttons |= [...]movement.Buttons{movement.Forward, movement.Back, movement.Left, movement.Right}[i]
		}
	}
}
