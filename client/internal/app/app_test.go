package app

import (
	"fmt"
	"io/fs"
	"maps"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"ridgeline/client/internal/gui"
	"ridgeline/client/internal/layouts"
	"ridgeline/client/internal/settings"
	"ridgeline/internal/testenv"
	"ridgeline/shared/loginapi"
	"ridgeline/shared/protocol"
)

func freshUser(t *testing.T) {
	for _, name := range []string{"XDG_CONFIG_HOME", "HOME", "AppData"} {
		t.Setenv(name, t.TempDir())
	}
}

// idleApp has every layout, and no window or server.
func idleApp(t *testing.T) *App {
	t.Helper()
	freshUser(t)
	return anotherWindow(t, Config{LoginURL: "http://127.0.0.1:0"})
}

// anotherWindow shares the user's files with the test's other apps.
func anotherWindow(t *testing.T, c Config) *App {
	t.Helper()
	file, err := settings.Load("", nil)
	testenv.Must(t, err)
	a, err := newApp(t.Context(), c, file)
	testenv.Must(t, err)
	files, err := fs.Glob(layouts.Files(), "*.xml")
	testenv.Must(t, err)
	files = slices.DeleteFunc(files, func(name string) bool { return name == gui.SkinFile })
	testenv.Must(t, a.StartGUI(t.Context(), "", files))
	t.Cleanup(a.work.finish)
	return a
}

func TestTheReferenceNamesEverythingThatALayoutCanBind(t *testing.T) {
	s := idleApp(t).Scope
	doc, err := os.ReadFile(filepath.Join(testenv.Root(), "docs", "gui.md"))
	testenv.Must(t, err)
	names := slices.Concat(
		screens,
		slices.Collect(maps.Keys(s.Texts)),
		slices.Collect(maps.Keys(s.Numbers)),
		slices.Collect(maps.Keys(s.Flags)),
		slices.Collect(maps.Keys(s.Tables)),
		slices.Collect(maps.Keys(s.Drawings)),
		slices.Collect(maps.Keys(s.Slots)),
		slices.Collect(maps.Keys(s.Handlers)),
	)
	for _, name := range names {
		if !strings.Contains(string(doc), "`"+name+"`") {
			t.Errorf("docs/gui.md lacks %s", name)
		}
	}
}

// A user's layout may name any handler on any screen.
func TestEveryHandlerLeavesSomethingOnScreen(t *testing.T) {
	a := idleApp(t)
	for name, handler := range a.Scope.Handlers {
		a.entrance.start()
		handler()
		if !slices.ContainsFunc(screens, a.UI.IsOpen) {
			t.Errorf("%s left no screen open", name)
		}
	}
}

func TestARemovedPlayerIsToldWhy(t *testing.T) {
	a := idleApp(t)
	for code, want := range map[string]struct{ title, next string }{
		protocol.CodeKicked: {"You were kicked", "servers.xml"},
		protocol.CodeBanned: {"You are banned", "login.xml"},
		"new":               {"Disconnected", "servers.xml"},
	} {
		a.removal.show(fmt.Errorf("%w", protocol.Goodbye{Code: code, Message: "for {spam}"}))
		if !a.UI.IsOpen("removed.xml") || a.removal.title != want.title || a.removal.reason != "For {spam}." {
			t.Errorf("%s shows %+v", code, a.removal)
		}
		a.Scope.Handlers["acknowledge"]()
		if !a.UI.IsOpen(want.next) {
			t.Errorf("%s does not lead to %s", code, want.next)
		}
	}
}

func TestAPasswordGoesUnencryptedToAnotherMachineOnlyOnceAgreed(t *testing.T) {
	for url, exposed := range map[string]bool{
		"http://192.0.2.1:7770":    true,
		"play.example":             true,
		"http://localhost.example": true,
		"https://play.example":     false,
		"http://127.0.0.2":         false,
		"[::1]:7770":               false,
		"http://LocalHost:1/":      false,
	} {
		if (loginapi.Client{URL: url}).Exposed() != exposed {
			t.Errorf("%s is exposed: %v", url, !exposed)
		}
	}
	a := idleApp(t)
	a.entrance.start()
	a.entrance.exposed = true
	for _, step := range []struct {
		handler       string
		warned, going bool
	}{
		{"log-in", true, false},
		{"keep-password", false, false},
		{"send-password", false, false},
		{"register", true, false},
		{"send-password", false, true},
	} {
		a.Scope.Handlers[step.handler]()
		if a.UI.IsOpen("unencrypted.xml") != step.warned || a.status.busy != step.going {
			t.Errorf("after %+v, the request is going: %v", step, a.status.busy)
		}
	}
}

func TestChatCommandsChooseTheChannel(t *testing.T) {
	c := &idleApp(t).chat
	c.hear(protocol.Chat{Channel: protocol.Whisper, From: "Bob", Text: "hi"})
	for _, step := range []struct{ typed, title, left string }{
		{"/w Al", "Say", "/w Al"},
		{"/W  Alice hello /g you", "To Alice", "hello /g you"},
		{"/g ", "Global", ""},
		{"/r ok", "To Bob", "ok"},
		{"/wisper Al hi", "To Bob", "/wisper Al hi"},
	} {
		c.text = step.typed
		c.takeCommand()
		if c.title != step.title || c.text != step.left {
			t.Errorf("%q gave %s: %q", step.typed, c.title, c.text)
		}
	}
	c.send()
	if c.text != "/wisper Al hi" || c.lines.Rows()[1].Cells[1].Text != chatHelp {
		t.Errorf("an unknown command left %q and %v", c.text, c.lines.Rows())
	}
}
