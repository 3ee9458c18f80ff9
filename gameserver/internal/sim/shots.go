package sim

import (
	"slices"

	"ridgeline/gameserver/rules"
	"ridgeline/shared/building"
	"ridgeline/shared/movement"
)

func (g *game) Shoot(by rules.Player, aim rules.Aim, canHit func(rules.Player) bool) rules.Player {
	shooter := by.(*player)
	victim := g.sim.firstHit(shooter, aim, canHit)
	g.beams.add(shooter, victim, aim.Look)
	if m := g.sim.realm; m != nil {
		m.spreadBeam(shooter, victim, aim.Look)
	}
	if victim == nil {
		return nil
	}
	return victim
}

// firstHit returns the first player in a shot's way, as the shooter's client drew them, or nil.
func (s *Sim) firstHit(shooter *player, aim rules.Aim, canHit func(rules.Player) bool) (victim *player) {
	machines := s.operator.Machines
	end := aim.Eye.Add(aim.Look.Direction().Scale(s.world.ViewRadius))
	nearest := s.world.Raycast(aim.Eye, end, machines, building.At(s.tick))

	seen := rewindTo(aim.View, s.tick)
	carsMoved := slices.ContainsFunc(machines.Cars, func(car building.CarState) bool { return car.Until >= seen.tick })
	try := func(p *player) {
		then := p.history.at(seen)
		if carsMoved {
			// A client draws an elevator's car where it is now, and its riders in it.
			then.feet = s.world.Site.Carried(then.feet, machines, seen.time(), float64(s.tick))
		}
		share, struck := movement.Strike(aim.Eye, end, then.feet, then.crouched)
		if struck && share < nearest && p != shooter && canHit(p) {
			nearest = share
			victim = p
		}
	}
	for _, p := range s.players {
		try(p)
	}
	for _, p := range s.ghosts() {
		try(p)
	}
	return victim
}
