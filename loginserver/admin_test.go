package loginserver_test

import (
	"crypto/rand"
	"net/http"
	"net/url"
	"strings"
	"testing"

	"ridgeline/internal/testenv"
	"ridgeline/shared/loginapi"
)

// moderator returns the fixture as seen by a new role that has been made an admin.
func (f *fixture) moderator() (role string, as *fixture) {
	f.Helper()
	role = "mod_" + strings.ToLower(rand.Text()[:8])
	f.exec("CREATE ROLE " + role + " LOGIN PASSWORD 'x'; SELECT admin.grant_to('" + role + "')")
	u, err := url.Parse(f.url)
	testenv.Must(f, err)
	u.User = url.UserPassword(role, "x")
	return role, &fixture{TB: f.TB, db: testenv.Connect(f, u.String())}
}

func TestARestrictedRoleCanAdministerButReadNoSecret(t *testing.T) {
	f := start(t)
	alice, character := f.player("Alice")
	f.redeem(f.ticket(alice, character, f.server("a", "w")))
	role, mod := f.moderator()
	mod.expect(`SELECT (account, "character", server) FROM admin.online`, "(Alice,Alice,a)")
	mod.expect("SELECT (account, name, xp) FROM admin.characters", "(Alice,Alice,0)")
	mod.expect("SELECT (name, live, key) FROM admin.servers", "(a,t,test)")
	mod.exec(`
		SELECT admin.create_account('Bob', 'first password');
		SELECT admin.set_password('BOB', 'second password');
		SELECT admin.ban('bob', 'why');
		SELECT admin.unban('Bob');
		SELECT admin.mute('Bob', now() + '1 hour');
		SELECT admin.kick('Bob');
		SELECT admin.delete_account('Bob')`)
	mod.expect("SELECT string_agg(action, ', ' ORDER BY id) FROM admin.audit_log WHERE subject = 'Bob' AND actor = '"+role+"'",
		"insert accounts, update accounts, update accounts, update accounts, update accounts, kick, delete accounts")

	for _, sql := range []string{
		"TABLE accounts",
		"TABLE sessions",
		"TABLE tickets",
		"TABLE server_keys",
		"DELETE FROM admin.audit_log",
		"UPDATE admin.accounts SET name = 'x'",
		"SELECT admin.create_server_key('mine')",
		"SELECT admin.revoke_server_key('test')",
		"SELECT evict(1, '', '')",
		"SELECT redeem_ticket('', 1, 1, 1)",
	} {
		mod.fails(sql, "permission denied")
	}
	mod.fails("SELECT admin.grant_to('"+role+"')", "only the owner")
	for view := range strings.SplitSeq(f.query("SELECT string_agg(viewname, ' ') FROM pg_views WHERE schemaname = 'admin'"), " ") {
		all := mod.query("SELECT string_agg(v::text, '') FROM admin." + view + " v")
		if strings.ContainsAny(all, `$\`) || strings.Contains(all, " password") {
			t.Errorf("admin.%s shows %s", view, all)
		}
	}
	// A table of the caller's own must not stand in for the real one.
	mod.exec("CREATE TEMPORARY TABLE audit (action text, subject text, before jsonb, after jsonb); SELECT admin.ban('Alice', 'unseen')")
	f.expect("SELECT count(*) FROM audit WHERE after->>'ban_reason' = 'unseen'", "1")

	f.exec("REVOKE ALL ON ALL FUNCTIONS IN SCHEMA admin FROM " + role)
	mod.fails("SELECT admin.unban('Alice')", "permission denied")
}

func TestEverythingForAdminsIsDescribedAndNamesItsMistakes(t *testing.T) {
	f := start(t)
	f.expect(`SELECT string_agg(name, ' ') FROM (
		SELECT proname, obj_description(oid, 'pg_proc') FROM pg_proc WHERE pronamespace = 'admin'::regnamespace UNION ALL
		SELECT relname, obj_description(oid, 'pg_class') FROM pg_class WHERE relnamespace = 'admin'::regnamespace
	) o (name, comment) WHERE comment IS NULL`, "")
	for _, empty := range []bool{true, false} {
		for _, call := range []string{
			"set_password(%, '12345678')",
			"ban(%, 'r')",
			"unban(%)",
			"mute(%, NULL)",
			"unmute(%)",
			"kick(%)",
			"delete_account(%)",
		} {
			f.fails("SELECT admin."+strings.Replace(call, "%", "'Nobody'", 1), "no account is named 'Nobody'")
		}
		if empty {
			f.player("Alice")
		}
	}
	f.exec("UPDATE characters SET name = 'Hero'")
	f.fails("SELECT admin.kick('hero')", "a character of the account 'Alice'")
	f.fails("SELECT admin.ban('Alice', 'r', '2001-01-01')", "has passed")
	f.fails("SELECT admin.ban('Alice', repeat('r', 151))", "at most 150")
	f.fails("SELECT admin.create_account('ALICE', '12345678')", "is taken")
	f.fails("SELECT admin.create_account('a b', '12345678')", "2 to 24")
}

func TestADirectUpdateIsAuditedAndObeyed(t *testing.T) {
	f := start(t)
	alice, _ := f.player("Alice")
	f.exec("UPDATE characters SET xp = 900")
	f.expect("SELECT concat_ws(' ', actor, subject, before, after) FROM admin.audit_log WHERE action = 'update characters'",
		`ridgeline Alice {"xp": 0} {"xp": 900}`)
	f.exec("UPDATE accounts SET banned_until = 'infinity'")
	_, err := alice.Characters(t.Context())
	f.refused(err, http.StatusForbidden, loginapi.CodeBanned, "this account is banned")
	f.expect("SELECT count(*) FROM sessions", "0")
	f.exec("DELETE FROM accounts")
	f.expect("SELECT before->>'xp' FROM admin.audit_log WHERE action = 'delete characters'", "900")
}

func TestABanVoidsTokensAndTicketsUntilItEnds(t *testing.T) {
	f := start(t)
	alice, character := f.player("Alice")
	ticket := f.ticket(alice, character, f.server("a", "w"))
	f.exec("SELECT admin.ban('Alice', 'aimbot', '2999-01-02 03:04Z')")
	_, err := f.game.Redeem(t.Context(), ticket)
	f.refused(err, http.StatusForbidden, loginapi.CodeTicketUnknown, "")
	_, err = alice.Ticket(t.Context(), ticket.ServerID, character)
	f.refused(err, http.StatusForbidden, loginapi.CodeBanned, "until 2999-01-02 03:04 UTC: aimbot")
	_, err = f.public.LogIn(t.Context(), "Alice", "a guess")
	f.refused(err, http.StatusUnauthorized, loginapi.CodeWrongLogin, "")
	_, err = f.public.LogIn(t.Context(), "Alice", goodPassword)
	f.refused(err, http.StatusForbidden, loginapi.CodeBanned, "until 2999-01-02 03:04 UTC: aimbot")
	f.exec("UPDATE accounts SET banned_until = now()")
	_, err = alice.Characters(t.Context())
	f.refused(err, http.StatusUnauthorized, loginapi.CodeNoSession, "")
	_, err = f.public.LogIn(t.Context(), "Alice", goodPassword)
	testenv.Must(t, err)
}

func TestRegistrationCanBeClosed(t *testing.T) {
	f := start(t)
	f.exec("SELECT admin.set_registration(false)")
	err := f.public.Register(t.Context(), "Alice", goodPassword)
	f.refused(err, http.StatusForbidden, loginapi.CodeRegistrationClosed, "ask its admin")
	f.exec("SELECT admin.create_account('Bob', '12345678'), admin.set_registration(true)")
	testenv.Must(t, f.public.Register(t.Context(), "Alice", goodPassword))
}

func TestGrantingAgainAddsOnlyWhatIsNew(t *testing.T) {
	f := start(t)
	f.quickPlayer("Bob")
	role, mod := f.moderator()
	f.exec("REVOKE EXECUTE ON FUNCTION admin.set_password FROM " + role + "; REVOKE SELECT ON admin.audit_log FROM " + role)
	f.exec("CREATE VIEW admin.news AS SELECT 1; SELECT admin.grant_to('" + role + "')")
	mod.fails("SELECT admin.set_password('Bob', '12345678')", "permission denied")
	mod.fails("TABLE admin.audit_log", "permission denied")
	mod.exec("TABLE admin.news; SELECT admin.kick('Bob')")

	canSetPasswords := "SELECT has_function_privilege('%', 'admin.set_password(text, text)', 'EXECUTE')"
	f.exec("ALTER ROLE " + role + " RENAME TO new_" + role + "; SELECT admin.grant_to('new_" + role + "')")
	f.expect(strings.Replace(canSetPasswords, "%", "new_"+role, 1), "false")
	f.exec("CREATE ROLE " + role + "; SELECT admin.grant_to('" + role + "')")
	f.expect(strings.Replace(canSetPasswords, "%", role, 1), "true")
}

func TestGivingARoleIsNoWayRoundARevokedRight(t *testing.T) {
	f := start(t)
	f.quickPlayer("Own")
	role, mod := f.moderator()
	f.exec("REVOKE EXECUTE ON FUNCTION admin.set_password FROM " + role)
	mod.fails("SELECT admin.set_role('Own', 'admin')", "needs the right to call admin.set_password")
	mod.exec("SELECT admin.set_role('Own', 'moderator')")
	f.exec("REVOKE EXECUTE ON FUNCTION admin.ban FROM " + role)
	mod.exec("SELECT admin.set_role('Own', NULL)")
	mod.fails("SELECT admin.set_role('Own', 'moderator')", "needs the right to call admin.ban")
}

func TestAnAdminCannotStayOutOfTheAuditLog(t *testing.T) {
	f := start(t)
	_, mod := f.moderator()
	for _, task := range []string{"save", "loadtest"} {
		f.quickPlayer(task)
		mod.exec("SET LOCAL ridgeline.task = '" + task + "'; SELECT admin.delete_account('" + task + "')")
		f.expect("SELECT count(*) FROM audit WHERE action LIKE 'delete%' AND subject = '"+task+"'", "2")
	}
}
