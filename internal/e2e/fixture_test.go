package e2e

import (
	"context"
	"errors"
	"flag"
	"fmt"
	"log/slog"
	"net"
	"slices"
	"strings"
	"sync"
	"testing"
	"time"

	"github.com/jackc/pgx/v5/pgxpool"

	"ridgeline/client/session"
	"ridgeline/gameserver"
	"ridgeline/internal/stack"
	"ridgeline/internal/testenv"
	"ridgeline/shared/loginapi"
	"ridgeline/shared/movement"
	"ridgeline/shared/protocol"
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

// player runs a session's frames in the background.
type player struct {
	t *testing.T

	mu        sync.Mutex
	session   *session.Session
	controls  movement.Input
	suspended bool
	err       error
	report    session.Report
	updates   int    // of others
	steer     func() // if set, runs before each frame
	cues      map[protocol.CueKind]int
	heard     []protocol.Chat
}

func (r *realm) join(name string, server int64) *player {
	r.Helper()
	p, c := &player{t: r.T}, r.account(name)
	c.ServerID, c.OnSnapshot = server, func(report *session.Report) {
		p.report, p.updates = *report, p.updates+len(report.Updated)
	}
	c.OnChat = func(line protocol.Chat) { p.heard = append(p.heard, line) }
	p.cues, c.OnCue = map[protocol.CueKind]int{}, func(cue protocol.Cue) { p.cues[cue.Kind]++ }
	var err error
	p.session, err = session.Join(r.Context(), c)
	testenv.Must(r, err)
	p.controls.Yaw = p.session.Self().Yaw
	var frames sync.WaitGroup
	frames.Go(func() {
		for ; r.Context().Err() == nil; time.Sleep(time.Second / 60) {
			p.do(func() {
				if p.steer != nil {
					p.steer()
				}
				if !p.suspended {
					p.err = p.session.Update(time.Now(), p.controls)
				}
			})
		}
		p.leave()
	})
	r.Cleanup(frames.Wait)
	return p
}

func (p *player) do(work func()) {
	p.mu.Lock()
	defer p.mu.Unlock()
	work()
}

func (p *player) leave()                 { p.do(p.session.Close) }
func (p *player) hold(in movement.Input) { p.do(func() { p.controls = in }) }

// until waits for something about the player, which it may look at freely.
func (p *player) until(what string, happened func() bool) {
	p.t.Helper()
	testenv.Eventually(p.t, what, func() (yes bool) {
		p.do(func() { yes = happened() })
		return yes
	})
}

func (p *player) others() []session.Character { return p.session.AppendOthers(nil) }

// ticks waits for the server to run this many.
func (p *player) ticks(n uint32) {
	p.t.Helper()
	var from uint32
	p.do(func() { from = p.report.Tick })
	p.until("ticks pass", func() bool { return p.report.Tick >= from+n })
}

// walkEast walks some metres, stops, and returns where the server says it is.
func (p *player) walkEast(metres float32) (feet terrain.Vec3) {
	p.t.Helper()
	p.do(func() { feet, p.controls = p.report.Feet, goEast })
	furthest, since := feet.X, time.Now()
	p.until("the walk is done", func() bool {
		if p.report.Feet.X > furthest+0.05 {
			furthest, since, p.controls = p.report.Feet.X, time.Now(), goEast
		} else if time.Since(since) > time.Second { // someone is in the way
			p.controls.Buttons |= movement.Right
		}
		return p.report.Feet.X >= feet.X+metres
	})
	p.hold(movement.Input{Yaw: goEast.Yaw})
	p.ticks(5)
	p.until("the walker rests", func() bool {
		feet = p.report.Feet
		return p.session.Self().Feet == feet
	})
	return feet
}

// expectEnd waits until the session is over, for this reason.
func (p *player) expectEnd(code, words string) {
	p.t.Helper()
	p.until("the session ends", func() bool { return p.err != nil })
	p.do(func() {
		if why, _ := errors.AsType[protocol.Goodbye](p.err); why.Code != code || !strings.Contains(why.Message, words) {
			p.t.Errorf("it ended with %#v; want %s with %q", p.err, code, words)
		}
	})
}

func (p *player) hears(words string) {
	p.t.Helper()
	p.until("the player hears "+words, func() bool {
		return slices.ContainsFunc(p.heard, func(line protocol.Chat) bool { return strings.Contains(line.Text, words) })
	})
}

func (r *realm) await(what, condition string) {
	r.Helper()
	testenv.Eventually(r, what, func() bool { return testenv.Query(r, r.db, condition) == "true" })
}

func (r *realm) awaitSaved(name string, at terrain.Vec3) {
	r.Helper()
	r.await(name+" is saved", fmt.Sprintf("SELECT x = '%g' FROM positions JOIN characters ON id = character_id WHERE name = '%s'", at.X, name))
}

func (p *player) expectAt(want terrain.Vec3) {
	p.t.Helper()
	p.do(func() {
		if p.report.Feet != want {
			p.t.Errorf("the character is at %v; want %v", p.report.Feet, want)
		}
	})
}
