package loginserver_test

import (
	"fmt"
	"net/http"
	"os/exec"
	"regexp"
	"slices"
	"strings"
	"testing"

	"ridgeline/internal/testenv"
	"ridgeline/shared/loginapi"
)

// theirs matches all the names and addresses that livedIn gives its player.
var theirs = regexp.MustCompile(`(?i)zorblax|quixel|vexmoor|snarfle|olderfang|wumpus|127\.0\.0\.1/32|203\.0\.113\.9`)

// life is a player who has been through everything that stores a name, and who is playing now.
type life struct {
	*fixture
	player, bob farmer
	vale        *farm
	things      loginapi.Changes
}

func livedIn(t *testing.T) life {
	f := start(t)
	post := f.withEmail()
	l := life{fixture: f, bob: f.farmer("Bob"), vale: f.farm("vale")}
	f.farmer("Cleo")
	f.exec("SELECT admin.set_registration(false)")
	invite := f.query("SELECT admin.create_invite(1, NULL, 'for my cousin Zorblax')")
	testenv.Must(t, f.public.RegisterInvited(t.Context(), "Zorblax", goodPassword, invite))
	client, err := f.public.LogIn(t.Context(), "Zorblax", goodPassword)
	testenv.Must(t, err)
	f.confirmEmail(post, client, "wumpus@example.com")
	_, err = client.SetEmail(t.Context(), goodPassword, "wumpus2@example.com")
	testenv.Must(t, err)
	first, err := client.CreateCharacter(t.Context(), "Olderfang")
	testenv.Must(t, err)

	// What an earlier release logged gives no account.
	f.exec(`UPDATE characters SET name = 'Snarfle' WHERE name = 'Olderfang'; SELECT admin.give('Snarfle', 'coin', 5);
		UPDATE audit SET account_id = NULL WHERE action NOT IN ('use invite', 'confirm email')`)
	second, err := client.CreateCharacter(t.Context(), "Quixel")
	testenv.Must(t, err)
	l.player = farmer{client, second.ID}
	l.vale.join(l.bob)
	grant := l.vale.join(l.player)

	person := loginapi.Person{ID: second.ID, Name: "Quixel"}
	bob := loginapi.Person{ID: l.bob.id, Name: "Bob"}
	l.things.Things = []loginapi.Thing{
		{ID: 1, Kind: "chest", Owner: person, Items: coins(77)},
		{ID: 2, Kind: "chest", Owner: bob, Allowed: []loginapi.Person{person, bob, {ID: first.ID, Name: "Snarfle"}}},
		{ID: 3, Kind: "pile", Pile: true, Owner: person},
	}
	holder := func(id int64) loginapi.Holder { return loginapi.Holder{Kind: loginapi.HolderCharacter, ID: id} }
	played := l.things
	played.Characters = []loginapi.Belongings{purse(l.player, 4242)}
	played.Characters[0].Texts = map[string]string{"title": "Quixel the Bold"}
	played.Ledger = []loginapi.Entry{
		{At: 1 << 50, Event: "trade", Kind: "coin", Count: 31, From: holder(second.ID), To: holder(l.bob.id)},
		{At: 1 << 50, Event: "trade", Kind: "coin", Count: 32, From: holder(l.bob.id), To: holder(first.ID)},
	}
	l.vale.store(played, loginapi.Save{Lease: grant.Lease, Position: &loginapi.Position{X: 123.5}})
	testenv.Must(t, client.DeleteCharacter(t.Context(), goodPassword, first.ID))

	f.exec(fmt.Sprintf(`
		SELECT record_chat(1, 1, '[{"number": 1, "age_ms": 0, "speaker": %[1]d, "channel": "global", "text": "I am Quixel, alias ZORBLAX"},
			{"number": 2, "age_ms": 0, "speaker": %[2]d, "channel": "global", "text": "go away, quixel. And snarfle!"}]');
		SELECT file_report(%[1]d, %[2]d, 'he insults Quixel', 1), file_report(%[2]d, %[1]d, 'a secret reason', 1);
		SELECT ask_friend(%[1]d, %[2]d, 9), ask_friend(%[2]d, %[1]d, 9), invite_to_party(%[1]d, %[2]d, 9);
		SELECT ignore_character(%[1]d, (SELECT id FROM characters WHERE name = 'Cleo'), 9);
		SELECT admin.set_role('Zorblax', 'moderator'), admin.mute('Zorblax', NULL, 'calm down, Zorblax');
		SELECT admin.announce('Well done, Quixel!'), admin.set_motd('Quixel leads');
		SELECT admin.rename_character('Quixel', 'Vexmoor', true);
		INSERT INTO visits (account_id, address, first_of_day) VALUES (account_named('Zorblax'), '203.0.113.9', false);
		SELECT admin.ban_address('203.0.113.9', 'it was Vexmoor', now() + '1 day'), admin.unban_address('203.0.113.9');
		SELECT admin.ban_address('198.51.100.1', 'a friend of Vexmoor', now() + '1 day');
		UPDATE audit SET subject = '(erased)' WHERE subject = '198.51.100.1';
		SELECT admin.ban('Cleo', 'an alt of zorblax'), admin.create_invite(1, NULL, 'for a friend of Quixel');
		INSERT INTO runs (server_id, run, game, game_title, capacity, ended)
		VALUES (99, 1, '', '', 0, 'it sent the items of ''Quixel'', whose lease it does not hold');
		INSERT INTO throttles VALUES ('account snarfle', now() + '1 min'), ('account wumpus@example.com', now() + '1 min');
		SELECT act_as(account_named('Zorblax'), 'console', 'moderator', NULL), admin.mute('Bob', NULL, 'rude to Vexmoor');
		SELECT admin.close_report(1, 'Quixel was right')`, second.ID, l.bob.id))
	return l
}

func (l life) dump() string {
	l.Helper()
	output, err := exec.CommandContext(l.Context(), testenv.Need(l, "pg_dump"), "--data-only", l.url).Output()
	testenv.Must(l, err)
	return string(output)
}

func (l life) expectErased() {
	l.Helper()
	for line := range strings.Lines(l.dump()) {
		if theirs.MatchString(line) {
			l.Errorf("the dump still has: %s", line)
		}
	}
}

func TestAPlayerDownloadsTheirDataAndThenIsNowhereInADump(t *testing.T) {
	l := livedIn(t)
	data, err := l.player.Data(t.Context())
	testenv.Must(t, err)
	for _, wanted := range []string{
		"Zorblax", "Vexmoor", "Olderfang", "wumpus@example.com", "wumpus2@example.com", "203.0.113.9", "alias ZORBLAX", "he insults",
		"calm down", "the Bold", "123.5", `"count":4242`, `"count":77`, `"count":31`, `"count":32`,
		`"friends":["Bob"]`, `"ignored":["Cleo"]`,
	} {
		if !strings.Contains(string(data), wanted) {
			t.Errorf("the data lacks %s", wanted)
		}
	}
	for _, unwanted := range []string{"argon2", `\\x`, "a secret reason", "go away", "rude to"} {
		if strings.Contains(string(data), unwanted) {
			t.Errorf("the data has %s", unwanted)
		}
	}

	l.refused(l.player.DeleteAccount(t.Context(), "not the password"), http.StatusUnauthorized, loginapi.CodeWrongLogin, "")
	l.refused(l.player.DeleteCharacter(t.Context(), goodPassword, l.bob.id), http.StatusNotFound, loginapi.CodeNoCharacter, "")
	l.exec("UPDATE throttles SET full_at = now() + '2 hours' WHERE key LIKE 'email from%'")
	l.exec("INSERT INTO throttles VALUES ('reset 127.0.0.1/32 ', now() + '2 hours')")
	testenv.Must(t, l.player.DeleteAccount(t.Context(), goodPassword))
	if evictions := l.vale.beat().Evict; len(evictions) != 1 {
		t.Errorf("the server is told %v", evictions)
	}
	l.vale.store(loginapi.Changes{Things: l.things.Things[:2]}) // as the server still has them
	l.expectErased()

	l.expect("SELECT owner || allowed::text FROM admin.things WHERE id = 2", "Bob{Bob}")
	l.expect("SELECT string_agg(ban_reason, '') FROM accounts", "an alt of […]")
	l.expect("SELECT actor || (after->>'mute_reason') FROM admin.audit_log WHERE subject = 'Bob' AND actor_id IS NOT NULL LIMIT 1",
		"(erased)rude to […]")
	_, err = l.public.Recover(t.Context(), "Bob")
	l.refused(err, http.StatusTooManyRequests, loginapi.CodeThrottled, "try again in 1h") // erasure refills no allowance
}

func TestAnAdminErasesWhatADeletedAccountLeftAndHoldsNobodyUp(t *testing.T) {
	l := livedIn(t)
	l.exec("SELECT admin.delete_account('Zorblax')")
	l.farmer("Olderfang") // the name is free again
	l.exec("SELECT admin.kick('Olderfang', 'Olderfang is idle')")

	open, err := l.db.Begin(t.Context())
	testenv.Must(t, err)
	defer func() { _ = open.Rollback(t.Context()) }()
	_, err = open.Exec(t.Context(), "SELECT admin.erase_account('ZORBLAX')")
	testenv.Must(t, err)
	l.vale.store(l.things)
	testenv.Must(t, open.Commit(t.Context()))

	if left := regexp.MustCompile(`(?im)^.*(zorblax|quixel|vexmoor|snarfle).*$`).FindAllString(l.dump(), -1); left != nil {
		t.Errorf("the dump still has %q", left)
	}
	l.expect("SELECT string_agg(concat(action, after->>'reason'), ', ' ORDER BY id) FROM audit WHERE subject = 'Olderfang'",
		"insert accounts, insert characters, kickOlderfang is idle")
	l.fails("SELECT admin.erase_account('Zorblax')", "no account is named")
}

func TestAnAdminActsForAPlayerWhoCannotLogIn(t *testing.T) {
	f := start(t)
	f.quickPlayer("Bob")
	role, mod := f.moderator()
	mod.exec("SELECT admin.ban('Bob', 'aimbot'), admin.delete_character('bob')")
	mod.expect("SELECT concat_ws(' ', d#>>'{account, ban_reason}', d#>>'{deleted_characters, 0, name}', d->'characters') "+
		"FROM admin.account_data('BOB') d", "aimbot Bob []")
	mod.fails("SELECT admin.account_data('Nobody')", "no account is named")

	f.quickPlayer("Cy")
	f.exec("REVOKE EXECUTE ON FUNCTION admin.delete_account FROM " + role)
	mod.fails("SELECT admin.delete_character('Cy')", "needs the right to call admin.delete_account")
}

// notDownloaded are the tables that refer to a player, and why they are not in the download.
var notDownloaded = map[string]string{
	"banned_sessions": "only hashes",
	"evictions":       "an order that lasts a second; the history has its cause",
	"leases":          "the visits say the same",
	"tickets":         "gone in minutes; the visits have their addresses",
	"waiting_saves":   "about to become positions and progress",
}

func TestEveryTableAboutPlayersIsInTheirDownload(t *testing.T) {
	f := start(t)
	query := f.query("SELECT pg_get_functiondef('account_data'::regproc)")
	tables := strings.Fields(f.query(`
		SELECT string_agg(relname, ' ') FROM pg_class c WHERE relnamespace = 'public'::regnamespace AND relkind IN ('r', 'p') AND (
			EXISTS (SELECT FROM pg_constraint WHERE conrelid = c.oid AND confrelid IN ('accounts'::regclass, 'characters'::regclass))
			OR EXISTS (SELECT FROM pg_attribute WHERE attrelid = c.oid AND attname ~ 'account|character|(owner|actor|from|to)_id'))`))
	if !slices.Contains(tables, "positions") || !slices.Contains(tables, "ledger") {
		t.Fatalf("found only %v", tables)
	}
	for _, table := range tables {
		isRead := regexp.MustCompile(`FROM ` + table + `\b`).MatchString(query)
		if isRead == (notDownloaded[table] != "") {
			t.Errorf("%s must be in either account_data or notDownloaded; see also that erase_account reaches it", table)
		}
	}
}

func TestAnAccountDeletesOnlyTenCharactersAnHour(t *testing.T) {
	f := start(t)
	client, id := f.player("Fickle")
	for range 10 {
		testenv.Must(t, client.DeleteCharacter(t.Context(), goodPassword, id))
		next, err := client.CreateCharacter(t.Context(), "Fickle")
		testenv.Must(t, err)
		id = next.ID
	}
	err := client.DeleteCharacter(t.Context(), goodPassword, id)
	f.refused(err, http.StatusTooManyRequests, loginapi.CodeThrottled, "too many characters")
}
