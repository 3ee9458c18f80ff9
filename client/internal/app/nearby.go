package app

import (
	"context"
	"log/slog"
	"slices"
	"time"

	"ridgeline/client/internal/gui"
)

const (
	lookInterval = 5 * time.Second
	// missedLooks is how many may fail to find a server before it leaves the list. Wi-Fi drops multicast often.
	missedLooks = 3
	maxNearby   = 32
)

// NearbyServer is a login server on the local network, as it describes itself. Anyone
// there can announce anything; package lan keeps the name printable and the URL undisguised.
type NearbyServer struct{ Name, URL string }

// nearby is the login screen's list of them. Choosing one changes the address, and sends nothing.
type nearby struct {
	app   *App
	find  func(context.Context) ([]NearbyServer, error) // nil if the game does not look
	poll  poll
	all   []sighting // the first is the address that the game started with
	table gui.Table
	shown bool // stays set, so that the form moves only once
}

type sighting struct {
	NearbyServer
	missed int // looks in a row
}

func (n *nearby) bind(a *App) {
	n.app = a
	n.all = []sighting{{NearbyServer: NearbyServer{Name: "Default", URL: a.login.URL}}}
	n.table.Fields = []string{"name", "address"}
	a.Scope.Tables["nearby"] = &n.table
	a.Scope.Flags["nearby.any"] = &n.shown
	a.Scope.Handlers["choose-nearby"] = n.choose
}

func (n *nearby) update() {
	a := n.app
	if n.find == nil || !a.UI.IsOpen("login.xml") || !n.poll.due(a.Now) {
		return
	}
	n.poll.begin(a.work.ctx)
	a.work.start(func(ctx context.Context) func() {
		found, err := n.find(ctx)
		return func() {
			if err != nil && n.poll.failures == 0 {
				slog.Info("cannot look for servers on this network", "error", err)
			}
			n.poll.end(a.Now, lookInterval, err)
			n.merge(found)
		}
	})
}

// merge adds new servers at the end, so that the row under the pointer stays the same.
func (n *nearby) merge(found []NearbyServer) {
	for i := 1; i < len(n.all); i++ {
		n.all[i].missed++
	}
	for _, server := range found {
		if i := n.indexOf(server.URL); i >= 0 {
			n.all[i].missed = 0
		} else if len(n.all) <= maxNearby {
			n.all = append(n.all, sighting{NearbyServer: server})
		}
	}
	n.all = slices.DeleteFunc(n.all, func(s sighting) bool { return s.missed >= missedLooks && s.URL != n.app.login.URL })
	var rows []gui.Row
	for _, s := range n.all {
		rows = append(rows, gui.Row{Cells: []gui.Cell{{Text: s.Name}, {Text: s.URL, Colour: "dim"}}})
	}
	n.table.Selected = n.indexOf(n.app.login.URL)
	n.table.Set(rows)
	n.shown = n.shown || len(n.all) > 1
}

func (n *nearby) indexOf(address string) int {
	return slices.IndexFunc(n.all, func(s sighting) bool { return s.URL == address })
}

// choose does nothing once logged in, whatever a player's own layout offers.
func (n *nearby) choose() {
	a := n.app
	address := n.all[n.table.Selected].URL
	if address == a.login.URL || a.login.Token != "" {
		return
	}
	a.work.restart(a.ctx)
	a.status.clear()
	a.entrance.turnTo(address)
}
