package e2e

import (
	"strings"
	"testing"

	"ridgeline/gameserver"
	"ridgeline/internal/testenv"
)

func TestLoadtestKeepsItsResultsAndTheAuditLogClean(t *testing.T) {
	testenv.Long(t)
	r := startRealm(t)
	r.game(gameserver.Config{Name: "a"})
	testenv.Exec(t, r.db, `
		DELETE FROM audit;
		CREATE FUNCTION refuse() RETURNS trigger LANGUAGE plpgsql AS $$ BEGIN RAISE 'not today'; END $$;
		CREATE TRIGGER refuse BEFORE DELETE ON accounts EXECUTE FUNCTION refuse()`)
	run := func() *testenv.Process {
		return ridgelined(t, "loadtest", "--login", r.LoginURL, "--database-url", r.DatabaseURL,
			"--bots", "3", "--duration", "500ms", "--behaviour", "crowd")
	}
	untidy := run()
	status := untidy.Status(t)
	_, advice, advised := strings.Cut(untidy.Stderr.String(), "run: ")
	if status == 0 || !advised || !strings.Contains(untidy.Stdout.String(), "3 connected") {
		t.Fatalf("got status %d with %s%s", status, untidy.Stdout.String(), untidy.Stderr.String())
	}
	testenv.Exec(t, r.db, "DROP TRIGGER refuse ON accounts")
	testenv.Exec(t, r.db, advice)
	expectSuccess(t, run())
	const left = "SELECT (SELECT count(*) FROM accounts) || ' ' || string_agg(action, ' ') FROM audit"
	if got := testenv.Query(t, r.db, left); got != "0 loadtest loadtest" {
		t.Errorf("the accounts and the log are %q", got)
	}
}
