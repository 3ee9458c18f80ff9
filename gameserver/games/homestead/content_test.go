package homestead

import (
	"io/fs"
	"math"
	"os"
	"path/filepath"
	"strconv"
	"strings"
	"testing"

	"ridgeline/gameserver"
	"ridgeline/shared/protocol"
	"ridgeline/shared/world"
)

// prepared returns rules that have read their own content.
func prepared(t *testing.T) *game {
	t.Helper()
	g := New().(*game)
	if err := gameserver.CheckContent(&world.World{}, g); err != nil {
		t.Fatal(err)
	}
	return g
}

// edited returns a copy of the content folder, with one text in one of its files replaced.
func edited(t *testing.T, file, old, with string) string {
	t.Helper()
	dir := t.TempDir()
	own := (&game{}).Content()
	if err := os.CopyFS(dir, own); err != nil {
		t.Fatal(err)
	}
	text, err := fs.ReadFile(own, file)
	if err != nil || !strings.Contains(string(text), old) {
		t.Fatalf("%s lacks %q: %v", file, old, err)
	}
	if err := os.WriteFile(filepath.Join(dir, file), []byte(strings.Replace(string(text), old, with, 1)), 0o600); err != nil {
		t.Fatal(err)
	}
	return dir
}

func TestMistakesInTheQuestsAndTheVillageAreNamedByLine(t *testing.T) {
	for _, c := range []struct{ file, old, with, want string }{
		{"rules/quests.toml", `kind = "fibre"`, `kind = "fibbre"`, `quest.1.goals.3.kind: unknown kind "fibbre"`},
		{"rules/quests.toml", `do = "defeat"`, `do = "defet"`, `the nearest valid one is "defeat"`},
		{"rules/quests.toml", `place = "grove"`, `place = "groove"`, `the nearest valid one is "grove"`},
		{"rules/quests.toml", `gives = { coin = 10 }`, `gives = { coin = -1 }`, "must be from 1 to"},
		{"rules/quests.toml", `xp = 50`, `xpp = 50`, `the nearest valid one is "quest.xp"`},
		{"rules/quests.toml", `do = "bring", kind = "wood"`, `do = "get", kind = "wood"`, `use "bring"`},
		{"rules/village.toml", `at = [8, -1]`, `at = [8]`, "must be two numbers"},
		{"rules/village.toml", `at = [33, -10]`, `at = [nan, -10]`, "not NaN"},
		{"rules/village.toml", `faces = "east"`, `faces = "East"`, `the nearest valid one is "east"`},
		{"rules/village.toml", `name = "hut-2"`, `name = "hut-1"`, "that no other thing or place has"},
		{"rules/village.toml", `deer = 4`, `dear = 4`, `the nearest valid one is "deer"`},
	} {
		text, _ := fs.ReadFile((&game{}).Content(), c.file)
		before, _, _ := strings.Cut(string(text), c.old)
		dir := edited(t, c.file, c.old, c.with)
		place := filepath.Join(dir, c.file) + ": line " + strconv.Itoa(1+strings.Count(before, "\n")) + ": "
		err := gameserver.CheckContent(&world.World{Content: dir}, New())
		if err == nil || !strings.HasPrefix(err.Error(), place) || !strings.Contains(err.Error(), c.want) {
			t.Errorf("%s gave %v; want %s%s", c.with, err, place, c.want)
		}
	}
}

func TestContentThatLacksWhatTheGoUsesIsRefused(t *testing.T) {
	dir := edited(t, "game.toml", "bed = { stored = true }", "")
	err := gameserver.CheckContent(&world.World{Content: dir}, New())
	if err == nil || !strings.Contains(err.Error(), "a number called bed in [character.fields]") {
		t.Errorf("got %v", err)
	}
}

// leastCosts returns the fewest coins for which each kind can be had by buying and crafting alone.
func leastCosts(c protocol.Catalogue) map[protocol.KindNumber]float64 {
	costs := map[protocol.KindNumber]float64{}
	for i := range c.Kinds {
		costs[protocol.KindNumber(i+1)] = math.Inf(1)
	}
	costs[c.Number("coin")] = 1
	for _, kind := range c.Kinds {
		for _, ware := range kind.Sells {
			costs[ware.Kind] = min(costs[ware.Kind], float64(ware.Count))
		}
	}
	for range c.Recipes {
		for _, r := range c.Recipes {
			total := 0.0
			for _, taken := range r.Takes {
				total += costs[taken.Kind] * float64(taken.Count)
			}
			for _, given := range r.Gives {
				costs[given.Kind] = min(costs[given.Kind], total/float64(given.Count))
			}
		}
	}
	return costs
}

// moneyLoops returns the items and chores that pay more than they can be bought and crafted for.
func moneyLoops(g *game) (loops []string) {
	c := g.content.Catalogue
	costs := leastCosts(c)
	for _, kind := range c.Kinds {
		for _, ware := range kind.Buys {
			if float64(ware.Count) > costs[ware.Kind] {
				loops = append(loops, c.Kind(ware.Kind).Name)
			}
		}
	}
	for _, q := range g.book.Quests {
		cost := 0.0
		for _, goal := range q.Goals {
			cost += costs[c.Number(goal.Kind)] * float64(goal.need())
		}
		if q.Repeats && float64(q.Gives["coin"]) > cost {
			loops = append(loops, q.Title)
		}
	}
	return loops
}

func TestNoLoopOfBuyingCraftingAndSellingMakesCoins(t *testing.T) {
	if loops := moneyLoops(prepared(t)); loops != nil {
		t.Errorf("coins come from nothing by way of %v", loops)
	}

	g := New().(*game)
	dir := edited(t, "village.toml", "seeds = 3\n", "seeds = 3\nwheat = 2\n")
	if err := gameserver.CheckContent(&world.World{Content: dir}, g); err != nil {
		t.Fatal(err)
	}
	if loops := moneyLoops(g); len(loops) != 1 || loops[0] != "bread" {
		t.Errorf("with wheat on sale, the loops found were %v; want bread", loops)
	}
}

func TestChoresComeRoundInTurnAfterTheLastQuest(t *testing.T) {
	b := book{Quests: []quest{{Title: "a"}, {Title: "b", Repeats: true}, {Title: "c", Repeats: true}}}
	got := ""
	for finished := range int64(7) {
		got += b.after(finished).Title
	}
	if got != "abcbcbc" {
		t.Errorf("got %s", got)
	}
	b.Quests = b.Quests[:1]
	if q := b.after(1); q != nil {
		t.Errorf("with no chores, got %v", q)
	}
}
