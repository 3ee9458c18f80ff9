package settings

import (
	"os"
	"reflect"
	"strings"
	"testing"

	"github.com/hajimehoshi/ebiten/v2"

	"ridgeline/client/internal/keys"
	"ridgeline/client/internal/platform"
	"ridgeline/internal/testenv"
)

func freshUser(t *testing.T) {
	for _, name := range []string{"XDG_CONFIG_HOME", "HOME", "AppData"} {
		t.Setenv(name, t.TempDir())
	}
}

func TestSettingsComeBackAsTheyWereSaved(t *testing.T) {
	freshUser(t)
	f := LoadSettings()
	f.Value.Sound.Music, f.Value.Controls.Invert = 5, true
	f.Value.Keys.Bind(keys.Jump, keys.Trigger(ebiten.KeyW))
	f.Value.Keys.Bind(keys.Crouch, -3)
	testenv.Must(t, f.Save())
	again := LoadSettings()
	if !reflect.DeepEqual(again.Value, f.Value) || again.Problem() != nil || again.Value.Keys[keys.Forward] != keys.Trigger(ebiten.KeySpace) {
		t.Errorf("saved %+v and got %+v, %v", f.Value, again.Value, again.Problem())
	}
}

func TestAFileThatSaysLittleKeepsTheUsualForTheRest(t *testing.T) {
	freshUser(t)
	testenv.Must(t, platform.Write("settings.toml", []byte("\ufeff[Graphics]\r\nquality = 'LOW'\r\nfield_of_view = 70\r\n[keys]\r\njump = 'mouseright'\r\n")))
	want := Usual()
	want.Graphics.Quality, want.Graphics.FieldOfView, want.Keys[keys.Jump] = "low", 70, -3
	if f := LoadSettings(); !reflect.DeepEqual(f.Value, want) {
		t.Errorf("got %+v, %v", f.Value, f.Problem())
	}
}

func TestABadFileIsExplainedAndNeverWrittenOver(t *testing.T) {
	freshUser(t)
	for content, want := range map[string]string{
		"[sound]\nvolum = 3":            `line 2: unknown key "sound.volum"; the nearest valid one is "sound.volume"`,
		"[sound]\nvolume = 'loud'":      "line 2: this must be a number",
		"[controls]\nsensitivity = nan": "controls.sensitivity must be from 0.1 to 5",
		"[keys]\njump = 'Spcae'":        `nearest valid one is "Space"`,
		"[keys]\njmup = 'Space'":        `nearest valid one is "jump"`,
		"[graphics]\nquality = 'ultra'": "low, medium or high",
	} {
		testenv.Must(t, platform.Write("settings.toml", []byte(content)))
		f := LoadSettings()
		f.Value.Sound.Music = 1
		err := f.Save()
		if kept, _ := os.ReadFile(platform.Path("settings.toml")); err == nil || !strings.Contains(err.Error(), want) || string(kept) != content {
			t.Errorf("%q gave %v and left %q; want %s", content, err, kept, want)
		}
	}
}
