//go:build unix

package e2e

import (
	"encoding/json"
	"fmt"
	"maps"
	"os"
	"slices"
	"syscall"
	"testing"
	"time"

	"ridgeline/internal/testenv"
)

// swarm has bots play until the function that it returns is called, which expects them all to be in.
func (f *fleet) swarm(bots int, server string) (finish func() loadResult) {
	f.Helper()
	p := ridgelined(f.T, "loadtest", "--login", f.LoginURL, "--database-url", f.DatabaseURL,
		"--bots", fmt.Sprint(bots), "--server", server, "--duration", "10m", "--json")
	return func() (result loadResult) {
		f.Helper()
		testenv.Must(f, p.Process.Signal(os.Interrupt))
		testenv.Must(f, json.Unmarshal([]byte(expectSuccess(f.T, p)), &result))
		if result.Bots != bots {
			f.Errorf("of %d bots: %+v", bots, result)
		}
		return result
	}
}

// awaitWalking waits until so many have been saved on the move since they last joined.
func (f *fleet) awaitWalking(bots int) {
	f.Helper()
	f.awaitOnline(bots)
	f.await("all are walking", fmt.Sprintf(`
		SELECT count(*) = %d FROM leases JOIN listed_servers s ON (s.id, s.run) = (server_id, leases.run)
		WHERE save_seq > 0`, bots))
}

// These do not run in parallel, since their bots take a core.

func TestFiveHundredBotsReturnToAKilledServerAtTheirOwnTimes(t *testing.T) {
	testenv.Long(t)
	const bots = 500
	f := startFleet(t, testenv.WorldFile(t, 1025, testenv.Flat, "[interest]\nview_radius = 50"), "login", "a")
	finish := f.swarm(bots, "a")
	f.awaitWalking(bots)
	f.signal("a", syscall.SIGKILL)
	killed := time.Now()
	f.up("a")
	f.awaitWalking(bots)
	if result := finish(); result.Disconnects != bots {
		t.Errorf("got %+v", result)
	}
	f.front.do(func() {
		tries := slices.Sorted(maps.Values(f.front.tickets))
		most := 12 + 2*int(time.Since(killed).Seconds())
		if tries[0] == tries[bots-1] || tries[bots-1] > most {
			t.Errorf("bots asked for %d to %d tickets each; want numbers that differ, up to %d", tries[0], tries[bots-1], most)
		}
	})
}

func TestRestartingEveryServerInTurnLosesNothing(t *testing.T) {
	testenv.Long(t)
	const bots = 200
	f := startFleet(t, testenv.WorldFile(t, 1025, testenv.Flat, "[interest]\nview_radius = 50"), "login1", "login2", "a", "b")
	finishes := []func() loadResult{f.swarm(bots/2, "a"), f.swarm(bots/2, "b")}
	f.awaitWalking(bots)
	for _, name := range []string{"a", "login1", "b", "login2"} {
		f.stop(name)
		f.awaitWalking(bots)
		f.up(name)
	}
	// Deleting the bots' accounts would take the evidence with it.
	testenv.Exec(t, f.db, "CREATE RULE keep AS ON DELETE TO accounts DO INSTEAD NOTHING")
	for _, finish := range finishes {
		finish()
	}
	f.stop("a")
	if n := f.audit(); n.grants != 2*bots+bots/2 {
		t.Errorf("got %+v", n)
	}
	f.front.do(func() {
		for id, h := range f.front.ledger {
			for _, g := range h.grants {
				isLast := func(s save) bool { return s.Epoch == g.Epoch && s.Release && s.Position != nil && !s.refused }
				if !slices.ContainsFunc(h.saves, isLast) {
					t.Errorf("character %d had no last save in epoch %d", id, g.Epoch)
				}
			}
		}
	})
}
