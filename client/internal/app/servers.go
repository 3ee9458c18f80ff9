package app

import (
	"context"
	"fmt"
	"slices"
	"time"

	"ridgeline/client/internal/gui"
	"ridgeline/shared/loginapi"
)

const refreshInterval = 2 * time.Second

type serverMenu struct {
	*menu
	list      gui.List
	servers   []loginapi.Server
	refreshAt time.Time
	failing   bool // the status line is about the list itself
}

func (a *App) showServers(character loginapi.Character, problem error) {
	m := &serverMenu{menu: a.newMenu(600, problem), list: gui.List{
		Columns: []gui.Column{{Title: "Server", Share: 0.36}, {Title: "World", Share: 0.42}, {Title: "Players", Share: 0.22, Align: gui.Right}},
		Lines:   6, Empty: "Looking for servers…",
	}}
	m.tick, m.form.OnCancel = m.refresh, a.showCharacters
	m.form.OnSubmit = func() {
		if len(m.servers) > 0 {
			a.showLoading(character, m.servers[m.list.Selected])
		}
	}
	m.form.Widgets = []gui.Widget{
		title("Choose a server"), caption("Playing as " + character.Name), &m.list, &m.status,
		gui.Row{&gui.Button{Text: "Join", Primary: true, OnPress: m.form.OnSubmit}, &gui.Button{Text: "Back", OnPress: a.showCharacters}},
	}
}

func (m *serverMenu) refresh() {
	if m.busy || m.app.Now.Before(m.refreshAt) {
		return
	}
	m.busy = true
	login := m.app.login
	m.app.work.start(func(ctx context.Context) func() {
		servers, err := login.Servers(ctx)
		return func() {
			if err != nil || m.failing {
				m.report(err)
			}
			m.busy, m.failing, m.refreshAt = false, err != nil, m.app.Now.Add(refreshInterval)
			m.fill(servers)
		}
	})
}

// fill keeps the selection on the same server as others come and go.
func (m *serverMenu) fill(servers []loginapi.Server) {
	if len(m.servers) > 0 {
		selected := m.servers[m.list.Selected].ID
		m.list.Selected = max(slices.IndexFunc(servers, func(s loginapi.Server) bool { return s.ID == selected }), 0)
	}
	m.servers, m.list.Rows, m.list.Empty = servers, nil, "No game server is running."
	for _, s := range servers {
		m.list.Rows = append(m.list.Rows, []string{s.Name, s.World, fmt.Sprintf("%d / %d", s.Players, s.Capacity)})
	}
}
