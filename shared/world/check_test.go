package world_test

import (
	"bytes"
	"compress/zlib"
	"encoding/binary"
	"io"
	"math"
	"math/rand/v2"
	"path/filepath"
	"runtime"
	"strings"
	"testing"

	"ridgeline/internal/testenv"
	"ridgeline/shared/world"
)

// mesa is a plain at 20 m with a lake in the north-west and a sheer table in the south-east.
func mesa(x, z int) float64 {
	switch {
	case x < 40 && z < 40:
		return 19 - float64(min(40-x, 40-z))/4
	case x > 250 && z > 250:
		return 60
	}
	return 20
}

const troubled = `name = "Trouble"
[terrain]
heightmap = "ground.png"
height_range = 255
sea_level = 18
smoth = true

[[team]]
name = "High"
x = 280
z = 280

[[team]]
name = "Wet"
x = 10
z = 10
colour = "red"

[[team]]
name = "Fine"
x = 100
z = 200

[[team]]
name = "Typed"
x = 1,5
z = "north"

[[building]]
plan = "hall"
x = 290
z = 100

[laser_tag]
packs = [
  [270, 290],
]
health = 0
`

func TestCheckReportsEveryProblemAtItsLine(t *testing.T) {
	path := testenv.Write(t, filepath.Dir(testenv.WorldFile(t, 300, mesa, "")), "w.toml", []byte(troubled))
	_, err := world.Check(path)
	if err == nil {
		t.Fatal("it found nothing")
	}
	got := strings.Split(err.Error(), "\n")
	want := []string{
		`6: unknown key "terrain.smoth"; the nearest valid one is "terrain.smooth"`,
		"8: High's base is unreachable from Fine's base",
		"13: team 2: the base is 6.5 m under water",
		"17: team 2: colour must be",
		"26: this must be a number; type x = 1.5",
		"27: this must be a number",
		"29: building 1: it reaches from",
		"35: the pack at [270 290] is unreachable",
		"38: laser_tag.health is 0",
	}
	for i, line := range want {
		if len(got) != len(want) || !strings.HasPrefix(got[i], path+", line "+line) {
			t.Fatalf("want line %s in:\n%v", line, err)
		}
	}
	if _, err := world.Check(""); err != nil {
		t.Errorf("the default world: %v", err)
	}
}

func TestNoPrecisionIsLostBetweenAFileAndAClient(t *testing.T) {
	const side = 20
	random := rand.New(rand.NewPCG(1, 1))
	for _, c := range []struct{ base, spread float32 }{{400, 31}, {-50, 3000}, {0, 1}} {
		values := []float32{c.base, c.base + c.spread}
		dir := t.TempDir()
		for len(values) < side*side {
			values = append(values, c.base+c.spread*random.Float32())
		}
		raw, err := binary.Append(nil, binary.LittleEndian, values)
		testenv.Must(t, err)
		testenv.Write(t, dir, "ground.r32", raw)
		const file = "name = 'x'\n[terrain]\nheightmap = 'ground.r32'\nheight_range = 7\ncell_size = 10"
		w := testenv.Load(t, world.Load, testenv.Write(t, dir, "w.toml", []byte(file)))
		received, err := world.Unpack(encode(t, w))
		testenv.Must(t, err)
		for i, v := range values {
			got := w.Ground.Sample(i%side, i/side)
			want := 7 * float64(v-c.base) / float64(c.spread)
			if math.Abs(float64(got)-want) > 1e-6 || received.Ground.Sample(i%side, i/side) != got {
				t.Fatalf("%g became %g on the server and %g on the client; want %g", v, got, received.Ground.Sample(i%side, i/side), want)
			}
		}
	}
}

func deflated(content []byte) []byte {
	var packed bytes.Buffer
	z, _ := zlib.NewWriterLevel(&packed, zlib.BestSpeed)
	_, _ = z.Write(content) // to memory
	z.Close()
	return packed.Bytes()
}

func TestAHostileWorldIsRefusedInBoundedMemory(t *testing.T) {
	const start = `{"name": "x", "view_radius": 100, "cell_size": 1, "level_height": 1, `
	for _, header := range []string{
		start + `"cols": 2000000000, "rows": 2000000000}`,
		start + `"cols": 2, "rows": 2, "props": 2000000000}` + "\n\x00\x00\x00\x00",
		start + `"teams": [` + strings.Repeat("{},", 2<<20) + "{}]}",
		start + `"x": "` + strings.Repeat("a", 40<<20),
	} {
		packed := deflated([]byte(header + "\n"))
		var before, after runtime.MemStats
		runtime.ReadMemStats(&before)
		_, err := world.Unpack(packed)
		runtime.ReadMemStats(&after)
		if err == nil || after.TotalAlloc-before.TotalAlloc > 128<<20 {
			t.Errorf("%.100s gave %v, after allocating %d bytes", header, err, after.TotalAlloc-before.TotalAlloc)
		}
	}
}

func FuzzUnpack(f *testing.F) {
	const contents = "cell_size = 10\n[props]\nrocks = 1\n[[building]]\nplan = 'hall'\nx = 55\nz = 55"
	packed, err := testenv.Load(f, world.Load, testenv.WorldFile(f, 12, testenv.Flat, contents)).Pack()
	testenv.Must(f, err)
	z, err := zlib.NewReader(bytes.NewReader(packed))
	testenv.Must(f, err)
	content, err := io.ReadAll(z)
	testenv.Must(f, err)
	f.Add(content)
	f.Fuzz(func(t *testing.T, content []byte) {
		if w, err := world.Unpack(deflated(content)); err == nil {
			if _, high := w.Ground.Bounds(); !w.Contains(high) {
				t.Errorf("the world does not contain its own corner, %v", high)
			}
		}
	})
}

func TestCheckFindsADecimalCommaInAHealthPack(t *testing.T) {
	const game = "[[team]]\nname = 'A'\nx = 20\nz = 20\n[[team]]\nname = 'B'\nx = 80\nz = 80\n[laser_tag]\npacks = [[40, 40], [50,5, 60]]"
	path := testenv.WorldFile(t, 100, testenv.Flat, game)
	if _, err := world.Check(path); err == nil || !strings.Contains(err.Error(), "pack 2 has 3 numbers") {
		t.Errorf("got %v", err)
	}
	testenv.Load(t, world.Load, path) // a server that has such a file goes on starting
}
