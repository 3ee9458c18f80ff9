package e2e

import (
	"context"
	"strings"
	"sync/atomic"
	"testing"

	"ridgeline/gameserver"
	"ridgeline/gameserver/rules"
	"ridgeline/internal/testenv"
	"ridgeline/shared/protocol"
	"ridgeline/shared/world"
)

// faulty awards 5 on joining. Once it is armed, one of its methods awards 100 more and panics.
type faulty struct {
	method string
	armed  atomic.Bool
	game   rules.Game
}

func (f *faulty) Start(g rules.Game) { f.game = g }
func (f *faulty) Leave(rules.Player) { f.trip("Leave") }
func (f *faulty) Tick()              { f.trip("Tick") }

func (f *faulty) Join(p rules.Player) {
	p.Award(5)
	f.trip("Join")
}

func (f *faulty) trip(method string) {
	if f.armed.Load() && method == f.method {
		f.game.Players()[0].Award(100)
		panic("a fault in " + method)
	}
}

func TestEveryoneIsSavedWhenTheRulesPanic(t *testing.T) {
	for _, method := range []string{"Tick", "Join", "Leave"} {
		t.Run(method, func(t *testing.T) {
			r := startRealm(t)
			mode := &faulty{method: method}
			server, err := gameserver.New(t.Context(), gameserver.Config{
				Name:     "a",
				World:    testenv.Load(t, world.Load, testenv.RidgeFile(t)),
				Rules:    mode,
				Listener: testenv.Listen(t),
				LoginURL: r.LoginURL,
				Key:      r.ServerKey,
				Log:      quiet,
			})
			testenv.Must(t, err)
			ctx, stop := context.WithCancel(t.Context())
			defer stop()
			served := make(chan error, 1)
			go func() { served <- server.Serve(ctx) }()

			at := r.join("Alice", server.ID()).walkEast(1)
			mode.armed.Store(true)
			switch method {
			case "Join":
				bob := r.account("Bob")
				ticket, err := bob.Login.Ticket(t.Context(), server.ID(), bob.CharacterID)
				testenv.Must(t, err)
				hello := protocol.Hello{Credential: ticket.Ticket}.Append(nil)
				if why := say(t, ticket.URL, hello, []byte{byte(protocol.KindReady)}); why.Code != protocol.CodeShutdown {
					t.Errorf("the newcomer was told %#v", why)
				}
			case "Leave":
				stop()
			}

			if err := <-served; err == nil || !strings.Contains(err.Error(), "a fault in "+method) {
				t.Errorf("it ended with %v", err)
			}
			r.awaitSaved(at)
			r.await("only whole ticks are saved", "SELECT xp = 5 FROM characters WHERE name = 'Alice'")
			r.await("every lease is released", "SELECT count(server_id) = 0 FROM leases")
		})
	}
}
