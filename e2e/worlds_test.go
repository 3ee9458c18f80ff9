package e2e

import (
	"encoding/json"
	"fmt"
	"math"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"ridgeline/gameserver"
	"ridgeline/internal/testenv"
	"ridgeline/shared/movement"
	"ridgeline/shared/world"
	"ridgeline/terrain"
)

// reading is what GDAL made of a file.
type reading struct {
	Width, Height int
	Min, Max      []float64
	MetresMin     *float64 `json:"metres_min"`
	MetresMax     *float64 `json:"metres_max"`
	ValidMin      *float64 `json:"valid_min"`
	Voids         int      `json:"void_count"`
	Samples       []struct {
		X, Y   int
		Raw    []float64
		Metres *float64
	}
}

func first(values ...*float64) float64 {
	for values[0] == nil {
		values = values[1:]
	}
	return *values[0]
}

func (want reading) check(t *testing.T, file string, flags []string) {
	t.Helper()
	args := append([]string{"world", "info", file, "--json"}, flags...)
	within := 1e-4 // as it is written down
	if strings.HasSuffix(file, ".jpg") {
		within = 2
	}
	for _, s := range want.Samples {
		args = append(args, "--at", fmt.Sprint(s.X, ",", s.Y))
	}
	var got struct {
		Width, Height, Voids int
		Min, Max             float64
		Samples              []*float64
	}
	output := expectSuccess(t, ridgelined(t, args...))
	testenv.Must(t, json.Unmarshal([]byte(output), &got))
	near := func(a, b float64) bool { return math.Abs(a-b) <= within }
	sameShape := got.Width == want.Width && got.Height == want.Height && got.Voids == want.Voids
	sameRange := near(got.Min, first(want.MetresMin, want.ValidMin, &want.Min[0])) && near(got.Max, first(want.MetresMax, &want.Max[0]))
	same := sameShape && sameRange
	for i, s := range want.Samples {
		same = same && near(first(got.Samples[i], new(-32768.0)), first(s.Metres, &s.Raw[0]))
	}
	if !same {
		t.Errorf("got %s; want %+v", output, want)
	}
}

func TestRealHeightmapsAreReadAsGDALReadsThemAndCanBeWalked(t *testing.T) {
	testenv.Long(t)
	dir := testenv.Shared(t, "heightmaps")
	content, err := os.ReadFile(filepath.Join(dir, "expected.json"))
	testenv.Must(t, err)
	var expected struct{ Files map[string]reading }
	testenv.Must(t, json.Unmarshal(content, &expected))
	if len(expected.Files) == 0 {
		t.Fatal("no file is listed")
	}
	_, r := launch(t, "ridgelined", "up", t.TempDir(), testenv.RidgeFile(t))
	for name, want := range expected.Files {
		t.Run(name, func(t *testing.T) {
			t.Parallel()
			var flags []string
			if want.MetresMin != nil {
				flags = []string{"--format", "terrarium"}
			}
			want.check(t, filepath.Join(dir, name), flags)
			world := filepath.Join(t.TempDir(), name)
			trace := filepath.Join(t.TempDir(), "trace")
			args := append([]string{"world", "new", world, "--heightmap", filepath.Join(dir, name)}, flags...)
			said := expectSuccess(t, ridgelined(t, args...))
			if strings.Contains(said, "no level room") {
				t.Error(said)
			}
			game := ridgelined(t, "game", "--name", name, "--world", filepath.Join(world, "world.toml"),
				"--login", r.LoginURL, "--key", r.ServerKey, "--warning", "0s")
			game.Await(t, "is running")
			expectSuccess(t, ridgelined(t, "loadtest", "--login", r.LoginURL, "--database-url", r.DatabaseURL,
				"--server", name, "--bots", "3", "--duration", "3s", "--trace", trace))
			expectWalking(t, trace)
		})
	}
}

// expectWalking wants bots to have moved in most ticks.
func expectWalking(t *testing.T, trace string) {
	t.Helper()
	content, err := os.ReadFile(trace)
	testenv.Must(t, err)
	positions := map[[3]float32]bool{}
	lines := 0
	for text := range strings.Lines(string(content)) {
		var line traceLine
		testenv.Must(t, json.Unmarshal([]byte(text), &line))
		positions[line.Pos] = true
		lines++
	}
	if len(positions) < max(lines/3, 10) {
		t.Errorf("the bots were in %d positions in %d snapshots", len(positions), lines)
	}
}

func TestANewWorldIsSoundAndNothingIsOverwritten(t *testing.T) {
	t.Parallel()
	dir := filepath.Join(t.TempDir(), `Bob's "isle"`)
	file := filepath.Join(dir, "world.toml")
	expectFailure(t, ridgelined(t, "world", "new", dir, "--size", "99999"), "2 to 8193")
	expectFailure(t, ridgelined(t, "world", "new", dir, "--size", "9", "--name", strings.Repeat("x", 65)), "name must be")
	if _, err := os.Stat(dir); !os.IsNotExist(err) {
		t.Errorf("a failure left the folder behind: %v", err)
	}
	expectSuccess(t, ridgelined(t, "world", "new", dir, "--seed", "3", "--size", "400"))
	said := expectSuccess(t, ridgelined(t, "world", "check", file))
	if !strings.Contains(said, `Bob's \"isle\"`) || !strings.Contains(said, "Teams: 2. Buildings: 1.") {
		t.Error(said)
	}
	expectFailure(t, ridgelined(t, "world", "new", dir), "never overwritten")
	expectFailure(t, ridgelined(t, "world", "preview", file, "--out", file), "is not a preview")
	expectSuccess(t, ridgelined(t, "world", "preview", file, "--out", filepath.Join(dir, "preview.png")))

	for _, grid := range []string{
		"ncols 2 nrows 2 5 5 5 5",
		"ncols 3 nrows 2 cellsize 1e6 0 9000 0 9000 0 -9999",
		"ncols 2000 nrows 2 " + strings.Repeat("1 2 ", 2000),
	} {
		dir := t.TempDir() // which the heightmap is in already
		expectSuccess(t, ridgelined(t, "world", "new", dir, "--heightmap", testenv.Write(t, dir, "odd.asc", []byte(grid))))
	}
}

func TestAPreviewDarkensWhatARidgeHides(t *testing.T) {
	t.Parallel()
	world := testenv.RidgeFile(t)
	out := filepath.Join(t.TempDir(), "map.png")
	expectFailure(t, ridgelined(t, "world", "preview", world, "--out", out, "--from", "500,5"), "128 by 128 m")
	expectSuccess(t, ridgelined(t, "world", "preview", world, "--out", out, "--from", "20,64"))
	picture := readPNG(t, out)
	green := func(share float64) uint32 {
		_, g, _, _ := picture.At(int(share*float64(picture.Bounds().Dx())), 400).RGBA()
		return g
	}
	if near, beyond := green(0.15), green(0.8); near < 2*beyond {
		t.Errorf("level ground is %d bright before the ridge and %d behind it", near, beyond)
	}
}

func TestWhenAWorldChangesClientsFetchItAndAreMovedSomewhereSafe(t *testing.T) {
	r := startRealm(t)
	server, stop := r.game(gameserver.Config{Name: "a", World: testenv.Load(t, world.Load, testenv.WorldFile(t, 257, testenv.Flat, ""))})
	changed := testenv.Load(t, world.Load, testenv.WorldFile(t, 200, func(_, z int) float64 { return 2 + max(0, float64(z-120)/2) },
		"[props]\nrocks = 1\n[[building]]\nplan = 'hall'\nx = 100\nz = 60"))
	wall := changed.Site.Buildings[0].Bounds
	boulder := changed.Props[0]
	for _, p := range changed.Props {
		if _, solid := changed.Obstacle(p.X, p.Z); solid {
			boulder = p
		}
	}
	players := map[string]*player{}
	for name, at := range map[string]terrain.Vec3{
		"Buried":  {X: 30, Z: 180},
		"Walled":  {X: wall.Low.X + 2, Z: wall.Low.Z + 2},
		"Floored": {X: 100, Z: 60},
		"Stoned":  {X: boulder.X, Z: boulder.Z},
		"Outside": {X: 250, Z: 250},
	} {
		id := r.account(name).CharacterID
		testenv.Exec(t, r.db, fmt.Sprintf("INSERT INTO positions VALUES (%d, 'Test', %g, 0, %g, 0)", id, at.X, at.Z))
		players[name] = r.join(name, server)
		players[name].expectAt(at)
	}
	stop()
	r.game(gameserver.Config{Name: "a", World: changed})
	for name, p := range players {
		p.until(name+" has the new world", func() bool { return len(p.session.World().Site.Buildings) == 1 })
		p.do(func() {
			feet := p.report.Feet
			_, inProp := changed.Obstacle(feet.X, feet.Z)
			inWall := false
			for _, solid := range changed.Site.Buildings[0].Solids {
				inWall = inWall || solid.Overlaps(movement.Body(feet, false).Grown(-0.01))
			}
			if !changed.Contains(feet) || feet.Y < changed.Ground.Height(feet.X, feet.Z)-0.01 || inWall || inProp {
				t.Errorf("%s is at %v; in a wall: %v; in a prop: %v", name, feet, inWall, inProp)
			}
		})
	}
}
