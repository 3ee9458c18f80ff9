package app

import (
	"testing"

	"ridgeline/internal/testenv"
)

func TestARegistrationThatWasCutShortCanBeTriedAgain(t *testing.T) {
	r := startRealm(t, 0)
	u := r.open()
	for name, route := range map[string]string{"Alice": "POST /v1/accounts", "Bob": "POST /v1/sessions"} {
		u.do("show-register")
		r.failOnce(route, loseAnswer)
		u.enter("register", name)
		u.expect("register.xml", "Cannot reach the login server")
		u.do("register")
		u.expect("new-character.xml", "")

		r.failOnce("POST /v1/characters", loseAnswer)
		u.do("create-character")
		u.expect("new-character.xml", "Cannot reach the login server")
		u.do("create-character")
		u.expect("servers.xml", "")
		u.do("log-out")
	}
	u.do("show-register")
	for range 2 { // even with its password, an account is not entered by mistake
		u.enter("register", "alice")
		u.expect("register.xml", "That name is taken")
	}
}

func TestWindowsDoNotEraseEachOthersSessions(t *testing.T) {
	r := startRealm(t, 0)
	alice := r.open()
	bob := r.open()
	guest := r.open()
	alice.enter("register", "Alice")
	bob.enter("register", "Bob")
	guest.entrance.remember = false
	guest.enter("register", "Guest")
	guest.do("log-out")
	testenv.Exec(t, r.db, "SELECT admin.set_password('Alice', 'another password')")
	alice.do("show-characters")
	alice.expect("login.xml", "You have been logged out")

	next := r.open()
	next.settle()
	next.expect("new-character.xml", "")
	if next.login.Token != bob.login.Token {
		t.Errorf("a new window is %s's", next.entrance.name)
	}
	bob.do("log-out")
	r.open().expect("login.xml", "")
}

func TestStayLoggedInStaysAsItWasLeft(t *testing.T) {
	u := user{idleApp(t), t}
	u.entrance.start()
	for _, ticked := range []bool{false, true} {
		u.entrance.remember = ticked
		u.settle()
		if got := openApp(t, Config{LoginURL: u.login.URL}).entrance.remember; got != ticked {
			t.Errorf("it was left %v and came back %v", ticked, got)
		}
	}
}

func TestLoggingOutEverywhereAsksFirst(t *testing.T) {
	r := startRealm(t, 0)
	u := r.open()
	u.enter("register", "Alice")
	u.do("show-account")
	for _, step := range []struct{ handler, layout, sessions string }{
		{"log-out-everywhere", "everywhere.xml", "1"},
		{"stay-logged-in", "account.xml", "1"},
		{"log-out-everywhere", "everywhere.xml", "1"},
		{"confirm-log-out-everywhere", "login.xml", "0"},
	} {
		u.do(step.handler)
		u.expect(step.layout, "")
		if got := testenv.Query(t, r.db, "SELECT count(*) FROM sessions"); got != step.sessions {
			t.Errorf("after %s there are %s sessions", step.handler, got)
		}
	}
}

func TestANewWindowSelectsTheCharacterAndServerLastPlayed(t *testing.T) {
	r := startRealm(t, 3)
	u := r.open()
	u.enter("register", "Alice")
	u.do("create-character")
	u.characters.showNew("Second")
	u.do("create-character")
	u.servers.table.Selected = 2
	u.do("join")

	next := r.open()
	next.settle()
	next.do("choose-character")
	next.do("join")
	if next.characters.chosen.Name != "Second" || next.servers.chosen.Name != "local-3" {
		t.Errorf("it joined %s as %s", next.servers.chosen.Name, next.characters.chosen.Name)
	}
}
