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

func load(t *testing.T) *File {
	t.Helper()
	f, err := Load("", nil)
	testenv.Must(t, err)
	return f
}

// It finds the settings by reflection, so that a new one cannot be left out of saving.
func TestEverySettingComesBackAsItWasSaved(t *testing.T) {
	freshUser(t)
	f := load(t)
	for _, section := range reflect.ValueOf(&f.Value).Elem().Fields() {
		if section.Kind() != reflect.Struct {
			continue
		}
		for _, setting := range section.Fields() {
			switch setting.Kind() {
			case reflect.Bool:
				setting.SetBool(true)
			case reflect.String:
				setting.SetString("high")
			default:
				setting.SetFloat(setting.Float() - 0.5)
			}
		}
	}
	f.Value.Keys.Bind(keys.Jump, keys.Trigger(ebiten.KeyW))
	f.Value.Keys.Bind(keys.Crouch, -3)
	want := f.Value.clone()
	testenv.Must(t, f.Sync())
	if got := load(t).Value; !reflect.DeepEqual(got, want) || got.Keys[keys.Forward] != keys.Trigger(ebiten.KeySpace) {
		t.Errorf("saved %+v and got %+v", want, got)
	}
}

func TestTwoWindowsKeepEachOthersChanges(t *testing.T) {
	freshUser(t)
	first := load(t)
	second := load(t)
	first.Value.Sound.Music = 5
	first.Value.Graphics.Fullscreen = true
	first.Value.Keys.Bind(keys.Jump, keys.Trigger(ebiten.KeyJ))
	first.Value.Keys.Bind(keys.Use, keys.Trigger(ebiten.KeyG))
	second.Value.Controls.Invert = true
	second.Value.Keys.Bind(keys.Crouch, keys.Trigger(ebiten.KeyG))
	for _, f := range []*File{first, second, first} {
		testenv.Must(t, f.Sync())
	}
	want := Usual()
	want.Sound.Music = 5
	want.Controls.Invert = true
	want.Graphics.Fullscreen = true
	want.Keys[keys.Jump] = keys.Trigger(ebiten.KeyJ)
	want.Keys[keys.Crouch] = keys.Trigger(ebiten.KeyG)
	want.Keys[keys.Use] = keys.Trigger(ebiten.KeyC) // no key does two things
	if got := load(t).Value; !reflect.DeepEqual(got, want) || !reflect.DeepEqual(first.Value, want) {
		t.Errorf("the file has %+v and the first window %+v; want %+v", got, first.Value, want)
	}
	want.Graphics.Fullscreen = false
	if !reflect.DeepEqual(second.Value, want) {
		t.Errorf("the second window has %+v; want %+v", second.Value, want)
	}
}

func TestTheFlagsOfOneRunAreNotSaved(t *testing.T) {
	freshUser(t)
	f, err := Load("low", new(uint8(0)))
	testenv.Must(t, err)
	f.Value.Controls.Seen = true
	testenv.Must(t, f.Sync())
	want := Usual()
	want.Controls.Seen = true
	if got := load(t).Value; !reflect.DeepEqual(got, want) || f.Value.Graphics.Quality != "low" {
		t.Errorf("the file has %+v and the window %+v", got, f.Value)
	}
}

func TestAFileThatSaysLittleKeepsTheUsualForTheRest(t *testing.T) {
	freshUser(t)
	const content = "\ufeff[Graphics]\r\nquality = 'LOW'\r\nfield_of_view = 70\r\n[keys]\r\njump = 'mouseright'\r\n"
	testenv.Must(t, platform.Write("settings.toml", []byte(content)))
	want := Usual()
	want.Graphics.Quality = "low"
	want.Graphics.FieldOfView = 70
	want.Keys[keys.Jump] = -3
	if f := load(t); !reflect.DeepEqual(f.Value, want) {
		t.Errorf("got %+v", f.Value)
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
		f, _ := Load("", nil)
		f.Value.Sound.Music = 1
		err := f.Sync()
		kept, _ := os.ReadFile(platform.Path("settings.toml"))
		if err == nil || !strings.Contains(err.Error(), want) || string(kept) != content {
			t.Errorf("%q gave %v and left %q; want %s", content, err, kept, want)
		}
		testenv.Must(t, platform.Write("settings.toml", nil))
		testenv.Must(t, f.Sync())
		if load(t).Value.Sound.Music != 1 {
			t.Errorf("%q: once it was mended, the change was not saved", content)
		}
	}
}
