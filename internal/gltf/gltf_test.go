package gltf_test

import (
	"bytes"
	"encoding/binary"
	"fmt"
	"hash/crc32"
	"image/color"
	"math"
	"os"
	"path/filepath"
	"regexp"
	"slices"
	"strings"
	"testing"
	"testing/fstest"

	"ridgeline/internal/affine"
	"ridgeline/internal/gltf"
	"ridgeline/internal/gltf/gltftest"
	"ridgeline/internal/testenv"
	"ridgeline/terrain"
)

// oneMesh is the rest of a file that has one primitive.
func oneMesh(primitive string) string {
	return `"nodes":[{"mesh":0}],"meshes":[{"primitives":[{` + primitive + `}]}]`
}

// corners returns a file's positions, three for each triangle.
func corners(f *gltf.File) (all []terrain.Vec3) {
	for _, n := range f.Nodes {
		for _, p := range n.Primitives {
			for _, i := range p.Indices {
				all = append(all, p.Vertices[i].Position)
			}
		}
	}
	return all
}

func near(a, b terrain.Vec3) bool { return a.Sub(b).Len() < 1e-4 }

func TestEveryWayOfSavingAFileReadsAlike(t *testing.T) {
	var b gltftest.Builder
	rest := oneMesh(b.Cube())
	want := corners(gltftest.MustRead(t, b.GLB(rest)))
	windows := append([]byte("\ufeff"), bytes.ReplaceAll(b.GLTF(`parts\a b.bin`, rest), []byte(","), []byte(",\r\n"))...)
	for name, file := range map[string][]byte{
		"embedded":          b.GLTF(gltftest.DataURI(b.Buffer), rest),
		"percent-encoded":   b.GLTF("parts/a%20b.bin", rest),
		"left unencoded":    b.GLTF("./100%.bin", rest),
		"not ASCII":         b.GLTF("%C3%A9+.bin", rest),
		"saved on Windows":  windows,
		"with bytes behind": append(b.GLB(rest), "spare"...),
		"with a lamp":       b.GLB(`"extensionsRequired":["KHR_lights_punctual","KHR_texture_transform"],` + rest),
		"with decimals":     regexp.MustCompile(`":\d+`).ReplaceAll(b.GLTF("100%.bin", rest), []byte("${0}.0")),
		"with exponents":    regexp.MustCompile(`":\d+`).ReplaceAll(b.GLTF("100%.bin", rest), []byte("${0}e0 ")),
	} {
		data := &fstest.MapFile{Data: b.Buffer}
		f, err := gltf.Read(fstest.MapFS{"m": {Data: file}, "parts/a b.bin": data, "100%.bin": data, "é+.bin": data}, "m")
		if err != nil || len(want) != 36 || !slices.Equal(corners(f), want) {
			t.Errorf("%s: %v", name, err)
		}
	}
}

func TestEveryAccessorGivesItsNumbers(t *testing.T) {
	var b gltftest.Builder
	interleaved := b.View(gltftest.Bytes[float32](9, 1, 0, 0, 9, 0, 1, 0, 9, 0, 0, 1), 16)
	strided := fmt.Sprintf(`"bufferView":%d,"byteOffset":4,"componentType":5126,"count":3,"type":"VEC3"`, interleaved)
	plain := b.View(gltftest.Bytes[float32](1, 0, 0, 7, 7, 7, 0, 0, 1), 0)
	sparse := func(places []uint16, values ...float32) string {
		const json = `"componentType":5126,"count":3,"type":"VEC3",
			"sparse":{"count":%d,"indices":{"bufferView":%d,"componentType":5123},"values":{"bufferView":%d}}`
		return fmt.Sprintf(json, len(places), b.View(gltftest.Bytes(places...), 0), b.View(gltftest.Bytes(values...), 0))
	}
	for name, c := range map[string]struct {
		accessor int
		unit     float32
	}{
		"int8":              {gltftest.Add[int8](&b, "VEC3", -5, 0, 0, 0, -5, 0, 0, 0, -5), -5},
		"int8 normalized":   {gltftest.Add[int8](&b, "VEC3 normalized", -128, 0, 0, 0, -127, 0, 0, 0, -127), -1},
		"uint8 normalized":  {gltftest.Add[uint8](&b, "VEC3 normalized", 51, 0, 0, 0, 51, 0, 0, 0, 51), 0.2},
		"int16 normalized":  {gltftest.Add[int16](&b, "VEC3 normalized", -32768, 0, 0, 0, -32767, 0, 0, 0, -32767), -1},
		"uint16 normalized": {gltftest.Add[uint16](&b, "VEC3 normalized", 65535, 0, 0, 0, 65535, 0, 0, 0, 65535), 1},
		"uint32":            {gltftest.Add[uint32](&b, "VEC3", 70000, 0, 0, 0, 70000, 0, 0, 0, 70000), 70000},
		"strided":           {b.Accessor(strided), 1},
		"sparse":            {b.Accessor(fmt.Sprintf(`"bufferView":%d,%s`, plain, sparse([]uint16{1}, 0, 1, 0))), 1},
		"sparse over zeros": {b.Accessor(sparse([]uint16{0, 1, 2}, 2, 0, 0, 0, 2, 0, 0, 0, 2)), 2},
	} {
		got := corners(gltftest.MustRead(t, b.GLB(oneMesh(fmt.Sprintf(`"attributes":{"POSITION":%d}`, c.accessor)))))
		if !slices.EqualFunc(got, []terrain.Vec3{{X: c.unit}, {Y: c.unit}, {Z: c.unit}}, near) {
			t.Errorf("%s: got %v", name, got)
		}
	}
}

func TestStripsAndFansKeepTheirWinding(t *testing.T) {
	var b gltftest.Builder
	positions := b.Floats("VEC3", 0, 0, 0, 1, 0, 0, 2, 0, 0, 3, 0, 0, 4, 0, 0)
	backwards := gltftest.Add[uint32](&b, "SCALAR", 4, 3, 2, 1)
	for rest, want := range map[string]string{
		`"mode":5`: "012132234",
		`"mode":6`: "120230340",
		`"mode":1`: "",
		fmt.Sprintf(`"mode":5,"indices":%d`, backwards): "432312",
	} {
		got := ""
		for _, p := range corners(gltftest.MustRead(t, b.GLB(oneMesh(fmt.Sprintf(`"attributes":{"POSITION":%d},%s`, positions, rest))))) {
			got += fmt.Sprint(p.X)
		}
		if got != want {
			t.Errorf("%s: got %s; want %s", rest, got, want)
		}
	}
}

func TestOnlyTheChosenSceneIsCounted(t *testing.T) {
	var b gltftest.Builder
	f := gltftest.MustRead(t, b.GLB(`"scene":1,"scenes":[{"nodes":[0]},{"nodes":[2]}],"meshes":[{"primitives":[{`+b.Cube()+`}]}],
		"nodes":[{"mesh":0},{"name":"child","mesh":0},{"mesh":0,"children":[1]}]`))
	if last := f.Nodes[2]; f.Triangles != 24 || last.Name != "child" || last.Parent != f.Nodes[1] {
		t.Errorf("%d triangles, and the last node is %+v", f.Triangles, last)
	}
}

func TestChannelsFollowTheSpecificationsFormulas(t *testing.T) {
	var b gltftest.Builder
	times := b.Floats("SCALAR", 1, 3)
	line := b.Floats("VEC3", 2, 0, 0, 6, 0, 0)
	curve := b.Floats("VEC3", 99, 0, 0, 2, 0, 0, 4, 0, 0, -2, 0, 0, 6, 0, 0, 99, 0, 0)
	// This is a third of a turn about z, given the long way round.
	turn := b.Floats("VEC4", 0, 0, 0, 1, 0, 0, -0.8660254, -0.5)
	for _, c := range []struct {
		interpolation, path string
		values              int
		seconds             float32
		want                terrain.Vec3 // where the point 1, 0, 0 goes
	}{
		{"LINEAR", "translation", line, 0, terrain.Vec3{X: 3}},
		{"LINEAR", "translation", line, 1.5, terrain.Vec3{X: 4}},
		{"LINEAR", "scale", line, 9, terrain.Vec3{X: 6}},
		{"STEP", "translation", line, 2.9, terrain.Vec3{X: 3}},
		{"STEP", "translation", line, 3, terrain.Vec3{X: 7}},
		{"CUBICSPLINE", "translation", curve, 2, terrain.Vec3{X: 1 + 4 + 2*(4+2)/8.0}},
		{"CUBICSPLINE", "translation", curve, 5, terrain.Vec3{X: 7}},
		{"LINEAR", "rotation", turn, 1.5, terrain.Vec3{X: 0.8660254, Y: 0.5}},
	} {
		const json = `"nodes":[{}],"animations":[{"channels":[{"sampler":0,"target":{"node":0,"path":%q}}],
			"samplers":[{"input":%d,"output":%d,"interpolation":%q}]}]`
		a := gltftest.MustRead(t, b.GLB(fmt.Sprintf(json, c.path, times, c.values, c.interpolation))).Animation("Animation 1")
		key := affine.Unmoved
		a.Channels[0].Apply(&key, c.seconds)
		if got := new(key.Matrix()).Apply(terrain.Vec3{X: 1}); !near(got, c.want) || a.Seconds != 3 {
			t.Errorf("%+v: got %v", c, got)
		}
	}
}

func TestAnimationsWithOneNameCanEachBeChosen(t *testing.T) {
	var b gltftest.Builder
	f := gltftest.MustRead(t, b.GLB(`"animations":[{"name":"mixamo.com"},{},{"name":"mixamo.com"}]`))
	if got := f.AnimationNames(); !slices.Equal(got, []string{"mixamo.com", "Animation 2", "mixamo.com (3)"}) {
		t.Errorf("got %q", got)
	}
}

func TestANodesMatrixIsAlsoGivenInParts(t *testing.T) {
	var b gltftest.Builder
	for _, matrix := range []string{
		"0,0,-2,0, 0,1,0,0, 1,0,0,0, 0,3,5,1",
		"-1,0,0,0, 0,3,0,0, 0,0,-1,0, 1,0,0,1",
		"0,0.6,0.8,0, 0,-1.6,1.2,0, -1,0,0,0, 0,0,0,1",
	} {
		n := gltftest.MustRead(t, b.GLB(`"nodes":[{"matrix":[`+matrix+`]}]`)).Nodes[0]
		point := terrain.Vec3{X: 1, Y: 2, Z: 3}
		if !near(new(n.TRS.Matrix()).Apply(point), n.Local.Apply(point)) {
			t.Errorf("%s gives %+v", matrix, n.TRS)
		}
	}
}

// hugePNG claims to be 60,000 pixels a side.
func hugePNG() []byte {
	file := gltftest.PNG(1, color.NRGBA{})
	binary.BigEndian.PutUint32(file[16:], 60_000)
	binary.BigEndian.PutUint32(file[20:], 60_000)
	binary.BigEndian.PutUint32(file[29:], crc32.ChecksumIEEE(file[12:29]))
	return file
}

func TestBadFilesAreRefusedWithTheCause(t *testing.T) {
	var b gltftest.Builder
	cube := b.Cube()
	whole := oneMesh(cube)
	placed := func(accessor int) []byte {
		return b.GLB(oneMesh(fmt.Sprintf(`"attributes":{"POSITION":%d}`, accessor)))
	}
	zeros := func(count int) int {
		return b.Accessor(fmt.Sprintf(`"componentType":5126,"count":%d,"type":"VEC3"`, count))
	}
	textured := func(uri string) []byte {
		const json = `,"materials":[{"pbrMetallicRoughness":{"baseColorTexture":{"index":0}}}],
			"textures":[{"source":0}],"images":[{"uri":%q}]`
		return b.GLB(oneMesh(cube+`,"material":0`) + fmt.Sprintf(json, uri))
	}
	skinned := fmt.Sprintf(`"skins":[{"joints":[0]}],"nodes":[{"mesh":0,"skin":0}],
		"meshes":[{"primitives":[{"attributes":{"POSITION":%d,"JOINTS_0":%d,"WEIGHTS_0":%d},"indices":%d}]}]`,
		zeros(1), gltftest.Add[uint8](&b, "VEC4", 3, 0, 0, 0), b.Floats("VEC4", 1, 0, 0, 0), gltftest.Add[uint8](&b, "SCALAR", 0, 0, 0))
	copies := fmt.Sprintf(`"meshes":[{"primitives":[{"attributes":{"POSITION":%d}}]}],"nodes":[%s{}]`,
		zeros(300), strings.Repeat(`{"mesh":0},`, 2001))
	beyond := fmt.Sprintf(`"attributes":{"POSITION":0},"indices":%d`, gltftest.Add[uint8](&b, "SCALAR", 0, 1, 8))

	for _, c := range []struct {
		file []byte
		want string
	}{
		{nil, "not a glTF file"},
		{[]byte("Kaydara FBX Binary"), "not a glTF file"},
		{[]byte("version https://git-lfs.github.com/spec/v1"), "git lfs pull"},
		{[]byte("{\n\"asset\": oops}"), "broken at line 2"},
		{[]byte(`{"asset":{"version":"1.0"},"nodes":{}}`), "export it as glTF 2.0"},
		{b.GLB(whole)[:100], "cut short"},
		{b.GLB(`"extensionsRequired":["KHR_draco_mesh_compression"]`), `"KHR_draco_mesh_compression", which is not supported`},
		{b.GLB(`"extensionsRequired":["EXT_a","KHR_texture_transform","EXT_b"]`), `"EXT_a" and "EXT_b"`},
		{b.GLB(`"nodes":[{"mesh":0.5}]`), "cannot be the number 0.5"},
		{b.GLB(`"nodes":[{"children":[1]},{"children":[0]}]`), "cycle"},
		{b.GLB(`"nodes":[{"children":[1,1]},{}]`), "a child twice"},
		{b.GLB(`"nodes":[{"mesh":-1}]`), "no mesh -1"},
		{b.GLB(`"nodes":[` + strings.Repeat("{},", 10_000) + `{}]`), "limit of 10000"},
		{b.GLB(`"nodes":[` + strings.Repeat("{},", 1_000_000) + `{}]`), "limit of 1000000 entries"},
		{b.GLB(copies), "limit of 200000 triangles"},
		{b.GLB(skinned), "uses joint 3"},
		{b.GLB(oneMesh(beyond)), "uses vertex 8"},
		{placed(zeros(math.MaxInt)), "limit of 30000000 numbers"},
		{placed(b.Accessor(`"bufferView":0,"componentType":5126,"count":9,"type":"VEC3"`)), "do not fit"},
		{placed(b.Floats("VEC3", 0, float32(math.NaN()), 0)), "not finite"},
		{placed(b.Floats("VEC2", 0, 0)), "where VEC3 is needed"},
		{b.GLTF("../secret.bin", whole), "outside the model's folder"},
		{b.GLTF("parts/%2e%2e/%2e%2e/secret.bin", whole), "outside the model's folder"},
		{b.GLTF("/secret.bin", whole), "outside the model's folder"},
		{b.GLTF(`C:\secret.bin`, whole), "outside the model's folder"},
		{b.GLTF("http://models.invalid/a.bin", whole), "outside the model's folder"},
		{b.GLTF("data:;base64,AAAA", whole), "and has 3"},
		{textured("Wood.PNG"), `the nearest valid one is "wood.png"`},
		{textured(gltftest.DataURI(hugePNG())), "60000 by 60000"},
		{textured(gltftest.DataURI([]byte("RIFF....WEBP"))), "not a PNG or a JPEG"},
	} {
		_, err := gltf.Read(fstest.MapFS{"m": {Data: c.file}, "wood.png": {}}, "m")
		if err == nil || !strings.Contains(err.Error(), c.want) {
			t.Errorf("got %v; want %q", err, c.want)
		}
	}
}

func TestASymbolicLinkCannotLeadOutOfTheFolder(t *testing.T) {
	var b gltftest.Builder
	rest := oneMesh(b.Cube())
	folder := t.TempDir()
	testenv.Write(t, folder, "inside.bin", b.Buffer)
	for target, allowed := range map[string]bool{"inside.bin": true, testenv.Write(t, t.TempDir(), "outside.bin", b.Buffer): false} {
		link := fmt.Sprint(allowed, ".bin")
		if err := os.Symlink(target, filepath.Join(folder, link)); err != nil {
			testenv.Missing(t, "symbolic links")
		}
		if _, err := gltf.ReadPath(testenv.Write(t, folder, "m.gltf", b.GLTF(link, rest))); (err == nil) != allowed {
			t.Errorf("a link to %s gives %v", target, err)
		}
	}
}

func TestArtistsFilesHaveWhatTheirListSays(t *testing.T) {
	list, err := os.ReadFile(testenv.Shared(t, "models/SOURCES.tsv"))
	testenv.Must(t, err)
	for _, line := range strings.Split(strings.TrimSpace(string(list)), "\n")[1:] {
		cells := strings.Split(line, "\t")
		name, _, _ := strings.Cut(cells[0], " ")
		f := testenv.Load(t, gltf.ReadPath, testenv.Shared(t, "models/"+name))
		if got := fmt.Sprint(f.Triangles, f.Joints, len(f.Animations)); got != strings.Join(cells[5:], " ") {
			t.Errorf("%s has %s triangles, joints and animations; want %v", name, got, cells[5:])
		}
	}
}
