//go:build unix

package e2e

import (
	"bytes"
	"fmt"
	"os"
	"sync/atomic"
	"syscall"
	"testing"
	"time"

	"ridgeline/internal/testenv"
	"ridgeline/shared/protocol"
	"ridgeline/terrain"
)

// crowdTheCorner puts a player in each tile, near where the four meet.
func (f *frontier) crowdTheCorner() (players []*player) {
	f.Helper()
	for i := range 4 {
		players = append(players, f.joinAt(fmt.Sprint("Settler", i), float32(border-20+i%2*40), float32(border-20+i/2*40)))
	}
	awaitSight(players...)
	return players
}

func TestRealmGivesANewServerAShareAndRestartsAllWithNobodyDisconnected(t *testing.T) {
	testenv.Long(t)
	t.Parallel()
	f := startFrontier(t)
	f.share("a", "b")
	players := f.crowdTheCorner()
	chest := players[0].stock(border-20, border-22)
	runner := f.joinAt("Runner", border-12, 60)
	runner.patrol(terrain.Vec3{X: border + 12, Z: 60}, terrain.Vec3{X: border + 12, Z: 140}, terrain.Vec3{X: border - 12, Z: 60})
	const bots = 20
	loadtest := ridgelined(t, "loadtest", "--login", f.LoginURL, "--database-url", f.DatabaseURL, "--realm", "home",
		"--behaviour", "crowd", "--bots", fmt.Sprint(bots), "--duration", "10m", "--json")
	f.awaitOnline(len(players) + 1 + bots)

	began := time.Now()
	f.up("c")
	f.await("it has a tile and a player", `
		SELECT EXISTS (SELECT FROM admin.tiles WHERE server = 'c') AND EXISTS (SELECT FROM admin.online WHERE server = 'c')`)
	expectWithin(t, 30*time.Second, "the new server has its share", time.Since(began))

	for _, name := range []string{"a", "b", "c"} {
		began = time.Now()
		f.stop(name)
		expectWithin(t, 45*time.Second, "a server has handed everything on", time.Since(began))
		f.await("the others have it all", "SELECT bool_and(state = 'running') FROM admin.tiles")
		f.up(name) // the next is stopped at once, as an orchestrator would
	}
	f.awaitShares(3)
	f.expectOneOwnerEach(len(players) + 1 + bots)
	testenv.Must(t, loadtest.Process.Signal(os.Interrupt))
	var result botsResult
	result.read(t, loadtest)
	if result.Disconnects > 0 || result.Handovers < bots {
		t.Errorf("the bots' result is %+v", result)
	}
	awaitSight(players...)
	players[0].perform(protocol.Action{Name: protocol.ActionOpen, Target: chest})
	players[0].perform(takeStock)
	players[0].awaitStack("coin", 20)
	for _, p := range append(players, runner) {
		p.expectNeverDisconnected()
	}
}

func TestRealmFaultATileStaysLockedToADeadServer(t *testing.T) {
	t.Parallel()
	f := startFrontier(t)
	f.share(quarters...)
	ann, bob := f.meet()
	chest := ann.stock(border-2, 62)
	f.awaitCoins("Ann 15, Bob 20, thing 5")

	dead := f.serverOf(ann)
	killedAt := time.Now()
	f.signal(dead, syscall.SIGKILL)
	var dealt, back time.Duration
	testenv.Eventually(t, "the tile has a new owner, and the player is back", func() bool {
		if owner := f.ownerAt(border-2, 62); owner == dead || owner == "" {
			dealt = time.Since(killedAt)
			return false
		}
		back = time.Since(killedAt)
		playing := false
		ann.do(func() { playing = ann.session.Stats().Disconnects > 0 && ann.session.Reconnecting() == nil })
		return playing
	})
	expectWithin(t, 10*time.Second, "the tile has a new owner", dealt)
	expectWithin(t, 15*time.Second, "the player is back", back)

	awaitSight(ann, bob)
	bob.walkTo(border-0.5, 61.5)
	bob.perform(protocol.Action{Name: protocol.ActionOpen, Target: chest})
	bob.perform(takeStock)
	f.awaitCoins("Ann 15, Bob 25")
	bob.expectNeverDisconnected()
}

// The outage is longer than a server may be silent, and the bus is spared.
func TestRealmHasNoWallAtABorderWhileItsLoginServerIsAway(t *testing.T) {
	testenv.Long(t)
	t.Parallel()
	f := startFrontier(t)
	var away atomic.Bool
	f.flags = append(f.flags, "--login", f.loginProxy(func(string) bool { return away.Load() }, bytes.Clone))
	f.share(quarters...)
	ann, bob := f.meet()
	home := f.serverOf(ann)

	away.Store(true)
	f.running[home].Await(t, "not answering")
	ann.walkTo(border-1, 63)
	ann.walkTo(border+40, 63)
	bob.until("he sees how far she has gone", func() bool {
		her, _ := bob.drawn(ann)
		return her.Feet.X > border+39
	})
	away.Store(false)
	ann.until("she is handed over after all", func() bool { return ann.session.Stats().Handovers > 0 })
	f.expectOneOwnerEach(2)
	ann.expectNeverDisconnected()
	bob.expectNeverDisconnected()
	for name, p := range f.running {
		if logged(p, "starting afresh") > 0 {
			t.Errorf("%s was taken for dead", name)
		}
	}
}

func TestRealmTakesBackAPlayerWhoCannotReachTheNextServer(t *testing.T) {
	testenv.Long(t)
	t.Parallel()
	f := startFrontier(t)
	doors := map[string]*relay{}
	for _, name := range quarters {
		address := fmt.Sprint("127.0.0.1:", freePort(t))
		doors[name] = startRelay(t, address, 0, 0)
		f.up(name, "--listen", address, "--public-url", "ws://"+doors[name].address)
	}
	f.awaitShares(len(quarters))
	ann := f.joinAt("Ann", border-1, 60)
	home := f.serverOf(ann)
	doors[f.ownerAt(border+12, 60)].setBroken(true)

	ann.walkTo(border+12, 60)
	testenv.Eventually(t, "the hand-over is taken back", func() bool {
		_, page := get(t, printedURL(f.running[home], "Metrics are at"))
		return gauge(page, `ridgeline_handovers_total{outcome="taken_back"`) == "1"
	})
	ann.perform(protocol.Action{Name: protocol.ActionDrop, From: ann.awaitStack("coin", 20), Count: 1})
	f.awaitCoins("Ann 19, ground 1")
	ann.expectNeverDisconnected()
	if now := f.serverOf(ann); now != home {
		t.Errorf("she has gone from %q to %q", home, now)
	}
}
