//go:build unix

package e2e

// Each fault that users of other such systems report has a test whose name begins with TestRealmFault.

import (
	"bytes"
	"fmt"
	"io"
	"net/http"
	"net/http/httptest"
	"net/http/httputil"
	"net/url"
	"path/filepath"
	"regexp"
	"slices"
	"strconv"
	"sync/atomic"
	"testing"
	"time"

	"ridgeline/internal/testenv"
	"ridgeline/shared/movement"
	"ridgeline/shared/protocol"
)

// timeUntilSeenMoving has two players fidget, and returns how long it is until each sees the other move.
func timeUntilSeenMoving(a, b *player) time.Duration {
	a.t.Helper()
	began := time.Now()
	for _, p := range []*player{a, b} {
		p.do(func() { p.steer = func() { p.controls.Yaw += 500 } })
	}
	for watcher, other := range map[*player]*player{a: b, b: a} {
		faced := map[movement.Angle]bool{}
		watcher.until("the other is seen to move", func() bool {
			if seen, ok := watcher.drawn(other); ok {
				faced[seen.Yaw] = true
			}
			return len(faced) > 2
		})
	}
	return time.Since(began)
}

func awaitParting(a, b *player) {
	a.t.Helper()
	a.until("the other is lost from sight", func() bool { return !a.sees(b) })
	b.until("the other is lost from sight", func() bool { return !b.sees(a) })
}

func TestRealmFaultOthersStayInvisibleOrFrozen(t *testing.T) {
	testenv.Long(t)
	t.Parallel()
	f := startFrontier(t)
	f.share(quarters...)
	ann, bob := f.meet()

	expectSoon(t, 2*time.Second, "ghosts have healed from a server's stall", func() time.Duration {
		thaw := freeze(t, f.running[f.serverOf(bob)])
		ann.until("his ghost has gone", func() bool { return !ann.sees(bob) })
		thaw()
		return timeUntilSeenMoving(ann, bob)
	})
	expectSoon(t, 2*time.Second, "ghosts have healed from a server's restart", func() time.Duration {
		name := f.serverOf(bob)
		f.stop(name)
		took := timeUntilSeenMoving(ann, bob)
		f.up(name)
		f.awaitShares(len(quarters))
		return max(took, timeUntilSeenMoving(ann, bob))
	})
	ann.expectNeverDisconnected()
	bob.expectNeverDisconnected()
}

// loginProxy returns another address of the login server. The test may refuse requests, and change the answers that succeed.
func (f *frontier) loginProxy(refuses func(route string) bool, change func(answer []byte) []byte) string {
	f.Helper()
	login, err := url.Parse(f.LoginURL)
	testenv.Must(f, err)
	proxy := httputil.NewSingleHostReverseProxy(login)
	proxy.ErrorHandler = func(w http.ResponseWriter, _ *http.Request, _ error) { w.WriteHeader(http.StatusBadGateway) }
	proxy.ModifyResponse = func(reply *http.Response) error {
		if reply.StatusCode != http.StatusOK {
			return nil
		}
		body, err := io.ReadAll(reply.Body)
		reply.Body.Close()
		body = change(body)
		reply.Body = io.NopCloser(bytes.NewReader(body))
		reply.Header.Set("Content-Length", strconv.Itoa(len(body)))
		return err
	}
	server := httptest.NewServer(http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
		if refuses(r.URL.Path) {
			w.WriteHeader(http.StatusBadGateway)
			return
		}
		proxy.ServeHTTP(w, r)
	}))
	f.Cleanup(server.Close)
	return server.URL
}

// The server is paused with a save that gives Ann the coins in a chest. Bob then takes them, and it wakes and sends that save.
func TestRealmFaultAPausedServerWakesAndOverwritesNewerState(t *testing.T) {
	testenv.Long(t)
	t.Parallel()
	f := startFrontier(t)
	var noSaves, noHeartbeats atomic.Bool
	f.flags = append(f.flags, "--login", f.loginProxy(func(route string) bool {
		return (route == changesRoute && noSaves.Load()) || (route == "/v1/game/heartbeat" && noHeartbeats.Load())
	}, bytes.Clone))
	f.share(quarters...)
	ann, bob := f.meet()
	chest := ann.stock(border-0.5, 62)
	ann.perform(protocol.Action{Name: protocol.ActionOpen, Target: chest})
	f.awaitCoins("Ann 15, Bob 20, thing 5")
	stopCounting := f.countCoins(40)

	name := f.serverOf(ann)
	paused := f.running[name]
	noSaves.Store(true)
	ann.perform(takeStock)
	paused.Await(t, "cannot save")
	thaw := freeze(t, paused)
	bob.until("her ghost has gone", func() bool { return !bob.sees(ann) }) // by when any try that was on its way has been refused
	noSaves.Store(false)
	ann.until("she is back", func() bool { return ann.session.Stats().Disconnects > 0 && ann.session.Reconnecting() == nil })
	f.await("the tile has a new owner", fmt.Sprintf("SELECT bool_and(state = 'running' AND server <> '%s') FROM admin.tiles", name))
	bob.perform(protocol.Action{Name: protocol.ActionOpen, Target: chest})
	bob.perform(takeStock)
	f.awaitCoins("Ann 15, Bob 25")

	noHeartbeats.Store(true) // which would tell it first
	thaw()
	paused.Await(t, "starting afresh")
	noHeartbeats.Store(false)
	f.awaitShares(len(quarters))
	timeUntilSeenMoving(ann, bob)
	f.awaitCoins("Ann 15, Bob 25")
	ann.awaitStack("coin", 15)
	stopCounting()
	bob.expectNeverDisconnected()
}

// A tick that waited would wait as long as the neighbour is stopped, or the bus is, and so would be given up.
func TestRealmFaultOneSlowServerStallsItsNeighbours(t *testing.T) {
	testenv.Long(t)
	t.Parallel()
	f := startFrontier(t)
	f.share(quarters...)
	ann, bob := f.meet()
	progress := func(p *player) (snapshots int) {
		p.do(func() { snapshots = p.snapshots })
		return snapshots
	}
	for what, slow := range map[string]*testenv.Process{"a neighbour": f.running[f.serverOf(bob)], "the bus": f.login} {
		hers := progress(ann)
		began := time.Now()
		for range 4 {
			thaw := freeze(t, slow)
			time.Sleep(900 * time.Millisecond)
			thaw()
			time.Sleep(100 * time.Millisecond)
		}
		due := int(time.Since(began) / movement.Tick)
		played := progress(ann) - hers
		t.Logf("with %s stopped for nine tenths of the time, %d of %d ticks were played", what, played, due)
		if played < due*2/3 { // waiting would leave less than half
			t.Error("that is too few")
		}
	}
	timeUntilSeenMoving(ann, bob)
	ann.expectNeverDisconnected()
}

func TestRealmFaultServersThatDisagreeAboutTheWorldShareARealm(t *testing.T) {
	t.Parallel()
	f := startFrontier(t)
	f.share("a")
	hilly := f.spawn("hilly", "--world", frontierFile(t, testenv.Ridge, 1))
	newer := f.spawn("newer", "--world", frontierFile(t, testenv.Flat, 2))

	richer := frontierFile(t, testenv.Flat, 1)
	more := fmt.Appendf(nil, frontierContent+"[kind.apple]\nmodel = 'berries'\n", 1)
	testenv.Write(t, filepath.Dir(richer), "data/game.toml", more)
	f.up("richer", "--world", richer)
	f.awaitShares(2)
	ann := f.joinAt("Ann", 100, 100)
	f.stop(f.serverOf(ann)) // so that she goes from one content to the other
	ann.perform(protocol.Action{Name: protocol.ActionDrop, From: ann.awaitStack("coin", 20), Count: 1})
	f.awaitCoins("Ann 19, ground 1")
	ann.expectNeverDisconnected()

	expectFailure(t, hilly, "terrain")
	expectFailure(t, newer, "compatibility")
}

var realmAge = regexp.MustCompile(`"age_us": ?(\d+)`)

// skewedLogin returns an address of the login server at which the realm's clock is ahead by so much. A game server never
// asks its own machine what time it is, so this is the only way in which its ticks can be out of step.
func (f *frontier) skewedLogin(ahead time.Duration) string {
	f.Helper()
	return f.loginProxy(func(string) bool { return false }, func(answer []byte) []byte {
		return realmAge.ReplaceAllFunc(answer, func(field []byte) []byte {
			age, _ := strconv.ParseInt(string(realmAge.FindSubmatch(field)[1]), 10, 64) // they are digits
			return fmt.Appendf(nil, `"age_us":%d`, age+ahead.Microseconds())
		})
	})
}

func TestRealmFaultClocksDisagree(t *testing.T) {
	testenv.Long(t)
	t.Parallel()
	const skew = 200 * time.Millisecond
	f := startFrontier(t)
	f.share(quarters[1:]...)
	f.up("ahead", "--login", f.skewedLogin(skew))
	f.awaitShares(len(quarters))

	var ticks []uint32
	players := f.crowdTheCorner()
	testenv.Eventually(t, "one server's ticks are ahead", func() bool {
		ticks = ticks[:0]
		for _, p := range players {
			p.do(func() { ticks = append(ticks, p.report.Tick) })
		}
		slices.Sort(ticks)
		return ticks[3]-ticks[2] == uint32(skew/movement.Tick)
	})
	for _, p := range players {
		p.leave()
	}
	f.runAndFight(*crossings)
}

func TestRealmFaultRubberBandingOrTwoOwnersAtABorder(t *testing.T) {
	testenv.Long(t)
	t.Parallel()
	f := startFrontier(t)
	f.share(quarters...)
	f.runAndFight(*crossings)
}
