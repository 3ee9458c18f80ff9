//go:build unix

package sim_test

import (
	"log/slog"
	"net/http"
	"net/http/httptest"
	"sync"
	"testing"

	"ridgeline/gameserver/internal/desk"
	"ridgeline/gameserver/internal/leases"
	"ridgeline/internal/testenv"
	"ridgeline/shared/loginapi"
	"ridgeline/shared/protocol"
	"ridgeline/shared/world"
)

// BenchmarkChat is the tick of 750 walkers who say 100 lines a second between them. Those are not recorded, or go to a
// login server that takes them, or to one that never answers.
func BenchmarkChat(b *testing.B) {
	w := testenv.Load(b, world.Load, testenv.WashingtonFile(b))
	for _, login := range []string{"none", "answering", "stalled"} {
		b.Run(login, func(b *testing.B) {
			config := configFor(w, ampleBudget)
			if login != "none" {
				config.Desk = runDesk(b, login == "stalled")
			}
			a := newArena(b, config)
			a.addWalkers(750, false)
			next := 0
			measure(b, a, func() {
				a.steer()
				for range 5 {
					next++
					a.peers[next%len(a.peers)].says = []protocol.Chat{{Text: "a line of the length that people usually type"}}
				}
			})
		})
	}
}

func runDesk(b *testing.B, stalled bool) *desk.Desk {
	login := httptest.NewServer(http.HandlerFunc(func(w http.ResponseWriter, _ *http.Request) {
		if stalled {
			<-b.Context().Done()
		}
		w.WriteHeader(http.StatusNoContent)
	}))
	b.Cleanup(login.Close)
	d := desk.New(desk.Config{
		Login:   loginapi.GameClient{URL: login.URL},
		Playing: func() []*leases.Lease { return nil },
		Log:     slog.New(slog.DiscardHandler),
	})
	var running sync.WaitGroup
	running.Go(func() { d.Run(b.Context()) })
	b.Cleanup(running.Wait)
	return d
}
