package content

import (
	"bytes"
	"fmt"
	"os"
	"path/filepath"
	"strings"
	"testing"
	"testing/fstest"

	"ridgeline/internal/art"
	"ridgeline/internal/gltf/gltftest"
	"ridgeline/internal/testenv"
	"ridgeline/shared/protocol"
	"ridgeline/terrain"
)

// studioWith returns a folder with some art, and art.toml.
func studioWith(t *testing.T, text string) fstest.MapFS {
	ogg := string(testenv.Load(t, os.ReadFile, filepath.Join(testenv.Root(), "client/internal/sound/testdata/tone.ogg")))
	beep := string(gltftest.WAV(8000, 1, 2, 3))
	return folder(
		"art.toml", text,
		"art/Walker.glb", string(gltftest.Walker()),
		"art/draco.gltf", `{"asset":{"version":"2.0"},"extensionsRequired":["KHR_draco_mesh_compression"]}`,
		"art/beep.wav", beep,
		"art/adpcm.wav", beep[:20]+"\x02"+beep[21:],
		"art/long.wav", string(gltftest.WAV(4000, make([]int16, 44000)...)),
		"art/tone.ogg", ogg,
		"art/short.ogg", ogg[:len(ogg)-9],
		"art/opus.ogg", strings.Replace(ogg, "\x01vorbis", "OpusHea", 1),
	)
}

func TestModelsSoundsAndLooksReachTheCatalogue(t *testing.T) {
	c := load(t, studioWith(t, `
		[model.wolf]
		file = "art/Walker.glb"
		height = 1.0
		tints = { main = ["Cloth"], boots = ["Foot*"] }
		animations = { idle = "Idle", walk = "Walk" }
		[model.unused]
		file = "art/Walker.glb"
		scale = 3.0
		[kind.guard]
		model = "wolf"
		size = 2.0
		sounds = { hit = "art/beep.wav", ring = "./art/tone.ogg" }
		[kind.statue]
		model = 'art\Walker.glb'
		[look.guard]
		model = "wolf"
		colours.boots = ["own", "#A0B0C0"]`))
	packed, err := c.Catalogue.Pack()
	testenv.Must(t, err)
	sent, err := protocol.UnpackCatalogue(packed)
	testenv.Must(t, err)

	guard := sent.Kind(sent.Number("guard"))
	baked, err := art.Unpack(c.Files[sent.Models[guard.Model].Asset])
	testenv.Must(t, err)
	if baked.Clips[art.Walk].Frames() == 0 || guard.Bounds.High.Sub(terrain.Vec3{X: 0.4, Y: 2, Z: 0.2}).Len() > 0.02 {
		t.Errorf("the guard reaches to %v", guard.Bounds.High)
	}
	statue := sent.Models[sent.Kind(sent.Number("statue")).Model]
	onlyThoseUsed := len(c.Files) == 4 && c.Files[statue.Asset] != nil && c.Files[guard.Sounds["ring"]] != nil
	if !onlyThoseUsed || sent.Models["wolf"].StandIn != "person" {
		t.Errorf("there are %d files, for %+v and %+v", len(c.Files), sent.Models, guard.Sounds)
	}
	if got := fmt.Sprint(sent.Looks); got != "[{guard Guard wolf 1  [{boots 1 [own #a0b0c0]}]}]" {
		t.Errorf("the looks are %s", got)
	}
}

func TestEachMistakeInArtIsNamedAtItsLine(t *testing.T) {
	const model = "[model.m]\nfile = 'art/Walker.glb'\n"
	const kind = "[kind.k]\nmodel = 'sack'\n"
	for _, c := range []struct{ text, want string }{
		{"[model.m]", `line 1: model.m: needs a file`},
		{
			"[model.m]\nfile = 'art/Waker.glb'",
			`line 2: model.m.file: art/Waker.glb: unknown file "Waker.glb"; the nearest valid one is "Walker.glb"`,
		},
		{"[model.m]\nfile = 'walker.GLB'", `line 2: model.m.file: walker.GLB: there is no such file; try "art/Walker.glb"`},
		{"[model.m]\nfile = '../Walker.glb'", `line 2: model.m.file: "../Walker.glb" is outside the content folder`},
		{"[model.m]\nfile = 'art/draco.gltf'", `line 2: model.m.file: art/draco.gltf: it requires the extension "KHR_draco_mesh`},
		{
			model + "animations.walk = 'walking'",
			`line 3: model.m.animations.walk: unknown animation "walking"; the nearest valid one is "Walk"`,
		},
		{
			model + "animations = { wlak = 'Walk' }",
			`line 3: model.m.animations.wlak: unknown state "wlak"; the nearest valid one is "walk"`,
		},
		{model + "hand = 'hand.r'", `line 3: model.m.hand: unknown bone "hand.r"; the nearest valid one is "Hand"`},
		{model + "hide = ['Hats*']", `line 3: model.m.hide: unknown part "Hats*"; the nearest valid one is "Hat"`},
		{model + "hide = ['*']", `line 2: model.m.file: art/Walker.glb: every part of it is hidden`},
		{model + "tints.a = ['Clot']", `line 3: model.m.tints.a: unknown part "Clot"`},
		{model + "strides.run = 2.0", `line 3: model.m.strides.run: does nothing without animations.run`},
		{model + "box = [1.0, 2.0]", `line 3: model.m.box: must be three numbers`},
		{model + "hand_turn = [0, 0, 0]", `line 3: model.m.hand_turn: does nothing without hand`},
		{model + "scale = 2.0\nheight = 1.0", `line 3: model.m.scale: a model has a scale or a height`},
		{model + "stand_in = 'persn'", `line 3: model.m.stand_in: unknown built-in model "persn"`},
		{model + "scale = 100.0\n[kind.k]\nmodel = 'm'", `line 5: kind.k.model: it would be 80 m across and 200 m tall`},
		{model + "[kind.k]\nmodel = 'M'", `line 4: kind.k.model: unknown model "M"; the nearest valid one is "m"`},
		{model + "[look.l]\nmodel='m'\ncolours.a = ['own']", `line 5: look.l.colours.a: its model has no tints`},
		{"[kind.k]\nmodel = 'art/Walker.gltf'", `line 2: kind.k.model: art/Walker.gltf: unknown file`},
		{
			"[look.l]\nmodel='person'\ncolours.hare=['own']",
			`line 3: look.l.colours.hare: unknown tint "hare"; the nearest valid one is "hair"`,
		},
		{"[look.l]\nmodel='person'\ncolours.hair=['red']", `line 3: look.l.colours.hair: each must be`},
		{
			"[look.l]\nmodel = 'person'\nstyle = 'beardy'",
			`line 3: look.l.style: unknown style "beardy"; the nearest valid one is "bearded"`,
		},
		{
			kind + "sounds.hit = 'art/bep.wav'",
			`line 3: kind.k.sounds.hit: art/bep.wav: unknown file "bep.wav"; the nearest valid one is "beep.wav"`,
		},
		{kind + "sounds.hit = 'art/adpcm.wav'", `line 3: kind.k.sounds.hit: art/adpcm.wav: its samples are not plain`},
		{kind + "sounds.hit = 'art/long.wav'", `line 3: kind.k.sounds.hit: art/long.wav: it lasts 11.0 seconds`},
		{kind + "sounds.hit = 'art/opus.ogg'", `line 3: kind.k.sounds.hit: art/opus.ogg: it is Ogg, but not Vorbis`},
		{kind + "sounds.hit = 'art/short.ogg'", `line 3: kind.k.sounds.hit: art/short.ogg: it is cut short`},
		{kind + "sounds.hit = 'art/Walker.glb'", `line 3: kind.k.sounds.hit: art/Walker.glb: it is not a WAV or an Ogg`},
	} {
		if got := mistakes(studioWith(t, c.text)); len(got) != 1 || !strings.HasPrefix(got[0], "dir/art.toml: "+c.want) {
			t.Errorf("%q gives %q; want %s", c.text, got, c.want)
		}
	}
}

func TestEverySortOfWAVIsSentAsOneThatClientsDecode(t *testing.T) {
	want := gltftest.WAV(8000, 0, 16383, -32767)
	shorts := gltftest.Bytes[int16](0, 16383, -32767)
	floats := gltftest.Bytes[float32](0, 0.5, -3)
	for name, c := range map[string]struct {
		code, bits, innerCode uint16
		samples               []byte
	}{
		"16-bit":            {wavIntegers, 16, 0, shorts},
		"24-bit":            {wavIntegers, 24, 0, []byte{9, 0, 0, 9, 0xff, 0x3f, 9, 0x01, 0x80}},
		"32-bit":            {wavIntegers, 32, 0, gltftest.Bytes[int16](9, 0, 9, 16383, 9, -32767)},
		"float":             {wavFloats, 32, 0, floats},
		"extensible 16-bit": {wavExtensible, 16, wavIntegers, shorts},
		"extensible float":  {wavExtensible, 32, wavFloats, floats},
	} {
		format := gltftest.Bytes(c.code, 1, 8000, 0, 1000*c.bits, 0, c.bits/8, c.bits, 22, c.bits, 4, 0, c.innerCode)
		body := appendChunk([]byte("WAVE"), "JUNK", []byte("odd"))
		body = appendChunk(body, "fmt ", format)
		body = appendChunk(body, "data", c.samples)
		body = appendChunk(body, "LIST", []byte("a title"))
		file := appendChunk(nil, "RIFF", body)
		if got, err := playable(file); err != nil || !bytes.Equal(got, want) {
			t.Errorf("%s: got %x, %v; want %x", name, got, err, want)
		}
		for length := range bytes.Index(file, []byte("data")) + 9 {
			if _, err := playable(file[:length]); err == nil {
				t.Errorf("%s: %d bytes were taken for a sound", name, length)
			}
		}
	}
}

func TestAModelOnDiskCannotReachTheRestOfTheContent(t *testing.T) {
	var b gltftest.Builder
	rest := `"nodes":[{"mesh":0}],"meshes":[{"primitives":[{` + b.Cube() + `}]}]`
	dir := t.TempDir()
	files := folder("a.toml", "[kind.k]\nmodel = 'art/m.gltf'", "art/m.gltf", string(b.GLTF("m.bin", rest)), "secret", string(b.Buffer))
	testenv.Must(t, os.CopyFS(dir, files))
	if err := os.Symlink("../secret", filepath.Join(dir, "art", "m.bin")); err != nil {
		testenv.Missing(t, "symbolic links")
	}
	if got := mistakes(Disk(dir)); len(got) != 1 || !strings.Contains(got[0], "escapes") {
		t.Errorf("got %q", got)
	}
}

// The manual's example is for the reference files.
func TestTheArtistsManualsExampleLoads(t *testing.T) {
	files := fstest.MapFS{"game.toml": {Data: []byte("[game]\nname = 'keep'")}}
	for _, name := range []string{"Knight.glb", "sword_1handed.gltf", "sword_1handed.bin", "knight_texture.png"} {
		files["art/"+name] = &fstest.MapFile{Data: testenv.Load(t, os.ReadFile, testenv.Shared(t, "models/"+name))}
	}
	_, after, _ := strings.Cut(string(testenv.Load(t, os.ReadFile, "../../../docs/art.md")), "```toml")
	example, _, _ := strings.Cut(after, "```")
	files["art.toml"] = &fstest.MapFile{Data: []byte(example)}
	if c := load(t, files); len(c.Files) != 2 || len(c.Looks) != 1 {
		t.Errorf("got %+v", c.Catalogue)
	}
}
