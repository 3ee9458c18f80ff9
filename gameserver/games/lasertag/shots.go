package lasertag

import (
	"ridgeline/gameserver/rules"
	"ridgeline/shared/movement"
	"ridgeline/shared/protocol"
)

// earlyTicks is how early a shot may come and still be fired when it is due. Jitter can
// bring two of an honest client's shots that much closer together.
const earlyTicks = 3

type shot struct{ by, at *fighter }

// shoot fires every shot before it counts any, so that who joined first gives no edge.
func (g *tag) shoot() {
	g.shots = g.shots[:0]
	for _, f := range g.fighters {
		if g.game.Match().Over || f.Body().Out {
			f.status.RechargeTicks = 0
			f.holding = false
			continue
		}
		f.status.RechargeTicks = uint16(g.numbers.RechargeTicks)
		if aim, due := g.due(f); due {
			g.fire(f, aim)
		}
	}
	for _, s := range g.shots {
		g.land(s)
	}
}

func (g *tag) due(f *fighter) (rules.Aim, bool) {
	aim, pulled := f.Trigger()
	switch now := g.game.Tick(); {
	case now < f.readyAt:
		if pulled && f.readyAt-now <= earlyTicks {
			f.held = aim
			f.holding = true
		}
		return aim, false
	case !pulled && f.holding:
		return f.held, true
	}
	return aim, pulled
}

func (g *tag) fire(f *fighter, aim rules.Aim) {
	f.readyAt = g.game.Tick() + uint32(g.numbers.RechargeTicks)
	f.holding = false
	f.status.Shielded = false
	f.waiting = false
	f.Count("shots", 1)
	victim := g.game.Shoot(f.Player, aim, f.canHit)
	if victim != nil {
		g.shots = append(g.shots, shot{f, g.fighterOf(victim)})
	}
}

func (g *tag) land(s shot) {
	if s.at.status.Shielded || s.at.Body().Out {
		return
	}
	from, _ := movement.Towards(s.by.Body().Feet.Sub(s.at.Body().Feet))
	s.at.Cue(protocol.CueHurt, from)
	s.by.Count("hits", 1)
	s.at.status.Health -= min(uint16(g.numbers.Damage), s.at.status.Health)
	if s.at.status.Health > 0 {
		s.by.Cue(protocol.CueHit, 0)
		return
	}
	s.at.SetOut(true)
	s.at.status.RespawnAt = g.game.Tick() + ticks(g.numbers.RespawnSeconds)
	s.at.status.Outs++
	s.at.Count("outs", 1)
	s.by.status.Score++
	s.by.Count("tags", 1)
	s.by.Award(g.numbers.TagXP)
	s.by.Cue(protocol.CueTagged, 0)
	g.game.Match().Scores[s.by.status.Team-1]++
	g.game.Announce(s.by.Player, "tagged", s.at.Player)
}
