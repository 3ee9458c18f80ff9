package computer

import (
	"ridgeline/shared/movement"
	"ridgeline/shared/protocol"
	"ridgeline/terrain"
)

const (
	coverMetres      = 10
	healthPackMetres = 45
	// standOff is how near it goes to another team's base.
	standOff = 28
)

// plan picks an errand.
func (b *Brain) plan(hurt bool) {
	s := b.senses
	arrived := len(b.legs.path) == 0
	if s.Tick >= b.errandUntil || (arrived && b.errand != hiding) {
		b.errand = idle
	}
	weak := 2*s.Status.Health < s.Status.MaxHealth
	free := b.errand < hiding

	underFire := hurt && b.enemy.inSight && free
	if underFire && (weak || b.random.IntN(3) == 0) && b.hide() {
		return
	}
	itsTurn := (s.Tick+b.legs.salt)%movement.TickRate == 0
	if weak && free && itsTurn && b.heal() {
		return
	}
	switch {
	case b.enemy.lost && free && b.Goal == nil && !b.nearTheirBase(b.enemy.feet):
		b.goTo(b.enemy.feet, chasing, 8)
	case b.errand == idle && s.Tick >= b.legs.restUntil:
		b.patrol()
	}
}

func (b *Brain) begin(e errand, seconds uint32) {
	b.errand = e
	b.errandUntil = b.senses.Tick + seconds*movement.TickRate
	b.legs.stuck = 0
}

func (b *Brain) goTo(at terrain.Vec3, e errand, seconds uint32) {
	b.legs.salt = b.random.Uint32()
	b.route(at)
	b.begin(e, seconds)
	b.legs.restUntil = b.senses.Tick + movement.TickRate/2 // in case there is no way
}

func (b *Brain) route(to terrain.Vec3) {
	b.legs.path = b.paths.path(b.legs.path[:0], b.senses.Self.Feet, to, habits{b.legs.salt, b.boardingMetres})
}

// hide makes for the nearest spot where its enemy could not hit it crouching.
func (b *Brain) hide() bool {
	eye := b.enemy.feet.Add(terrain.Vec3{Y: movement.EyeHeight(false)})
	way := b.paths.pathTo(nil, b.senses.Self.Feet, coverMetres, func(at terrain.Vec3) bool {
		return !b.clear(eye, at.Add(terrain.Vec3{Y: movement.EyeHeight(true)}))
	})
	if way != nil {
		b.legs.path = way
		b.begin(hiding, 3)
	}
	return way != nil
}

// heal makes for the nearest health pack that it believes to be there.
func (b *Brain) heal() bool {
	var best terrain.Vec3
	least := float32(healthPackMetres)
	for _, m := range b.senses.Markers {
		way := m.At.Sub(b.senses.Self.Feet)
		way.Y *= 5
		if m.Kind == protocol.Pack && m.Present && way.Len() < least { // stairs are a long way round
			best, least = m.At, way.Len()
		}
	}
	if least < healthPackMetres {
		b.goTo(best, healing, 25)
		if len(b.legs.path) > 0 {
			b.legs.path[0] = best
		}
	}
	return least < healthPackMetres
}

// patrol goes to a room, to somewhere outdoors, or towards another team's base.
func (b *Brain) patrol() {
	m, teams := b.paths, len(b.paths.world.Teams)
	pick := func(nodes []int32) terrain.Vec3 { return m.nodes[nodes[b.random.IntN(len(nodes))]].at }
	switch dice := b.random.IntN(10); {
	case b.Goal != nil:
		b.goTo(*b.Goal, patrolling, 60)
		return
	case dice < 5 && len(m.indoors) > 0:
		b.goTo(pick(m.indoors), patrolling, 60)
	case dice < 6 && len(m.outdoors) > 0:
		b.goTo(pick(m.outdoors), patrolling, 25)
	default:
		b.goTo(m.world.Base((int(b.senses.Status.Team)+b.random.IntN(max(teams-1, 1)))%teams+1), patrolling, 60)
	}
	for len(b.legs.path) > 0 && (b.nearTheirBase(b.legs.path[0]) || m.shaftAt(b.legs.path[0]) != nil) {
		b.legs.path = b.legs.path[1:]
	}
}

func (b *Brain) nearTheirBase(at terrain.Vec3) bool {
	for i := range b.paths.world.Teams {
		if i+1 != int(b.senses.Status.Team) && b.paths.world.Base(i+1).Sub(at).Len() < standOff {
			return true
		}
	}
	return false
}
