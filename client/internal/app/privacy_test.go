package app

import (
	"os"
	"path/filepath"
	"strings"
	"testing"

	"ridgeline/internal/testenv"
)

func TestAnInvitedPlayerSeesTheirDataAndDeletesEverything(t *testing.T) {
	r := startRealm(t, 0)
	testenv.Exec(t, r.db, "SELECT admin.set_registration(false), admin.set_motd('Mind the {status} <b>')")
	u := r.open()
	u.do("show-recovery")
	u.expect("recovery.xml", "")
	if u.recovery.canSend || !strings.Contains(u.recovery.note, "Ask its admin") {
		t.Errorf("with no SMTP server, the screen says %q", u.recovery.note)
	}
	u.do("show-register")
	u.enter("register", "Alice")
	u.expect("register.xml", "invite code")
	u.entrance.invite = strings.ToLower(testenv.Query(t, r.db, "SELECT admin.create_invite()"))
	u.enter("register", "Alice")
	u.do("create-character")
	u.until("the message is shown", func() bool { return u.servers.message == "Mind the {status} <b>" })

	u.do("show-account")
	u.do("download-data")
	files, _ := filepath.Glob(filepath.Join(os.Getenv("HOME"), "ridgeline-account-*.json"))
	if len(files) != 1 {
		t.Fatalf("it saved %v, and says %q", files, u.status.text)
	}
	data, err := os.ReadFile(files[0])
	if err != nil || !strings.Contains(string(data), `"name": "Alice"`) {
		t.Errorf("the file has %s, %v", data, err)
	}

	u.do("show-characters")
	u.enter("delete-account", "Alice") // on a screen that gives no warning
	u.do("show-delete-character")
	r.failOnce("POST /v1/characters/1/delete", loseAnswer)
	u.enter("delete-character", "Alice")
	u.expect("delete-character.xml", "Cannot reach the login server")
	u.do("delete-character")
	u.expect("new-character.xml", "")

	u.do("show-delete-account")
	u.do("delete-account")
	u.expect("delete-account.xml", "That is not your password")
	u.enter("delete-account", "Alice")
	u.expect("login.xml", "")
	if left := testenv.Query(t, r.db, "SELECT count(*) FROM accounts") + r.open().entrance.name; left != "0" {
		t.Errorf("this is left: %s", left)
	}
}
