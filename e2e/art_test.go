//go:build unix

package e2e

import (
	"fmt"
	"image/color"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"ridgeline/client/session"
	"ridgeline/internal/art"
	"ridgeline/internal/gltf/gltftest"
	"ridgeline/internal/socket"
	"ridgeline/internal/testenv"
	"ridgeline/shared/protocol"
)

const frontierArt = `
[model.walker]
file = "walker.glb"
tints = { coat = ["Cloth"] }

[look.settler]
model = "person"

[look.walker]
model = "walker"
colours.coat = ["own", "#102030", "#405060"]

[kind.horn]
model = "sack"
sounds = { swing = "beep.wav" }
`

// The game servers are reached through the login server, so that the art is too.
func TestArtAndLooksReachPlayersAllOverARealm(t *testing.T) {
	t.Parallel()
	f := startFrontier(t)
	content := filepath.Join(filepath.Dir(f.world), "data")
	testenv.Write(t, content, "art.toml", []byte(frontierArt))
	testenv.Write(t, content, "walker.glb", gltftest.Walker())
	testenv.Write(t, content, "beep.wav", gltftest.WAV(8000, 1, 2, 3))
	f.flags = append(f.flags, "--via-login")
	f.share(quarters...)

	account := f.settle("Ann", border-1, 60)
	account.Worlds = &session.WorldCache{Dir: t.TempDir()}
	ann := f.play(account)
	bob := f.joinAt("Bob", border+1, 62)
	awaitSight(ann, bob)
	f.expectApart(ann, bob)

	const look = "walker coat=#405060"
	seenBy := func(p *player) {
		p.until("Ann's look is seen", func() bool { return p.session.Catalogue().LookText(p.session.Look(ann.id).Chosen) == look })
	}
	for _, text := range []string{"", "knight", "walker", "walker coat=#ffffff"} {
		ann.do(func() { _, _ = ann.session.Act(protocol.Action{Name: protocol.ActionChooseLook, Text: text}) })
		if refusal := ann.awaitOutcome(); !strings.Contains(refusal, "does not offer") {
			t.Errorf("the look %q is answered with %q", text, refusal)
		}
	}
	ann.perform(protocol.Action{Name: protocol.ActionChooseLook, Text: look})
	seenBy(bob)
	fetchArt(t, ann, account.Worlds.Dir)
	refuseArtToStrangers(f.realm, ann)

	ann.walkTo(border+10, 60)
	ann.until("she is handed over", func() bool { return ann.session.Stats().Handovers > 0 })
	ann.ticks(3)
	seenBy(ann)
	seenBy(bob)
	fetchArt(t, ann, account.Worlds.Dir)

	ann.leave()
	bob.until("Ann has gone", func() bool { return !bob.sees(ann) })
	ann = f.play(account)
	seenBy(ann)
	seenBy(bob)
}

func fetchArt(t *testing.T, p *player, cacheDir string) {
	var source session.ArtSource
	var wanted []protocol.Asset
	p.do(func() {
		c := p.session.Catalogue()
		source = p.session.ArtSource()
		wanted = []protocol.Asset{c.Models["walker"].Asset, c.Kind(c.Number("horn")).Sounds["swing"]}
	})
	var files [][]byte
	fetch := func(assets ...protocol.Asset) error {
		files = nil
		return source.Fetch(t.Context(), assets, func(_ protocol.Asset, file []byte) { files = append(files, file) })
	}
	testenv.Must(t, fetch(wanted...))
	if _, err := art.Unpack(files[0]); err != nil || !slices.Equal(files[1], gltftest.WAV(8000, 1, 2, 3)) {
		t.Errorf("the art has not come whole: %v", err)
	}

	cached := filepath.Join(cacheDir, fmt.Sprintf("%x.art", wanted[0].Hash))
	testenv.Must(t, os.Truncate(cached, 10))
	testenv.Must(t, fetch(wanted...))
	if protocol.AssetOf(testenv.Load(t, os.ReadFile, cached)) != wanted[0] {
		t.Error("the cache has not been mended")
	}
	if fetch(protocol.AssetOf([]byte("another game's"))) == nil {
		t.Error("the server sent what it does not have")
	}
	p.expectNeverDisconnected()
}

func refuseArtToStrangers(r *realm, p *player) {
	var url string
	p.do(func() { url = p.session.ServerURL() })
	for want, hello := range map[string]protocol.Hello{
		protocol.CodeResumeExpired: {ForArt: true, Credential: "guess", Features: protocol.KnownFeatures()},
		protocol.CodeOldClient:     {Credential: "ticket", Features: protocol.KnownFeatures() &^ protocol.FeatureArt},
	} {
		conn, err := socket.Dial(r.Context(), url, protocol.MaxServerMessage, false)
		testenv.Must(r, err)
		testenv.Must(r, conn.Write(r.Context(), hello.Append(nil)))
		answer, err := conn.Read(r.Context())
		testenv.Must(r, err)
		if goodbye, _ := protocol.DecodeGoodbye(answer); goodbye.Code != want {
			r.Errorf("%+v is answered with %+v", hello, goodbye)
		}
		conn.Close(nil, func() {})
	}
}

// window returns a file of a green cube, behind a pane that is red at its top left, blue at its top right, white at its bottom
// left and a hole at its bottom right. The animation Open moves the pane out of the cube's way.
func window() []byte {
	var b gltftest.Builder
	pane := gltftest.PNG(2,
		color.NRGBA{R: 200, A: 255}, color.NRGBA{B: 200, A: 255},
		color.NRGBA{R: 200, G: 200, B: 200, A: 255}, color.NRGBA{})
	const json = `"nodes":[{"mesh":0,"translation":[0,0,-0.1],"scale":[1,1,0.1]},{"mesh":1}],
		"meshes":[{"primitives":[{%s,"material":0}]},{"primitives":[{"attributes":{"POSITION":%d,"TEXCOORD_0":%d},"mode":5,"material":1}]}],
		"materials":[{"pbrMetallicRoughness":{"baseColorFactor":[0,0.6,0,1]}},
			{"alphaMode":"MASK","pbrMetallicRoughness":{"baseColorTexture":{"index":0}}}],
		"textures":[{"source":0,"sampler":0}],"samplers":[{"magFilter":9728}],"images":[{"bufferView":%d}],
		"animations":[{"name":"Open","channels":[{"sampler":0,"target":{"node":1,"path":"scale"}}],"samplers":[{"input":%d,"output":%d}]}]`
	return b.GLB(fmt.Sprintf(json, b.Cube(),
		b.Floats("VEC3", -.5, 1, 0, -.5, 0, 0, .5, 1, 0, .5, 0, 0), b.Floats("VEC2", 1, -1, 1, 0, 2, -1, 2, 0), b.View(pane, 0),
		b.Floats("SCALAR", 0, 2), b.Floats("VEC3", 1, 1, 1, 0, 0, 0)))
}

func TestAnArtistCanCheckAndSeeAModel(t *testing.T) {
	t.Parallel()
	dir := t.TempDir()
	file := testenv.Write(t, dir, "a window.glb", window())
	const want = `{"triangles":14,"joints":0,"animations":["Open"]}`
	if got := strings.TrimSpace(expectSuccess(t, ridgelined(t, "world", "model", file, "--json"))); got != want {
		t.Errorf("world model prints %s", got)
	}
	expectFailure(t, ridgelined(t, "world", "model", filepath.Join(dir, "a widow.glb")), `"a window.glb"`)

	display := testenv.Display(t)
	picture := filepath.Join(dir, "view.png")
	view := func(args ...string) *testenv.Process {
		args = append([]string{"view", "--model", file, "--size", "120x120", "--screenshot", picture}, args...)
		return testenv.Start(t, []string{display}, testenv.Program(t, "ridgeline"), args...)
	}
	// quarters has a letter for each channel that is bright in each quarter of the picture.
	quarters := func() (letters string) {
		seen := readPNG(t, picture)
		for _, at := range [...][2]int{{38, 36}, {82, 36}, {38, 84}, {82, 84}} {
			r, g, b, _ := seen.At(at[0], at[1]).RGBA()
			for i, channel := range [...]uint32{r, g, b} {
				if channel > 0x6000 {
					letters += "rgb"[i : i+1]
				}
			}
			letters += " "
		}
		return letters
	}
	expectSuccess(t, view())
	if got := quarters(); got != "r b rgb g " {
		t.Errorf("at rest, its quarters are %q", got)
	}
	expectSuccess(t, view("--animation", "Open", "--time", "1.9"))
	if got := quarters(); got != "g g g g " {
		t.Errorf("open, its quarters are %q", got)
	}
	expectFailure(t, view("--animation", "open"), `the nearest valid one is "Open"`)
}
