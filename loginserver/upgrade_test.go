package loginserver_test

import (
	"crypto/rand"
	"net/http"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"github.com/jackc/pgx/v5/stdlib"
	"github.com/pressly/goose/v3"

	"ridgeline/internal/testenv"
	"ridgeline/loginserver"
	"ridgeline/shared/loginapi"
)

// upgraded returns a login server on a database that this SQL filled under the first release's schema.
func upgraded(t *testing.T, sql string) *fixture {
	t.Helper()
	const firstRelease = 6
	return upgradedFrom(t, firstRelease, sql)
}

func upgradedFrom(t *testing.T, version int64, sql string) *fixture {
	t.Helper()
	t.Parallel()
	f := &fixture{TB: t, url: testenv.DatabaseURL(t)}
	f.db = testenv.Connect(t, f.url)
	files := os.DirFS(filepath.Join(testenv.Root(), "migrations"))
	provider, err := goose.NewProvider(goose.DialectPostgres, stdlib.OpenDBFromPool(f.db), files)
	testenv.Must(t, err)
	defer provider.Close()
	_, err = provider.UpTo(t.Context(), version)
	testenv.Must(t, err)
	f.exec(sql)
	f.public = f.replica(loginserver.Config{})
	return f
}

func TestStoredNamesThatNowClashKeepTheirOwners(t *testing.T) {
	f := upgraded(t, `
		INSERT INTO accounts (name, password_hash)
		SELECT name, crypt('password of ' || name, gen_salt('bf', 4)) FROM unnest('{Əli, əli, Ħal}'::text[]) name;
		INSERT INTO characters (account_id, name) SELECT id, name FROM accounts`)
	for typed, owner := range map[string]string{"Əli": "Əli", "ƏLI": "Əli", "əli": "əli", "əLI": "əli", "ħal": "Ħal"} {
		player, err := f.public.LogIn(t.Context(), typed, "password of "+owner)
		testenv.Must(t, err)
		if own, err := player.Characters(t.Context()); err != nil || own[0].Name != owner {
			t.Errorf("%s has %v, %v", typed, own, err)
		}
	}
	f.fails("SELECT admin.ban('əli', 'why')", "say 'account:Əli' for the account 'Əli', or 'account:əli' for the account 'əli'")
	f.exec("SELECT admin.ban('account:əli', 'why')")
	f.expect("SELECT name FROM admin.accounts WHERE banned", "əli")

	f.exec("SELECT admin.delete_account('account:Əli')")
	f.refused(f.public.Register(t.Context(), "Əli", goodPassword), http.StatusConflict, loginapi.CodeNameTaken, "is taken")
	f.fails("UPDATE accounts SET name = 'ħal' WHERE name = 'əli'", "taken")
	f.exec("SELECT admin.unban('ƏLI'); UPDATE accounts SET name = 'Ali' WHERE name = 'əli'")
}

func TestACharacterNamedLikeAnothersAccountIsNeverGuessedAt(t *testing.T) {
	f := upgraded(t, `
		INSERT INTO accounts (name) VALUES ('Bob'), ('Mallory');
		INSERT INTO characters (account_id, name) SELECT id, 'bob' FROM accounts WHERE name = 'Mallory'`)
	const banned = "SELECT string_agg(name, ' ' ORDER BY id) FROM admin.accounts WHERE banned"
	f.fails("SELECT admin.ban('Bob', 'why')", "say 'account:Bob' for the account 'Bob', or 'character:bob' for the account 'Mallory'")
	f.exec("SELECT admin.ban('character:Bob', 'why')")
	f.expect(banned, "Mallory")
	f.exec("SELECT admin.ban('Account: bob', 'why')")
	f.expect(banned, "Bob Mallory")
	f.fails("SELECT admin.kick('character:Mallory')", "no character is named 'Mallory'")
}

func TestWhatWasRevokedBeforeAnUpgradeStaysRevoked(t *testing.T) {
	role := "mod_" + strings.ToLower(rand.Text()[:8])
	grant := "SELECT admin.grant_to('" + role + "')"
	f := upgraded(t, "CREATE ROLE "+role+"; "+grant+"; REVOKE EXECUTE ON FUNCTION admin.set_password FROM "+role)
	f.exec("CREATE VIEW admin.news AS SELECT 1; " + grant)
	f.exec("SET LOCAL ROLE " + role + "; TABLE admin.news")
	f.fails("SET LOCAL ROLE "+role+"; SELECT admin.set_password('Bob', '12345678')", "permission denied")
}

func TestPlayGoesOnThroughTheUpgradeThatBringsThings(t *testing.T) {
	const beforeThings = 11
	role := "mod_" + strings.ToLower(rand.Text()[:8])
	grant := "SELECT admin.grant_to('" + role + "')"
	f := upgradedFrom(t, beforeThings, "CREATE ROLE "+role+"; "+grant+`;
		SELECT admin.add_server_key('old', repeat('k', 32));
		INSERT INTO accounts (name) VALUES ('Ann');
		INSERT INTO sessions VALUES (secret_hash('token'), 1, 'infinity');
		INSERT INTO characters (account_id, name, xp) VALUES (1, 'Ann', 70);
		INSERT INTO servers (name, key_id, url, world, capacity) VALUES ('arena', 1, 'ws://arena.invalid', 'valley', 10);
		INSERT INTO leases (account_id, epoch, character_id, server_id, run) VALUES (1, 1, 1, 1, 1);
		INSERT INTO waiting_saves (server_id, run, character_id, epoch, seq, world, release, xp, stats)
		VALUES (1, 1, 1, 1, 1, 'valley', false, 80, '{}')`)
	f.game = loginapi.GameClient{URL: f.public.URL, Key: strings.Repeat("k", 32)}
	arena := loginapi.Run{ServerID: 1, Number: 1}
	f.beat(arena)
	f.saveAll(arena, 2, loginapi.Save{Lease: loginapi.Lease{CharacterID: 1, Epoch: 1}, Release: true})

	s := f.farm("one")
	ann := farmer{loginapi.Client{URL: f.public.URL, Token: "token"}, 1}
	testenv.Eventually(t, "Ann joins the new game", func() bool {
		_, err := s.tryJoin(ann)
		return err == nil
	})
	s.store(purses(purse(ann, 10)))
	f.expect("SELECT xp FROM admin.characters", "80")

	give := "SET LOCAL ROLE " + role + "; SELECT admin.give('Ann', 'coin', 5); TABLE admin.items"
	f.fails(give, "permission denied")
	f.exec(grant)
	f.exec(give)
	f.expect(allCoins, "15")
}
