package building_test

import (
	"bytes"
	"image"
	"image/color"
	"image/png"
	"math/rand/v2"
	"os"
	"reflect"
	"slices"
	"strings"
	"testing"

	"golang.org/x/text/encoding/unicode"

	"ridgeline/internal/testenv"
	"ridgeline/shared/building"
	"ridgeline/terrain"
)

const hut = `place = [{part = "room", storeys = 2}]

[part.room]
floor = "wood"
plan = '''
+--+==+--+
|>> >>   |
+  +  +  +
D     |TT|
+--+--+--+
'''
`

func read(t testing.TB, text string) *building.Plan {
	t.Helper()
	plan, err := building.Read(strings.NewReader(text), "")
	testenv.Must(t, err)
	return plan
}

func TestPlansAsPeopleSaveThemLoadAlike(t *testing.T) {
	utf16, err := unicode.UTF16(unicode.LittleEndian, unicode.UseBOM).NewEncoder().String(hut)
	testenv.Must(t, err)
	for name, text := range map[string]string{
		"BOM":           "\ufeff" + hut,
		"UTF-16":        utf16,
		"CRLF":          strings.ReplaceAll(hut, "\n", "\r\n"),
		"indented":      strings.ReplaceAll(hut, "\n", "  \n\t"),
		"capitals":      strings.ToUpper(hut),
		"small letters": strings.ToLower(hut),
		"empty rows":    strings.Replace(hut, "'''\n", "'''\n\n\n", 1),
	} {
		if !reflect.DeepEqual(read(t, text), read(t, hut)) {
			t.Errorf("with %s, another building was read", name)
		}
	}
}

func TestBadPlansNameTheCause(t *testing.T) {
	swap := func(old, replacement string) string { return strings.Replace(hut, old, replacement, 1) }
	for want, text := range map[string]string{
		`line 9: "T?", at column 8`:            swap("TT", "T?"),
		`line 6: "=-", at column 5`:            swap("==", "=-"),
		`line 9: "\t `:                         swap("D     ", "D\t    "),
		"11 characters by 5 lines":             swap("|TT|", " |TT|"),
		`nearest valid one is "room"`:          swap(`"room"`, `"rom"`),
		`nearest valid one is "wood"`:          swap("wood", "wod"),
		`line 4: unknown key "part.room.flor"`: swap("floor", "flor"),
		"turn is 30":                           swap("storeys", "turn = 30, storeys"),
		"31 storeys":                           swap("= 2", "= 31"),
		"within itself":                        hut + `place = [{part = "room"}]`,
		"nothing to build":                     swap("place", "#"),
		"x = 0, z = 0 on storey 0: a flight":   swap(">> >>", ">>   "),
		"an elevator needs three walls":        swap("TT", "LL"),
		"textures.brick":                       hut + "[textures]\nbrick = 'gone.png'",
	} {
		if _, err := building.Read(strings.NewReader(text), t.TempDir()); err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("got %v; want %s", err, want)
		}
	}
}

func TestTurningAPartFourTimesChangesNothing(t *testing.T) {
	turned := strings.Replace(hut, `{part = "room", storeys = 2}`, `{part = "c", turn = 90}`, 1) +
		"[part.a]\nplace = [{part = 'room', turn = 90, storeys = 2}]\n" +
		"[part.b]\nplace = [{part = 'a', turn = 90}]\n[part.c]\nplace = [{part = 'b', turn = 90}]"
	if !reflect.DeepEqual(read(t, turned), read(t, hut)) {
		t.Error("the building is different")
	}
	once := read(t, strings.Replace(hut, "storeys", "turn = 90, storeys", 1)).Layout
	stairs := building.Place{Col: 1}
	if once.At(stairs).Use != building.StairsSouth || once.Edge(building.Place{}, building.North) != building.DoorEdge {
		t.Errorf("turned once, it is %+v", once)
	}
}

func TestTexturesArePNGOrPPM(t *testing.T) {
	dir := t.TempDir()
	picture := image.NewRGBA(image.Rect(0, 0, 1, 1))
	picture.Set(0, 0, color.RGBA{R: 255, G: 51, A: 255})
	var file bytes.Buffer
	testenv.Must(t, png.Encode(&file, picture))
	load := func(content string) (*building.Plan, error) {
		testenv.Write(t, dir, "wall", []byte(content))
		return building.Load(testenv.Write(t, dir, "hut.toml", []byte(hut+"[textures]\nBrick = '.\\wall'")))
	}
	for _, content := range []string{
		file.String(),
		"P3\r\n# by hand\r\n1 1\r\n15\r\n15 3 0",
		"P6 1 1 255\n\xff\x33\x00",
		"P6 1 1 65535\n\xff\xff\x33\x33\x00\x00",
	} {
		plan, err := load(content)
		if err != nil || !bytes.Equal(plan.Textures[building.Brick], bytes.Repeat([]byte{255, 51, 0}, 256*256)) {
			t.Errorf("%q gave %v, or another colour", content, err)
		}
	}
	for content, want := range map[string]string{
		"P6 2 2 255\nabc": "cut short",
		"P6 9000 9 255\n": "limit is 4096",
		"P3 1 1 9 1 2 10": "over the header's",
		"GIF89a":          "not a readable PNG or PPM",
	} {
		if _, err := load(content); err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("%q gave %v; want %s", content, err, want)
		}
	}
}

func TestQuickSightNeverHidesWhatLightReachesAndRaycastMissesNoSolid(t *testing.T) {
	plan, err := building.Load(building.Hall)
	testenv.Must(t, err)
	var site building.Site
	testenv.Must(t, site.Add(plan, terrain.Vec3{X: 50, Y: 7, Z: 20}, 1))
	b := site.Buildings[0]
	random := rand.New(rand.NewPCG(1, 1))
	machines := site.NewMachines()
	for i := range machines.Doors {
		machines.Doors[i].Open = true
	}
	size, open := b.Bounds.High.Sub(b.Bounds.Low), 0
	for range 5000 {
		from := b.Bounds.Low.Add(terrain.Vec3{X: size.X * random.Float32(), Y: 0.2 + 12*random.Float32(), Z: size.Z * random.Float32()})
		way := terrain.Vec3{X: random.Float32() - 0.5, Y: 0.2 * (random.Float32() - 0.4), Z: random.Float32() - 0.5}
		to := from.Add(way.Scale(20 * random.Float32()))
		blocked := slices.ContainsFunc(b.Solids, func(s building.Solid) bool {
			_, _, crosses := s.Span(from, to)
			return crosses && s.Role != building.Glass
		})
		raycastDiffers := to.Y > b.Bounds.Low.Y && blocked != (site.Raycast(from, to, nil, building.Tick{}) < 1)
		if raycastDiffers || (!blocked && site.Hides(from, to, machines, 100)) {
			t.Fatalf("from %v to %v, a solid is in the way: %v", from, to, blocked)
		}
		if !blocked {
			open++
		}
	}
	if open < 1000 || open > 4000 {
		t.Errorf("%d of 5000 lines were clear", open)
	}
}

func FuzzPlan(f *testing.F) {
	hall, err := os.ReadFile("hall.toml")
	testenv.Must(f, err)
	f.Add(hut)
	f.Add(string(hall))
	f.Fuzz(func(t *testing.T, text string) {
		if plan, err := building.Read(strings.NewReader(strings.ReplaceAll(strings.ToLower(text), "textures", "")), ""); err == nil {
			if err := new(building.Site).Add(plan, terrain.Vec3{}, 3); err != nil && !strings.Contains(err.Error(), "a world may have") {
				t.Errorf("a plan that was read cannot be built: %v", err)
			}
		}
	})
}
