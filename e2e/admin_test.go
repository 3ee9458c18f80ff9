package e2e

import (
	"os/exec"
	"strings"
	"testing"
	"time"

	"ridgeline/gameserver"
	"ridgeline/internal/testenv"
	"ridgeline/shared/protocol"
)

func TestWhatAnAdminDoesReachesThePlayerWithItsReason(t *testing.T) {
	r := startRealm(t)
	server, _ := r.game(gameserver.Config{Name: "a"})
	bystander := r.join("Bob", server)
	for _, c := range []struct{ sql, code, words, undo string }{
		{"SELECT admin.kick('alice', 'go to bed')", protocol.CodeKicked, "go to bed", ""},
		{
			"SELECT admin.ban('Alice', 'aimbot', '2999-01-01Z')",
			protocol.CodeBanned,
			"until 2999-01-01 00:00 UTC: aimbot",
			"SELECT admin.unban('Alice')",
		},
		{"SELECT admin.ban('Alice', 'for good'), admin.unban('Alice')", protocol.CodeBanned, "banned: for good", ""},
		{"SELECT admin.set_password('Alice', '" + password + "')", protocol.CodeSignedOut, "password", ""},
		{"SELECT admin.delete_account('Alice')", protocol.CodeSignedOut, "deleted", ""},
	} {
		alice := r.join("Alice", server)
		at := alice.walkEast(1)
		testenv.Exec(t, r.db, c.sql)
		done := time.Now()
		alice.expectEnd(c.code, c.words)
		t.Log(c.sql, "took", time.Since(done))
		testenv.Exec(t, r.db, c.undo)
		if c.words != "deleted" {
			r.awaitSaved(at)
		}
	}
	alice := r.join("Alice", server)
	testenv.Must(t, r.account("Alice").Login.LogOutEverywhere(t.Context()))
	alice.expectEnd(protocol.CodeSignedOut, "everywhere")
	r.await("no order is left over", "SELECT count(*) = 0 FROM evictions")
	bystander.walkEast(1)
}

func TestAMuteHoldsAcrossAJoinAndRunsOut(t *testing.T) {
	r := startRealm(t)
	server, _ := r.game(gameserver.Config{Name: "a"})
	alice, bob := r.join("Alice", server), r.join("Bob", server)
	say := func(text string) {
		testenv.Eventually(t, "the line is sent", func() (sent bool) {
			alice.do(func() { sent = alice.session.Chat(protocol.Chat{Channel: protocol.Global, Text: text}) == nil })
			return sent
		})
	}
	testenv.Exec(t, r.db, "SELECT admin.mute('Alice', NULL, 'spam')")
	alice.hears("you are muted: spam")
	alice = r.join("Alice", server)
	say("first")
	alice.hears("Not sent: you are muted")
	testenv.Exec(t, r.db, "SELECT admin.mute('Alice', now() + '1 second')")
	alice.hears("chat again")
	say("second")
	bob.hears("second")
	bob.do(func() {
		if len(bob.heard) != 1 {
			t.Errorf("Bob heard %v", bob.heard)
		}
	})
}

func TestTheAccountCommandsCallTheAdminFunctions(t *testing.T) {
	r := startRealm(t)
	account := func(typed string, args ...string) string {
		args = append([]string{"account", "--database-url", r.DatabaseURL}, args...)
		command := exec.CommandContext(t.Context(), testenv.Program(t, "ridgelined"), args...)
		command.Stdin = strings.NewReader(typed)
		output, _ := command.CombinedOutput()
		return string(output)
	}
	for _, c := range []struct{ typed, args, want string }{
		{"", "create José", "at least 8 characters"},
		{"first one\n", "create José", "Created José"},
		{"\uFEFF" + password + "\r\n", "password josé", "Set the password"},
		{"", "ban José it's;--rude --for 12h", "Banned José until 2"},
		{"", "mute José", "Muted José for good"},
		{"", "list", "it's;--rude  muted until infinity"},
		{"", "ban José --for soon", `"soon"`},
		{"", "ban José --for 1M", "not a clear length"},
		{"", "ban José --for 60", "not a clear length"},
		{"", "mute José --for 1,5h", "not a clear length"},
		{"", "ban José --for 1:30", "not a clear length"},
		{"", "ban José --for=", "not a clear length"},
		{"", "unban José", "Unbanned"},
		{"", "unmute José", "Unmuted"},
		{"", "kick Nobody", "no account is named 'Nobody'"},
		{"", "create Ann --password secret123", "unknown flag --password"},
	} {
		got := account(c.typed, strings.Fields(c.args)...)
		if !strings.Contains(got, c.want) || strings.Count(got, "\n") != 1 {
			t.Errorf("%s: got %q; want %q", c.args, got, c.want)
		}
	}
	for typed, meant := range map[string]string{
		"90m":            "90 minutes",
		"1.5h":           "90 minutes",
		"1d12h30m":       "36 hours 30 minutes",
		"1 Week, 2 days": "9 days",
		"1 month":        "1 month",
		"P1DT2H":         "26 hours",
		"01:30:00":       "90 minutes",
	} {
		got := account("", "mute", "José", "--for", typed)
		want := testenv.Query(t, r.db, `
			SELECT format(E'Muted José until %s UTC\n', to_char(muted_until AT TIME ZONE 'UTC', 'YYYY-MM-DD HH24:MI')) FROM accounts
			WHERE muted_until = (SELECT max(at) FROM audit) + '`+meant+`'`)
		if got != want {
			t.Errorf("--for %q: got %q; want %s, and %q", typed, got, meant, want)
		}
	}
	r.account("José")
	account("", "registration", "closed")
	account("", "delete", "José")
	r.await("both are done", "SELECT NOT registration_open AND NOT EXISTS (TABLE accounts) FROM admin.settings")
}
