package loginserver_test

import (
	"encoding/json"
	"fmt"
	"net/http"
	"strings"
	"sync"
	"sync/atomic"
	"testing"

	"ridgeline/internal/testenv"
	"ridgeline/loginserver"
	"ridgeline/shared/loginapi"
)

func TestSessionsBeginAndEnd(t *testing.T) {
	f := start(t)
	alice, id := f.player("Alice")
	list, err := alice.Characters(t.Context())
	testenv.Must(t, err)
	if len(list) != 1 || list[0].ID != id || list[0].Name != "Alice" || list[0].Level != 1 {
		t.Errorf("got %v", list)
	}
	for _, wrong := range []loginapi.Credentials{
		{Name: "Alice", Password: "wrong"},
		{Name: "Nobody", Password: goodPassword},
		{Name: "a\x00"},
	} {
		_, err := f.public.LogIn(t.Context(), wrong.Name, wrong.Password)
		f.refused(err, http.StatusUnauthorized, loginapi.CodeWrongLogin, "wrong name or password")
	}
	stored := f.query("SELECT a::text || s::text FROM accounts a, sessions s")
	holdsSecret := strings.Contains(stored, goodPassword) || strings.Contains(stored, fmt.Sprintf("%x", alice.Token))
	if holdsSecret || !strings.Contains(stored, "$argon2id$") {
		t.Errorf("stored: %s", stored)
	}

	other, err := f.public.LogIn(t.Context(), " ALICE ", goodPassword)
	testenv.Must(t, err)
	testenv.Must(t, alice.LogOut(t.Context()))
	_, err = alice.Characters(t.Context())
	f.refused(err, http.StatusUnauthorized, loginapi.CodeNoSession, "log in again")
	_, err = other.Characters(t.Context())
	testenv.Must(t, err)
	testenv.Exec(t, f.db, "UPDATE sessions SET expires_at = now()")
	_, err = other.Characters(t.Context())
	f.refused(err, http.StatusUnauthorized, loginapi.CodeNoSession, "log in again")
}

func TestNamesThatLookAlikeClash(t *testing.T) {
	f := start(t)
	for _, name := range []string{"Admin", "José", "李明", "Дарья", "o.k_-9"} {
		testenv.Must(t, f.public.Register(t.Context(), name, goodPassword))
	}
	for _, name := range []string{"admin", "\u0410dmin", "Admin ", "Ａdmin", "JOSÉ", "Jose\u0301", "дАРЬЯ"} {
		f.refused(f.public.Register(t.Context(), name, goodPassword), http.StatusConflict, loginapi.CodeNameTaken, "is taken")
	}
	for name, words := range map[string]string{
		"Ad\u200bmin":           `\u200b`,
		"a b":                   "' '",
		"x":                     "2 to 24",
		"":                      "2 to 24",
		strings.Repeat("é", 25): "2 to 24",
		"<b>":                   "'<'",
		"Admin\u3164":           "invisible",
	} {
		f.refused(f.public.Register(t.Context(), name, goodPassword), http.StatusBadRequest, loginapi.CodeBadName, words)
	}

	var made atomic.Int32
	var racing sync.WaitGroup
	for _, name := range []string{"Alice", "alice", "ALICE"} {
		racing.Go(func() {
			if f.public.Register(t.Context(), name, goodPassword) == nil {
				made.Add(1)
			}
		})
		racing.Go(func() {
			if _, err := f.db.Exec(t.Context(), "SELECT admin.create_account($1, $2)", name, goodPassword); err == nil {
				made.Add(1)
			}
		})
	}
	racing.Wait()
	if made.Load() != 1 {
		t.Errorf("%d of the racing registrations succeeded", made.Load())
	}
	for _, name := range []string{"Alice", "alice"} {
		_, err := f.public.LogIn(t.Context(), name, goodPassword)
		testenv.Must(t, err)
	}

	for name, words := range map[string]string{
		"\u0410dmin":  `accounts_name"`,
		"admin":       `accounts_name"`,
		"Admin\u00a0": "name_valid",
		"Admin x":     "name_valid",
		"Ad\u200bmin": "name_valid",
		"Admin\u3164": "name_valid",
		"Jose\u0301x": "name_valid",
	} {
		f.fails("INSERT INTO accounts (name) VALUES ('"+name+"')", words)
	}
}

func TestEveryByteOfAPasswordCounts(t *testing.T) {
	f := start(t)
	for i, password := range []string{strings.Repeat("x", 73), strings.Repeat("y", 200), strings.Repeat("🏔", 19)} {
		name := fmt.Sprint("user", i)
		testenv.Must(t, f.public.Register(t.Context(), name, password+"a"))
		_, err := f.public.LogIn(t.Context(), name, password+"a")
		testenv.Must(t, err)
		_, err = f.public.LogIn(t.Context(), name, password+"b")
		f.refused(err, http.StatusUnauthorized, loginapi.CodeWrongLogin, "")
	}
	f.refused(f.public.Register(t.Context(), "short", "1234567"), http.StatusBadRequest, loginapi.CodeBadPassword, "at least 8")
	tooLong := strings.Repeat("x", 1025)
	f.refused(f.public.Register(t.Context(), "long", tooLong), http.StatusBadRequest, loginapi.CodeBadPassword, "at most 1024")
}

func TestAPasswordFromSQLWorksOrIsRefusedAndIsHashedAnew(t *testing.T) {
	f := start(t)
	longest := strings.Repeat("x", 72)
	for _, password := range []string{"short", longest + "x", strings.Repeat("y", 200), strings.Repeat("🏔", 19)} {
		f.fails("SELECT admin.create_account('Alice', '"+password+"')", "at most 72 bytes")
	}
	f.exec("SELECT admin.create_account('Alice', '" + longest + "')")
	_, err := f.public.LogIn(t.Context(), "Alice", longest+"y")
	f.refused(err, http.StatusUnauthorized, loginapi.CodeWrongLogin, "")
	alice, err := f.public.LogIn(t.Context(), "Alice", longest)
	testenv.Must(t, err)
	f.expect("SELECT left(password_hash, 9) FROM accounts", "$argon2id")
	_, err = alice.Characters(t.Context())
	testenv.Must(t, err)
	f.exec("SELECT admin.set_password('alice', 'pässwörd 🏔')")
	_, err = f.public.LogIn(t.Context(), "Alice", "pa\u0308sswo\u0308rd 🏔")
	testenv.Must(t, err)
	f.fails("UPDATE accounts SET password_hash = 'in the clear'", "password_is_hashed")
}

func TestChangingThePasswordOrLoggingOutEverywhereEndsOtherSessions(t *testing.T) {
	f := start(t)
	old, _ := f.player("Alice")
	_, err := old.ChangePassword(t.Context(), "a guess", "another one")
	f.refused(err, http.StatusUnauthorized, loginapi.CodeWrongLogin, "")
	_, err = old.ChangePassword(t.Context(), goodPassword, "short")
	f.refused(err, http.StatusBadRequest, loginapi.CodeBadPassword, "at least 8")
	changed, err := old.ChangePassword(t.Context(), goodPassword, "another one")
	testenv.Must(t, err)
	_, err = old.Characters(t.Context())
	f.refused(err, http.StatusUnauthorized, loginapi.CodeNoSession, "")
	_, err = f.public.LogIn(t.Context(), "Alice", goodPassword)
	f.refused(err, http.StatusUnauthorized, loginapi.CodeWrongLogin, "")
	_, err = f.public.LogIn(t.Context(), "Alice", "another one")
	testenv.Must(t, err)
	f.expect("SELECT count(*) FROM sessions", "2")
	testenv.Must(t, changed.LogOutEverywhere(t.Context()))
	f.expect("SELECT count(*) FROM sessions", "0")
}

func TestExpiredRowsAreSwept(t *testing.T) {
	f := start(t)
	for _, name := range []string{"Old", "New"} {
		player, character := f.player(name)
		f.redeem(f.ticket(player, character, f.server(name, "w")))
		f.exec("SELECT admin.kick('" + name + "')")
		f.ticket(player, character, f.server(name, "w"))
		if name == "Old" {
			f.exec(`
				UPDATE sessions SET expires_at = 'epoch';
				UPDATE tickets SET expires_at = 'epoch';
				UPDATE evictions SET ordered_at = 'epoch';
				INSERT INTO throttles VALUES ('old', 'epoch'), ('new', 'infinity')`)
		}
	}
	f.replica(loginserver.Config{})
	testenv.Eventually(t, "only the new rows are left", func() bool {
		return f.query(`SELECT (
			(SELECT count(*) FROM sessions),
			(SELECT count(*) FROM tickets),
			(SELECT count(*) FROM evictions),
			(SELECT string_agg(key, '') FROM throttles WHERE key IN ('old', 'new')))`) == "(1,1,1,new)"
	})
}

func TestCharactersAreUniqueLimitedAndPrivate(t *testing.T) {
	f := start(t)
	alice, hers := f.player("Alice")
	bob, _ := f.player("Bob")
	_, err := bob.CreateCharacter(t.Context(), "alice")
	f.refused(err, http.StatusConflict, loginapi.CodeNameTaken, "is taken")
	_, err = bob.Ticket(t.Context(), f.server("a", "w").ServerID, hers)
	f.refused(err, http.StatusNotFound, loginapi.CodeNoCharacter, "no such character")
	for i := range 15 {
		_, err = alice.CreateCharacter(t.Context(), fmt.Sprint("alt", i))
		testenv.Must(t, err)
	}
	_, err = alice.CreateCharacter(t.Context(), "another")
	f.refused(err, http.StatusConflict, loginapi.CodeTooMany, "at most 16")
}

func TestRawRequestsGetJSONAnswers(t *testing.T) {
	f := start(t)
	check := func(method, path, body string, status int, code string) {
		t.Helper()
		request, err := http.NewRequestWithContext(t.Context(), method, f.public.URL+path, strings.NewReader(body))
		testenv.Must(t, err)
		response, err := http.DefaultClient.Do(request)
		testenv.Must(t, err)
		defer response.Body.Close()
		reply := loginapi.ErrorReply{Error: &loginapi.Error{}}
		testenv.Must(t, json.NewDecoder(response.Body).Decode(&reply))
		if response.StatusCode != status || reply.Error.Code != code {
			t.Errorf("%s %s: got %d %+v; want %d %s", method, path, response.StatusCode, reply.Error, status, code)
		}
	}
	check("POST", "/v1/accounts", "\uFEFF{\"Name\": \"Ann\",\r\n\"password\": \"12345678\"}", http.StatusCreated, "")
	check("POST", "/v1/accounts", "name=Ann", http.StatusBadRequest, loginapi.CodeBadRequest)
	check("POST", "/v1/accounts", `{"name": "`+strings.Repeat("a", 20000), http.StatusRequestEntityTooLarge, loginapi.CodeBadRequest)
	check("GET", "/v1/characters", "", http.StatusUnauthorized, loginapi.CodeNoSession)
	check("POST", "/v1/game/saves", "{}", http.StatusUnauthorized, loginapi.CodeBadKey)
	check("GET", "/v2", "", http.StatusNotFound, loginapi.CodeNotFound)
	check("GET", "/readyz", "", http.StatusOK, "")
	f.db.Close()
	check("GET", "/healthz", "", http.StatusOK, "")
	check("GET", "/readyz", "", http.StatusServiceUnavailable, loginapi.CodeUnavailable)
	check("GET", "/v1/servers", "", http.StatusServiceUnavailable, loginapi.CodeUnavailable)
}
