package session

import (
	"errors"
	"fmt"
	"slices"
	"strings"
	"testing"

	"ridgeline/internal/testenv"
	"ridgeline/shared/movement"
	"ridgeline/shared/protocol"
)

var goodbyeCrossed = protocol.Goodbye{Code: protocol.CodeCrossed, Message: "crossed"}

// expectSmooth checks that the character is being played on a server, and has never been corrected or disconnected.
func (r *fakeRealm) expectSmooth(on *fakeServer, handovers int) {
	r.t.Helper()
	before := r.body.Feet.X
	r.run(2*lagTicks + 3)
	stats := r.Stats()
	if r.broken != nil || stats.Disconnects != 0 || stats.Handovers != handovers || stats.LargestCorrection != 0 {
		r.t.Errorf("error %v and %+v; want %d hand-overs and nothing else", r.broken, stats, handovers)
	}
	if r.ServerURL() != on.url || r.body.Feet.X <= before {
		r.t.Errorf("it is on %s, and ran from x = %v to %v; want it to run on %s", r.ServerURL(), before, r.body.Feet.X, on.url)
	}
}

func TestARunnerCrossesAndCrossesBackWithNoCorrection(t *testing.T) {
	t.Parallel()
	for _, polled := range []bool{false, true} {
		t.Run(fmt.Sprint("polled ", polled), func(t *testing.T) {
			r, a, b := newFakeRealm(t, polled)
			land, catalogue := r.World(), r.Catalogue()
			r.config.Worlds = &WorldCache{} // as if another session had since filled it
			r.cross(a, b, strings.Replace(b.url, "127.0.0.1", "0.0.0.0", 1))
			r.steer.Buttons |= movement.Jump
			r.cross(b, a, a.url)
			r.expectSmooth(a, 2)

			r.mu.Lock()
			defer r.mu.Unlock()
			if r.World() != land || r.Catalogue() != catalogue || b.fetches != 0 {
				t.Errorf("the world or the catalogue was loaded again, with %d fetches", b.fetches)
			}
			if len(b.hellos) != 1 || !b.hellos[0].Crossing || b.hellos[0].Credential != "across" {
				t.Errorf("the next server was greeted with %+v", b.hellos)
			}
		})
	}
}

func TestNothingAskedDuringACrossingIsLost(t *testing.T) {
	r, a, b := newFakeRealm(t, false)
	act := func() {
		t.Helper()
		_, err := r.Act(protocol.Action{Name: "wave"})
		testenv.Must(t, err)
	}
	act()
	act()
	a.news = a.news.AddOutcome(protocol.Outcome{Number: 1})
	r.order(a, b.url)
	r.until("Ready", func() bool { return b.conn != nil })
	a.owner = false
	a.say(goodbyeCrossed.Append(nil))
	r.until("the Goodbye", func() bool { return r.link.conn == nil })
	act()
	testenv.Must(t, r.Chat(protocol.Chat{Text: "hello"}))
	r.pass(a, b)
	b.news = b.news.AddOutcome(protocol.Outcome{Number: 1}).AddOutcome(protocol.Outcome{Number: 2})
	r.expectSmooth(b, 1)
	if !slices.Equal(b.acted, []uint32{2, 3}) || !slices.Equal(b.said, []string{"hello"}) || len(r.outcomes) != 2 {
		t.Errorf("the next server got actions %v and chat %q, and the outcomes are %v", b.acted, b.said, r.outcomes)
	}
}

func TestPlayGoesOnWhenTheNextServerRefusesOrIsSlow(t *testing.T) {
	r, a, b := newFakeRealm(t, true)
	r.locked(func() { b.refusal = &protocol.Goodbye{Code: protocol.CodeOldClient} })
	r.order(a, b.url)
	r.until("the refusal", func() bool { return r.crossing == nil })
	r.locked(func() { b.mute = true })
	r.order(a, b.url)
	r.until("it to give up", func() bool { return r.crossing == nil })
	r.expectSmooth(a, 0)
}

func TestTheOldServerMayDieWhileTheNextIsOnItsWay(t *testing.T) {
	r, a, b := newFakeRealm(t, true)
	r.order(a, b.url)
	r.until("Ready", func() bool { return b.conn != nil })
	a.hangUp()
	r.until("the end of the connection", func() bool { return r.link.conn == nil })
	r.pass(a, b)
	r.expectSmooth(b, 1)
}

func TestAKickDuringACrossingEndsTheSession(t *testing.T) {
	r, a, b := newFakeRealm(t, false)
	r.order(a, b.url)
	a.say(protocol.Goodbye{Code: protocol.CodeKicked}.Append(nil))
	r.until("the kick", func() bool { return r.broken != nil })
	if goodbye, _ := errors.AsType[protocol.Goodbye](r.broken); goodbye.Code != protocol.CodeKicked {
		t.Errorf("the session ended with %v", r.broken)
	}
}

func TestLeavingDuringACrossingTellsBothServers(t *testing.T) {
	r, a, b := newFakeRealm(t, false)
	r.order(a, b.url)
	r.until("Ready", func() bool { return b.conn != nil && !r.crossing.readyAt.IsZero() })
	r.Close()
	r.run(1)
	if !a.left || !b.left {
		t.Errorf("the old server heard: %v; the next: %v", a.left, b.left)
	}
}

func TestACorrectionAtAHandoverIsCounted(t *testing.T) {
	r, a, b := newFakeRealm(t, false)
	r.order(a, b.url)
	r.until("Ready", func() bool { return b.conn != nil })
	r.locked(func() { r.body.Feet.Z += 8 })
	r.pass(a, b)
	if got := r.Stats().HandoverCorrection; got < 7.9 || got > 8.1 {
		t.Errorf("a move of 8 m was counted as %v", got)
	}
}

func TestABrokenCrossingIsResumedOnTheNextServer(t *testing.T) {
	r, a, b := newFakeRealm(t, false)
	r.order(a, b.url)
	r.until("Ready", func() bool { return b.conn != nil })
	a.owner = false
	b.hangUp()
	a.say(goodbyeCrossed.Append(nil))
	r.until("the resume", func() bool { return r.ServerURL() == b.url && r.Reconnecting() == nil })
	r.mu.Lock()
	defer r.mu.Unlock()
	if hello := b.hellos[len(b.hellos)-1]; !hello.Resume || hello.Credential != b.url {
		t.Errorf("the next server was greeted with %+v", hello)
	}
}

func TestRejoiningStaysInTheRealm(t *testing.T) {
	r, a, b := newFakeRealm(t, false)
	other := r.addServer("away")
	lone := r.addServer("")
	r.locked(func() {
		a.refusal = &protocol.Goodbye{Retry: true, Code: protocol.CodeResumeExpired}
		r.listed[0].Realm = "away" // it has restarted in another
		r.listed[2].Capacity = 1e6
		r.listed[3].Capacity = 1e6
	})
	a.hangUp()
	r.until("the rejoin", func() bool { return r.Stats().Disconnects == 1 && r.Reconnecting() == nil })
	r.mu.Lock()
	defer r.mu.Unlock()
	if r.ServerURL() != b.url || len(other.hellos)+len(lone.hellos) > 0 || !a.hellos[len(a.hellos)-1].Resume {
		t.Errorf("it rejoined %s, want %s; the first server got %+v", r.ServerURL(), b.url, a.hellos)
	}
}

func TestAnUnspecifiedHostIsReachedAsTheLoginServerIs(t *testing.T) {
	for _, c := range []struct{ game, login, want string }{
		{"ws://game.example:7001", "https://play.example", "ws://game.example:7001"},
		{"ws://0.0.0.0:7001", "https://play.example", "ws://play.example:7001"},
		{"ws://[::]:7001/x", "[fd00::1]:7000", "ws://[fd00::1]:7001/x"},
		{"ws://0.0.0.0:7000/game/local-2", "https://play.example/", "wss://play.example/game/local-2"},
		{"wss://[::]:7000/game/local-2", "play.example:80", "ws://play.example:80/game/local-2"},
		{"ws://0.0.0.0:7001", "http://0.0.0.0:7000", "ws://localhost:7001"},
	} {
		if got := reachable(c.game, c.login); got != c.want {
			t.Errorf("%s by way of %s is %s, want %s", c.game, c.login, got, c.want)
		}
	}
}
