package sim

import (
	"math/rand/v2"

	"ridgeline/gameserver/internal/realm"
	"ridgeline/gameserver/rules"
	"ridgeline/shared/movement"
	"ridgeline/shared/protocol"
	"ridgeline/shared/world"
)

// feedRate is as many lines as anyone can read.
var feedRate = rate{burst: 6, everyTicks: movement.TickRate / 2}

// game implements rules.Game.
type game struct {
	rules.Things

	sim     *Sim
	rules   rules.Rules // nil in a world with none
	players []rules.Player
	match   protocol.Match
	markers markers
	beams   beams
	feed    allowance
	line    protocol.News // the feed's latest
	board   board
}

// play applies the rules.
func (s *Sim) play() {
	s.game.beams.reset()
	if s.realm != nil {
		s.realm.showBeams()
	}
	if s.game.rules != nil {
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

func (g *game) Announce(actor rules.Player, verb string, subject rules.Player) {
	if things := g.sim.things; things.InTransaction() {
		things.Later(func() { g.Announce(actor, verb, subject) })
		return
	}
	line := protocol.Feed{Actor: actor.Name(), ActorTeam: actor.Status().Team, Verb: verb}
	if subject != nil {
		line.Subject = subject.Name()
		line.SubjectTeam = subject.Status().Team
	}
	everyone := g.showFeed(line, actor, subject)
	if m := g.sim.realm; m != nil && everyone {
		m.send(realm.ToAll, realm.Note{Feed: new(line)})
	}
}

// showFeed reports whether everyone got the line, and not only the two whom it names.
func (g *game) showFeed(line protocol.Feed, actor, subject rules.Player) (everyone bool) {
	g.line = g.line[:0].AddFeed(line)
	everyone = g.feed.take(feedRate, g.sim.tick)
	for _, p := range g.sim.players {
		if (everyone || p == actor || p == subject) && p.listening() {
			p.news = append(p.news, g.line...)
		}
	}
	return everyone
}
