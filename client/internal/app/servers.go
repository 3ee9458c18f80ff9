package app

import (
	"context"
	"fmt"
	"math"
	"slices"
	"strings"
	"time"

	"ridgeline/client/internal/gui"
	"ridgeline/client/session"
	"ridgeline/shared/loginapi"
)

const (
	refreshInterval = 4 * time.Second
	// A list that has been open for idleTime is seldom being watched, and is refreshed less.
	idleTime            = time.Minute
	idleRefreshInterval = 15 * time.Second
	pingInterval        = 30 * time.Second
	pingTimeout         = 4 * time.Second
	maxListed           = 2000
	maxPinging          = 4 // more at once would queue behind each other on a slow link
)

// serverList is choosing a game server.
type serverList struct {
	app    *App
	all    []loginapi.Server
	table  gui.Table
	chosen loginapi.Server
	empty  string
	some   bool
	// message is what the login server's admins have to say, such as when it closes for maintenance.
	message string

	poll     poll
	openedAt time.Time
	problem  string // with the list itself; "" if the last request worked
	pings    map[string]ping
	pinging  int
}

type ping struct {
	shown gui.Cell
	dueAt time.Time
}

func (l *serverList) bind(a *App) {
	l.app = a
	l.table.Fields = []string{"name", "world", "players", "ping", "game"}
	s := a.Scope
	s.Tables["servers"] = &l.table
	s.Texts["servers.empty"] = &l.empty
	s.Texts["servers.message"] = &l.message
	s.Flags["servers.any"] = &l.some
	s.Texts["server.name"] = &l.chosen.Name
	s.Texts["server.world"] = &l.chosen.World
	s.Handlers["show-servers"] = l.show
	s.Handlers["join"] = l.join
}

func (l *serverList) show() {
	l.app.show("servers.xml")
	l.openedAt = l.app.Now
	l.problem = ""
	l.message = ""
	l.pings = map[string]ping{}
	l.pinging = 0
	l.fill(nil)
	l.empty = "Looking for servers…"
	l.poll.hurry()
}

func (l *serverList) join() {
	if l.some {
		l.chosen = l.all[l.table.Selected]
		l.app.loading.start()
	}
}

// current returns the server that is selected in the list or, with no list, the one last joined.
func (l *serverList) current() loginapi.Server {
	if l.some && l.app.UI.IsOpen("servers.xml") {
		return l.all[l.table.Selected]
	}
	return l.chosen
}

// follow keeps up with a session that has moved by itself.
func (l *serverList) follow(id int64) {
	if id == l.chosen.ID || l.chosen.Realm != "" { // it never leaves a realm
		return
	}
	l.chosen = loginapi.Server{ID: id, Name: "Another server", Game: l.chosen.Game, GameTitle: l.chosen.GameTitle}
	l.app.entrance.notePlay()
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
	if l.poll.due(l.app.Now) {
		l.fetch()
	}
	if l.problem != "" {
		l.countDown()
	}
	for _, s := range l.all {
		if l.pinging < maxPinging && l.app.Now.After(l.pings[s.URL].dueAt) {
			l.ping(s.URL)
		}
	}
}

// fetch keeps the last list if it fails, since those servers may well be running.
func (l *serverList) fetch() {
	a := l.app
	login := l.app.login
	l.poll.begin(a.work.ctx)
	a.work.start(func(ctx context.Context) func() {
		list, err := login.ServerList(ctx)
		return func() {
			interval := refreshInterval
			if a.Now.Sub(l.openedAt) > idleTime {
				interval = idleRefreshInterval
			}
			l.poll.end(a.Now, interval, err)
			if err != nil {
				l.empty = ""
				l.problem = explain(err)
				return
			}
			if l.problem != "" {
				a.status.clear()
			}
			l.empty = "No game server is running. This list refreshes by itself."
			l.problem = ""
			l.message = fitMessage(list.Message)
			l.fill(mergeRealms(list.Servers[:min(len(list.Servers), maxListed)], l.current().ID))
		}
	})
}

// fitMessage leaves room for the list, whatever a server sends.
func fitMessage(message string) string {
	const (
		mostLines = 2
		longest   = 200
	)
	var lines []string
	for line := range strings.Lines(message) {
		shown := shorten(strings.TrimSpace(visible(line)), longest)
		if shown != "" && len(lines) < mostLines {
			lines = append(lines, shown)
		}
	}
	return strings.Join(lines, "\n")
}

// countDown says why the list is not fresh, and when it will be asked for again.
func (l *serverList) countDown() {
	s := &l.app.status
	s.text = l.problem + " Asking again…"
	s.colour = "alarm"
	if wait := l.poll.dueAt.Sub(l.app.Now); wait > 0 {
		s.text = fmt.Sprintf("%s Next try in %.0f s.", l.problem, math.Ceil(wait.Seconds()))
	}
	s.retry = l.poll.hurry
	s.canRetry = l.poll.canHurry(l.app.Now)
}

func (l *serverList) ping(url string) {
	l.pinging++
	l.pings[url] = ping{l.pings[url].shown, l.app.Now.Add(jitter(pingInterval))}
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
	selected := l.chosen
	if l.some {
		selected = l.all[l.table.Selected]
	}
	var rows []gui.Row
	for i, s := range all {
		row := gui.Plain(s.Name, s.World, occupancy(s))
		row.Cells = append(row.Cells, l.pings[s.URL].shown, gui.Cell{Text: s.GameTitle})
		rows = append(rows, row)
		if s.ID == selected.ID || s.SharesRealm(selected) {
			l.table.Selected = i
		}
	}
	l.all = all
	l.some = len(all) > 0
	l.table.Set(rows)
}

func occupancy(s loginapi.Server) string {
	if s.Busy {
		return fmt.Sprintf("%d, busy", s.Players)
	}
	return fmt.Sprintf("%d / %d", s.Players, s.Capacity)
}
