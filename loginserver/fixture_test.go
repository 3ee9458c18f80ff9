package loginserver_test

import (
	"errors"
	"log/slog"
	"strings"
	"sync"
	"testing"

	"github.com/jackc/pgx/v5/pgxpool"

	"ridgeline/internal/stack"
	"ridgeline/internal/testenv"
	"ridgeline/loginserver"
	"ridgeline/shared/loginapi"
)

func TestMain(m *testing.M) { testenv.Main(m) }

const goodPassword = "correct horse"

type fixture struct {
	*testing.T
	db     *pgxpool.Pool
	public loginapi.Client
	game   loginapi.GameClient
}

func start(t *testing.T) *fixture {
	t.Helper()
	t.Parallel()
	f := &fixture{T: t, db: testenv.Connect(t, testenv.DatabaseURL(t))}
	server, err := loginserver.New(t.Context(), loginserver.Config{Database: f.db, Log: slog.New(slog.DiscardHandler)})
	testenv.Must(t, err)
	listener, err := stack.Listen(t.Context(), "127.0.0.1:0")
	testenv.Must(t, err)
	var serving sync.WaitGroup
	serving.Go(func() {
		if err := server.Serve(t.Context(), listener); err != nil {
			t.Error(err)
		}
	})
	t.Cleanup(serving.Wait)
	f.public = loginapi.Client{URL: stack.URL(listener)}
	f.game = loginapi.GameClient{URL: f.public.URL, Key: testenv.Query(t, f.db, "SELECT admin.create_server_key('test')")}
	return f
}

// player returns a logged-in account and its character, both with this name.
func (f *fixture) player(name string) (loginapi.Client, int64) {
	f.Helper()
	testenv.Must(f, f.public.Register(f.Context(), name, goodPassword))
	client, err := f.public.LogIn(f.Context(), name, goodPassword)
	testenv.Must(f, err)
	character, err := client.CreateCharacter(f.Context(), name)
	testenv.Must(f, err)
	return client, character.ID
}

func (f *fixture) server(name, world string) loginapi.Run {
	f.Helper()
	run, err := f.game.Register(f.Context(), loginapi.Server{Name: name, URL: "ws://" + name + ".invalid", World: world, Capacity: 10})
	testenv.Must(f, err)
	return run
}

func (f *fixture) ticket(player loginapi.Client, character int64, run loginapi.Run) loginapi.Redemption {
	f.Helper()
	ticket, err := player.Ticket(f.Context(), run.ServerID, character)
	testenv.Must(f, err)
	return loginapi.Redemption{Run: run, Ticket: ticket.Ticket}
}

func (f *fixture) redeem(r loginapi.Redemption) loginapi.Grant {
	f.Helper()
	grant, err := f.game.Redeem(f.Context(), r)
	testenv.Must(f, err)
	return grant
}

// save reports whether the save was accepted.
func (f *fixture) save(run loginapi.Run, seq int64, lease loginapi.Lease, x float32, release bool) bool {
	f.Helper()
	result, err := f.game.Save(f.Context(), loginapi.SaveBatch{
		Run: run, Seq: seq, Saves: []loginapi.Save{{Lease: lease, Position: &loginapi.Position{X: x}, Release: release}},
	})
	testenv.Must(f, err)
	return len(result.Refused) == 0
}

func (f *fixture) refused(err error, status int, code, words string) {
	f.Helper()
	if e, ok := errors.AsType[*loginapi.Error](err); !ok || e.Status != status || e.Code != code || !strings.Contains(e.Message, words) {
		f.Errorf("got %#v; want %d %s with %q", err, status, code, words)
	}
}
