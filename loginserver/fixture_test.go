package loginserver_test

import (
	"context"
	"errors"
	"log/slog"
	"strings"
	"sync"
	"testing"

	"github.com/jackc/pgx/v5/pgxpool"

	"ridgeline/internal/testenv"
	"ridgeline/loginserver"
	"ridgeline/migrations"
	"ridgeline/shared/loginapi"
)

func TestMain(m *testing.M) { testenv.Main(m) }

const goodPassword = "correct horse"

// migrated saves each test from running the migrations again.
var migrated = testenv.Template{Prepare: func(ctx context.Context, db *pgxpool.Pool) error {
	_, err := migrations.Apply(ctx, db)
	return err
}}

type fixture struct {
	testing.TB
	url    string // the database's
	db     *pgxpool.Pool
	public loginapi.Client
	game   loginapi.GameClient
}

func start(t *testing.T) *fixture {
	t.Helper()
	t.Parallel()
	return startAlone(t)
}

func startAlone(t testing.TB) *fixture {
	t.Helper()
	f := &fixture{TB: t, url: migrated.Copy(t)}
	f.db = testenv.Connect(t, f.url)
	f.public = f.replica(loginserver.Config{})
	f.game = loginapi.GameClient{URL: f.public.URL, Key: f.query("SELECT admin.create_server_key('test')")}
	return f
}

// replica starts a login server on the fixture's database.
func (f *fixture) replica(c loginserver.Config) loginapi.Client {
	f.Helper()
	c.Database = f.db
	c.Log = slog.New(slog.DiscardHandler)
	server, err := loginserver.New(f.Context(), c)
	testenv.Must(f, err)
	listener := testenv.Listen(f)
	// It sweeps as it starts, which must be over before a test backdates anything. This row is nearly the last to go.
	f.exec("INSERT INTO character_items (character_id, game, slot, kind, count) VALUES (-1, 'none', 0, 'dust', 1)")
	var serving sync.WaitGroup
	serving.Go(func() {
		if err := server.Serve(f.Context(), listener); err != nil {
			f.Error(err)
		}
	})
	f.Cleanup(serving.Wait)
	const planted = "SELECT count(*) FROM character_items WHERE character_id = -1"
	testenv.Eventually(f, "it has swept", func() bool { return f.query(planted) == "0" })
	return loginapi.Client{URL: "http://" + listener.Addr().String()}
}

func (f *fixture) exec(sql string) {
	f.Helper()
	testenv.Exec(f, f.db, sql)
}

func (f *fixture) query(sql string) string {
	f.Helper()
	return testenv.Query(f, f.db, sql)
}

func (f *fixture) expect(sql, want string) {
	f.Helper()
	if got := f.query(sql); got != want {
		f.Errorf("%s\n got %s\nwant %s", sql, got, want)
	}
}

// fails runs SQL that must be refused with these words.
func (f *fixture) fails(sql, words string) {
	f.Helper()
	if _, err := f.db.Exec(f.Context(), sql); err == nil || !strings.Contains(err.Error(), words) {
		f.Errorf("%s: got %v; want %q", sql, err, words)
	}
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
		Run:   run,
		Seq:   seq,
		Saves: []loginapi.Save{{Lease: lease, Position: &loginapi.Position{X: x}, Release: release}},
	})
	testenv.Must(f, err)
	return len(result.Refused) == 0
}

func (f *fixture) refused(err error, status int, code, words string) {
	f.Helper()
	e, ok := errors.AsType[*loginapi.Error](err)
	if !ok || e.Status != status || e.Code != code || !strings.Contains(e.Message, words) {
		f.Errorf("got %#v; want %d %s with %q", err, status, code, words)
	}
}
