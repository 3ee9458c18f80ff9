package loginserver_test

import (
	"fmt"
	"net/http"
	"net/url"
	"strings"
	"testing"

	"ridgeline/internal/testenv"
	"ridgeline/loginserver"
	"ridgeline/shared/loginapi"
)

var (
	moderatorsPages = []string{
		"", "online", "map", "search?name=b", "account?name=bob", "reports", "reports?closed", "report?n=1", "servers",
	}
	adminsPages = []string{"access", "audit", "audit?name=Bob"}
)

// staffOrder is a form, and what the console says when it is obeyed.
type staffOrder struct{ order, fields, done string }

var (
	// The name that these act on is at the end.
	moderatorsOrders = []staffOrder{
		{"kick", "reason=idle&name=", "Kicked"},
		{"mute", "reason=spam&length=1+hour&name=", "until 2"},
		{"unmute", "name=", "Unmuted"},
		{"ban", "reason=aimbot&length=&name=", "for good"},
		{"unban", "name=", "Unbanned"},
		{"rename", "new-name=Renamed&bar=yes&name=", "and barred the old name"},
	}
	adminsOrders = []staffOrder{
		{"reset-link", "name=Bob", "http://127.0.0.1:"},
		{"role", "name=Bob&role=moderator", "Bob now has the role of moderator"},
		{"registration", "", "Registration is closed"},
		{"invite", "uses=3&note=friends&length=2d", "-"},
		{"revoke-invite", "code=0000", "Revoked"},
		{"ban-address", "address=192.0.2.1&length=1d", "Banned 192.0.2.1, with 0 playing, until"},
		{"unban-address", "address=192.0.2.1", "Unbanned"},
		{"reserve", "name=King", "Reserved"},
		{"release", "name=king", "Released"},
		{"announce", "message=hello", "Announced"},
		{"motd", "message=hello", "Set the message"},
		{"maintenance", "delay=10m", "closes for maintenance in 10 minutes"},
		{"end-maintenance", "", "The game is open"},
	}
)

const lastAudit = "SELECT max(id) FROM audit"

func TestAModeratorCannotDoWhatAnAdminCan(t *testing.T) {
	f := start(t)
	moderator, admin := f.official("Mona", "moderator"), f.official("Ada", "admin")
	f.quickPlayer("Bob")
	f.report("Ada", "Bob", "rude")
	f.exec("INSERT INTO invites (code, uses, until) VALUES ('0000', 1, 'infinity')")

	before := f.query(lastAudit)
	for _, o := range adminsOrders {
		moderator.orders(o.order, o.fields, http.StatusForbidden, "needs the role of admin")
	}
	f.expect(lastAudit, before)
	for _, page := range moderatorsPages {
		moderator.sees(page, http.StatusOK, "Mona, moderator")
	}
	for _, page := range adminsPages {
		moderator.sees(page, http.StatusForbidden, "for admins")
		admin.sees(page, http.StatusOK, "Ada, admin")
	}

	for _, o := range adminsOrders {
		admin.orders(o.order, o.fields, http.StatusOK, o.done)
		f.expect("SELECT string_agg(DISTINCT concat_ws(' ', actor, as_role, application), '') FROM admin.audit_log WHERE id > "+before,
			"Ada admin console")
		before = f.query(lastAudit)
	}
}

func TestStaffActOnlyOnThoseBelowThem(t *testing.T) {
	f := start(t)
	moderator, admin := f.official("Mona", "moderator"), f.official("Ada", "admin")
	f.official("Max", "moderator")
	f.official("Abe", "admin")
	f.quickPlayer("Bob")
	f.report("Bob", "Max", "unfair")
	f.report("Max", "Bob", "rude")

	before := f.query(lastAudit)
	for who, names := range map[*desk][]string{moderator: {"Mona", "max", "Ada", "character:Max"}, admin: {"Ada", "Abe"}} {
		for _, name := range names {
			for _, o := range moderatorsOrders {
				who.orders(o.order, o.fields+name, http.StatusForbidden, "as high as your own")
			}
		}
	}
	admin.orders("role", "name=Abe&role=", http.StatusForbidden, "as high as your own")
	moderator.orders("close", "report=1", http.StatusForbidden, "as high as your own")
	f.expect(lastAudit, before)

	moderator.sees("report?n=1", http.StatusNotFound, "not for your role")
	for _, page := range []string{"reports", "account?name=Max"} {
		admin.sees(page, http.StatusOK, "unfair")
		if strings.Contains(moderator.sees(page, http.StatusOK, ""), "unfair") {
			t.Errorf("%s shows a moderator a report about another", page)
		}
	}

	for _, o := range moderatorsOrders {
		moderator.orders(o.order, o.fields+"Bob", http.StatusOK, o.done)
	}
	moderator.orders("close", "report=2&note=done", http.StatusOK, "Closed report 2")
	f.expect("SELECT closed_by FROM admin.reports WHERE id = 2", "Mona")
	f.expect("SELECT string_agg(concat_ws(' ', actor, kind, reason), ', ' ORDER BY id) FROM admin.sanctions WHERE account = 'Bob'",
		"Mona kick idle, Mona mute spam, Mona unmute, Mona ban aimbot, Mona unban, Mona rename Bob to Renamed")

	admin.orders("role", "name=Mona&role=", http.StatusOK, "Mona now has no role")
	moderator.orders("kick", "name=Bob", http.StatusForbidden, "has no role")
}

func TestADatabaseRoleCannotPassForStaffInTheAuditLog(t *testing.T) {
	f := start(t)
	f.official("Mona", "moderator")
	role, as := f.moderator()
	as.fails("SELECT act_as(1, 'console', 'moderator', NULL)", "permission denied")
	as.exec("SET LOCAL ridgeline.staff = 1; SET LOCAL ridgeline.place = 'console'; SELECT admin.announce('hello')")
	f.expect("SELECT actor FROM admin.audit_log WHERE action = 'announce'", role)
}

func TestTheConsoleNeedsAPasswordAndARole(t *testing.T) {
	f := start(t)
	alice, _ := f.player("Alice")
	d := f.desk()
	for _, page := range append(adminsPages, moderatorsPages...) {
		d.sees(page, http.StatusUnauthorized, "Log in to the console")
	}
	logIn := "name=alice&password=" + url.QueryEscape(goodPassword)
	d.expect(http.MethodPost, "login", logIn, http.StatusForbidden, "has no role")
	f.exec("SELECT admin.set_role('Alice', ' Moderator')")
	d.expect(http.MethodPost, "login", "name=alice&password=a+guess", http.StatusUnauthorized, "wrong name or password")
	d.expect(http.MethodPost, "login", "name=%FF%FE&password=a+guess", http.StatusUnauthorized, "wrong name or password")
	d.setCookie(alice.Token)
	d.sees("", http.StatusUnauthorized, "Log in to the console")

	d.expect(http.MethodPost, "login", logIn+"&from=/admin/servers", http.StatusOK, "No game server has started")
	d.expect(http.MethodPost, "logout", "proof="+d.proof, http.StatusUnauthorized, "Log in to the console")
	f.expect("SELECT count(*) FROM sessions", "1")

	d.expect(http.MethodPost, "login", logIn+"&from=//127.0.0.1:1/admin/../healthz", http.StatusOK, "Players by day")
	f.exec("SELECT admin.ban('Alice', 'rogue')")
	d.sees("", http.StatusForbidden, "banned: rogue")
}

func TestWhatEndsAPlayersLoginsEndsTheirConsoleLogins(t *testing.T) {
	f := start(t)
	reset := f.official("Mona", "moderator")
	link := f.query("SELECT admin.create_reset_link('Mona')")
	f.exec("SELECT reset_password(secret_hash('" + strings.TrimPrefix(link, "/reset/") + "'), '$argon2id$new')")
	reset.sees("", http.StatusUnauthorized, "Log in to the console")

	loggedOut := f.official("Ada", "admin")
	f.exec("INSERT INTO sessions VALUES (secret_hash('game'), admin.account_id('Ada'), 'infinity')")
	testenv.Must(t, loginapi.Client{URL: f.public.URL, Token: "game"}.LogOutEverywhere(t.Context()))
	loggedOut.sees("", http.StatusUnauthorized, "Log in to the console")
}

func TestAFormFromElsewhereIsRefused(t *testing.T) {
	f := start(t)
	f.public = f.replica(loginserver.Config{Origins: []string{"*"}})
	admin, other := f.official("Ada", "admin"), f.official("Abe", "admin")
	before := f.query(lastAudit)
	for _, proof := range []string{"", "proof=", "proof=" + other.proof} {
		admin.expect(http.MethodPost, "do/announce", "message=hi&"+proof, http.StatusForbidden, "not sent from this console")
	}
	admin.sees("do/announce?message=hi&proof="+admin.proof, http.StatusNotFound, "no such page")
	for name, value := range map[string]string{"Origin": "http://elsewhere.test", "Sec-Fetch-Site": "same-site"} {
		admin.header = http.Header{name: {value}}
		admin.orders("announce", "message=hi", http.StatusForbidden, "not sent from this console")
		admin.expect(http.MethodPost, "login", "name=a&password=b", http.StatusForbidden, "not sent from this console")
	}
	f.expect(lastAudit, before)
}

func TestAMistakeInAFormIsNamedAndWhatWasTypedIsKept(t *testing.T) {
	f := start(t)
	admin := f.official("Ada", "admin")
	for _, o := range []staffOrder{
		{"ban-address", "address=192.0.2.300&length=1d", "is not an address"},
		{"ban-address", "address=192.0.2.3&length=", "must have an end"},
		{"ban-address", "address=192.0.0.0/8&length=1d", "too wide"},
		{"ban-address", "address=192.0.2.3&length=60", "not a clear length"},
		{"ban-address", "address=192.0.2.3&length=999999999999y", "out of range"},
		{"invite", "uses=many", "whole number"},
		{"announce", "message=%00%FF" + strings.Repeat("a", 200), "at most 200"},
	} {
		page := admin.orders(o.order, o.fields+"&reason=kept+words", http.StatusBadRequest, o.done)
		if !strings.Contains(page, `value="kept words"`) {
			t.Errorf("%s lost the reason", o.fields)
		}
	}
	admin.sees("account?name=Nobody", http.StatusNotFound, "no account is named 'Nobody'")
	admin.sees("search?name=%00%FF%25", http.StatusOK, "No account or character")
	admin.sees("online?n=99999999999999999999", http.StatusOK, "Nobody is playing")
}

func TestOnlyAdminsAreShownAddresses(t *testing.T) {
	f := start(t)
	moderator, admin := f.official("Mona", "moderator"), f.official("Ada", "admin")
	run := f.server("a", "w")
	f.visit("Bob", "192.0.2.7", run)
	f.visit("Bobs.Twin", "192.0.2.7", run)
	admin.sees("search?name=192.0.2.7", http.StatusOK, "Bobs.Twin")
	moderator.sees("search?name=192.0.2.7", http.StatusOK, "No account")
	admin.sees("account?name=Bob", http.StatusOK, "still playing 192.0.2.7")
	if strings.Contains(moderator.sees("account?name=Bob", http.StatusOK, "Bobs.Twin"), "192.0.2") {
		t.Error("a moderator is shown an address")
	}
}

func TestLongListsComeInPagesThatMissNothing(t *testing.T) {
	f := start(t)
	admin := f.official("Ada", "admin")
	run := f.server("a", "w")
	f.exec(fmt.Sprintf(`
		UPDATE servers SET heartbeat_at = 'infinity';
		INSERT INTO accounts (name) SELECT 'P' || n FROM generate_series(100, 309) n;
		INSERT INTO characters (account_id, name) SELECT id, name FROM accounts WHERE role IS NULL;
		INSERT INTO leases (account_id, character_id, server_id, run) SELECT account_id, id, %d, %d FROM characters;
		INSERT INTO reports (reporter_account_id, reporter_id, account_id, character_id, reason, server_id, closed_at)
		SELECT 1, 1, id, id, '', 0, closed FROM accounts, unnest('{NULL, now}'::date[]) closed`,
		run.ServerID, run.Number))
	for first, each := range map[string]int{"online": 1, "reports": 1, "reports?closed": 1, "audit": 2} {
		var all string
		for path := first; path != ""; {
			page := admin.sees(path, http.StatusOK, "")
			all += page
			path = nextPage(page)
		}
		for n := 100; n <= 309; n++ {
			if got := strings.Count(all, fmt.Sprintf(`name=P%d"`, n)); got != each {
				t.Fatalf("%s has P%d %d times", first, n, got)
			}
		}
	}
	admin.sees("search?name=p30", http.StatusOK, "P309")
}
