package backup

import (
	"os"
	"slices"
	"testing"

	"ridgeline/internal/testenv"
)

func TestRestoringGoesBackAndForthAcrossAnUpgrade(t *testing.T) {
	s := newSite(t, lastRelease)
	admin := s.newRole()
	s.exec(`INSERT INTO accounts (name) VALUES ('Əli'); SELECT admin.grant_to('` + admin + `');
		REVOKE EXECUTE ON FUNCTION admin.set_password FROM ` + admin + `; CREATE INDEX by_age ON accounts (created_at);
		CREATE VIEW admin.newest AS SELECT max(id) FROM accounts`)
	old := s.everything()
	byHand := testenv.Write(t, s.dir, "by-hand.dump", s.pgDump("--format=custom")) // as that release's manual said

	testenv.Must(t, migrate(t.Context(), s.db, Latest()))
	s.expectEveryObjectKnown()
	s.exec("INSERT INTO accounts (name) VALUES ('Bob')")
	upgraded := s.everything()
	replaced := s.restore(byHand).Replaced
	s.expectEverything(old)
	s.restore(replaced)
	s.expectEverything(upgraded)
}

func TestASharedDatabaseKeepsWhatIsOtherPeoples(t *testing.T) {
	testenv.Long(t)
	provider := siteAt(t, testenv.DatabaseURL(t))
	provider.exec("CREATE EXTENSION pgcrypto; CREATE TABLE secrets (id serial); CREATE SCHEMA shop; CREATE TABLE shop.accounts ()")
	owner := provider.newRole()
	s := provider.ownedBy(owner)
	testenv.Must(t, migrate(t.Context(), s.db, firstWithAdmin))
	s.exec(`INSERT INTO accounts (name) VALUES ('Alice'); CREATE TABLE "News ""items""" (id serial PRIMARY KEY, author text);
		CREATE FUNCTION motto() RETURNS text RETURN 'old'`)
	ours := s.save()
	s.exec(`CREATE INDEX theirs ON "News ""items""" (name_key(author)); CREATE VIEW roll AS SELECT name FROM accounts;
		ALTER TABLE "News ""items""" ADD account bigint CONSTRAINT wrote REFERENCES accounts`)
	whole := testenv.Write(t, s.dir, "whole.dump", provider.pgDump("--format=custom"))
	s.expectRefused(ours, `constraint wrote on table "News ""items""", index theirs, view roll;`)
	s.exec(`DROP INDEX theirs; DROP VIEW roll; ALTER TABLE "News ""items""" DROP account; INSERT INTO "News ""items""" DEFAULT VALUES;
		CREATE OR REPLACE FUNCTION motto() RETURNS text RETURN 'new'`)

	before := provider.everything()
	for restorer, file := range map[*site]string{s: whole, provider: ours} { // a superuser leaves the tables with their owner
		s.exec("DELETE FROM accounts")
		restorer.restore(file)
		provider.expectEverything(before)
	}

	elsewhere := siteAt(t, testenv.DatabaseURL(t))
	elsewhere.exec("CREATE SCHEMA extensions; GRANT USAGE ON SCHEMA extensions TO PUBLIC; CREATE EXTENSION pgcrypto SCHEMA extensions")
	moved := elsewhere.ownedBy(provider.newRole())
	moved.restore(whole)
	moved.exec("SELECT admin.set_password('alice', 'needs pgcrypto')")
	moved.expect("SELECT to_regclass('secrets')", "")
}

func TestTablesInASchemaOfTheirOwnAreRestoredThere(t *testing.T) {
	testenv.Long(t)
	plain := siteAt(t, testenv.DatabaseURL(t))
	plain.exec(`CREATE SCHEMA "Game"; CREATE TABLE public.accounts AS SELECT 'theirs' AS name`)
	s := siteAt(t, plain.URL+"&search_path=%22Game%22")
	testenv.Must(t, migrate(t.Context(), s.db, firstWithAdmin))
	before := plain.everything()
	file := s.save()
	s.exec("INSERT INTO accounts (name) VALUES ('Bob')")
	plain.expectRefused(file, `belong in the schema "Game"`)
	s.restore(file)
	plain.expectEverything(before)
}

func TestARestoreThatCannotFinishChangesNothing(t *testing.T) {
	testenv.Long(t)
	s := newSite(t, firstWithAdmin)
	good := s.save()
	content, err := os.ReadFile(good)
	testenv.Must(t, err)
	s.exec("INSERT INTO goose_db_version (version_id, is_applied) VALUES (9999, true)")
	newer := s.pgDump("--format=custom")
	s.exec("DELETE FROM goose_db_version WHERE version_id = 9999; INSERT INTO accounts (name) VALUES ('Bob')")
	before := s.everything()

	for words, bad := range map[string][]byte{
		"is not a backup":            []byte("DROP TABLE accounts;"),
		"is damaged":                 content[:len(content)-40],
		"has schema version 9999":    newer,
		"records no schema version":  s.pgDump("--format=custom", "--schema-only"),
		"lacks the rows of accounts": s.pgDump("--format=custom", "--exclude-table-data=accounts"),
		"lacks the schema admin":     s.pgDump("--format=custom", "--schema=public"),
	} {
		s.expectRefused(testenv.Write(t, t.TempDir(), "bad.dump", bad), words)
	}
	server := testenv.Connect(t, s.URL)
	s.expectRefused(good, "a Ridgeline program is connected")
	server.Close()
	if names := namesIn(t, s.dir); len(names) != 1 {
		t.Errorf("refusals left %v", names)
	}

	s.replace("pg_dump", `[ "$1" = --version ] || exit 1`)
	s.expectRefused(good, "could not be saved")
	const atTheObjects = `case "$*" in *--use-list*) "$real" "$@" | `
	s.replace("pg_restore", atTheObjects+`sed '/^COPY public.characters/Q1'; exit;; esac`)
	s.expectRefused(good, "pg_restore failed")
	s.replace("pg_restore", atTheObjects+`sed 's/^CREATE TABLE/CREATE NONSENSE/'; exit;; esac`)
	s.expectRefused(good, "NONSENSE")
	s.replace("psql", `sed '/^COMMIT;/,$d' | "$real" "$@"; exit`)
	s.expectRefused(good, "stopped before the end")
	s.expectEverything(before)
}

func TestServersOfTheBackupsTimeAreSignedOffAndMissingRolesNamed(t *testing.T) {
	testenv.Long(t)
	s := newSite(t, firstWithRuns)
	s.exec(`CREATE ROLE "gone TO sea"; SELECT admin.grant_to('gone TO sea'), admin.create_server_key('k');
		SELECT start_run('vale', 1, 'ws://127.0.0.1:1', 'vale', 10, 'farm', 'Farm', '[]', 'vale', '{}', NULL);
		UPDATE servers SET heartbeat_at = now() + '1 hour'`)
	file := s.save()
	s.exec("UPDATE servers SET heartbeat_at = now()")
	s.expectRefused(file, "running a moment ago: vale")
	s.exec(`UPDATE servers SET heartbeat_at = now() - interval '1 hour'; DROP OWNED BY "gone TO sea"; DROP ROLE "gone TO sea"`)

	// pg_restore 17 starts its scripts so.
	s.replace("pg_restore", `case "$*" in *--use-list*) echo 'SET transaction_timeout = 0;';; esac`)
	if missing := s.restore(file).MissingRoles; !slices.Equal(missing, []string{`"gone TO sea"`}) {
		t.Errorf("the missing roles are %q", missing)
	}
	s.expect("SELECT record_heartbeat(1, 1, 1, 0, false, 10, false)", "false")
	s.expect("SELECT ended FROM runs", "the database was restored from a backup")
	s.expect("SELECT has_function_privilege('public', 'admin.unban(text)', 'EXECUTE')", "false")
}
