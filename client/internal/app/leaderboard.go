package app

import (
	"context"
	"fmt"
	"slices"

	"ridgeline/client/internal/gui"
	"ridgeline/shared/loginapi"
)

var careerFields = []string{"name", "level", "xp", "tags", "outs", "accuracy", "wins", "rank"}

// mostColumns is how many of a game's own columns the leaderboard has room for.
const mostColumns = 6

// firstColumns are those of a game that names none, and of a login server that knows of no games.
var firstColumns = []loginapi.Column{
	{Title: "Tags", Stat: "tags"},
	{Title: "Outs", Stat: "outs"},
	{Title: "Accuracy", Stat: "hits", Of: "shots"},
	{Title: "Wins", Stat: "wins"},
}

func figure(c loginapi.Character, column loginapi.Column) string {
	switch whole := c.Stats[column.Of]; {
	case column.Of == "":
		return fmt.Sprint(c.Stats[column.Stat])
	case whole > 0:
		return fmt.Sprint(100*c.Stats[column.Stat]/whole, "%")
	default:
		return "–"
	}
}

// careerRow is a character's lifetime figures.
func careerRow(c loginapi.Character, rank int) gui.Row {
	texts := []string{c.Name, fmt.Sprint(loginapi.Level(c.XP)), fmt.Sprint(c.XP)}
	for _, column := range firstColumns {
		texts = append(texts, figure(c, column))
	}
	return gui.Plain(append(texts, fmt.Sprint(rank))...)
}

// leaderboard is the characters with the most experience in one game, on any server.
type leaderboard struct {
	app      *App
	table    gui.Table
	empty    string
	title    string
	headings [mostColumns]string
	// problem is why the table could not be had.
	problem string
}

func (l *leaderboard) bind(a *App) {
	l.app = a
	l.table.Fields = slices.Clone(careerFields)
	s := a.Scope
	for i := range l.headings {
		field := fmt.Sprint("column-", i+1)
		l.table.Fields = append(l.table.Fields, field)
		s.Texts["leaders."+field] = &l.headings[i]
	}
	s.Texts["leaders.title"] = &l.title
	s.Tables["leaders"] = &l.table
	s.Texts["leaders.empty"] = &l.empty
	s.Texts["leaders.problem"] = &l.problem
	s.Handlers["show-leaderboard"] = l.open
	s.Handlers["close-leaderboard"] = func() { a.UI.Close("leaderboard.xml") }
}

func (l *leaderboard) open() {
	l.empty = "Loading…"
	l.problem = ""
	server := l.app.servers.current()
	game := loginapi.Game{Name: server.Game, Title: server.GameTitle}
	l.fill(loginapi.Leaderboard{Game: game})
	l.app.UI.Open("leaderboard.xml")
	login := l.app.login
	l.app.work.start(func(ctx context.Context) func() {
		board, err := login.LeaderboardOf(ctx, game.Name)
		return func() {
			l.empty = "Nobody has scored yet."
			if err != nil {
				l.empty = "The leaderboard could not be loaded."
				l.problem = explain(err)
				board.Game = game
			}
			l.fill(board)
		}
	})
}

func (l *leaderboard) fill(board loginapi.Leaderboard) {
	l.title = "Leaderboard"
	if board.Game.Title != "" {
		l.title += ": " + board.Game.Title
	}
	columns := board.Game.Columns[:min(len(board.Game.Columns), mostColumns)]
	if board.Game.Name == "" {
		columns = firstColumns
	}
	l.headings = [mostColumns]string{}
	for i, column := range columns {
		l.headings[i] = column.Title
	}

	var rows []gui.Row
	for i, c := range board.Leaders {
		row := careerRow(c, i+1)
		for _, column := range columns {
			row.Cells = append(row.Cells, gui.Cell{Text: figure(c, column)})
		}
		rows = append(rows, row)
		if c.ID == l.app.characters.chosen.ID {
			l.table.Selected = i
			rows[i].Cells[0].Colour = "accent"
		}
	}
	l.table.Set(rows)
}
