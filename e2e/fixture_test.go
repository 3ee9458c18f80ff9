package e2e

import (
	"context"
	"flag"
	"fmt"
	"log/slog"
	"os"
	"slices"
	"sync"
	"testing"

	"github.com/jackc/pgx/v5/pgxpool"

	"ridgeline/client/session"
	"ridgeline/gameserver"
	"ridgeline/host"
	"ridgeline/internal/testenv"
	"ridgeline/loginserver"
	"ridgeline/migrations"
	"ridgeline/shared/loginapi"
	"ridgeline/shared/movement"
	"ridgeline/shared/world"
	"ridgeline/terrain"
)

// asHost is set in the environment of a test binary that is to be ridgelined.
const asHost = "E2E_AS_HOST"

func TestMain(m *testing.M) {
	if os.Getenv(asHost) != "" {
		host.Main(host.Game{})
		return
	}
	_ = flag.Set("test.parallel", "6") // most tests wait far more than they work; the command line overrides it
	testenv.Main(m)
}

const password = "secret123"

var (
	goEast = movement.Input{Buttons: movement.Forward, Yaw: 1 << 14}
	quiet  = slog.New(slog.DiscardHandler)
)

// migrated saves each test from running the migrations again.
var migrated = testenv.Template{Prepare: func(ctx context.Context, db *pgxpool.Pool) error {
	_, err := migrations.Apply(ctx, db)
	return err
}}

// realm is a running deployment, in this process or another.
type realm struct {
	*testing.T
	testenv.Addresses
	db *pgxpool.Pool
}

func realmAt(t *testing.T, a testenv.Addresses) *realm {
	t.Helper()
	return &realm{T: t, Addresses: a, db: testenv.Connect(t, a.DatabaseURL)}
}

// startRealm starts a login server and no game server.
func startRealm(t *testing.T) *realm {
	t.Helper()
	t.Parallel()
	return startRealmAlone(t)
}

// startRealmAlone is for a test that others' load could upset.
func startRealmAlone(t *testing.T) *realm {
	t.Helper()
	r := realmAt(t, testenv.Addresses{DatabaseURL: migrated.Copy(t)})
	login, err := loginserver.New(t.Context(), loginserver.Config{Database: testenv.Connect(t, r.DatabaseURL), Log: quiet})
	testenv.Must(t, err)
	listener := testenv.Listen(t)
	r.LoginURL = "http://" + listener.Addr().String()
	r.ServerKey = testenv.Query(t, r.db, "SELECT admin.create_server_key('test')")

	ctx, stop := context.WithCancel(context.WithoutCancel(t.Context())) // it must outlast the game servers' last saves
	served := make(chan error)
	go func() { served <- login.Serve(ctx, listener) }()
	t.Cleanup(func() {
		stop()
		testenv.Must(t, <-served)
	})
	return r
}

// up runs `ridgelined up` on the ridge, with a database of the test's own, until it is ready.
func up(t *testing.T, env []string, flags ...string) (testenv.Stack, *realm) {
	t.Helper()
	s := testenv.Up(t, env, testenv.Program(t, "ridgelined"), flags...)
	return s, realmAt(t, s.Addresses)
}

// upFromSource is up for a test that needs the browser client. A release build does not know where its source
// is, and so cannot build one. The test binary does, and stands in for ridgelined.
func upFromSource(t *testing.T, flags ...string) *realm {
	t.Helper()
	program, err := os.Executable()
	testenv.Must(t, err)
	return realmAt(t, testenv.Up(t, []string{asHost + "=1"}, program, flags...).Addresses)
}

// game starts a game server, on the ridge unless told otherwise, and returns its
// ID and a way to stop it early.
func (r *realm) game(c gameserver.Config) (id int64, stop func()) {
	r.Helper()
	if c.World == nil {
		c.World = testenv.Load(r, world.Load, testenv.RidgeFile(r.T))
	}
	if c.Listener == nil {
		c.Listener = testenv.Listen(r.T)
	}
	if c.LoginURL == "" {
		c.LoginURL = r.LoginURL
	}
	c.Key = r.ServerKey
	c.Log = quiet
	server, err := gameserver.New(r.Context(), c)
	testenv.Must(r, err)
	ctx, cancel := context.WithCancel(r.Context())
	var serving sync.WaitGroup
	serving.Go(func() {
		if err := server.Serve(ctx); err != nil {
			r.Error(err)
		}
	})
	stop = func() {
		cancel()
		serving.Wait()
	}
	r.Cleanup(stop)
	return server.ID(), stop
}

func (r *realm) serverID(name string) int64 {
	r.Helper()
	servers, err := loginapi.Client{URL: r.LoginURL}.Servers(r.Context())
	testenv.Must(r, err)
	if i := slices.IndexFunc(servers, func(s loginapi.Server) bool { return s.Name == name }); i >= 0 {
		return servers[i].ID
	}
	return 0
}

// account logs in, first registering the account and a character if need be.
func (r *realm) account(name string) session.Config {
	r.Helper()
	login := loginapi.Client{URL: r.LoginURL}
	if err := login.Register(r.Context(), name, password); loginapi.CodeOf(err) != loginapi.CodeNameTaken {
		testenv.Must(r, err)
	}
	login, err := login.LogIn(r.Context(), name, password)
	testenv.Must(r, err)
	if _, err := login.CreateCharacter(r.Context(), name); loginapi.CodeOf(err) != loginapi.CodeNameTaken {
		testenv.Must(r, err)
	}
	characters, err := login.Characters(r.Context())
	testenv.Must(r, err)
	return session.Config{Login: login, CharacterID: characters[0].ID}
}

func (r *realm) await(what, condition string) {
	r.Helper()
	testenv.Eventually(r, what, func() bool { return testenv.Query(r, r.db, condition) == "true" })
}

// awaitSaved waits until a character is stored at a position.
func (r *realm) awaitSaved(at terrain.Vec3) {
	r.Helper()
	r.await("the walk is saved", fmt.Sprintf("SELECT bool_or(x = '%g') FROM positions", at.X))
}
