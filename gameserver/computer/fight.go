package computer

import (
	"ridgeline/gameserver/rules"
	"ridgeline/shared/building"
	"ridgeline/shared/movement"
	"ridgeline/shared/protocol"
	"ridgeline/terrain"
)

const (
	// glanceTicks is how often it looks for someone new.
	glanceTicks = 3
	// fieldOfView is the cosine of how far to the side it notices people.
	fieldOfView = 0.4
	// It notices anyone this near, as footsteps would tell.
	hearingMetres = 5
)

// enemy is whom it is fighting.
type enemy struct {
	id       int64
	feet     terrain.Vec3
	mark     terrain.Vec3 // the part of them that can be hit
	moving   bool
	inSight  bool
	lost     bool // in this tick
	fireAt   uint32
	miss     terrain.Vec3 // of the next shot, in standard deviations
	strafe   float32
	strafeTo uint32
}

func (b *Brain) clear(from, to terrain.Vec3) bool {
	s, w := b.senses, b.paths.world
	return !w.Site.Hides(from, to, s.Machines, s.Tick) && w.Raycast(from, to, s.Machines, building.At(s.Tick)) == 1
}

// watch keeps its eye on its enemy, or finds the nearest that it could hit.
func (b *Brain) watch() {
	s, e := b.senses, &b.enemy
	fighting, nearest := e.inSight, b.skill.Range
	e.inSight, e.lost = false, false
	if !fighting && (s.Tick+b.legs.salt)%glanceTicks != 0 {
		return
	}
	heading := movement.Input{Yaw: b.look.Yaw}.Direction()
	was := e.id
	if s.Tick < b.alarmUntil {
		nearest *= 2
	}
	for i := range s.Others {
		other := &s.Others[i]
		way := other.Feet.Sub(s.Self.Feet)
		metres := way.Len()
		switch {
		case other.Team == s.Status.Team || other.Stance&(protocol.Out|protocol.Shielded) != 0:
		case fighting && other.ID == was:
			e.lost = metres > 2*b.skill.Range || !b.sight(other)
		case !fighting && metres < nearest && (metres < hearingMetres || way.Dot(heading) > fieldOfView*metres) && b.sight(other):
			nearest = metres
		}
	}
	if e.inSight && !fighting {
		e.fireAt = max(e.fireAt, s.Tick+uint32(b.skill.ReactionTicks))
		b.rollMiss()
	}
}

// sight takes someone for its enemy if their chest or head can be hit.
func (b *Brain) sight(other *rules.Seen) bool {
	eyeHeight := movement.EyeHeight(other.Stance&protocol.Crouched != 0)
	for _, height := range [...]float32{0.65 * eyeHeight, eyeHeight} {
		if mark := other.Feet.Add(terrain.Vec3{Y: height}); b.clear(b.senses.Self.Eye(), mark) {
			e := &b.enemy
			e.id = other.ID
			e.feet = other.Feet
			e.mark = mark
			e.moving = other.Stance&protocol.Moving != 0
			e.inSight = true
			return true
		}
	}
	return false
}

func (b *Brain) rollMiss() {
	roll := func() float32 { return float32(b.random.NormFloat64()) }
	b.enemy.miss = terrain.Vec3{X: roll(), Y: roll(), Z: roll()}
}

func (b *Brain) aim() {
	s, e := b.senses, &b.enemy
	way := e.mark.Sub(s.Self.Eye())
	spread := b.skill.AimError * (0.5 + way.Len()/40)
	if !e.moving {
		spread *= 0.7
	}
	if b.turnTo(movement.Towards(way.Add(e.miss.Scale(spread)))) && s.Tick >= e.fireAt && s.Status.RechargeTicks > 0 {
		b.look.Buttons |= movement.Fire
		e.fireAt = s.Tick + uint32(s.Status.RechargeTicks) + b.random.Uint32N(uint32(b.skill.ReactionTicks)+1)
		b.rollMiss()
	}
}

// dodge returns a way from side to side, that closes in on someone far off.
func (b *Brain) dodge() terrain.Vec3 {
	const likedMetres = 18
	s, e := b.senses, &b.enemy
	if s.Tick >= e.strafeTo {
		e.strafe = float32(b.random.IntN(3) - 1)
		e.strafeTo = s.Tick + 8 + b.random.Uint32N(20)
	}
	towards := level(e.feet.Sub(s.Self.Feet))
	way := terrain.Vec3{X: -towards.Z, Z: towards.X}.Scale(e.strafe)
	if towards.Len() > likedMetres && !b.nearTheirBase(s.Self.Feet) {
		way = way.Add(towards)
	}
	ahead := s.Self.Feet.Add(way.Scale(1 / (way.Len() + 1e-3)))
	if !b.paths.world.Walkable(ahead.X, ahead.Z) || b.paths.shaftBlockedBy(ahead) != nil {
		return terrain.Vec3{}
	}
	return way
}
