package released

import (
	"encoding/json"
	"fmt"
	"regexp"
	"slices"
	"strings"
	"testing"

	"github.com/jackc/pgx/v5"
	"github.com/jackc/pgx/v5/pgxpool"

	"ridgeline/internal/testenv"
	"ridgeline/migrations"
	"ridgeline/shared/loginapi"
)

// restore loads the release's dump into a new database.
func (r release) restore(t *testing.T) (url string, db *pgxpool.Pool) {
	t.Helper()
	url = testenv.DatabaseURL(t)
	// The dump changes its session's settings, so it gets a session of its own.
	conn, err := pgx.Connect(t.Context(), url)
	testenv.Must(t, err)
	defer conn.Close(t.Context())
	// Roles belong to the server, which other tests share.
	const role = "DO $$ BEGIN CREATE ROLE moderator; EXCEPTION WHEN duplicate_object OR unique_violation THEN END $$"
	psqlCommands := regexp.MustCompile(`(?m)^\\(un)?restrict .*$`)
	for _, sql := range []string{role, psqlCommands.ReplaceAllString(string(r.read(t, "database.sql")), "")} {
		_, err = conn.Exec(t.Context(), sql)
		testenv.Must(t, err)
	}
	return url, testenv.Connect(t, url)
}

func column[T any](t *testing.T, db *pgxpool.Pool, query string) []T {
	t.Helper()
	rows, err := db.Query(t.Context(), query)
	testenv.Must(t, err)
	values, err := pgx.CollectRows(rows, pgx.RowTo[T])
	testenv.Must(t, err)
	return values
}

// Queries whose rows must all outlive a migration, besides those of each table.
const (
	adminFunctions = `SELECT proname AS name, pg_get_function_arguments(oid) AS arguments, pg_get_function_result(oid) AS result,
		has_function_privilege('moderator', oid, 'EXECUTE') AS moderator_may, has_function_privilege('public', oid, 'EXECUTE') AS all_may
		FROM pg_proc WHERE pronamespace = 'admin'::regnamespace`
	adminViews = `SELECT relname AS name, has_table_privilege('moderator', oid, 'SELECT') AS moderator_may
		FROM pg_class WHERE relnamespace = 'admin'::regnamespace`
	sequences = `SELECT sequencename, last_value FROM pg_sequences WHERE sequencename !~ '^(goose|audit)'`
)

func TestMigratingKeepsEveryValue(t *testing.T) {
	forEachRelease(t, func(t *testing.T, r release) {
		_, db := r.restore(t)
		// Throttles are forgotten at any crash, and so are not promised.
		queries := column[string](t, db, `SELECT format('SELECT * FROM %I.%I', table_schema, table_name) FROM information_schema.tables
			WHERE table_schema IN ('public', 'admin') AND table_name <> 'throttles'`)
		queries = append(queries, adminFunctions, adminViews, sequences)
		rowsOf := func(query string) []json.RawMessage {
			return column[json.RawMessage](t, db, fmt.Sprintf("SELECT to_jsonb(r) FROM (%s) r", query))
		}
		before := map[string][]json.RawMessage{}
		for _, query := range queries {
			before[query] = rowsOf(query)
		}
		for _, table := range []string{"accounts", "sessions", "characters", "positions", "server_keys", "audit"} {
			if len(before["SELECT * FROM public."+table]) == 0 {
				t.Errorf("the dump has no %s", table)
			}
		}

		_, err := migrations.Apply(t.Context(), db)
		testenv.Must(t, err)
		for _, query := range queries {
			after := rowsOf(query)
			for _, row := range before[query] {
				if !slices.ContainsFunc(after, func(now json.RawMessage) bool { return len(lost(row, now)) == 0 }) {
					t.Errorf("%s has lost %s", query, row)
				}
			}
		}
	})
}

// What is expected here is what record/script.go does.
func TestARestoredDatabaseServesItsPlayers(t *testing.T) {
	forEachRelease(t, func(t *testing.T, r release) {
		url, db := r.restore(t)
		testenv.Exec(t, db, "UPDATE sessions SET expires_at = now() + interval '1 day'") // the recording only gets older
		testenv.Exec(t, db, "DELETE FROM throttles")
		stranger := loginapi.Client{URL: r.up(t, url, 0)}

		t.Run("a session", func(t *testing.T) { checkSession(t, r, stranger) })
		t.Run("passwords", func(t *testing.T) { checkPasswords(t, stranger) })
		t.Run("refusals", func(t *testing.T) { checkRefusals(t, stranger) })
		t.Run("a key, a position and a mute", func(t *testing.T) { checkJoining(t, r, stranger) })
		t.Run("an admin", func(t *testing.T) { checkAdmin(t, db, stranger) })
	})
}

func checkSession(t *testing.T, r release, login loginapi.Client) {
	for _, step := range r.conversation(t) {
		if step.Call != nil && step.Call.Path == "/v1/sessions" && login.Token == "" {
			var first loginapi.Session
			testenv.Must(t, json.Unmarshal(step.Call.Reply, &first))
			login.Token = first.Token
		}
	}
	const first = `{"id": 1, "name": "Alice", "level": 2, "xp": 70, "stats": {"tags": 1, "hits": 2}}`
	const second = `{"id": 3, "name": "Алиса", "level": 10001, "xp": 5000000000, "stats": {"tags": 3, "laps": -2}}`
	characters, err := login.Characters(t.Context())
	testenv.Must(t, err)
	expectKept(t, "characters", json.RawMessage("["+first+","+second+"]"), characters)
	leaders, err := login.Leaderboard(t.Context())
	testenv.Must(t, err)
	expectKept(t, "leaders", json.RawMessage("["+second+","+first+"]"), leaders)
}

func checkPasswords(t *testing.T, stranger loginapi.Client) {
	for account, characters := range map[string]string{
		"ALICE": `[{"name": "Alice"}, {"name": "Алиса"}]`,
		"carol": `[]`, // whose hash is bcrypt
		"Əli":   `[{"name": "carol"}]`,
		"əli":   `[{"name": "əli"}]`,
	} {
		login, err := stranger.LogIn(t.Context(), account, Password)
		if err != nil {
			t.Errorf("%s: %v", account, err)
			continue
		}
		got, err := login.Characters(t.Context())
		testenv.Must(t, err)
		expectKept(t, account, json.RawMessage(characters), got)
	}
}

func checkRefusals(t *testing.T, stranger loginapi.Client) {
	for _, attempt := range []struct{ account, password, code, says string }{
		{"mallory", Password, loginapi.CodeBanned, "aimbot"},
		{"trudy", Password, loginapi.CodeBanned, "2999-01-01"},
		{"alice", "not the password", loginapi.CodeWrongLogin, ""},
		{"carol", "not the password", loginapi.CodeWrongLogin, ""},
	} {
		_, err := stranger.LogIn(t.Context(), attempt.account, attempt.password)
		if loginapi.CodeOf(err) != attempt.code || !strings.Contains(err.Error(), attempt.says) {
			t.Errorf("%+v got %v", attempt, err)
		}
	}
	if err := stranger.Register(t.Context(), "newcomer", Password); loginapi.CodeOf(err) != loginapi.CodeRegistrationClosed {
		t.Errorf("registering got %v", err)
	}
}

func checkJoining(t *testing.T, r release, stranger loginapi.Client) {
	const bobsID = 2
	var server loginapi.Server
	var saved *loginapi.Position
	for _, step := range r.conversation(t) {
		var batch loginapi.SaveBatch
		switch {
		case step.Call == nil:
		case step.Call.Path == "/v1/game/register":
			testenv.Must(t, json.Unmarshal([]byte(step.Call.Body), &server))
		case step.Call.Path == "/v1/game/saves":
			testenv.Must(t, json.Unmarshal([]byte(step.Call.Body), &batch))
		}
		for _, save := range batch.Saves {
			if save.CharacterID == bobsID && save.Position != nil {
				saved = save.Position
			}
		}
	}
	bob, err := stranger.LogIn(t.Context(), "bob", Password)
	testenv.Must(t, err)
	game := loginapi.GameClient{URL: stranger.URL, Key: ServerKey}
	run, err := game.Register(t.Context(), server)
	testenv.Must(t, err)
	ticket, err := bob.Ticket(t.Context(), run.ServerID, bobsID)
	testenv.Must(t, err)
	grant, err := game.Redeem(t.Context(), loginapi.Redemption{Run: run, Ticket: ticket.Ticket})
	testenv.Must(t, err)

	expectKept(t, "the grant", json.RawMessage(`{"name": "Bøb", "epoch": 2, "stats": {"outs": 1}}`), grant)
	if grant.Position == nil || *grant.Position != *saved || !strings.Contains(grant.Mute, "shouting") {
		t.Errorf("got %+v at %v, want him muted at %v", grant, grant.Position, saved)
	}
}

func checkAdmin(t *testing.T, db *pgxpool.Pool, stranger loginapi.Client) {
	testenv.Exec(t, db, `BEGIN; SET LOCAL ROLE moderator;
		SELECT admin.unban('mallory'), admin.create_account('dave', 'long enough'); COMMIT`)
	_, err := stranger.LogIn(t.Context(), "mallory", Password)
	testenv.Must(t, err)
	const history = `SELECT string_agg(coalesce(after->>'ban_reason', as_role), ', ' ORDER BY id)
		FROM admin.audit_log WHERE subject = 'mallory' AND after ? 'ban_reason'`
	if got := testenv.Query(t, db, history); got != "aimbot, moderator" {
		t.Errorf("the audit log has %q, want the old ban and the new pardon", got)
	}
}
