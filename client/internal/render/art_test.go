package render

import (
	"math"
	"math/rand/v2"
	"testing"

	"ridgeline/client/internal/geometry"
	"ridgeline/client/internal/model"
	"ridgeline/client/internal/zbuffer"
	"ridgeline/internal/affine"
	"ridgeline/internal/art"
	"ridgeline/internal/bake"
	"ridgeline/internal/gltf/gltftest"
	"ridgeline/internal/testenv"
	"ridgeline/terrain"
)

func walkerShape(t *testing.T) *model.Shape {
	t.Helper()
	m, err := bake.Bake(gltftest.MustRead(t, gltftest.Walker()), bake.Recipe{Hand: "Hand", Animations: [art.States]string{"Idle", "Walk"}})
	testenv.Must(t, err)
	return model.NewArtShape(&model.Art{Model: m}, "sack", geometry.Colour{}, false)
}

// The views are from so near that most have triangles to clip.
func TestAnAuthorsModelCoversThePixelsThatTheSameMeshDoes(t *testing.T) {
	const side = 64
	shape := walkerShape(t)
	depths := func(all ...triangles) []float64 {
		nearest := make([]float64, side*side)
		for _, batch := range all {
			for i := range batch.Pieces() {
				m := batch.Piece(i)
				zbuffer.Fill(side, side, m.Vertices, m.Indices, func(pixel int, q float64) { nearest[pixel] = max(nearest[pixel], q) })
			}
		}
		return nearest
	}
	random := rand.New(rand.NewPCG(1, 1))
	var covered, wrong int
	for range 60 {
		eye := terrain.Vec3{X: random.Float32() - 0.5, Y: 2 * random.Float32(), Z: 0.21 + 0.3*random.Float32()*random.Float32()}
		camera := geometry.NewCamera(eye, 2*random.Float64()-1, random.Float64()-0.5, 1.6, side, side)
		var plain geometry.Batch
		plain.Reset(&camera)
		plain.Add(shape.Meshes[0].Points, nil, shape.Meshes[0].Indices)
		b := newBuilder().art
		a := shape.Art
		b.add(&camera, &sitting{model: a, level: &a.Levels[0], pose: a.Rest(), place: affine.Identity, tints: &shape.Tints})

		want := depths(&plain)
		for i, q := range depths(&b.plain, &b.sheets[&shape.Art.Textures[0]].asPainted) {
			if want[i] > 0 {
				covered++
			}
			if math.Abs(q-want[i]) > 0.001*want[i] {
				wrong++
			}
		}
	}
	if covered < 10*side*side || wrong > covered/2000 {
		t.Errorf("%d pixels of %d are wrong", wrong, covered)
	}
}

func TestACrowdOfPuppetsAllocatesNothing(t *testing.T) {
	f := crowdedFrame(t, 100, 20)
	shape := walkerShape(t)
	for i := range f.Things {
		thing := &f.Things[i]
		thing.Shape = shape
		thing.Held = shape
		thing.Puppet = model.NewPuppet(shape.Art, 1, model.Motion{}, 0)
	}
	s := newScene()
	build := func() {
		for i := range f.Things {
			f.Things[i].Puppet.Advance(model.Motion{}, 1) // once round its clip, so that the shared pose is the same
		}
		s.start(f)
		s.finish()
	}
	if n := testing.AllocsPerRun(3, build); n != 0 || s.builder.art.triangles < 500 {
		t.Errorf("%g allocations for %d triangles", n, s.builder.art.triangles)
	}
}

func TestEveryVariantOfTheArtShadersCompiles(t *testing.T) {
	for _, v := range [...]variant{{}, {rich: true}, {dark: true}, {rich: true, dark: true}} {
		_, err := compileArtShaders(v)
		testenv.Must(t, err)
	}
}
