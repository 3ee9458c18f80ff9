package e2e

import (
	"fmt"
	"os"
	"path/filepath"
	"strings"
	"testing"
	"time"

	"ridgeline/client/session"
	"ridgeline/gameserver"
	"ridgeline/internal/testenv"
	"ridgeline/shared/movement"
	"ridgeline/shared/protocol"
	"ridgeline/shared/world"
	"ridgeline/terrain"
)

func TestTwoPlayersSeeEachOtherUntilARidgeComesBetween(t *testing.T) {
	r := startRealm(t)
	server, stop := r.game(gameserver.Config{Name: "a"})
	alice, bob := r.join("Alice", server), r.join("Bob", server)
	bob.until("Bob sees Alice", func() bool { return len(bob.others()) == 1 && bob.others()[0].Name == "Alice" })
	at := bob.walkEast(5)
	alice.until("Alice sees where Bob has walked", func() bool {
		others := alice.others()
		return len(others) == 1 && others[0].Feet.Sub(at).Len() < 0.03 && others[0].Yaw == goEast.Yaw
	})

	bob.walkEast(30)
	var before int
	alice.do(func() { before = alice.updates })
	at = bob.walkEast(3)
	alice.do(func() {
		if alice.updates != before || len(alice.others()) > 0 {
			t.Errorf("with Bob behind the ridge, Alice got %d updates and knows %v", alice.updates-before, alice.others())
		}
	})

	stop()
	bob.until("Bob is told why", func() bool { return strings.Contains(fmt.Sprint(bob.session.Reconnecting()), "shut down") })
	r.game(gameserver.Config{Name: "a"})
	bob.until("Bob is back by himself", func() bool { return bob.err == nil && bob.session.Reconnecting() == nil })
	bob.expectAt(at)
}

func TestJoiningElsewhereTakesTheCharacterAlong(t *testing.T) {
	r := startRealm(t)
	a, _ := r.game(gameserver.Config{Name: "a"})
	b, _ := r.game(gameserver.Config{Name: "b"})
	old := r.join("Alice", a)
	for _, server := range []int64{b, b} { // another server, then the same one
		at := old.walkEast(2)
		next := r.join("Alice", server)
		next.expectAt(at)
		old.expectEnd(protocol.CodeReplaced, "somewhere else")
		old = next
	}
	at := old.walkEast(1)
	old.leave()
	again := r.join("Alice", a)
	again.expectAt(at)
	again.do(func() {
		if yaw := again.session.Self().Yaw; yaw != goEast.Yaw {
			t.Errorf("it faces %d; want %d", yaw, goEast.Yaw)
		}
	})
}

func TestADroppedConnectionResumesWithoutTheLoginServer(t *testing.T) {
	r := startRealm(t)
	listener := testenv.Listen(t)
	game := startRelay(t, listener.Addr().String(), 0, 0)
	login := startRelay(t, strings.TrimPrefix(r.LoginURL, "http://"), 0, 0)
	server, _ := r.game(gameserver.Config{Name: "a", Listener: listener, PublicURL: "ws://" + game.address, LoginURL: login.address})
	alice := r.join("Alice", server)

	login.setBroken(true)
	at := alice.walkEast(2)
	game.setBroken(false)
	alice.until("Alice is back", func() bool { return alice.session.Stats().Disconnects == 1 && alice.session.Reconnecting() == nil })
	alice.expectAt(at)
	at = alice.walkEast(2)
	alice.leave()

	login.setBroken(false)
	r.await("what happened in the outage is stored",
		fmt.Sprintf("SELECT x = '%g' FROM positions, leases WHERE server_id IS NULL AND epoch = 1", at.X))
}

func TestASuspendedClientIsDroppedAloneAndReturnsWithoutABurst(t *testing.T) {
	testenv.Long(t)
	r := startRealm(t)
	server, _ := r.game(gameserver.Config{Name: "a"})
	alice := r.join("Alice", server)
	bob := r.join("Bob", server)
	carol := r.join("Carol", server)
	at := map[*player]terrain.Vec3{alice: alice.walkEast(1), carol: carol.walkEast(1)}
	for p := range at {
		p.do(func() {
			p.suspended = true
			p.controls = goEast
		})
	}
	// Alice is resumed after 12 s. Carol, after a minute, has left the world and joins anew.
	for i, p := range []*player{alice, carol} {
		for range 1 + 3*i {
			bob.ticks(12 * movement.TickRate)
		}
		p.do(func() { p.suspended = false })
		p.until("the player is back", func() bool {
			back := p.session.Stats().Disconnects == 1 && p.session.Reconnecting() == nil
			if moved := p.session.Self().Feet.Sub(at[p]).Len(); back && moved > 3 {
				t.Errorf("she came back %g m further on", moved)
			}
			return back
		})
	}
	bob.do(func() {
		if n := bob.session.Stats().Disconnects; n != 0 || bob.err != nil {
			t.Errorf("Bob had %d disconnects, and %v", n, bob.err)
		}
	})
}

func TestALaggyLinkNeedsNoCorrections(t *testing.T) {
	r := startRealm(t)
	listener := testenv.Listen(t)
	link := startRelay(t, listener.Addr().String(), 75*time.Millisecond, 30*time.Millisecond)
	server, _ := r.game(gameserver.Config{Name: "a", Listener: listener, PublicURL: "ws://" + link.address})
	if trip, err := session.Ping(t.Context(), "ws://"+link.address); err != nil || trip < 90*time.Millisecond {
		t.Errorf("the ping is %v, %v", trip, err)
	}
	alice := r.join("Alice", server)
	for turn := range 16 {
		in := movement.Input{Buttons: movement.Forward, Yaw: movement.Angle(turn * 5000)}
		if turn%4 == 3 {
			in.Buttons |= movement.Jump
		}
		alice.hold(in)
		alice.ticks(10)
	}
	alice.do(func() {
		stats := alice.session.Stats()
		t.Logf("%+v", stats)
		smooth := stats.LargestCorrection < 0.05 && stats.Disconnects == 0
		measured := stats.RoundTrip >= 120*time.Millisecond && stats.Jitter != 0 && stats.BytesPerSecond != 0
		if !smooth || !measured {
			t.Errorf("got %+v", stats)
		}
	})
}

func TestTheWorldIsFetchedOnceAndADamagedCopyAgain(t *testing.T) {
	r := startRealm(t)
	c := r.account("Alice")
	dir := t.TempDir()
	c.ServerID, _ = r.game(gameserver.Config{Name: "a", World: testenv.Load(t, world.Load, testenv.GeneratedFile(t, 1, 400, 80))})
	chunks := func() (n int) {
		c.Worlds = &session.WorldCache{Dir: dir}
		c.OnProgress = func(int, int) { n++ }
		s, err := session.Join(t.Context(), c)
		testenv.Must(t, err)
		s.Close()
		return n
	}
	first, second := chunks(), chunks()
	files, _ := filepath.Glob(filepath.Join(dir, "*"))
	testenv.Must(t, os.Truncate(files[0], 100))
	if third := chunks(); first < 2 || second != 0 || third != first {
		t.Errorf("fetched %d, %d and %d chunks", first, second, third)
	}
}
