package e2e

import (
	"path/filepath"
	"testing"

	"ridgeline/gameserver"
	"ridgeline/internal/testenv"
)

func TestTheExampleBotFollowsAndGreets(t *testing.T) {
	r, program := startRealm(t), filepath.Join(t.TempDir(), "follower")
	testenv.Must(t, testenv.Build("build", "-o", program, "./examples/follower"))
	server, _ := r.game(gameserver.Config{Name: "a"})
	alice := r.join("Alice", server)
	alice.walkEast(10)
	bot := testenv.Start(t, []string{"BOT_PASSWORD=" + password}, program, "-login", r.LoginURL)
	alice.hears("Lead on, Alice")
	interrupt(t, bot)
}
