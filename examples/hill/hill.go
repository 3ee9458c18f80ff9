package main

import (
	"fmt"

	"ridgeline/gameserver/computer"
	"ridgeline/gameserver/rules"
	"ridgeline/shared/movement"
	"ridgeline/shared/protocol"
)

const (
	hillRadius   = 8
	resultsTicks = 8 * movement.TickRate
)

// hill is king of the hill: a team scores each second that it alone is on the hill, which
// lies half way between the first two bases.
type hill struct {
	goal      int32
	computers int

	game rules.Game
	zone *protocol.Marker
}

func (h *hill) Start(g rules.Game) {
	w := g.World()
	top := w.Base(1).Lerp(w.Base(2), 0.5)
	top.Y = w.Top(top.X, top.Z)
	h.game = g
	h.zone = g.AddMarker(protocol.Marker{Kind: protocol.Zone, Present: true, At: top, Radius: hillRadius})
	h.newRound()
	paths := computer.NewMap(w)
	for i := range h.computers {
		brain := computer.New(paths, computer.Difficulty{}, g.Random().Uint64()) // with no range, it picks no fights
		brain.Goal = &top
		g.AddComputer(fmt.Sprint("CPU ", i+1), brain)
	}
}

// Join puts a newcomer on their party's team, or else on the smaller one.
func (h *hill) Join(p rules.Player) {
	var sizes [3]int
	for _, other := range h.game.Players() {
		sizes[other.Status().Team]++
	}
	p.Status().Team = 1
	if sizes[2] < sizes[1] {
		p.Status().Team = 2
	}
	for _, other := range h.game.Players() {
		if other != p && p.Party() != 0 && other.Party() == p.Party() {
			p.Status().Team = other.Status().Team
		}
	}
	h.sendHome(p)
}

func (*hill) Leave(rules.Player) {}

func (h *hill) Tick() {
	match := h.game.Match()
	now := h.game.Tick()
	if match.Over && now >= match.NextAt {
		h.newRound()
	}
	if match.Over || now%movement.TickRate != 0 {
		return
	}
	var holders []rules.Player
	h.zone.Team = 0
	for _, p := range h.game.Players() {
		if p.Body().Feet.Sub(h.zone.At).Len() > hillRadius {
			continue
		}
		if len(holders) > 0 && p.Status().Team != holders[0].Status().Team {
			return // contested
		}
		holders = append(holders, p)
	}
	for _, p := range holders {
		h.zone.Team = p.Status().Team
		p.Status().Score++
		p.Award(1)
		p.Count("hill_seconds", 1)
	}
	if team := h.zone.Team; team != 0 {
		match.Scores[team-1]++
		if match.Scores[team-1] >= h.goal {
			match.Over = true
			match.Winner = team
			match.NextAt = now + resultsTicks
			h.game.Announce(holders[0], "held the hill", nil)
		}
	}
}

func (h *hill) newRound() {
	*h.game.Match() = protocol.Match{
		Standing:  protocol.Standing{Goal: h.goal},
		Objective: fmt.Sprintf("Hold the hill for %d seconds", h.goal),
	}
	for _, p := range h.game.Players() {
		p.Status().Score = 0
		h.sendHome(p)
	}
}

func (h *hill) sendHome(p rules.Player) {
	at := h.game.World().SpawnAtBase(int(p.Status().Team), h.game.Random())
	facing, _ := movement.Towards(h.zone.At.Sub(at))
	p.Place(at, facing)
}
