package sim

import (
	"ridgeline/gameserver/rules"
	"ridgeline/shared/building"
	"ridgeline/shared/movement"
	"ridgeline/shared/protocol"
)

// beam is a shot that was fired in this tick.
type beam struct {
	shooter, victim *player
	look            movement.Input
}

func (g *game) Shoot(by rules.Player, aim rules.Aim, canHit func(rules.Player) bool) rules.Player {
	s := g.sim
	shot := beam{shooter: by.(*player), look: aim.Look}
	end := aim.Eye.Add(aim.Look.Direction().Scale(s.world.ViewRadius))
	nearest := s.world.Raycast(aim.Eye, end, s.operator.Machines, building.At(s.tick))
	for _, p := range s.players {
		then := p.history.at(s.tick, aim.View)
		share, struck := movement.Strike(aim.Eye, end, then.feet, then.crouched)
		if struck && share < nearest && p != shot.shooter && canHit(p) {
			nearest = share
			shot.victim = p
		}
	}
	g.beams = append(g.beams, shot)
	if shot.victim == nil {
		return nil
	}
	return shot.victim
}

func (p *player) briefBeams(g *game) {
	if len(g.beams) == 0 || p.brain != nil {
		return
	}
	for index := range p.viewer.Known(p.sim.scene) {
		shooter := p.sim.byIndex[index]
		for i := range g.beams {
			b := &g.beams[i]
			if b.shooter != shooter {
				continue
			}
			news := protocol.Beam{Shooter: shooter.ID(), Yaw: b.look.Yaw, Pitch: b.look.Pitch}
			if b.victim == p || (b.victim != nil && p.viewer.Knows(p.sim.scene, b.victim.index)) {
				news.Victim = b.victim.ID()
			}
			p.news = protocol.Add(p.news, news)
		}
	}
}
