package world_test

import (
	"bytes"
	"fmt"
	"math"
	"math/rand/v2"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"golang.org/x/text/encoding/unicode"

	"ridgeline/internal/testenv"
	"ridgeline/shared/world"
)

const clean = "name = 'Åsen'\n\n[terrain]\nheightmap = './ground.png'\ncell_size = 2.0\nheight_range = 100.0\n"

func encode(t *testing.T, w *world.World) []byte {
	t.Helper()
	packed, err := w.Pack()
	if err != nil {
		t.Fatal(err)
	}
	return packed
}

func TestFilesAsPeopleSaveThemLoadAlike(t *testing.T) {
	dir := filepath.Dir(testenv.WorldFile(t, 100, testenv.Ridge, ""))
	want := encode(t, testenv.Load(t, world.Load, testenv.Write(t, dir, "w.toml", []byte(clean))))
	utf16, err := unicode.UTF16(unicode.LittleEndian, unicode.UseBOM).NewEncoder().String(clean)
	if err != nil {
		t.Fatal(err)
	}
	for name, text := range map[string]string{
		"BOM":           "\uFEFF" + clean,
		"UTF-16":        utf16,
		"NFD":           strings.ReplaceAll(clean, "Å", "\u00a0A\u030a"),
		"CRLF":          strings.ReplaceAll(clean, "\n", "\r\n"),
		"backslashes":   strings.ReplaceAll(clean, "/", `\`),
		"whole numbers": strings.ReplaceAll(clean, ".0", ""),
		"capitals":      strings.NewReplacer("name", "Name", "terrain", "TERRAIN", "cell_size", "Cell_Size").Replace(clean),
	} {
		if got := encode(t, testenv.Load(t, world.Load, testenv.Write(t, dir, "w.toml", []byte(text)))); !bytes.Equal(got, want) {
			t.Errorf("with %s, another world was loaded", name)
		}
	}
}

func TestBadFilesNameTheCause(t *testing.T) {
	dir := filepath.Dir(testenv.WorldFile(t, 20, func(x, _ int) float64 { return float64(x) }, ""))
	for want, text := range map[string]string{
		"cannot read the heightmap":              strings.Replace(clean, "ground", "gone", 1),
		`type 'maps\terrain.png'`:                strings.Replace(clean, `'./ground.png'`, `"maps\terrain.png"`, 1),
		`type 'plans\barn.toml'`:                 clean + "[[building]]\nplan = " + `"plans\barn.toml"`,
		"it is not PNG, BMP":                     strings.Replace(clean, "ground.png", "world.toml", 1),
		`line 5: unknown key "terrain.cellsize"`: strings.Replace(clean, "cell_size", "cellsize", 1),
		"line 6":                                 strings.Replace(clean, "100.0", "100,0", 1),
		"height_range must be set":               strings.Replace(clean, "height_range", "#", 1),
		"cell size is NaN":                       strings.Replace(clean, "2.0", "nan", 1),
		"name must be":                           strings.Replace(clean, "Åsen", " ", 1),
		"sea_level is -1":                        clean + "sea_level = -1",
		"or under water":                         clean + "sea_level = 500",
		"props.trees is 2000":                    clean + "[props]\ntrees = 2000",
		"set either":                             clean + "seed = 1",
		"view_radius is 0":                       clean + "[interest]\nview_radius = 0",
		"spawn area is off the map":              clean + testenv.SpawnAt(900, 0, 5),
		"all the ground is steeper":              strings.Replace(clean, "100.0", "9000", 1),
		"building 1: it reaches from":            clean + "[[building]]\nplan = 'hall'",
		"cannot read the floor plan":             clean + "[[building]]\nplan = 'gone.toml'",
		"turn is 45":                             clean + "[[building]]\nplan = 'hall'\nturn = 45",
		"team 1: colour must be like":            clean + "[[team]]\ncolour = 'red'",
		"team 1: the base is off the map":        clean + "[[team]]\nname = 'A'\nx = 900",
		"laser_tag.health is 0":                  clean + "[laser_tag]\nhealth = 0",
		`nearest valid one is "hard"`:            clean + "[computer_players]\ndifficulty = 'herd'",
		"need teams":                             clean + "[computer_players]\nteam_size = 3",
		`line 8: this must be a whole number`:    clean + "[laser_tag]\ndamage = 'lots'",
		"over the limit":                         clean + strings.Repeat("#\n", 1<<20),
	} {
		_, err := world.Load(testenv.Write(t, dir, "w.toml", []byte(text)))
		if err == nil || !strings.Contains(err.Error(), want) || !strings.Contains(err.Error(), "w.toml") {
			t.Errorf("got %v; want the file's name and %q", err, want)
		}
	}
}

func TestPackedGroundComesBackExactly(t *testing.T) {
	sent := testenv.Load(t, world.Load, "")
	packed := encode(t, sent)
	got, err := world.Unpack(packed)
	if err != nil {
		t.Fatal(err)
	}
	if got.Name != sent.Name || got.ViewRadius != sent.ViewRadius || got.Ground.CellSize() != sent.Ground.CellSize() {
		t.Errorf("got %+v; want %+v", got, sent)
	}
	if got.SeaLevel != sent.SeaLevel || len(sent.Props) < 1000 || !slices.Equal(got.Props, sent.Props) {
		t.Errorf("got %d props and a sea at %g; want %d and %g", len(got.Props), got.SeaLevel, len(sent.Props), sent.SeaLevel)
	}
	for i := range 1025 * 1025 {
		if a, b := got.Ground.Sample(i%1025, i/1025), sent.Ground.Sample(i%1025, i/1025); a != b {
			t.Fatalf("sample %d is %g; want %g", i, a, b)
		}
	}
	if _, err := world.Unpack(packed[:len(packed)/2]); err == nil || !strings.Contains(err.Error(), "damaged") {
		t.Errorf("half a world gave %v", err)
	}
}

func TestSpawnsSpreadEvenlyOverWalkableGround(t *testing.T) {
	// The western half is a cliff.
	w := testenv.Load(t, world.Load, testenv.WorldFile(t, 101, func(x, _ int) float64 { return 2 * float64(max(50-x, 0)) }, ""))
	random := rand.New(rand.NewPCG(1, 1))
	var quarters [2][2]int
	for range 4000 {
		p := w.Spawn(random)
		if p.X < 50 || p.Y != 0 {
			t.Fatalf("spawned on the cliff at %v", p)
		}
		quarters[int(p.X-50)/25][int(p.Z)/50]++
	}
	if least := min(quarters[0][0], quarters[0][1], quarters[1][0], quarters[1][1]); least < 900 {
		t.Errorf("uneven: %v", quarters)
	}
}

func TestTheGroundIsLevelledUnderABuilding(t *testing.T) {
	slope := func(x, z int) float64 { return float64(x+z) / 4 }
	for _, cellSize := range []float32{1, 7} {
		hall := fmt.Sprintf("cell_size = %g\n[[building]]\nplan = 'Hall'\nx = 100.3\nz = 90\nturn = -90", cellSize)
		w := testenv.Load(t, world.Load, testenv.WorldFile(t, 200, slope, hall))
		got, err := world.Unpack(encode(t, w))
		testenv.Must(t, err)
		b := w.Site.Buildings[0]
		size := b.Bounds.High.Sub(b.Bounds.Low)
		if size.X != 28 || size.Z != 74 || !slices.Equal(got.Site.Buildings[0].Solids, b.Solids) {
			t.Errorf("it is %v, or came back otherwise", size)
		}
		for cell := range b.Places {
			at := b.Centre(cell)
			ground := w.Ground.Height(at.X, at.Z)
			if cell.Storey == 0 && math.Abs(float64(b.Bounds.Low.Y-ground)-0.125) > 0.01 {
				t.Fatalf("at %v the ground is at %g and the floor at %g", cell, ground, b.Bounds.Low.Y)
			}
		}
		if far := w.Ground.Height(190, 190); math.Abs(float64(far*cellSize)-95) > 0.1 {
			t.Errorf("far from it the ground is at %g", far)
		}
	}
}
