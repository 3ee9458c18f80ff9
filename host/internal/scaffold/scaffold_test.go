package scaffold_test

import (
	"os"
	"path/filepath"
	"strings"
	"testing"

	"ridgeline/gameserver"
	"ridgeline/host/internal/scaffold"
	"ridgeline/internal/testenv"
	"ridgeline/shared/world"
)

func TestAnyFolderGivesASoundGame(t *testing.T) {
	for folder, want := range map[string]string{
		"mygame":                  "mygame",
		`Zoë's "Big"  Game {{2}}`: "zoe-s-big-game-2",
		"2048":                    "my-2048",
		"Homestead":               "my-homestead",
		"nul":                     "my-nul",
		"v2":                      "my-v2",
		"a\tb\\c":                 "a-b-c",
		"игра":                    "game-",
		strings.Repeat("éa ", 30): "ea-ea-ea-ea-ea-ea-ea-ea-ea-ea-ea",
	} {
		dir := filepath.Join(t.TempDir(), "new", folder)
		game, err := scaffold.New(dir, testenv.Root(), []string{"homestead"})
		testenv.Must(t, err)
		w := testenv.Load(t, world.Load, dir)
		w.Content = filepath.Join(dir, "content")
		found, err := gameserver.SummariseContent(w, nil)
		testenv.Must(t, err)
		if !strings.HasPrefix(game.Name, want) || found.Name != game.Name || found.Title != game.Title {
			t.Errorf("%q made %+v, whose content is %+v; want the name %q", folder, game, found, want)
		}
	}
}

func TestRefusalsLeaveNothingBehind(t *testing.T) {
	other := t.TempDir()
	file := testenv.Write(t, other, "go.mod", []byte("module other\n"))
	testenv.Write(t, other, "go.sum", nil)
	fresh := filepath.Join(t.TempDir(), "game")
	for _, c := range []struct{ dir, checkout, want string }{
		{other, testenv.Root(), "is not empty, since it has go.mod"},
		{file, testenv.Root(), "not a directory"},
		{fresh, other, `its module is "other"`},
		{fresh, filepath.Join(testenv.Root(), "docs"), "it has no go.mod"},
		{fresh, filepath.Join(other, "absent"), "no such folder"},
	} {
		if _, err := scaffold.New(c.dir, c.checkout, nil); err == nil || !strings.Contains(err.Error(), c.want) {
			t.Errorf("got %v; want %q", err, c.want)
		}
	}
	if _, err := os.Stat(fresh); err == nil {
		t.Error("a folder was left")
	}
}
