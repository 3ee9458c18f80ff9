package content

import (
	"encoding/json"
	"fmt"
	"io/fs"
	"math/rand/v2"
	"os"
	"path/filepath"
	"reflect"
	"strings"
	"testing"
	"testing/fstest"

	"golang.org/x/text/encoding/charmap"
	"golang.org/x/text/encoding/unicode"

	"ridgeline/internal/stock"
	"ridgeline/shared/protocol"
	"ridgeline/shared/world"
	"ridgeline/terrain"
)

const base = `[game]
name = "test"

[character]
equipment = ["body"]
fields.step = { told = "owner" }
fields.secret = {}

[kind.coin]
model = "coin"

[kind.wood]
model = "log"

[kind.deer]
model = "deer"
scenery = []
creature = {}
`

// folder returns base.toml, and other files by name and text.
func folder(namesAndTexts ...string) fstest.MapFS {
	files := fstest.MapFS{"base.toml": {Data: []byte(base)}}
	for i := 0; i < len(namesAndTexts); i += 2 {
		files[namesAndTexts[i]] = &fstest.MapFile{Data: []byte(namesAndTexts[i+1])}
	}
	return files
}

func load(t *testing.T, files fs.FS) *Content {
	t.Helper()
	c, err := Load(files, "dir")
	if err != nil {
		t.Fatal(err)
	}
	return c
}

// mistakes returns the lines of the error, with slashes in paths.
func mistakes(files fs.FS) []string {
	_, err := Load(files, "dir")
	if err == nil {
		return nil
	}
	return strings.Split(strings.ReplaceAll(err.Error(), "dir"+string(filepath.Separator), "dir/"), "\n")
}

func TestWhatIsLeftOutGetsADefault(t *testing.T) {
	c := load(t, folder("more.toml", `
		[kind.old_oak]
		model = "oak"
		gather = { seconds = 0 }
		[kind.old_oak.grows]
		[kind.axe]
		model = "axe"
		tool = "axe"
		lasts = 5
		[action.ring-it]`))
	oak := c.Kinds["old_oak"]
	got := fmt.Sprintln(oak.Title, oak.Size, oak.RegrowSeconds, *oak.Gather, *oak.Grows, *c.Kinds["deer"].Creature)
	want := "Old oak 1 300 {Gather  0 0 1 {map[] map[] 0}} {10 0 1 0.6 0 0} {calm 20 1.25 4 15 10 5 1.5 {map[] map[] 0}}\n"
	if got != want {
		t.Errorf("got  %swant %s", got, want)
	}
	if axe := c.Kinds["axe"]; axe.Stack != 1 || axe.Tier != 1 || axe.Speed != 1 || c.Kinds["wood"].Stack != 50 {
		t.Errorf("got %+v", axe)
	}
	if a := c.Actions["ring-it"]; a.Title != "Ring it" || a.Reach != stock.UseReach || a.NeedsTarget {
		t.Errorf("got %+v", a)
	}
	if c.Character.Quota != 40 || c.Character.Health != 100 || c.Game.AbsenceDays != 30 || c.Game.Title != "Test" {
		t.Errorf("got %+v and %+v", c.Character, c.Game)
	}
}

func TestTheCatalogueIsInTheOrderOfTheFiles(t *testing.T) {
	c := load(t, folder("a.toml", `
		[kind.stall]
		model = "stall"
		shop.sells = { wood = 2, bench = 9 }
		[kind.bench]
		model = "workbench"
		size = 1.1
		solid = true
		actions = ["sit"]
		[kind.pine]
		model = "pine"
		scenery = ["pine"]
		[action.sit]
		[recipe]
		z = { takes = { wood = 1 }, gives = { bench = 1 }, station = "bench" }
		a = { takes = { wood = 1 }, gives = { stall = 1 } }`))
	var names []string
	for i, kind := range c.Numbered {
		names = append(names, kind.Name)
		if kind.Shown != c.Catalogue.Kind(kind.Number) || int(kind.Number) != i+1 {
			t.Errorf("%s is number %d", kind.Name, kind.Number)
		}
	}
	got := fmt.Sprint(names, c.Catalogue.Recipes[0].Name, c.Catalogue.Fields)
	if got != "[stall bench pine coin wood deer]z[{step false} {secret false}]" {
		t.Errorf("got %s", got)
	}
	stall := c.Kinds["stall"].Shown
	if got := fmt.Sprint(stall.Sells, stall.Currency, stall.Uses[0].Title, len(stall.Solids)); got != "[{2 9} {5 2}] 4Trade0" {
		t.Errorf("the stall has %s", got)
	}
	bench := c.Kinds["bench"].Shown
	solid := terrain.Box{Low: terrain.Vec3{X: -57. / 64, Y: -1, Z: -26. / 64}, High: terrain.Vec3{X: 57. / 64, Y: 70. / 64, Z: 26. / 64}}
	uses := []protocol.Use{{Action: "sit", Title: "Sit", Reach: stock.UseReach}, {Action: "open", Title: "Use", Reach: stock.UseReach}}
	if !reflect.DeepEqual(bench.Solids, []terrain.Box{solid}) || bench.Bounds.Low.Y != 0 || !reflect.DeepEqual(bench.Uses, uses) {
		t.Errorf("the bench is %+v", bench)
	}
	if !c.Actions["sit"].NeedsTarget || c.Kinds["pine"].Shown.Scenery[0] != world.Pine {
		t.Errorf("got %+v and %+v", c.Actions["sit"], c.Kinds["pine"].Shown)
	}
}

func TestPlainContentHasNoThings(t *testing.T) {
	c := Plain()
	if c.HasThings() || c.Catalogue.Hand != "blaster" || c.Catalogue.BagSlots != 0 || len(c.Listing().Columns) != 4 {
		t.Errorf("got %+v", c)
	}
}

func TestEachMistakeIsNamedAtItsLine(t *testing.T) {
	const kind = "[kind.x]\nmodel = \"sack\"\n"
	// The mistake is on the last line of each.
	for text, want := range map[string]string{
		"[kind.wood]":                   "already defined in dir/base.toml, line 12",
		"[game]":                        "already defined in dir/base.toml, line 1",
		"[kinds.x]":                     `the nearest valid one is "kind"`,
		"[kind.x]":                      "needs a model",
		"[kind.x]\nmodel = \"chst\"":    `the nearest valid one is "chest"`,
		"[kind.x]\nmodel = sack":        `type model = "sack"`,
		`kind."Iron Ore".model = "ore"`: `try "iron-ore"`,
		`kind."a\nb".model = "ore"`:     "lower-case letters",
		`kind."".model = "ore"`:         "lower-case letters",
		"[action.craft]":                "is a built-in action",
		"[action.x]\npanel = \"p\"":     `unknown panel "p"`,
		"[action.x]\nreach = inf":       "not +Inf",
		"[recipe.x]":                    "needs what it takes",

		"[action." + strings.Repeat("a", 33) + "]":                        "1 to 32",
		"[recipe.x]\ngives = { coin = 1 }\ntakes = { wod = 1 }":           `takes.wod: unknown kind "wod"; the nearest valid one is "wood"`,
		"[recipe.x]\ngives.coin = 1\n[recipe.x.takes]\nwood = 0":          "from 1 to 1000000, not 0",
		"[recipe.x]\ngives.coin = 1\ntakes.wood = 2147483648":             "from 1 to 1000000",
		"[recipe.x]\ntakes.coin = 1\ngives.deer = 1":                      "is a creature",
		"[recipe.x]\ntakes.coin = 1\ngives.wood = 1\nstation = \"bench\"": `unknown kind "bench"`,

		kind + "colur = \"#ffffff\"":                     `the nearest valid one is "kind.x.colour"`,
		kind + "colour = \"red\"":                        "six hexadecimal digits",
		kind + "size = nan":                              "not NaN",
		kind + "size = 4.5":                              "from 0.25 to 4, not 4.5",
		kind + "size = 1,5":                              "type size = 1.5",
		kind + "slots = 129":                             "from 0 to 128",
		kind + "title = \"a\\nb\"":                       "one line",
		kind + "about = \"C:\\boot\"":                    "control character",
		kind + "lasts = 3\nstack = 2":                    "must be 1",
		kind + "fields.a = {}\nstack = 2":                "must be 1",
		kind + "fields.name = {}":                        "thing.name",
		kind + "fields.a.told = \"everyone\"":            "unknown audience",
		kind + "fields.a = { text = \"\", number = 1 }":  "not both",
		kind + "worn = \"bdy\"":                          `the nearest valid one is "body"`,
		kind + "armour = 10":                             "does nothing without worn",
		kind + "actions = [\"ring\"]":                    `unknown action "ring"`,
		kind + "scenery = [\"oak\"]":                     "unknown scenery",
		kind + "becomes = \"deer\"":                      "only a still thing",
		kind + "slots = 2\nbecomes = \"wood\"":           "items would be lost",
		kind + "gather = { tool = \"axe\" }":             `unknown tool "axe"`,
		kind + "gather = { give = { wood = 1 } }":        `gives"`,
		kind + "[kind.x.gather]\nchances = { wood = 5 }": "from 0 to 1, not 5",
		kind + "grows = { low = 0.5, high = 0.25 }":      "must be below high",
		kind + "grows.per_hectare = 10001":               "from 0 to 10000",
		kind + "creature = {}\ngrows.per_hectare = 101":  "100 creatures",
		kind + "creature = { run = 5.5 }":                "to 5, not 5.5",
		kind + "creature.temper = \"Shy\"":               `the nearest valid one is "shy"`,
		kind + "creature = {}\nplaceable = true":         "only for still things",
		kind + "shop.sells.wood = 2\nshop.buys.wood = 3": "money from nothing",
		kind + "grows = 14":                              "type [kind.x.grows] on a line of its own",
		kind + "gather = { gives = { wood = 1.5 } }":     "gather.gives.wood must be a whole number",
		kind + "gather = { gives = [\"wood\"] }":         "gather.gives must be a table",
		kind + "shop.buys.coin = 2":                      "its own currency",

		kind + "shop.sells.wood = 2\n[kind.y]\nmodel = \"stall\"\nshop.buys.wood = 3":   "x sells it for 2",
		kind + "scenery = [\"pine\"]\n[kind.y]\nmodel = \"pine\"\nscenery = [\"pine\"]": "scenery of x, in dir/more.toml, line 3",
	} {
		got := mistakes(folder("more.toml", text))
		place := fmt.Sprint("dir/more.toml: line ", 1+strings.Count(text, "\n"), ": ")
		if len(got) != 1 || !strings.HasPrefix(got[0], place) || !strings.Contains(got[0], want) {
			t.Errorf("%s\ngave %q; want %s%s", text, got, place, want)
		}
	}
}

func TestMistakesInPanelsAreNamedAtTheirLine(t *testing.T) {
	for body, want := range map[string]string{
		`<label text="{self.stp}"/>`:     `the nearest valid one is "self.step"`,
		`<label text="{self.secret}"/>`:  `unknown value "self.secret"`,
		`<label text="{bag.wod}"/>`:      `the nearest valid one is "bag.wood"`,
		`<button on-click="log-out"/>`:   `unknown action "log-out"`,
		`<lable/>`:                       `the nearest valid one is "label"`,
		`<label text="{self.step}"></a>`: "closed by </a>",
	} {
		got := mistakes(folder("panels/p.xml", "<layout>\n"+body+"</layout>"))
		if len(got) != 1 || !strings.Contains(got[0], "p.xml:2: ") || !strings.Contains(got[0], want) {
			t.Errorf("%s gave %q; want %s", body, got, want)
		}
	}
}

func TestAllMistakesAreToldAtOnce(t *testing.T) {
	got := mistakes(folder(
		"a.toml", "[kind.a]\nmodel = \"x\"\nsize = 9\n[kind.b]\nmodel = \"sack\"\nsolid = yes\n",
		"b.toml", "[action.a]\nsay = \"\"\n",
		"panels/p.xml", "<layout><a/></layout>"))
	want := []string{"a.toml: line 2", "a.toml: line 3", "a.toml: line 6", "b.toml: line 2", "p.xml:1"}
	if len(got) != len(want) {
		t.Fatalf("got %q", got)
	}
	for i := range want {
		if !strings.Contains(got[i], want[i]) {
			t.Errorf("got %s; want %s", got[i], want[i])
		}
	}
}

func TestMistakesOfTheWholeFolder(t *testing.T) {
	var kinds, fields strings.Builder
	for i := range maxKinds {
		fmt.Fprintf(&kinds, "kind.k%d.model = \"sack\"\n", i)
	}
	for i := range maxKindFields + 1 {
		fmt.Fprintf(&fields, "fields.f%d = {}\n", i)
	}
	for want, files := range map[string]fs.FS{
		"cannot read the content folder dir":     os.DirFS(filepath.Join(t.TempDir(), "absent")),
		"has no file whose name ends in .toml":   fstest.MapFS{"game.toml.txt": {}},
		"no file has a [game] table":             fstest.MapFS{"a.toml": {}},
		"needs a name":                           fstest.MapFS{"a.toml": {Data: []byte("[game]")}},
		"over the limit of 4096 kinds":           folder("more.toml", kinds.String()),
		"there are 17, over the limit of 16":     folder("more.toml", "[kind.x]\nmodel = \"sack\"\n"+fields.String()),
		"over the limit of 65536 bytes":          folder("panels/p.xml", strings.Repeat(" ", maxPanelBytes+1)),
		"is a built-in part of the HUD":          folder("panels/health.xml", "<layout/>"),
		"would not be read; move it into dir":    folder("items/more.toml", ""),
		"would not be read; take .txt off":       folder("more.toml.txt", ""),
		"would not be read; a panel belongs in":  folder("p.xml", "<layout/>"),
		"differs only in letter case":            folder("panels/P.xml", "<layout/>", "panels/p.xml", "<layout/>"),
		"dir/base.toml: line 1: ":                folder("base.toml", "[game", "more.toml", "[action.a]\ngives.wood = 1"),
		`line 2: game.hud: unknown panel or par`: folder("base.toml", "[game]\nhud = [\"map\"]\nname = \"a\""),
	} {
		if got := mistakes(files); len(got) != 1 || !strings.Contains(got[0], want) {
			t.Errorf("got %q; want %s", got, want)
		}
	}
}

func TestFilesGiveTheSameCatalogueHoweverTheyAreSaved(t *testing.T) {
	const kind = "[kind.x]\nmodel = \"sack\"\nabout = \"\"\"é\nb\"\"\"\n"
	const panel = "<layout>\n<label text=\"é\"/>\n</layout>\n"
	catalogue := func(files fs.FS) string {
		encoded, _ := json.Marshal(load(t, files).Catalogue)
		return string(encoded)
	}
	crlf := strings.NewReplacer("\n", "\r\n").Replace
	wide := func(text string) string {
		text, _ = unicode.UTF16(unicode.LittleEndian, unicode.UseBOM).NewEncoder().String(text)
		return text
	}
	latin, _ := charmap.Windows1252.NewEncoder().String(`<?xml version="1.0" encoding="windows-1252"?>` + panel)
	want := catalogue(folder("more.toml", kind, "panels/p.xml", panel))
	for name, files := range map[string]fs.FS{
		"Windows":  folder("more.toml", "\ufeff"+crlf(kind), "panels/p.xml", "\ufeff"+crlf(panel)),
		"UTF-16":   folder("more.toml", wide(kind), "panels/p.xml", wide(`<?xml version="1.0" encoding="UTF-16"?>`+panel)),
		"declared": folder("more.toml", kind, "panels/p.xml", latin),
		"capitals": folder("more.TOML", strings.Replace(kind, "model", "Model", 1), "panels/P.XML", panel),
		"litter":   folder("more.toml", kind, "panels/p.xml", panel, "._more.toml", "\x00", "more.toml~", kind, "rules/own.toml", "a = 1"),
	} {
		if got := catalogue(files); got != want {
			t.Errorf("%s: got %s; want %s", name, got, want)
		}
	}
}

// A real game's files, with random damage, are either loaded or refused with a place.
func TestDamagedFilesNeverPanic(t *testing.T) {
	own := os.DirFS("../../games/homestead/content")
	names, _ := fs.Glob(own, "*.toml")
	panels, _ := fs.Glob(own, "panels/*.xml")
	files := fstest.MapFS{}
	for _, name := range append(names, panels...) {
		text, _ := fs.ReadFile(own, name)
		files[name] = &fstest.MapFile{Data: text}
	}
	load(t, files)

	scraps := []string{"", `"`, "{", "}", "[", "]", ".", "=", "-", "nan", "1e99", "\n", "\x00", "é", "{}", "[[", "#", "9999999999"}
	random := rand.New(rand.NewPCG(1, 2))
	refused := 0
	const tries = 300
	for range tries {
		file := files[names[random.IntN(len(names))]]
		whole := file.Data
		from := random.IntN(len(whole))
		to := min(from+random.IntN(12), len(whole))
		file.Data = []byte(string(whole[:from]) + scraps[random.IntN(len(scraps))] + string(whole[to:]))
		got := mistakes(files)
		if len(got) > 0 {
			refused++
		}
		if len(got) > 0 && !strings.HasPrefix(got[0], "dir") {
			t.Errorf("no file is named in %q", got[0])
		}
		file.Data = whole
	}
	if refused < tries/2 {
		t.Errorf("only %d of %d were refused", refused, tries)
	}
}
