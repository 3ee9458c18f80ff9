package bake_test

import (
	"bytes"
	"fmt"
	"image"
	"image/color"
	"image/jpeg"
	"math"
	"reflect"
	"slices"
	"strings"
	"testing"

	"ridgeline/internal/art"
	"ridgeline/internal/bake"
	"ridgeline/internal/gltf"
	"ridgeline/internal/gltf/gltftest"
	"ridgeline/internal/testenv"
	"ridgeline/terrain"
)

func baked(t *testing.T, file []byte, r bake.Recipe) *art.Model {
	t.Helper()
	m, err := bake.Bake(gltftest.MustRead(t, file), r)
	testenv.Must(t, err)
	return m
}

func near(a, b terrain.Vec3) bool { return a.Sub(b).Len() < 0.01 }

// triangles returns a level's, at rest.
func triangles(m *art.Model, level int) (all [][3]terrain.Vec3) {
	l := &m.Levels[level]
	joints := m.Frame(art.Idle, 0).Joints
	for _, part := range l.Parts {
		for corners := range slices.Chunk(part.Indices, 3) {
			at := func(i int) terrain.Vec3 { return l.Points[part.Vertices[corners[i]].Point].Posed(joints) }
			all = append(all, [3]terrain.Vec3{at(0), at(1), at(2)})
		}
	}
	return all
}

// volume is negative for a solid that is inside out.
func volume(triangles [][3]terrain.Vec3) (sum float32) {
	for _, t := range triangles {
		sum += t[0].Dot(t[1].Cross(t[2])) / 6
	}
	return sum
}

func TestNodesPlaceTheirPartsAndMirrorsKeepThemRightSideOut(t *testing.T) {
	var b gltftest.Builder
	mesh := fmt.Sprintf(`"meshes":[{"primitives":[{%s}]}],`, b.Cube())
	still := fmt.Sprintf(`,"animations":[{"name":"a","channels":[{"sampler":0,"target":{"node":1,"path":"translation"}}],
		"samplers":[{"input":%d,"output":%d}]}]`, b.Floats("SCALAR", 0), b.Floats("VEC3", 0, 0, 0))
	// Each is 2 m from front to back, 3 m up, and 5 m towards the file's front, which becomes north.
	for _, nodes := range []string{
		`"nodes":[{"translation":[0,3,5],"children":[1]},{"mesh":0,"rotation":[0,0.70711,0,0.70711],"scale":[2,1,1]}]`,
		`"nodes":[{"matrix":[0,0,-2,0, 0,1,0,0, 1,0,0,0, 0,3,5,1],"children":[1]},{"mesh":0}]`,
		`"nodes":[{"matrix":[-1,0,0,0, 0,1,0,0, 0,0,2,0, 0,3,5,1],"children":[1]},{"mesh":0}]`,
		`"nodes":[{"translation":[0,3,5],"children":[1]},{"mesh":0,"scale":[1,1,-2]}]` + still,
		`"nodes":[{"translation":[0,3,5],"scale":[-1,1,1],"children":[1]},{"mesh":0,"scale":[1,1,-2]}]` + still,
	} {
		m := baked(t, b.GLB(mesh+nodes), bake.Recipe{Animations: [art.States]string{"a"}})
		box := m.Bounds(m.Frame(art.Idle, 0))
		placed := near(box.Low, terrain.Vec3{X: -0.5, Y: 3, Z: -6}) && near(box.High, terrain.Vec3{X: 0.5, Y: 4, Z: -4})
		if v := volume(triangles(m, 0)); !placed || v < 1.99 {
			t.Errorf("%s: it fills %v, with a volume of %g", nodes, box, v)
		}
	}
}

func TestASkinFollowsItsJointsAndNotItsNode(t *testing.T) {
	var b gltftest.Builder
	const json = `"nodes":[{"mesh":0,"skin":0,"translation":[50,0,0]},{"children":[2]},{"translation":[0,1,0]}],
		"skins":[{"joints":[2,1],"inverseBindMatrices":%d}],
		"meshes":[{"primitives":[{"attributes":{"POSITION":%d,"JOINTS_0":%d,"WEIGHTS_0":%d}}]}],
		"animations":[{"name":"bend","channels":[{"sampler":0,"target":{"node":2,"path":"rotation"}}],
			"samplers":[{"input":%d,"output":%d,"interpolation":"STEP"}]}]`
	m := baked(t, b.GLB(fmt.Sprintf(json,
		b.Floats("MAT4", 1, 0, 0, 0, 0, 1, 0, 0, 0, 0, 1, 0, 0, -1, 0, 1, 1, 0, 0, 0, 0, 1, 0, 0, 0, 0, 1, 0, 0, 0, 0, 1),
		b.Floats("VEC3", 1, 0, 0, 0, 2, 0, 0, 3, 0),
		gltftest.Add[uint8](&b, "VEC4", 1, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 1),
		b.Floats("VEC4", 1, 0, 0, 0, 1, 0, 0, 0, 0, 0, 0.25, 0.75),
		b.Floats("SCALAR", 0, 1),
		b.Floats("VEC4", 0, 0, 0, 1, 0, 0, 0.70711, 0.70711),
	)), bake.Recipe{Turn: 180, Animations: [art.States]string{"bend"}})

	clip := &m.Clips[art.Idle]
	bent := m.Frame(art.Idle, clip.Frames()-1)
	for i, want := range []terrain.Vec3{{X: 1}, {X: -1, Y: 1}, {X: -0.5, Y: 2.5}} {
		if got := m.Levels[0].Points[i].Posed(bent.Joints); !near(got, want) {
			t.Errorf("point %d is at %v; want %v", i, got, want)
		}
	}
	if early := clip.Key(1, 0.99); early.Rotation.Z != 0 {
		t.Errorf("a step has begun before its time: %v", early)
	}
}

func TestColoursAreLinearAndTexturesAreNot(t *testing.T) {
	var b gltftest.Builder
	const attributes = `"attributes":{"POSITION":%d,"TEXCOORD_0":%d,"TEXCOORD_1":%d`
	positions := b.Floats("VEC3", 0, 0, 0, 1, 0, 0, 0, 1, 0)
	plain := fmt.Sprintf(attributes, positions, b.Floats("VEC2", .25, 0, 0, 0, 0, 0), b.Floats("VEC2", .75, 0, 0, 0, 0, 0))
	orange := gltftest.Add(&b, "VEC4 normalized", slices.Repeat([]uint16{0xffff, 0x8000, 0, 0xffff}, 3)...)
	coloured := fmt.Sprintf(`%s,"COLOR_0":%d`, plain, orange)
	const shifted = `"extensions":{"KHR_texture_transform":{"offset":[2.25,0],"scale":[2,1]}}`
	var grey bytes.Buffer
	testenv.Must(t, jpeg.Encode(&grey, &image.Gray{Pix: slices.Repeat([]byte{100}, 9), Stride: 3, Rect: image.Rect(0, 0, 3, 3)}, nil))
	pair := gltftest.PNG(2, color.NRGBA{R: 128, G: 64, B: 32}, color.NRGBA{B: 200, A: 255}) // the first is clear, which must not count
	textures := fmt.Sprintf(`"textures":[{"source":0},{"source":1}],"images":[{"bufferView":%d},{"uri":%q}]`,
		b.View(pair, 0), gltftest.DataURI(grey.Bytes()))

	for _, c := range []struct {
		attributes, base string
		want             terrain.Vec3 // in 255ths
	}{
		{plain, ``, terrain.Vec3{X: 255, Y: 255, Z: 255}},
		{plain, `"baseColorFactor":[0.5,0.2140,0.001,1]`, terrain.Vec3{X: 188, Y: 127, Z: 3}},
		{coloured, `"baseColorFactor":[0.5,0.5,1,1]`, terrain.Vec3{X: 188, Y: 137}},
		{plain, `"baseColorTexture":{"index":0}`, terrain.Vec3{X: 128, Y: 64, Z: 32}},
		{plain, `"baseColorTexture":{"index":0,"texCoord":1}`, terrain.Vec3{Z: 200}},
		{plain, `"baseColorTexture":{"index":0,` + shifted + `}`, terrain.Vec3{Z: 200}},
		{plain, `"baseColorTexture":{"index":1}`, terrain.Vec3{X: 100, Y: 100, Z: 100}},
	} {
		const json = `"nodes":[{"mesh":0}],"meshes":[{"primitives":[{%s},"material":0}]}],"materials":[{"pbrMetallicRoughness":{%s}}],%s`
		m := baked(t, b.GLB(fmt.Sprintf(json, c.attributes, c.base, textures)), bake.Recipe{})
		part := m.Levels[0].Parts[0]
		got, _ := m.Paint(part.Vertices[0].RGB(), part.Texture, part.Vertices[0].UV)
		if got.Scale(255).Sub(c.want).Len() > 1.8 {
			t.Errorf("%s: got %v; want %v", c.base, got.Scale(255), c.want)
		}
	}
}

func TestAPaletteOfAnySizeKeepsItsColours(t *testing.T) {
	var b gltftest.Builder
	stripes := slices.Repeat([]color.NRGBA{{A: 255}, {R: 255, A: 255}}, 5)
	const json = `"nodes":[{"mesh":0}],"meshes":[{"primitives":[{%s,"material":0}]}],"textures":[{"source":0}],"images":[{"uri":%q}],
		"materials":[{"pbrMetallicRoughness":{"baseColorTexture":{"index":0}}}]`
	m := baked(t, b.GLB(fmt.Sprintf(json, b.Cube(), gltftest.DataURI(gltftest.PNG(len(stripes), stripes...)))), bake.Recipe{})
	for i, want := range stripes {
		got, _ := m.Paint(terrain.Vec3{X: 255}, 1, [2]float32{(float32(i) + 0.5) / float32(len(stripes))})
		if math.Abs(float64(got.X)-float64(want.R)) > 8 {
			t.Errorf("colour %d is %g; want %d", i, got.X, want.R)
		}
	}
}

func TestAClipStartsAtItsFirstKey(t *testing.T) {
	var b gltftest.Builder
	const json = `"nodes":[{"mesh":0}],"meshes":[{"primitives":[{%s}]}],
		"animations":[{"name":"a","channels":[{"sampler":0,"target":{"node":0,"path":"translation"}}],
			"samplers":[{"input":%d,"output":%d}]}]`
	file := b.GLB(fmt.Sprintf(json, b.Cube(), b.Floats("SCALAR", 2, 3), b.Floats("VEC3", 0, 0, 0, 0, 1, 0)))
	clip := baked(t, file, bake.Recipe{Animations: [art.States]string{"a"}}).Clips[art.Idle]
	if middle := clip.Key(1, 0.5).Translation; clip.Seconds != 1 || !near(middle, terrain.Vec3{Y: 0.5}) {
		t.Errorf("it lasts %g seconds, and is at %v half way through", clip.Seconds, middle)
	}
	viewed, err := bake.Look(gltftest.MustRead(t, file), "a")
	testenv.Must(t, err)
	if seconds := viewed.Clips[art.Idle].Seconds; seconds != 3 {
		t.Errorf("in the viewer it lasts %g seconds, and not the file's 3", seconds)
	}
}

func TestARecipePicksPartsSizeAndHand(t *testing.T) {
	r := bake.Recipe{Height: 0.8, Hide: []string{"H*t"}, Tints: [][]string{{"Foot*"}, {"Cloth"}}, Hand: "Hand"}
	r.HandShift.Y = 0.1
	m := baked(t, gltftest.Walker(), r)
	rest := m.Frame(art.Idle, 0)
	var surfaces []art.Surface
	for _, part := range m.Levels[0].Parts {
		surfaces = append(surfaces, part.Surface)
	}
	// The body is double-sided, but no back of a closed solid can be seen.
	if !slices.Equal(surfaces, []art.Surface{{Texture: 1, Tint: 2}, {Tint: 1}}) || m.Levels[0].Triangles() != 36 {
		t.Errorf("it has %d triangles of %+v", m.Levels[0].Triangles(), surfaces)
	}
	if top := m.Bounds(rest).High; !near(top, terrain.Vec3{X: 0.2, Y: 0.8, Z: 0.1}) {
		t.Errorf("it reaches to %v", top)
	}
	if !near(rest.Hand.Origin, terrain.Vec3{X: 0.3, Y: 0.6}) || !near(rest.Hand.Y, terrain.Vec3{Y: 1}) {
		t.Errorf("its right hand is at %+v", rest.Hand)
	}
	blue := terrain.Vec3{Z: 0.5}
	if got := m.Tinted(terrain.Vec3{X: 200.0 / 255}, 2, blue); !near(got, blue) {
		t.Errorf("its red cloth is tinted to %v", got)
	}
	if len(m.Bones) != 1 || m.Clips[art.Walk].Frames() != 0 {
		t.Errorf("with no animation in use, it has %d bones", len(m.Bones))
	}
	if _, err := bake.Bake(gltftest.MustRead(t, gltftest.Walker()), bake.Recipe{Hide: []string{"Root"}}); err == nil {
		t.Error("it was baked with nothing to draw")
	}
}

func TestStridesAreMeasuredAndGaitsStayOnTheSpot(t *testing.T) {
	r := bake.Recipe{Scale: 2, Animations: [art.States]string{art.Walk: "Walk", art.Run: "March", art.Left: "Wave", art.Back: "Walk"}}
	r.Metres[art.Back] = 7
	m := baked(t, gltftest.Walker(), r)
	const stride = 2 * gltftest.WalkerStride
	for state, want := range map[art.State]float64{art.Walk: stride, art.Run: stride, art.Left: 0, art.Back: 7} {
		clip := &m.Clips[state]
		end := m.Bounds(m.Frame(state, clip.Frames()-1)).Centre()
		if math.Abs(float64(clip.Metres)-want) > 0.02 || !near(end, terrain.Vec3{Y: 2}) {
			t.Errorf("%s covers %g m, and ends at %v", art.StateNames[state], clip.Metres, end)
		}
	}
}

// ball returns a file of one with a radius of 1 m, whose upper half is red. No two triangles share a vertex.
func ball(rings int) []byte {
	var positions, colours []float32
	for ring := range rings {
		for step := range 2 * rings {
			for _, corner := range [...][2]int{{0, 0}, {1, 0}, {1, 1}, {0, 0}, {1, 1}, {0, 1}} {
				across, y := math.Sincos(math.Pi * float64(ring+corner[0]) / float64(rings))
				x, z := math.Sincos(math.Pi * float64((step+corner[1])%(2*rings)) / float64(rings))
				round := func(n float64) float32 { return float32(math.Round(n*1e5) / 1e5) }
				positions = append(positions, round(x*across), round(y), round(z*across))
				colours = append(colours, 1, float32(2*ring/rings), float32(2*ring/rings))
			}
		}
	}
	var b gltftest.Builder
	const json = `"nodes":[{"mesh":0}],"meshes":[{"primitives":[{"attributes":{"POSITION":%d,"COLOR_0":%d}}]}]`
	return b.GLB(fmt.Sprintf(json, b.Floats("VEC3", positions...), b.Floats("VEC3", colours...)))
}

func TestLevelsKeepTheShapeAndTheColours(t *testing.T) {
	m := baked(t, ball(20), bake.Recipe{})
	if last := m.Levels[len(m.Levels)-1].Triangles(); len(m.Levels) < 7 || last > 70 {
		t.Fatalf("there are %d levels, down to %d triangles", len(m.Levels), last)
	}
	for i, level := range m.Levels {
		all := triangles(m, i)
		// The best that so many triangles can do loses about 11 over their number of a ball's volume.
		if lost := 1 - volume(all)/(4*math.Pi/3); lost < 0 || lost > 22/float32(len(all)) {
			t.Errorf("%d triangles have lost %.3f of the volume", len(all), lost)
		}
		for _, v := range level.Parts[0].Vertices {
			y := level.Points[v.Point].At.Y
			if (y > 0.3 && v.Colour[1] > 60) || (y < -0.3 && v.Colour[1] < 200) {
				t.Errorf("%d triangles have the colour %v at the height %g", len(all), v.Colour, y)
			}
		}
	}
}

func TestAModelWithTooManyTrianglesIsSimplifiedToFit(t *testing.T) {
	m := baked(t, ball(74), bake.Recipe{FinestOnly: true})
	if all := triangles(m, 0); len(all) > art.MaxTriangles || len(all) < art.MaxTriangles-100 || volume(all) < 4.18 {
		t.Errorf("it has %d triangles, and a volume of %g", len(all), volume(all))
	}
}

func TestTheKnightBakesSmallAndAlwaysTheSame(t *testing.T) {
	file := testenv.Load(t, gltf.ReadPath, testenv.Shared(t, "models/Knight.glb"))
	r := bake.Recipe{Height: 1.8, Hide: []string{"*Sword*", "*Shield"}, Animations: [art.States]string{"Idle", "Walking_A", "Running_A"}}
	first, err := bake.Bake(file, r)
	testenv.Must(t, err)
	second, err := bake.Bake(file, r)
	testenv.Must(t, err)
	packed := first.Pack()
	unpacked, err := art.Unpack(packed)
	testenv.Must(t, err)
	if !reflect.DeepEqual(unpacked, second) || len(packed) > 400<<10 {
		t.Errorf("it packs into %d bytes, and they may not be the same each time", len(packed))
	}
	walk, run := first.Clips[art.Walk].Metres, first.Clips[art.Run].Metres
	if first.Levels[0].Triangles() != 4712 || walk < 0.4 || walk > 1 || run < 2 || run > 3 {
		t.Errorf("it has %d triangles, and strides of %g and %g m", first.Levels[0].Triangles(), walk, run)
	}
}

// FuzzReadAndBake takes a file's JSON apart from its buffer, since a change to a whole .glb would mostly spoil its lengths.
func FuzzReadAndBake(f *testing.F) {
	walker := gltftest.Walker()
	text, buffer, _ := strings.Cut(string(walker[20:]), "BIN\x00")
	f.Add(text[:len(text)-4], []byte(buffer))
	skinned := strings.Replace(text[:len(text)-4], `"mesh":0`, `"mesh":0,"skin":0`, 1)
	skinned = strings.Replace(skinned, `"scenes"`, `"skins":[{"joints":[3,4]}],"scenes"`, 1)
	f.Add(strings.Replace(skinned, `"POSITION"`, `"JOINTS_0":1,"WEIGHTS_0":1,"NORMAL":0,"COLOR_0":0,"POSITION"`, 1), []byte(buffer))
	f.Add("", walker)
	f.Add("", ball(4))
	f.Fuzz(func(t *testing.T, text string, buffer []byte) {
		whole := buffer
		if text != "" {
			whole = []byte(strings.Replace(text, `"buffers":[{`, fmt.Sprintf(`"buffers":[{"uri":%q,`, gltftest.DataURI(buffer)), 1))
		}
		file, err := gltftest.Read(whole)
		if err != nil {
			return
		}
		r := bake.Recipe{Hand: "Hand", Tints: [][]string{{"Cloth"}}}
		copy(r.Animations[:], file.AnimationNames())
		m, err := bake.Bake(file, r)
		if err != nil {
			return
		}
		if _, err := art.Unpack(m.Pack()); err != nil {
			t.Errorf("a client refuses what a server has baked: %v", err)
		}
	})
}
