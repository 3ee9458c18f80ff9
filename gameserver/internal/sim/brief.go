package sim

import (
	"ridgeline/gameserver/internal/interest"
	"ridgeline/shared/building"
	"ridgeline/shared/movement"
	"ridgeline/shared/protocol"
)

// lookTicks is how often a player's sight is tested of things that changed out of it.
const lookTicks = 4

// told is the state that a client has been sent. Only differences from it are queued, so
// a client that falls behind misses nothing.
type told struct {
	status   protocol.Status
	match    protocol.Match
	board    uint32
	markers  toldMarkers
	contacts toldContacts
	open     []protocol.Door // the doors that it takes to be open, by number
	cars     []building.CarState
	cues     []protocol.Cue // for a computer player
}

// brief queues a player's news of the frozen tick.
func (s *Sim) brief(p *player, scratch *interest.Scratch) {
	if len(p.news) >= maxQueuedNews {
		return
	}
	turn := (s.tick+uint32(p.index))%lookTicks == 0
	if g := &s.game; g.rules != nil || p.status.MaxHealth > 0 {
		p.briefRules(g, turn)
	}
	if p.brain == nil && len(s.world.Site.Doors) > 0 {
		p.briefDoors(turn, scratch)
		p.briefCars()
	}
	if p.brain == nil {
		p.news = p.Brief(p.news, p.viewer, scratch)
	}
	if p.crossing != nil {
		p.orderCrossing()
	}
	if turn {
		p.briefContacts()
	}
	p.briefMarkers(turn, scratch) // last, since they take whatever room is left
}

func (p *player) briefRules(g *game, turn bool) {
	t := &p.told
	if t.status != p.status {
		t.status = p.status
		p.news = protocol.Add(p.news, p.status)
	}
	if t.match != g.match && (turn || t.match.Over != g.match.Over) {
		t.match = g.match
		p.news = p.news.AddMatch(g.match)
	}
	if t.board != g.board.version && (g.match.Over || p.input.Buttons&movement.Scores != 0) {
		t.board = g.board.version
		p.news = append(p.news, g.board.news...)
	}
}
