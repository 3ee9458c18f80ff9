package loginserver_test

import (
	"net/http"
	"net/http/httptest"
	"net/http/httputil"
	"net/url"
	"strings"
	"testing"

	"ridgeline/internal/testenv"
	"ridgeline/loginserver/internal/store"
	"ridgeline/shared/loginapi"
)

// from returns a client whose requests come from an address, by way of a trusted proxy.
func (f *fixture) from(address string) loginapi.Client {
	f.Helper()
	target, err := url.Parse(f.replica(behindProxy).URL)
	testenv.Must(f, err)
	proxy := httptest.NewServer(&httputil.ReverseProxy{Rewrite: func(r *httputil.ProxyRequest) {
		r.SetURL(target)
		r.Out.Header.Set("X-Forwarded-For", address)
	}})
	f.Cleanup(proxy.Close)
	return loginapi.Client{URL: proxy.URL}
}

// visit has a new player join from an address.
func (f *fixture) visit(name, address string, run loginapi.Run) (loginapi.Client, loginapi.Grant) {
	f.Helper()
	player, character := f.quickPlayer(name)
	player.URL = f.from(address).URL
	return player, f.joinLive(player, character, run)
}

const visitStates = `
	SELECT string_agg(CASE WHEN ended_at IS NULL THEN 'open' WHEN ended_at >= started_at THEN 'over' END, ' ' ORDER BY started_at)
	FROM admin.visits`

func TestAVisitLastsFromJoiningToLeavingThroughHandOvers(t *testing.T) {
	f := start(t)
	a, b := f.pair()
	ann := f.farmer("Ann")
	a.store(loginapi.Changes{}, pass(a.join(ann), "secret"))
	grant, err := b.take("secret")
	testenv.Must(t, err)
	f.expect(visitStates, "open")
	b.store(loginapi.Changes{}, release(grant))
	f.expect(visitStates, "over")
	a.join(ann)
	f.expect(visitStates, "over open")
	f.expect("SELECT string_agg(DISTINCT concat(account, ' ', address), '') FROM admin.visits", "Ann 127.0.0.1")
	f.expect("SELECT sum(visits) = 2 AND max(players) = 1 FROM admin.players_by_day", "true")
	f.exec("DELETE FROM characters")
	f.expect(visitStates, "over over")
}

func TestAVisitEndsWhenItsServerWasLastHeardOf(t *testing.T) {
	f := start(t)
	run := f.server("a", "w")
	back, grant := f.visit("Back", "192.0.2.1", run)
	f.visit("Gone", "192.0.2.1", run)
	f.exec("UPDATE visits SET started_at = '2020-01-01 10:00Z'; UPDATE servers SET heartbeat_at = '2020-01-01 11:00Z'")
	const anHour = "SELECT count(*) FROM admin.visits WHERE ended_at - started_at = '1 hour'"
	f.expect(anHour, "2")

	f.exec("UPDATE leases SET handover_asked_at = now() - interval '1 minute'")
	f.joinLive(back, grant.CharacterID, f.server("b", "w"))
	f.expect(anHour, "2")
	f.server("a", "w")
	f.exec("UPDATE servers SET heartbeat_at = 'infinity'; DELETE FROM characters WHERE name = 'Gone'")
	f.expect(anHour, "2")
	f.expect(visitStates, "over over open")
}

func TestOldVisitsAreDeletedAndTheirDaysStayCounted(t *testing.T) {
	f := start(t)
	f.quickPlayer("Ann")
	f.fails("SELECT admin.keep_visits('1 hour')", "2 days to 10 years")
	f.exec(`SELECT admin.keep_visits('5 days');
		INSERT INTO visits (account_id, started_at, first_of_day)
		SELECT 1, now() - age * interval '24 hours', first FROM unnest('{7, 7, 2}'::int[], '{t, f, t}'::bool[]) v (age, first)`)
	const days = "SELECT string_agg(players || '/' || visits, ' ' ORDER BY day) FROM admin.players_by_day WHERE visits > 0"
	f.expect(days, "1/2 1/1")
	f.from("192.0.2.1") // a login server sweeps as it starts
	testenv.Eventually(t, "they are swept", func() bool { return f.query("SELECT count(*) FROM visits") == "1" })
	f.expect(days, "1/2 1/1")
}

func TestASweepGoesOnPastABacklogAndAFailure(t *testing.T) {
	t.Parallel()
	f := &fixture{TB: t, db: testenv.Connect(t, migrated.Copy(t))}
	f.exec(`ALTER TABLE links RENAME TO elsewhere;
		INSERT INTO announcements (at, message) SELECT '2020-01-01', '' FROM generate_series(0, 50000)`)
	if err := store.New(f.db).Sweep(t.Context()); err == nil || !strings.HasPrefix(err.Error(), "links: ") {
		t.Errorf("got %v", err)
	}
	f.expect("SELECT count(*) FROM announcements", "0")
}

func TestABanOfAnAddressReachesAServerThatWasSilent(t *testing.T) {
	f := start(t)
	run := f.server("a", "w")
	f.visit("Troll", "192.0.2.1", run)
	f.exec("UPDATE servers SET heartbeat_at = now() - interval '1 minute'; SELECT admin.ban_address('192.0.2.1', NULL, now() + '1 day')")
	if evicted := f.beat(run).Evict; len(evicted) != 1 {
		t.Errorf("the orders are %+v", evicted)
	}
}

func TestABannedAddressIsPutOutAndKeptOutUntilItEnds(t *testing.T) {
	f := start(t)
	run := f.server("a", "w")
	_, troll := f.visit("Troll", "2001:db8:0:1::5", run)
	staff, onStaff := f.visit("Mona", "2001:db8:0:1::6", run)
	f.visit("Other", "2001:db8:0:2::5", run)
	f.exec("SELECT admin.set_role('Mona', 'moderator')")
	f.expect("SELECT string_agg(concat(account, ' ', household), ', ') FROM admin.same_address('troll')", "Mona 2001:db8:0:1::/64")
	there := f.from("2001:db8:0:1::7")
	idle, character := f.player("Idle")
	idle.URL = there.URL
	early := f.ticket(idle, character, run)

	f.expect("SELECT admin.ban_address(' [2001:DB8:0:1::5] ', 'evasion', '2999-01-01Z')", "1")
	const why = "your address is banned until 2999-01-01 00:00 UTC: evasion"
	evicted := f.beat(run).Evict
	if len(evicted) != 1 || evicted[0].Lease != troll.Lease || !strings.Contains(evicted[0].Message, why) {
		t.Errorf("the orders are %+v", evicted)
	}
	_, err := f.game.Redeem(t.Context(), early)
	f.refused(err, http.StatusForbidden, loginapi.CodeTicketUnknown, "")
	f.refused(there.Register(t.Context(), "Troll2", goodPassword), http.StatusForbidden, loginapi.CodeBanned, why)
	_, err = there.LogIn(t.Context(), "Idle", goodPassword)
	f.refused(err, http.StatusForbidden, loginapi.CodeBanned, why)
	_, err = idle.Ticket(t.Context(), run.ServerID, character)
	f.refused(err, http.StatusForbidden, loginapi.CodeBanned, why)
	f.ticket(staff, onStaff.CharacterID, run)

	f.exec("UPDATE address_bans SET until = now()")
	f.ticket(idle, character, run)
	f.exec("SELECT admin.ban_address('::ffff:192.0.2.9/24', NULL, now() + '1 day')")
	f.fails("SELECT admin.unban_address('192.0.2.9')", "part of the ban of 192.0.2.0/24")
}
