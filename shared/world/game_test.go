package world_test

import (
	"bytes"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"ridgeline/internal/testenv"
	"ridgeline/shared/world"
)

const (
	named     = "name = 'Dale'\n"
	generated = "[terrain]\nseed = 3\nsize = 65\nheight_range = 5.0\n"
)

func TestGameAndContentAreForTheServerOnly(t *testing.T) {
	dir := t.TempDir()
	folder := filepath.Join(dir, "my game", "data")
	testenv.Must(t, os.MkdirAll(folder, 0o755))
	text := named + "game = ' Homestead'\ncontent = 'my game\\data'\n" + generated
	w := testenv.Load(t, world.Load, testenv.Write(t, dir, "world.toml", []byte(text)))
	if w.Game != "homestead" || w.Content != folder {
		t.Errorf("the game is %q and the content %q", w.Game, w.Content)
	}
	if !bytes.Equal(encode(t, w), encode(t, testenv.Load(t, world.Parse, named+generated))) {
		t.Error("they changed what clients are sent")
	}
}

func TestContentMustBeAFolder(t *testing.T) {
	for content, want := range map[string]string{"absent": "line 2: there is no folder", "world.toml": "is a file"} {
		path := testenv.Write(t, t.TempDir(), "world.toml", []byte(named+"content = '"+content+"'\n"+generated))
		if _, err := world.Load(path); err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("content = %q gave %v, want %q", content, err, want)
		}
	}
}

func TestParsedTextNamesNoOtherFiles(t *testing.T) {
	for want, text := range map[string]string{
		"line 2: content names":           named + "content = '.'\n" + generated,
		"line 3: terrain.heightmap names": named + "[terrain]\nheightmap = 'a.png'\nheight_range = 5.0\n",
		"line 7: building.1.plan names":   named + generated + "[[building]]\nplan = 'hut.toml'\n",
	} {
		if _, err := world.Parse(text); err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("got %v, want %q", err, want)
		}
	}
}
