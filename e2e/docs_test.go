package e2e

import (
	"os"
	"path/filepath"
	"regexp"
	"strings"
	"testing"

	"ridgeline/gameserver"
	"ridgeline/internal/testenv"
	"ridgeline/shared/loginapi"
)

func readFile(t *testing.T, path string) string {
	t.Helper()
	content, err := os.ReadFile(filepath.Join(testenv.Root(), path))
	testenv.Must(t, err)
	return string(content)
}

// examples returns a page's blocks of code in one language.
func examples(t *testing.T, page, language string) (blocks []string) {
	t.Helper()
	for _, match := range regexp.MustCompile("(?s)```"+language+"\n(.*?)```").FindAllStringSubmatch(readFile(t, page), -1) {
		blocks = append(blocks, match[1])
	}
	if len(blocks) == 0 {
		t.Fatalf("%s has no %s", page, language)
	}
	return blocks
}

func TestTheManualsSQLAndItsBackupWork(t *testing.T) {
	r := startRealm(t)
	dir := t.TempDir()
	server, stop := r.game(gameserver.Config{Name: "a"})
	at := r.join("Alice", server).walkEast(2)
	r.awaitSaved(at)
	_, err := loginapi.GameClient{URL: r.LoginURL, Key: r.ServerKey}.Start(t.Context(), loginapi.Registration{
		Server:   loginapi.Server{Name: "vale", URL: "ws://127.0.0.1:1", World: "vale", Game: "homestead"},
		Instance: "vale",
		Kinds:    []string{"coin", "stone_axe"},
	})
	testenv.Must(t, err)
	var script string
	for _, page := range []string{"docs/admin.md", "docs/moderation.md", "docs/security.md"} {
		script += strings.Join(examples(t, page, "sql"), "")
	}
	file := testenv.Write(t, dir, "manual.sql", []byte(script))
	psql := testenv.Start(t, nil, testenv.Need(t, "psql"), "-X", "-v", "ON_ERROR_STOP=1", "-f", file, r.DatabaseURL)
	output := expectSuccess(t, psql)
	if !strings.Contains(output, `{"xp": 5000}`) || !strings.Contains(output, "rk_") {
		t.Errorf("psql printed %s", output)
	}
	testenv.Exec(t, r.db, "SELECT admin.set_registration(true)")

	steps := examples(t, "docs/backups.md", "sh")
	shell := func(step int, url string) {
		path := filepath.Dir(testenv.Program(t, "ridgelined")) + string(filepath.ListSeparator) + os.Getenv("PATH")
		env := []string{"DATABASE_URL=" + url, "FOLDER=" + dir, "PATH=" + path}
		expectSuccess(t, testenv.Start(t, env, "sh", "-ec", `cd "$FOLDER"; `+steps[step]))
	}
	shell(0, r.DatabaseURL)
	stop()
	url := testenv.DatabaseURL(t)
	shell(1, url)
	s, restored := up(t, nil, "--database-url", url)
	alice := restored.join("Alice", restored.serverID("local-1"))
	alice.expectAt(at)
	restored.await("her experience and the log are back",
		"SELECT xp = 5000 AND EXISTS (SELECT FROM admin.audit_log WHERE subject = 'Bob') FROM characters")
	restored.await("her mail is back", "SELECT sum(count) = 101 FROM admin.items")
	testenv.Exec(t, restored.db, "SELECT admin.kick('Alice')")
	alice.expectEnd("kicked", "by an admin")
	interrupt(t, s.Process)
}
