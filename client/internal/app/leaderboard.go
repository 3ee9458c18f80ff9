package app

import (
	"context"
	"fmt"

	"ridgeline/client/internal/gui"
	"ridgeline/shared/loginapi"
)

var careerFields = []string{"name", "level", "xp", "tags", "outs", "accuracy", "wins", "rank"}

// careerRow is a character's lifetime figures.
func careerRow(c loginapi.Character, rank int) gui.Row {
	accuracy := "–"
	if shots := c.Stats["shots"]; shots > 0 {
		accuracy = fmt.Sprint(100*c.Stats["hits"]/shots, "%")
	}
	return gui.Plain(
		c.Name,
		fmt.Sprint(loginapi.Level(c.XP)),
		fmt.Sprint(c.XP),
		fmt.Sprint(c.Stats["tags"]),
		fmt.Sprint(c.Stats["outs"]),
		accuracy,
		fmt.Sprint(c.Stats["wins"]),
		fmt.Sprint(rank),
	)
}

// leaderboard is the characters with the most experience, on any server.
type leaderboard struct {
	app   *App
	table gui.Table
	empty string
	// problem is why the table could not be had.
	problem string
}

func (l *leaderboard) bind(a *App) {
	l.app = a
	l.table.Fields = careerFields
	s := a.Scope
	s.Tables["leaders"] = &l.table
	s.Texts["leaders.empty"] = &l.empty
	s.Texts["leaders.problem"] = &l.problem
	s.Handlers["show-leaderboard"] = l.open
	s.Handlers["close-leaderboard"] = func() { a.UI.Close("leaderboard.xml") }
}

func (l *leaderboard) open() {
	l.empty = "Loading…"
	l.problem = ""
	l.fill(nil)
	l.app.UI.Open("leaderboard.xml")
	login := l.app.login
	l.app.work.start(func(ctx context.Context) func() {
		leaders, err := login.Leaderboard(ctx)
		return func() {
			l.empty = "Nobody has scored yet."
			if err != nil {
				l.empty = "The leaderboard could not be loaded."
				l.problem = explain(err)
			}
			l.fill(leaders)
		}
	})
}

func (l *leaderboard) fill(leaders []loginapi.Character) {
	var rows []gui.Row
	for i, c := range leaders {
		rows = append(rows, careerRow(c, i+1))
		if c.ID == l.app.characters.chosen.ID {
			l.table.Selected = i
			rows[i].Cells[0].Colour = "accent"
		}
	}
	l.table.Set(rows)
}
