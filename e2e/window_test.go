package e2e

import (
	"os"
	"path/filepath"
	"strings"
	"testing"
	"time"

	"ridgeline/internal/testenv"
	"ridgeline/shared/protocol"
)

// desktop is an X server, and a user at it. The pauses let a frame pass between
// keys that move the focus.
type desktop struct {
	t       *testing.T
	display string
}

func (d desktop) run(program string, args ...string) {
	d.t.Helper()
	expectSuccess(d.t, testenv.Start(d.t, []string{d.display}, program, args...))
}

func (d desktop) xdotool(args ...string) {
	d.t.Helper()
	d.run("xdotool", args...)
}

func (d desktop) focusWindow() {
	d.t.Helper()
	d.xdotool("search", "--sync", "--onlyvisible", "--name", "^Ridgeline$", "windowmove", "0", "0", "windowfocus", "mousemove", "20", "20")
}

func (d desktop) press(keys ...string) {
	d.t.Helper()
	for _, key := range keys {
		d.xdotool("key", key, "sleep", "0.35")
	}
}

func (d desktop) write(text string) {
	d.t.Helper()
	d.xdotool("type", text)
	time.Sleep(400 * time.Millisecond)
}

// keyboard is a window's or a browser's.
type keyboard interface {
	press(keys ...string)
	write(text string)
}

// register goes from the login screen into the game. On a busy machine keys can fall
// into one frame, so each try starts afresh. The answer is the keys for any question that
// the form brings up.
func register(k keyboard, r *realm, watcher *player, name string, answer ...string) {
	r.Helper()
	registered := func() bool {
		return testenv.Query(r, r.db, "SELECT count(*) FROM accounts WHERE name = '"+name+"'") == "1"
	}
	testenv.Eventually(r, name+" registers", func() bool {
		k.press("Escape", "Return", "shift+Tab", "shift+Tab", "Return") // to the password, and back round to New account
		for _, field := range []string{name, password, password} {
			k.press("ctrl+a")
			k.write(field)
			k.press("Return")
		}
		k.press(answer...)
		giveUp := time.Now().Add(8 * time.Second)
		for !registered() && time.Now().Before(giveUp) {
			time.Sleep(100 * time.Millisecond)
		}
		return registered()
	})
	enter(k, watcher, name)
}

// enter accepts the character and then the server, whenever they come up.
func enter(k keyboard, watcher *player, name string) {
	watcher.t.Helper()
	testenv.Eventually(watcher.t, name+" joins", func() (joined bool) {
		k.press("Return")
		watcher.ticks(10)
		watcher.do(func() { joined = len(watcher.others()) == 1 && watcher.others()[0].Name == name })
		return joined
	})
}

// dismissControls closes the list that a new player is shown, which is known to have
// been there once the settings say so.
func dismissControls(t *testing.T, k keyboard, settings func() string) {
	t.Helper()
	testenv.Eventually(t, "the controls are dismissed", func() bool {
		if strings.Contains(settings(), "seen = true") {
			return true
		}
		k.press("Return")
		time.Sleep(time.Second)
		return false
	})
}

// It does not run in parallel, since drawing without a GPU takes every core.
func TestAWindowWithAFrenchKeyboardAndNoSoundGoesFromRegisteringToChat(t *testing.T) {
	testenv.Long(t)
	d := desktop{t, testenv.Display(t, "setxkbmap")}
	config := t.TempDir()
	d.press("Shift_L") // Xvfb's test keyboard takes a layout only once it has been used
	d.run("setxkbmap", "fr")
	env := []string{
		d.display,
		"XDG_CONFIG_HOME=" + config,
		"RIDGELINE_QUALITY=low",
		"LANG=C.UTF-8",
		"ALSA_CONFIG_PATH=" + os.DevNull,
		"PULSE_SERVER=unix:" + os.DevNull,
	}
	stored := func(name string) string {
		content, _ := os.ReadFile(filepath.Join(config, "ridgeline", name))
		return string(content)
	}
	servers, r := launch(t, "ridgelined", "up", t.TempDir(), testenv.RidgeFile(t))
	game := testenv.Start(t, env, testenv.Program(t, "ridgeline"), "--login", r.LoginURL)
	watcher := r.join("Watcher", r.serverID("local-1"))
	watcher.walkEast(4) // out of the way
	d.focusWindow()
	game.Await(t, "no sound device")
	if printed := game.Stderr.String(); strings.Contains(printed, "ALSA lib") {
		t.Errorf("the sound driver printed its complaints: %s", printed)
	}
	register(d, r, watcher, "Amaz")
	dismissControls(t, d, func() string { return stored("settings.toml") })

	testenv.Eventually(t, "the mouse turns the character west", func() (turned bool) {
		d.xdotool("mousemove_relative", "--", "-60", "0")
		watcher.ticks(6)
		watcher.do(func() { turned = watcher.others()[0].Yaw < -1<<13 })
		return turned
	})
	const whereWIs = "25" // a key code; in this layout the key says Z
	d.xdotool("keydown", whereWIs, "keydown", "c")
	watcher.until("it walks west, crouching", func() bool { return watcher.others()[0].Feet.X < 39 && watcher.others()[0].Crouched })
	d.xdotool("keyup", whereWIs, "keyup", "c")

	d.press("t")
	d.write("/w watcher zq")
	d.press("11", "48", "ctrl+a", "ctrl+c", "End", "ctrl+v", "Return") // the codes of é and ù
	want := protocol.Chat{Channel: protocol.Whisper, From: "Amaz", To: "Watcher", Text: "zqéùzqéù"}
	watcher.until("the whisper comes", func() bool { return len(watcher.heard) > 0 })
	watcher.do(func() {
		if watcher.heard[0] != want {
			t.Errorf("heard %+v; want %+v", watcher.heard[0], want)
		}
	})

	interrupt(t, game)
	watcher.until("the window has left", func() bool { return len(watcher.others()) == 0 })
	if all := stored("logins.toml") + stored("settings.toml"); !strings.Contains(all, "Amaz") || strings.Contains(all, password) {
		t.Errorf("the user's files hold %s", all)
	}
	game = testenv.Start(t, env, testenv.Program(t, "ridgeline"), "--login", r.LoginURL)
	d.focusWindow()
	enter(d, watcher, "Amaz") // with no password
	interrupt(t, game)
	interrupt(t, servers)
}
