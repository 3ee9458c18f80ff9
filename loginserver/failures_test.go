package loginserver_test

import (
	"net/http"
	"testing"

	"ridgeline/internal/testenv"
	"ridgeline/shared/loginapi"
)

func TestAWholeNumberMayBeStoredInAnyForm(t *testing.T) {
	f := start(t)
	alice, character := f.quickPlayer("Alice")
	f.exec(`UPDATE characters SET xp = 1, stats = '{"tags": 3.0, "outs": 1e2, "most": 9223372036854775807.00}'`)
	leaders, err := f.public.Leaderboard(t.Context())
	testenv.Must(t, err)
	own, err := alice.Characters(t.Context())
	testenv.Must(t, err)
	grant := f.joinLive(alice, character, f.server("a", "w"))
	for _, stats := range []map[string]int64{leaders[0].Stats, own[0].Stats, grant.Stats} {
		if stats["tags"] != 3 || stats["outs"] != 100 || stats["most"] != 1<<63-1 {
			t.Errorf("got %v", stats)
		}
	}
}

func TestAFaultThatLastsIsNotCalledAnOutage(t *testing.T) {
	f := start(t)
	run := f.server("a", "w")
	f.exec("ALTER TABLE characters RENAME xp TO experience; DROP TABLE evictions")
	_, err := f.public.Leaderboard(t.Context())
	f.refused(err, http.StatusInternalServerError, loginapi.CodeInternal, "will not mend")
	// This is the one code that a game server rides out.
	_, err = f.game.Heartbeat(t.Context(), loginapi.Heartbeat{Run: run})
	f.refused(err, http.StatusInternalServerError, loginapi.CodeUnavailable, "will not mend")
}

// stepClockBack moves what is stored forward, which is the same to every query.
func (f *fixture) stepClockBack(by string) {
	f.Helper()
	f.exec(`
		UPDATE servers SET heartbeat_at = heartbeat_at + '` + by + `';
		UPDATE leases SET handover_asked_at = handover_asked_at + '` + by + `';
		UPDATE throttles SET full_at = full_at + '` + by + `', taken_at = taken_at + '` + by + `'`)
}

func TestAStepBackOfTheClockRevivesNoServerAndLocksNobodyOut(t *testing.T) {
	testenv.Long(t)
	f := start(t)
	alice, character := f.player("Alice")
	dead := f.server("dead", "w")
	live := f.server("live", "w")
	f.joinLive(alice, character, dead)
	f.beat(live)
	ticket := f.ticket(alice, character, live)
	_, err := f.game.Redeem(t.Context(), ticket)
	f.refused(err, http.StatusConflict, loginapi.CodeHandoverPending, "")

	f.stepClockBack("1 hour")
	f.expect("SELECT count(*) FROM admin.servers WHERE live", "0")
	_, err = f.public.LogIn(t.Context(), "Alice", goodPassword)
	testenv.Must(t, err)
	testenv.Eventually(t, "the dead server's lease is taken", func() bool {
		_, err := f.game.Redeem(t.Context(), ticket)
		return err == nil
	})

	_, err = f.public.Servers(t.Context())
	testenv.Must(t, err)
	f.exec("UPDATE servers SET heartbeat_at = now() WHERE isfinite(heartbeat_at)") // the clock catches up
	f.beat(live)
	f.expect("SELECT string_agg(name, ' ') FROM admin.servers WHERE live", "live")
}
