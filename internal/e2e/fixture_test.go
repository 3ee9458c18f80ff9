package e2e

import (
	"context"
	"flag"
	"fmt"
	"log/slog"
	"net"
	"slices"
	"sync"
	"testing"

	"github.com/jackc/pgx/v5/pgxpool"

	"ridgeline/client/session"
	"ridgeline/gameserver"
	"ridgeline/internal/stack"
	"ridgeline/internal/testenv"
	"ridgeline/shared/loginapi"
	"ridgeline/shared/movement"
	"ridgeline/terrain"
)

func TestMain(m *testing.M) {
	_ = flag.Set("test.parallel", "6") // most tests wait far more than they work; the command line overrides it
	testenv.Main(m)
}

const password = "secret123"

var (
	goEast = movement.Input{Buttons: movement.Forward, Yaw: 1 << 14}
	quiet  = slog.New(slog.DiscardHandler)
)

// ridgeWorld starts everyone at the western foot of a ridge.
func ridgeWorld(t *testing.T) string {
	t.Helper()
	return testenv.WorldFile(t, 129, testenv.Ridge, testenv.SpawnAt(42, 64, 1))
}

// realm is a running deployment, in this process or another.
type realm struct {
	*testing.T
	stack.Addresses
	db *pgxpool.Pool
}

func realmAt(t *testing.T, a stack.Addresses) *realm {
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
	s, err := stack.Start(t.Context(), stack.Config{
		DataDir: t.TempDir(), Listen: "127.0.0.1:0", WorldFile: ridgeWorld(t), DatabaseURL: testenv.DatabaseURL(t), Log: quiet,
	})
	testenv.Must(t, err)
	t.Cleanup(func() { testenv.Must(t, s.Stop()) })
	return realmAt(t, s.Addresses)
}

func listen(t *testing.T) net.Listener {
	t.Helper()
	listener, err := stack.Listen(t.Context(), "127.0.0.1:0")
	testenv.Must(t, err)
	t.Cleanup(func() { listener.Close() })
	return listener
}

// game starts a game server, on the ridge unless told otherwise, and returns its
// ID and a way to stop it early.
func (r *realm) game(c gameserver.Config) (id int64, stop func()) {
	r.Helper()
	if c.World == nil {
		c.World = testenv.Load(r, ridgeWorld(r.T))
	}
	if c.Listener == nil {
		c.Listener = listen(r.T)
	}
	if c.LoginURL == "" {
		c.LoginURL = r.LoginURL
	}
	c.Key, c.Log = r.ServerKey, quiet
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

// awaitSaved waits until a character is stored at a place.
func (r *realm) awaitSaved(at terrain.Vec3) {
	r.Helper()
	r.await("the walk is saved", fmt.Sprintf("SELECT bool_or(x = '%g') FROM positions", at.X))
}
