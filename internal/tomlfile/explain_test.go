package tomlfile_test

import (
	"reflect"
	"strings"
	"testing"

	"ridgeline/internal/tomlfile"
)

type part struct {
	Part string `toml:"part"`
	X    uint8  `toml:"x"`
}

type file struct {
	Ground struct {
		Path        string       `toml:"path"`
		Height      float64      `toml:"height_range"`
		Seconds     *float32     `toml:"pack_seconds"`
		Size        int          `toml:"size"`
		Smooth      bool         `toml:"smooth"`
		Sides       []int        `toml:"sides"`
		HealthPacks [][2]float32 `toml:"packs"`
		Parts       []part       `toml:"place"`
	} `toml:"ground"`
	Textures map[string]string `toml:"textures"`
}

func decode(lines string) (f file, err error) {
	err = tomlfile.Decode(strings.NewReader("[ground]\r\n"+lines+"\r\n"), &f)
	return f, err
}

func TestTypingWhatAnErrorSaysGivesWhatWasMeant(t *testing.T) {
	for typed, meant := range map[string]string{
		`path = "C:\Users\me\hill.png"`:       `path = 'C:\Users\me\hill.png'`,
		`path = "Bob's\hill.png" # a comment`: `path = "Bob's\\hill.png"`,
		`path = maps/hill.png`:                `path = "maps/hill.png"`,
		`path = “hill.png”`:                   `path = "hill.png"`,
		`path = "hill.png`:                    `path = "hill.png"`,
		`path = 'Bob's hill.png'`:             `path = "Bob's hill.png"`,
		`path = 1024x512`:                     `path = "1024x512"`,
		`path = #ff6b29 # orange`:             `path = "#ff6b29"`,
		`Path: "hill.png"`:                    `path = "hill.png"`,
		"path\u00a0= 'hill.png'":              `path = "hill.png"`,
		`height_range = 12,5`:                 `height_range = 12.5`,
		`height_range = 0,125`:                `height_range = 0.125`,
		`height_range = 1,200.5`:              `height_range = 1200.5`,
		`height_range = 1.200,5`:              `height_range = 1200.5`,
		`height_range = 120m # tall`:          `height_range = 120`,
		`height_range = "12,5 m";`:            `height_range = 12.5`,
		`height_range = .5`:                   `height_range = 0.5`,
		`height_range = −05.`:                 `height_range = -5`,
		`height range = 120 // metres`:        `height_range = 120`,
		`pack_seconds = 20s`:                  `pack_seconds = 20`,
		`size = 1,025`:                        `size = 1025`,
		`size = 1025.0`:                       `size = 1025`,
		`smooth = Yes`:                        `smooth = true`,
		`sides = 1025x513`:                    `sides = [1025, 513]`,
		`sides = (1025, 513)`:                 `sides = [1025, 513]`,
		`packs = [470, 535]`:                  `packs = [[470, 535]]`,
		`packs = [[470m, .5], [1 2]]`:         `packs = [[470, 0.5], [1, 2]]`,
		`place = [{ part = wing, x: 3 }]`:     `place = [{ part = "wing", x = 3 }]`,
	} {
		want, err := decode(meant)
		if err != nil {
			t.Fatal(err)
		}
		_, complaint := decode(typed)
		if complaint == nil {
			t.Fatalf("%s was accepted", typed)
		}
		_, advice, _ := strings.Cut(complaint.Error(), "; type ")
		if got, err := decode(advice); err != nil || !reflect.DeepEqual(got, want) {
			t.Errorf("%s: %v; want the like of %s", typed, complaint, meant)
		}
	}
}

func TestWhatCannotBeGuessedIsNot(t *testing.T) {
	for typed, want := range map[string]string{
		"height_range = 1,200":                   "line 2: this must be a number; type height_range = 1200 or height_range = 1.2",
		"height_range = 120ft":                   `line 2: this must be a number, without "ft"; convert it first (lengths are in metres)`,
		"pack_seconds = 2m":                      `line 2: this must be a number, without "m"; convert it first (times are in seconds)`,
		"height_range = tall":                    "line 2: this must be a number, such as 12 or 0.5",
		"size = 12,5":                            "line 2: this must be a whole number",
		"size =":                                 "line 2: this must be a whole number, and there is nothing after the =",
		"size = 1\nsize = 2":                     "line 3: key size is already defined; keep only one",
		"// the ground":                          "line 2: a comment must start with #",
		"the ground":                             "line 2: a line must be key = value, a [table], or a comment that starts with #",
		"[[textures]]":                           "line 2: this heading cannot be read; type [textures]",
		"[[ground.place]]\nx = 300":              "line 3: this must be a whole number from 0 to 255",
		"[textures]\nbrick = wall.png":           `line 3: this must be text in "quotes"; type brick = "wall.png"`,
		"packs = [\n[1, 2],\n[3m, .5], # far\n]": "line 4: this item of the list cannot be read; type [3, 0.5],",

		"packs = [\n[1, 2]\n[3, 4]\n]": "line 4: the list that starts on line 2 must have a comma after each item, and end with ]",
		"sides = [1, 2\nsize = 3":      "line 3: the list that starts on line 2 must have a comma after each item, and end with ]",
		"path = '''\n+--+\nsize = 3":   "the text that starts on line 2 must end with '''",
		"path = \"\"\"\n+\\+\n\"\"\"":  `a backslash starts a code, such as \t for a tab; type ''' for each """`,
	} {
		_, err := decode(typed)
		if err == nil {
			t.Fatalf("%q was accepted", typed)
		}
		if first, _, _ := strings.Cut(err.Error(), "\n"); !strings.HasSuffix(first, want) {
			t.Errorf("%q gave\n%v; want\n%s", typed, err, want)
		}
	}
}

func FuzzAnyFileIsReadOrExplained(f *testing.F) {
	for _, seed := range []string{"packs = [\n(1m, 2],\n]", "place = [{ part = a, x: 3 }]", "[ground.size.x", "path = \"a\\b\\"} {
		f.Add(seed)
	}
	f.Fuzz(func(t *testing.T, lines string) {
		if _, err := decode(lines); err != nil && err.Error() == "" {
			t.Error("the error is empty")
		}
	})
}
