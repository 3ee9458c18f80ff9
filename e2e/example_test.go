package e2e

import (
	"path/filepath"
	"strings"
	"syscall"
	"testing"

	"ridgeline/gameserver"
	"ridgeline/internal/testenv"
)

func TestTheExampleBotFollowsAndGreets(t *testing.T) {
	testenv.Long(t)
	r := startRealm(t)
	program := filepath.Join(t.TempDir(), "follower")
	testenv.Must(t, testenv.Build("build", "-o", program, "./examples/follower"))
	server, _ := r.game(gameserver.Config{Name: "a"})
	alice := r.join("Alice", server)
	alice.walkEast(10)
	bot := testenv.Start(t, []string{"BOT_PASSWORD=" + password}, program, "-login", r.LoginURL)
	alice.hears("Lead on, Alice")
	interrupt(t, bot)
}

func TestAnAuthorsProgramHasEveryCommandAndPlaysItsOwnRules(t *testing.T) {
	t.Parallel()
	program := filepath.Join(t.TempDir(), "hill")
	testenv.Must(t, testenv.Build("build", "-o", program, "./examples/hill"))
	run := func(args ...string) *testenv.Process { return testenv.Start(t, nil, program, args...) }
	if help := expectSuccess(t, run("account", "ban", "--help")); !strings.Contains(help, "  hill account ban Bob") {
		t.Errorf("its help is\n%s", help)
	}
	expectFailure(t, run("game", "--name", "a", "--world", testenv.RidgeFile(t)), "hill: cannot play in the world \"Test\": it needs two")

	const teams = "[[team]]\nname = 'A'\nx = 15\nz = 15\n[[team]]\nname = 'B'\nx = 110\nz = 110\n"
	s := testenv.Up(t, nil, program, "--world", testenv.WorldFile(t, 129, testenv.Flat, teams))
	r := realmAt(t, s.Addresses)
	alice := r.join("Alice", r.serverID("local-1"))
	alice.until("the objective comes", func() bool { return strings.HasPrefix(alice.session.Match().Objective, "Hold the hill") })
	at := alice.walkEast(1)
	testenv.Must(t, s.Process.Process.Signal(syscall.SIGTERM))
	expectSuccess(t, s.Process)
	r.awaitSaved(at)
}
