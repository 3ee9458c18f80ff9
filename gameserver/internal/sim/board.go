package sim

import (
	"cmp"
	"slices"

	"ridgeline/shared/loginapi"
	"ridgeline/shared/movement"
	"ridgeline/shared/protocol"
	"ridgeline/shared/world"
)

const (
	boardTicks = movement.TickRate
	// boardRows is how many of each team's best are listed.
	boardRows = 10
)

// board is the scoreboard, as news. It goes only to those who are looking at it.
type board struct {
	news    protocol.News
	draft   protocol.News // room for the next
	version uint32
	ranked  []*player
	wasOver bool
}

func (b *board) refresh(s *Sim) {
	over := s.game.match.Over
	if s.tick%boardTicks != 0 && over == b.wasOver {
		return
	}
	b.wasOver = over
	b.ranked = append(b.ranked[:0], s.players...)
	slices.SortStableFunc(b.ranked, func(p, q *player) int {
		return cmp.Or(cmp.Compare(q.status.Score, p.status.Score), cmp.Compare(p.status.Outs, q.status.Outs))
	})
	news := b.draft[:0]
	var listed [world.MaxTeams + 1]int
	var rank uint8
	for _, p := range b.ranked {
		if team := min(p.status.Team, world.MaxTeams); listed[team] < boardRows {
			news = news.AddScore(protocol.Score{Name: p.Name(), Tally: protocol.Tally{
				Rank:     rank,
				Team:     team,
				Computer: p.Computer(),
				Level:    uint16(loginapi.Level(p.progress.XP)),
				Score:    p.status.Score,
				Outs:     p.status.Outs,
			}})
			listed[team]++
			rank++
		}
	}
	b.draft = news
	if !slices.Equal(news, b.news) {
		b.news, b.draft = b.draft, b.news
		b.version++
	}
}
