package games_test

import (
	"os"
	"path/filepath"
	"strings"
	"testing"

	"ridgeline/gameserver/rules"
	"ridgeline/host/internal/games"
	"ridgeline/host/internal/worldtool"
	"ridgeline/internal/testenv"
	"ridgeline/shared/world"
)

const (
	meadow   = "[terrain]\nseed = 3\nsize = 129\nheight_range = 5.0\n"
	islet    = "[terrain]\nseed = 3\nsize = 9\nheight_range = 1.0\n"
	twoTeams = "[[team]]\nname = 'A'\nx = 15\nz = 15\n[[team]]\nname = 'B'\nx = 110\nz = 110\n"
	pebbles  = "[game]\nname = 'pebbles'\n[kind.pebble]\nmodel = 'stone'\n"
)

// worldFile writes a world whose text may name the folder "data", which has the content given.
func worldFile(t *testing.T, text, content string) string {
	t.Helper()
	dir := t.TempDir()
	testenv.Must(t, os.Mkdir(filepath.Join(dir, "data"), 0o755))
	testenv.Write(t, filepath.Join(dir, "data"), "game.toml", []byte(content))
	return testenv.Write(t, dir, "world.toml", []byte("name = 'Dale'\n"+text))
}

func TestWhatAWorldPlays(t *testing.T) {
	for _, c := range []struct {
		flag, text, want string
		teams            int
	}{
		{"", meadow, "", 0},
		{"", meadow + twoTeams, "lasertag", 2},
		{"", "game = 'Homestead'\n" + meadow, "homestead", 0},
		{"", "content = 'data'\n" + meadow, "pebbles", 0},
		{"", "content = 'data'\n" + meadow + twoTeams, "pebbles", 2},
		{"LaserTag", meadow, "lasertag", 2},
		{"lasertag", "game = 'homestead'\ncontent = 'data'\n" + meadow + twoTeams, "lasertag", 2},
		{"homestead", meadow + twoTeams, "homestead", 0},
		{"none", "content = 'data'\n" + meadow + twoTeams, "", 0},
	} {
		s, err := games.Menu{}.Load(games.Choice{Game: c.flag, WorldFile: worldFile(t, c.text, pebbles)})
		testenv.Must(t, err)
		if s.Content.Name != c.want || len(s.World.Teams) != c.teams {
			t.Errorf("--game %q plays %q with %d teams; want %q with %d, in\n%s",
				c.flag, s.Content.Name, len(s.World.Teams), c.want, c.teams, c.text)
		}
	}
}

func TestAnAuthorsGameIsTheUsualOneAndBringsItsWorld(t *testing.T) {
	var given []string
	menu := games.Menu{Own: &games.Game{Name: "Mine", World: "name = 'Home'\n" + meadow, Rules: func(w *world.World) (rules.Rules, error) {
		given = append(given, w.Name)
		return nil, nil
	}}}
	away := worldFile(t, meadow, "")
	for _, choice := range []games.Choice{{}, {Game: "mine", WorldFile: away}, {Game: "none", WorldFile: away}} {
		_, err := menu.Load(choice)
		testenv.Must(t, err)
	}
	if got := strings.Join(given, " "); got != "Home Dale" {
		t.Errorf("its rules were made for %q", got)
	}
}

// needsBell are rules that name a kind.
type needsBell struct{ rules.Rules }

func (needsBell) Start(g rules.Game) { g.Ensure("bell", "bell", g.World().Spawn(g.Random()), 0) }

func TestCheckFindsRulesThatNameWhatTheContentLacks(t *testing.T) {
	menu := games.Menu{Own: &games.Game{Name: "mine", Rules: func(*world.World) (rules.Rules, error) { return needsBell{}, nil }}}
	_, err := menu.Check(games.Choice{WorldFile: worldFile(t, "content = 'data'\n"+meadow, pebbles)})
	if err == nil || !strings.Contains(err.Error(), `"bell"`) {
		t.Errorf("got %v", err)
	}
}

func TestMistakesAreAllListed(t *testing.T) {
	broken := strings.Replace(pebbles, "stone", "stoen", 1)
	for _, c := range []struct {
		flag, text string
		want       []string
	}{
		{"homstead", meadow, []string{`nearest valid one is "homestead"`}},
		{"", "\ngame = 'lazertag'\n" + meadow, []string{`world.toml, line 3: unknown game "lazertag"`}},
		{"lasertag", islet, []string{"add two [[team]] sections"}},
		{"", "content = 'data'\n" + meadow, []string{"game.toml: line 4"}},
		{
			"",
			"game = 'x'\ncontent = 'data'\n" + meadow + "sede = 1",
			[]string{"line 2: unknown game", "line 8: unknown key", "game.toml: line 4"},
		},
	} {
		_, err := games.Menu{}.Check(games.Choice{Game: c.flag, WorldFile: worldFile(t, c.text, broken)})
		for _, want := range c.want {
			if err == nil || !strings.Contains(err.Error(), want) {
				t.Errorf("--game %q gave %v; want %q, for\n%s", c.flag, err, want, c.text)
			}
		}
	}
}

func TestANewWorldForHomesteadHasItsContentToEdit(t *testing.T) {
	pattern, err := games.Menu{}.Pattern(games.Homestead)
	testenv.Must(t, err)
	config := worldtool.Config{Dir: t.TempDir(), Seed: 1, Size: 257, Pattern: pattern, Progress: func(string, float64) {}}
	content := filepath.Join(config.Dir, worldtool.ContentDir)

	testenv.Must(t, os.Mkdir(content, 0o755))
	if _, err := worldtool.New(config); err == nil || !strings.Contains(err.Error(), "never overwritten") {
		t.Fatalf("with a content folder in the way, got %v", err)
	}
	testenv.Must(t, os.Remove(content))
	_, err = worldtool.New(config)
	testenv.Must(t, err)

	before, err := games.Menu{}.Check(games.Choice{WorldFile: config.Dir})
	testenv.Must(t, err)
	w := testenv.Load(t, world.Load, config.Dir)
	if before.Content.Name != games.Homestead || len(w.Teams)+len(w.Site.Buildings) > 0 || len(w.Props) == 0 {
		t.Errorf("it plays %+v, with %d teams and %d props", before.Content, len(w.Teams), len(w.Props))
	}
	testenv.Write(t, content, "mine.toml", []byte("[kind.my-pebble]\nmodel = 'stone'\n"))
	after, err := games.Menu{}.Check(games.Choice{WorldFile: config.Dir})
	testenv.Must(t, err)
	if after.Content.Kinds != before.Content.Kinds+1 {
		t.Errorf("adding a kind to %d gave %d", before.Content.Kinds, after.Content.Kinds)
	}
}
