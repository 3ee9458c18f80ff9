package app

import (
	"fmt"
	"slices"

	"ridgeline/client/internal/gui"
	"ridgeline/client/internal/gui/paint"
	"ridgeline/client/internal/keys"
	"ridgeline/client/internal/sound"
	"ridgeline/client/internal/stage"
	"ridgeline/internal/stock"
	"ridgeline/shared/protocol"
	"ridgeline/shared/world"
)

const keptFeed = 8

// match is the round: team scores, the feed, the scoreboard and the results.
type match struct {
	app             *App
	teams           []world.Team
	own, rival      side
	objective       string
	feed            gui.Table
	boardShown      bool
	result, verdict string // "" until the round is over; the second is its colour
	nextSeconds     float64
	listed          []protocol.Score
	listedFor       protocol.Status
}

// side is a team as the HUD shows it.
type side struct {
	team         uint8
	name, colour string
	score, share float64
	board        gui.Table
}

func (m *match) bind(a *App) {
	m.app = a
	s := a.Scope
	for prefix, side := range map[string]*side{"team": &m.own, "rival": &m.rival} {
		side.board.Fields = []string{"name", "level", "score", "outs"}
		s.Texts[prefix+".name"] = &side.name
		s.Texts[prefix+".colour"] = &side.colour
		s.Tables[prefix+".board"] = &side.board
		s.Numbers[prefix+".score"] = &side.score
		s.Numbers[prefix+".share"] = &side.share
	}
	s.Texts["objective"] = &m.objective
	s.Tables["feed"] = &m.feed
	s.Flags["scoreboard.shown"] = &m.boardShown
	s.Texts["result"] = &m.result
	s.Texts["result.colour"] = &m.verdict
	s.Numbers["result.seconds"] = &m.nextSeconds
}

// begin takes a world's teams, lightened to be read on a dark ground.
func (m *match) begin(teams []world.Team) {
	m.teams = teams
	m.listed = nil
	m.feed.Set(nil)
	for i, team := range teams {
		lighter := func(channel int) uint8 { return team.Colour[channel] + (255-team.Colour[channel])/5 }
		colour := paint.Colour{R: lighter(0), G: lighter(1), B: lighter(2), A: 255}
		m.app.UI.SetColour(stage.TeamColour(uint8(i+1)), colour)
	}
}

func (m *match) update(p *play, guiHadKeys bool) {
	round := p.session.Match()
	status := p.session.Status()
	wasOver := m.result != ""
	m.show(round, status, p.session.Scores())
	m.nextSeconds = secondsUntil(round.NextAt, p.session)
	boardAsked := !guiHadKeys && m.app.Settings.Keys[keys.Scores].Held()
	m.boardShown = m.own.name != "" && *m.app.game.shows[stock.HUDMatch] && (round.Over || boardAsked)
	if round.Over && !wasOver {
		ending := sound.Lament
		if round.Winner == status.Team {
			ending = sound.Fanfare
		}
		m.app.sound.PlayHere(ending, 0.8)
	}
}

// show sets the player's own team against the best of the others.
func (m *match) show(round protocol.Match, status protocol.Status, scores []protocol.Score) {
	var rival uint8
	for i := range m.teams {
		team := uint8(i + 1)
		bestSoFar := rival == 0 || round.Scores[i] > round.Scores[rival-1]
		if team != status.Team && bestSoFar {
			rival = team
		}
	}

	sidesChanged := m.own.team != status.Team || m.rival.team != rival
	tallyChanged := status.Score != m.listedFor.Score || status.Outs != m.listedFor.Outs
	stale := sidesChanged || tallyChanged || !slices.Equal(scores, m.listed)
	m.own.show(status.Team, round, m.teams)
	m.rival.show(rival, round, m.teams)
	m.objective = round.Objective
	if stale {
		m.listed = append(m.listed[:0], scores...)
		m.listedFor = status
		m.list(&m.own)
		m.list(&m.rival)
	}

	switch {
	case !round.Over:
		m.result = ""
	case m.result != "": // it stays as it was first worded
	case round.Winner == 0 || int(round.Winner) > len(m.teams):
		m.result = "The round is over"
		m.verdict = "ink"
	case round.Winner == status.Team:
		m.result = "Victory for " + m.own.name + "!"
		m.verdict = m.own.colour
	default:
		m.result = m.teams[round.Winner-1].Name + " wins the round"
		m.verdict = stage.TeamColour(round.Winner)
	}
}

func (s *side) show(team uint8, round protocol.Match, teams []world.Team) {
	s.team = team
	s.name = ""
	s.colour = stage.TeamColour(team)
	if team > 0 && int(team) <= len(teams) {
		s.name = teams[team-1].Name
		s.score = float64(round.Scores[team-1])
		s.share = s.score / float64(max(round.Goal, 1))
	}
}

// list fills a side's board. The player is on it even if they are not among the best.
func (m *match) list(s *side) {
	me := protocol.Score{
		Name: m.app.characters.chosen.Name,
		Tally: protocol.Tally{
			Team:  m.listedFor.Team,
			Level: uint16(m.app.combat.level),
			Score: m.listedFor.Score,
			Outs:  m.listedFor.Outs,
		},
	}
	scores := slices.DeleteFunc(slices.Clone(m.listed), func(score protocol.Score) bool { return score.Team != s.team })
	isMe := func(score protocol.Score) bool { return score.Name == me.Name }
	if s.team == me.Team && !slices.ContainsFunc(scores, isMe) {
		scores = append(scores[:min(len(scores), 9)], me)
	}

	var rows []gui.Row
	for _, score := range scores {
		row := gui.Plain(score.Name, fmt.Sprint(score.Level), fmt.Sprint(score.Score), fmt.Sprint(score.Outs))
		if score.Computer {
			row.Cells[0].Colour = "dim"
			row.Cells[1] = gui.Cell{Text: "–", Colour: "dim"}
		} else if score.Name == me.Name {
			row.Cells[0].Colour = "accent"
			row.Cells[0].Bold = true
		}
		rows = append(rows, row)
	}
	s.board.Set(rows)
}

func (m *match) hear(line protocol.Feed) {
	me := m.app.characters.chosen.Name
	if line.Subject == me {
		m.app.combat.taggedBy = line.Actor
	}
	cells := []gui.Cell{
		{Text: line.Actor, Colour: stage.TeamColour(line.ActorTeam), Bold: line.Actor == me},
		{Text: line.Verb},
		{Text: line.Subject, Colour: stage.TeamColour(line.SubjectTeam), Bold: line.Subject == me},
	}
	m.feed.Append(gui.Row{At: m.app.Now, Cells: cells}, keptFeed)
}
