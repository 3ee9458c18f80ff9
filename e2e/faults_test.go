//go:build unix

package e2e

import (
	"fmt"
	"syscall"
	"testing"
	"time"

	"ridgeline/internal/testenv"
	"ridgeline/shared/loginapi"
	"ridgeline/shared/movement"
	"ridgeline/shared/protocol"
)

func TestOneSessionSurvivesARestartOfTheLoginServer(t *testing.T) {
	t.Parallel()
	f := startFleet(t, testenv.RidgeFile(t), "login", "a", "b")
	a, b := f.serverID("a"), f.serverID("b")
	old := f.join("Alice", a)
	f.signal("login", syscall.SIGKILL)
	at := old.walkEast(2)
	f.up("login")
	f.await("both servers are back", "SELECT count(*) = 2 FROM admin.servers WHERE live")
	next := f.join("Alice", b)
	next.expectAt(at)
	old.expectEnd(protocol.CodeReplaced, "somewhere else")
	next.walkEast(1)
	if online := testenv.Query(t, f.db, "SELECT string_agg(server, ' ') FROM admin.online"); online != "b" {
		t.Errorf("she is on %q", online)
	}
}

func TestAFrozenClientOrServerKeepsNobodyOut(t *testing.T) {
	testenv.Long(t)
	t.Parallel()
	f := startFleet(t, testenv.RidgeFile(t), "login", "a", "b")
	a, b := f.serverID("a"), f.serverID("b")
	frozen := f.join("Alice", a)
	at := frozen.walkEast(2)
	frozen.do(func() { frozen.suspended = true })
	alice := f.join("Alice", a)
	alice.expectAt(at)

	at = alice.walkEast(2)
	f.awaitSaved(at)
	alice.do(func() { alice.suspended = true })
	f.signal("a", syscall.SIGSTOP)
	alice = f.join("Alice", b)
	alice.expectAt(at)
	at = alice.walkEast(2)
	f.signal("a", syscall.SIGCONT)
	testenv.Eventually(t, "the thawed server's save is refused", func() (refused bool) {
		f.front.do(func() {
			var n tally
			n.add(f.front.ledger[1].saves)
			refused = n.refused > 0
		})
		return refused
	})
	f.awaitSaved(at)
}

func TestAKilledServerLeavesTheListAndItsPlayersMove(t *testing.T) {
	testenv.Long(t)
	t.Parallel()
	f := startFleet(t, testenv.RidgeFile(t), "login", "a", "b")
	alice := f.join("Alice", f.serverID("a"))
	b := f.serverID("b")
	at := alice.walkEast(2)
	f.awaitSaved(at)
	f.signal("a", syscall.SIGKILL)
	killed := time.Now()
	alice.until("she is on the other server", func() bool { return alice.session.ServerID() == b })
	t.Log("back in after", time.Since(killed))
	alice.expectAt(at)

	f.spawn("a")
	f.await("it has registered", "SELECT run = 2 FROM servers WHERE name = 'a'")
	f.signal("a", syscall.SIGKILL)
	testenv.Eventually(t, "it is off the list", func() bool { return f.serverID("a") == 0 })
	f.up("a")
	f.join("Alice", f.serverID("a")).expectAt(at)
}

func TestASwitchWaitsForDelayedSavesAndALateOneIsRefused(t *testing.T) {
	t.Parallel()
	f := startFleet(t, testenv.WorldFile(t, 129, testenv.Flat, twoTeams+"damage = 100\ntag_xp = 60"), "login", "a", "b")
	alice := f.join("Alice", f.serverID("a"))
	bob := f.join("Bob", f.serverID("a"))
	f.front.do(func() { f.front.saveDelay = 2 * time.Second })
	alice.track(func() movement.Buttons { return movement.Fire })
	bob.until("Bob is tagged", func() bool { return bob.session.Self().Out })
	bob.leave()
	alice = f.join("Alice", f.serverID("b"))
	alice.until("the other server knows her experience", func() bool { return alice.session.Status().XP == 60 })

	var old grant
	f.front.do(func() { old = f.front.ledger[1].grants[0] })
	result, err := loginapi.GameClient{URL: f.LoginURL, Key: f.ServerKey}.Save(t.Context(), loginapi.SaveBatch{
		Run:   old.run,
		Seq:   1 << 40,
		Saves: []loginapi.Save{{Lease: old.Lease, Progress: &loginapi.Progress{}}},
	})
	xp := testenv.Query(t, f.db, "SELECT xp FROM characters WHERE id = 1")
	if err != nil || len(result.Refused) != 1 || xp != "60" {
		t.Errorf("the late save got %v, %v, and she has %s", result, err, xp)
	}
}

const bothSides = "SELECT coalesce(sum((stats->>'tags')::int), 0) = coalesce(sum((stats->>'outs')::int), 0) FROM characters"

// endlessRound is a game in which every hit is a tag worth 7 experience, and nobody is out for long.
const endlessRound = twoTeams + `damage = 100
tag_xp = 7
respawn_seconds = 0.5
winning_score = 1000
score_per_player = 1000`

// duel has Alice tag Bob about once a second, for 7 experience each time.
func duel(t *testing.T) (f *fleet, alice *player) {
	t.Helper()
	t.Parallel()
	f = startFleet(t, testenv.WorldFile(t, 129, testenv.Flat, endlessRound), "login", "a")
	alice = f.join("Alice", f.serverID("a"))
	f.join("Bob", f.serverID("a"))
	alice.track(func() movement.Buttons { return movement.Fire })
	return f, alice
}

func TestBothSidesOfATagAreStoredOrNeither(t *testing.T) {
	testenv.Long(t)
	f, _ := duel(t)
	balanced := func() {
		if testenv.Query(t, f.db, bothSides) != "true" {
			t.Fatal("one side of a tag is stored without the other")
		}
	}
	testenv.Eventually(t, "five tags are stored", func() bool {
		balanced()
		return testenv.Query(t, f.db, "SELECT sum(xp) >= 35 FROM characters") == "true"
	})
	f.signal("a", syscall.SIGKILL)
	balanced()
}

func TestPlayGoesOnThroughAMinutesOutageAndAllIsStored(t *testing.T) {
	testenv.Long(t)
	for part, cut := range map[string]func(*fleet) (mend func()){
		"login": func(f *fleet) func() {
			f.signal("login", syscall.SIGKILL)
			return func() { f.up("login") }
		},
		"postgres": func(f *fleet) func() {
			f.crashPostgres()
			return func() { f.startPostgres() }
		},
	} {
		t.Run(part, func(t *testing.T) {
			f, alice := duel(t)
			mend := cut(f)
			for range 6 {
				alice.ticks(10 * movement.TickRate)
			}
			alice.track(func() movement.Buttons { return 0 })
			alice.ticks(movement.TickRate)
			var earned int64
			alice.do(func() {
				earned = alice.session.Status().XP
				if earned < 20*7 || alice.session.Stats().Disconnects > 0 {
					t.Errorf("she earned %d, with %+v", earned, alice.session.Stats())
				}
			})
			alice.leave()
			mend()
			f.await("what she earned is stored", fmt.Sprintf("SELECT sum(xp) = %d AND (%s) FROM characters", earned, bothSides))
		})
	}
	t.Parallel()
}

func TestAFullServerThatIsStoppedWarnsSavesAndSendsItsPlayersOn(t *testing.T) {
	t.Parallel()
	f := startFleet(t, testenv.RidgeFile(t), "login", "b")
	f.up("a", "--capacity", "2")
	alice := f.join("Alice", f.serverID("a"))
	bob := f.join("Bob", f.serverID("a"))
	b := f.serverID("b")
	hers := alice.walkEast(4)
	his := bob.walkEast(1)
	f.stop("a")
	for _, p := range []*player{alice, bob} {
		p.hears("closing in 2s")
		p.until("the player has moved", func() bool { return p.session.ServerID() == b })
	}
	alice.expectAt(hers)
	bob.expectAt(his)
}
