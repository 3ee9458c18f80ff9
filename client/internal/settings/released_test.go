package settings

import (
	"os"
	"path/filepath"
	"reflect"
	"testing"

	"github.com/hajimehoshi/ebiten/v2"

	"ridgeline/client/internal/keys"
	"ridgeline/client/internal/platform"
	"ridgeline/internal/testenv"
)

// upgradeFrom gives a new user the files that a release wrote.
func upgradeFrom(t *testing.T, release string) {
	t.Helper()
	freshUser(t)
	folder := filepath.Join(testenv.Root(), "e2e", "internal", "released", "testdata", release, "settings")
	for _, name := range []string{"settings.toml", "logins.toml"} {
		content, err := os.ReadFile(filepath.Join(folder, name))
		testenv.Must(t, err)
		testenv.Must(t, platform.Write(name, content))
	}
}

// firstSettings is what the first release's file says. None of it is the usual.
func firstSettings() Settings {
	const middle, right, back = -2, -3, -4 // mouse buttons
	s := Usual()
	s.Graphics.Quality = "high"
	s.Graphics.FieldOfView = 82
	s.Graphics.Fullscreen = true
	s.Sound.Volume = 35
	s.Sound.Effects = 45
	s.Sound.Ambience = 15
	s.Sound.Music = 0
	s.Controls.Sensitivity = 2.35
	s.Controls.Invert = true
	s.Controls.Seen = true
	s.Keys[keys.Forward] = keys.Trigger(ebiten.KeyArrowUp)
	s.Keys[keys.Back] = keys.Trigger(ebiten.KeyArrowDown)
	s.Keys[keys.Left] = keys.Trigger(ebiten.KeyArrowLeft)
	s.Keys[keys.Right] = keys.Trigger(ebiten.KeyArrowRight)
	s.Keys[keys.Jump] = right
	s.Keys[keys.Crouch] = keys.Trigger(ebiten.KeyControlRight)
	s.Keys[keys.Fire] = keys.Trigger(ebiten.KeyNumpad0)
	s.Keys[keys.Use] = back
	s.Keys[keys.Scores] = keys.Trigger(ebiten.KeyBackquote)
	s.Keys[keys.View] = middle
	s.Keys[keys.Chat] = keys.Trigger(ebiten.KeyEnter)
	s.Keys[keys.TeamChat] = keys.Trigger(ebiten.KeyBackslash)
	return s
}

func TestTheFirstReleasesSettingsOpenWholeAndOutliveASave(t *testing.T) {
	upgradeFrom(t, "v1")
	want := firstSettings()
	for _, when := range []string{"as released", "after a save"} {
		f, err := Load("", nil)
		testenv.Must(t, err)
		if !reflect.DeepEqual(f.Value, want) {
			t.Fatalf("%s: got %+v, want %+v", when, f.Value, want)
		}
		want.Sound.Music++
		f.Value.Sound.Music++
		testenv.Must(t, f.Sync())
	}
}

func TestTheFirstReleasesLoginsOpenWholeAndOutliveASave(t *testing.T) {
	upgradeFrom(t, "v1")
	for _, when := range []string{"as released", "after a save"} {
		for url, want := range map[string]Login{
			"http://play.example:7770": {Name: "Bøb", Token: "NOTAREALSESSIONNOTAREALSES", Unencrypted: true},
			"https://other.example":    {Name: "alice"},
		} {
			if got, err := LoadLogin(url); got != want || err != nil {
				t.Errorf("%s: %s has %+v, %v", when, url, got, err)
			}
		}
		testenv.Must(t, SaveLogin("https://third.example", Login{Name: "carol"}, ""))
	}
}

func TestNewActionsLeaveAPlayersOwnKeysAlone(t *testing.T) {
	freshUser(t)
	testenv.Must(t, platform.Write("settings.toml", []byte("[keys]\nforward = 'I'\nuse = 'F'\nview = 'B'\n")))
	f, err := Load("", nil)
	testenv.Must(t, err)
	bound := f.Value.Keys
	users := map[keys.Trigger]keys.Action{}
	for _, a := range keys.Actions {
		trigger, ok := bound[a.Action]
		if other, clash := users[trigger]; clash || !ok {
			t.Errorf("%s is unbound, or shares %v with %s", a.Action, trigger, other)
		}
		users[trigger] = a.Action
	}
	if users[keys.Trigger(ebiten.KeyI)] != keys.Forward || users[keys.Trigger(ebiten.KeyR)] != keys.Turn {
		t.Errorf("the keys are %v", bound)
	}
}
