package sim

import (
	"math/rand/v2"

	"ridgeline/gameserver/rules"
	"ridgeline/shared/building"
	"ridgeline/shared/movement"
	"ridgeline/shared/protocol"
	"ridgeline/shared/world"
)

// feedRate is as many lines as anyone can read.
var feedRate = rate{burst: 6, everyTicks: movement.TickRate / 2}

// game implements rules.Game.
type game struct {
	sim     *Sim
	rules   rules.Rules // nil in a world with none
	players []rules.Player
	match   protocol.Match
	markers markers
	beams   []beam // in this tick
	feed    allowance
	board   board
}

type beam struct {
	shooter, victim *player
	look            movement.Input
}

// play applies the rules.
func (s *Sim) play() {
	if s.game.beams = s.game.beams[:0]; s.game.rules != nil {
		s.game.rules.Tick()
		s.game.markers.freeRemoved()
		s.game.board.refresh(s)
	}
}

func (g *game) World() *world.World     { return g.sim.world }
func (g *game) Tick() uint32            { return g.sim.tick }
func (g *game) Random() *rand.Rand      { return g.sim.random }
func (g *game) Players() []rules.Player { return g.players }
func (g *game) Match() *protocol.Match  { return &g.match }

func (g *game) Shoot(by rules.Player, aim rules.Aim, canHit func(rules.Player) bool) rules.Player {
	s, shot := g.sim, beam{shooter: by.(*player), look: aim.Look}
	end := aim.Eye.Add(aim.Look.Direction().Scale(s.world.ViewRadius))
	nearest := s.world.Raycast(aim.Eye, end, s.operator.Machines, building.At(s.tick))
	for _, p := range s.players {
		then := p.history.at(s.tick, aim.View)
		if share, ok := movement.Strike(aim.Eye, end, then.feet, then.crouched); ok && share < nearest && p != shot.shooter && canHit(p) {
			nearest, shot.victim = share, p
		}
	}
	if g.beams = append(g.beams, shot); shot.victim == nil {
		return nil
	}
	return shot.victim
}

func (g *game) Announce(actor rules.Player, verb string, subject rules.Player) {
	line := protocol.Feed{Actor: actor.Name(), ActorTeam: actor.Status().Team, Verb: verb}
	if subject != nil {
		line.Subject, line.SubjectTeam = subject.Name(), subject.Status().Team
	}
	item, everyone := protocol.News(nil).AddFeed(line), g.feed.take(feedRate, g.sim.tick)
	for _, p := range g.sim.players {
		if (everyone || p == actor || p == subject) && p.listening() {
			p.news = append(p.news, item...)
		}
	}
}
