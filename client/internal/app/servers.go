package app

import (
	"context"
	"fmt"
	"slices"
	"time"

	"ridgeline/client/internal/gui"
	"ridgeline/client/session"
	"ridgeline/shared/loginapi"
)

const (
	refreshInterval = 2 * time.Second
	pingInterval    = 15 * time.Second
	pingTimeout     = 4 * time.Second
	maxListed       = 2000
	maxPinging      = 4 // more at once would queue behind each other on a slow link
)

// serverList is choosing a game server.
type serverList struct {
	app    *App
	all    []loginapi.Server
	table  gui.Table
	chosen loginapi.Server
	empty  string
	some   bool

	refreshAt         time.Time
	fetching, failing bool // failing: the status line is about the list itself
	pings             map[string]ping
	pinging           int
}

type ping struct {
	shown gui.Cell
	dueAt time.Time
}

func (l *serverList) bind(a *App) {
	l.app, l.table.Fields = a, []string{"name", "world", "players", "ping"}
	s := a.Scope
	s.Tables["servers"], s.Texts["servers.empty"], s.Flags["servers.any"] = &l.table, &l.empty, &l.some
	s.Texts["server.name"], s.Texts["server.world"] = &l.chosen.Name, &l.chosen.World
	s.Handlers["show-servers"], s.Handlers["join"] = l.show, l.join
}

func (l *serverList) show() {
	l.app.show("servers.xml")
	l.refreshAt, l.fetching, l.failing, l.pings, l.pinging = time.Time{}, false, false, map[string]ping{}, 0
	l.fill(nil)
	l.empty = "Looking for servers…"
}

func (l *serverList) join() {
	if l.some {
		l.chosen = l.all[l.table.Selected]
		l.app.loading.start()
	}
}

// follow keeps up with a session that has moved by itself.
func (l *serverList) follow(id int64) {
	if id == l.chosen.ID {
		return
	}
	l.chosen = loginapi.Server{ID: id, Name: "Another server"}
	login := l.app.login
	l.app.work.start(func(ctx context.Context) func() {
		servers, _ := login.Servers(ctx) // without the list it goes unnamed
		return func() {
			if i := slices.IndexFunc(servers, func(s loginapi.Server) bool { return s.ID == l.chosen.ID }); i >= 0 {
				l.chosen = servers[i]
			}
			l.app.chat.notify("You are now playing on: " + l.chosen.Name)
		}
	})
}

func (l *serverList) update() {
	if !l.app.UI.IsOpen("servers.xml") {
		return
	}
	if !l.fetching && l.app.Now.After(l.refreshAt) {
		l.fetch()
	}
	for _, s := range l.all {
		if l.pinging < maxPinging && l.app.Now.After(l.pings[s.URL].dueAt) {
			l.ping(s.URL)
		}
	}
}

func (l *serverList) fetch() {
	a, login := l.app, l.app.login
	l.fetching = true
	a.work.start(func(ctx context.Context) func() {
		all, err := login.Servers(ctx)
		all = all[:min(len(all), maxListed)]
		return func() {
			if l.empty = "No game server is running."; err != nil {
				l.empty = ""
			}
			if err != nil || l.failing {
				a.status.report(err)
			}
			l.fetching, l.failing, l.refreshAt = false, err != nil, a.Now.Add(refreshInterval)
			l.fill(all)
		}
	})
}

func (l *serverList) ping(url string) {
	l.pinging++
	l.pings[url] = ping{l.pings[url].shown, l.app.Now.Add(pingInterval)}
	l.app.work.start(func(ctx context.Context) func() {
		ctx, cancel := context.WithTimeout(ctx, pingTimeout)
		defer cancel()
		shown := pingCell(session.Ping(ctx, url))
		return func() {
			l.pinging--
			l.pings[url] = ping{shown, l.pings[url].dueAt}
			l.fill(l.all)
		}
	})
}

func pingCell(trip time.Duration, err error) gui.Cell {
	cell := gui.Cell{Text: fmt.Sprintf("%d ms", max(trip.Milliseconds(), 1))}
	switch {
	case err != nil:
		return gui.Cell{Text: "no reply", Colour: "alarm"}
	case trip < 80*time.Millisecond:
		cell.Colour = "good"
	case trip > 250*time.Millisecond: // beyond what lag compensation makes up for
		cell.Colour = "alarm"
	}
	return cell
}

// fill keeps the selection on the same server as others come and go.
func (l *serverList) fill(all []loginapi.Server) {
	selected := l.chosen.ID
	if l.some {
		selected = l.all[l.table.Selected].ID
	}
	var rows []gui.Row
	for i, s := range all {
		row := gui.Plain(s.Name, s.World, fmt.Sprintf("%d / %d", s.Players, s.Capacity))
		row.Cells = append(row.Cells, l.pings[s.URL].shown)
		if rows = append(rows, row); s.ID == selected {
			l.table.Selected = i
		}
	}
	l.all, l.some = all, len(all) > 0
	l.table.Set(rows)
}
