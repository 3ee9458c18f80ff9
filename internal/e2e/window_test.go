package e2e

import (
	"testing"
	"time"

	"ridgeline/internal/testenv"
)

// keyboard types into a real window. The pauses let a frame pass between keys
// that move the focus.
type keyboard struct {
	t       *testing.T
	display string
}

func (k keyboard) xdotool(args ...string) {
	k.t.Helper()
	expectSuccess(k.t, testenv.Start(k.t, []string{k.display}, "xdotool", args...))
}

func (k keyboard) press(keys ...string) {
	k.t.Helper()
	for _, key := range keys {
		k.xdotool("key", key)
		time.Sleep(400 * time.Millisecond)
	}
}

func (k keyboard) write(text string) {
	k.t.Helper()
	k.xdotool("type", text)
	time.Sleep(400 * time.Millisecond)
}

// It does not run in parallel, since drawing without a GPU takes every core.
func TestAWindowRegistersJoinsLooksAndWalks(t *testing.T) {
	k := keyboard{t, testenv.Display(t)}
	game, r := launch(t, []string{k.display}, "ridgeline", "local", t.TempDir(), ridgeWorld(t))
	watcher := r.join("Watcher", r.serverID("local-1"))
	k.xdotool("search", "--sync", "--onlyvisible", "--name", "^Ridgeline$", "windowfocus", "mousemove", "20", "20")

	// On a busy machine keys can fall into one frame, so each try starts afresh.
	registered := func() bool {
		return testenv.Query(t, r.db, "SELECT count(*) FROM accounts WHERE name = 'Alice'") == "1"
	}
	testenv.Eventually(t, "the window registers", func() bool {
		k.press("Escape")
		k.xdotool("mousemove", "730", "490", "sleep", "0.3", "mousedown", "1", "sleep", "0.3", "mouseup", "1", "sleep", "0.4") // New account
		k.press("ctrl+BackSpace")
		for _, field := range []string{"Alice", password, password} {
			k.write(field)
			k.press("Return")
		}
		for giveUp := time.Now().Add(8 * time.Second); !registered() && time.Now().Before(giveUp); {
			time.Sleep(100 * time.Millisecond)
		}
		return registered()
	})
	// Enter accepts the character's name and then the server, whenever they come up.
	testenv.Eventually(t, "the window joins", func() (joined bool) {
		k.press("Return")
		watcher.do(func() { joined = len(watcher.others()) == 1 && watcher.others()[0].Name == "Alice" })
		return joined
	})

	testenv.Eventually(t, "the mouse turns the character west", func() (turned bool) {
		k.xdotool("mousemove_relative", "--", "-60", "0")
		watcher.ticks(6)
		watcher.do(func() { turned = watcher.others()[0].Yaw < -1<<13 })
		return turned
	})
	k.xdotool("keydown", "w", "keydown", "c")
	watcher.until("it walks west, crouching", func() bool { return watcher.others()[0].Feet.X < 39 && watcher.others()[0].Crouched })
	k.xdotool("keyup", "w", "keyup", "c")

	interrupt(t, game)
}
