package render

import (
	"fmt"
	"image"
	"math"
	"math/rand/v2"
	"os"
	"path/filepath"
	"runtime/debug"
	"slices"
	"strconv"
	"testing"

	"github.com/hajimehoshi/ebiten/v2"

	"ridgeline/client/internal/geometry"
	"ridgeline/client/internal/model"
	"ridgeline/client/internal/zbuffer"
	"ridgeline/internal/testenv"
	"ridgeline/shared/world"
	"ridgeline/terrain"
)

const (
	width, height = 1280, 720
	// worldVariable makes the test program open a window and compare views of a world.
	worldVariable = "RIDGELINE_COMPARE_WORLD"
	viewsVariable = "RIDGELINE_COMPARE_VIEWS"
)

func TestMain(m *testing.M) {
	var game ebiten.Game
	if path, compare := os.LookupEnv(worldVariable); compare {
		game = comparison(path)
	} else if os.Getenv(lightVariable) != "" {
		game = lightMeter{}
	} else {
		m.Run()
		return
	}
	if err := ebiten.RunGame(game); err != nil {
		fmt.Fprintln(os.Stderr, err)
		os.Exit(1)
	}
}

// randomFrame is a view from the ground or the air, with 100 characters in it.
func randomFrame(land *Land, clips *model.Clips, random *rand.Rand) *Frame {
	eye := land.World.Spawn(random)
	if len(land.World.Props) > 0 { // among the trees, not only at the spawn
		p := land.World.Props[random.IntN(len(land.World.Props))]
		eye = terrain.Vec3{X: p.X + 2, Y: land.World.Ground.Height(p.X+2, p.Z), Z: p.Z}
	}
	eye.Y += 1.65 + 40*random.Float32()*float32(random.IntN(3)/2)
	yaw := 7 * random.Float64()
	pitch := 0.25 - 1.8*random.Float64()*random.Float64()
	f := &Frame{Land: land, Quality: Qualities[1], Camera: geometry.NewCamera(eye, yaw, pitch, 1.13, width, height)}
	for range 100 {
		metres := 1 + 70*random.Float32()*random.Float32()
		feet := eye.Add(f.Camera.Forward.Scale(metres)).Add(f.Camera.Right.Scale(metres * (random.Float32() - 0.5)))
		feet.Y = land.World.Ground.Height(feet.X, feet.Z)
		animator := model.NewAnimator(clips, model.Motion{Feet: feet, Yaw: 7 * random.Float64()}, 0)
		f.Figures = append(f.Figures, Figure{Animator: &animator})
	}
	f.Hand = &f.Figures[0]
	return f
}

func TestPixelsMatchADepthBuffer(t *testing.T) {
	compareViews(t, "", 2)
}

func TestPixelsMatchADepthBufferInManyViews(t *testing.T) {
	testenv.Long(t)
	t.Run("default", func(t *testing.T) { compareViews(t, "", 30) })
	t.Run("washington", func(t *testing.T) { compareViews(t, testenv.WashingtonFile(t), 30) })
}

// compareViews runs the comparison in another process, as a program can open only one window.
func compareViews(t *testing.T, worldFile string, views int) {
	env := []string{testenv.Display(t), worldVariable + "=" + worldFile, fmt.Sprint(viewsVariable, "=", views)}
	p := testenv.Start(t, env, comparingProgram(t))
	status := p.Status(t)
	var worst, objects, cracks int
	if _, err := fmt.Sscan(p.Stdout.String(), &worst, &objects, &cracks); err != nil || status != 0 {
		t.Fatalf("the comparison exited with %d: %v", status, err)
	}
	t.Logf("%d views with %d pixels of objects: at most %d pixels wrong, and %d in cracks", views, objects, worst, cracks)
	tooFewObjects := objects < views*width*height/50
	if worst > width*height*2/10000 || cracks > 0 || tooFewObjects {
		t.Fail()
	}
}

// comparingProgram returns this test program or, if the race detector would make that
// crawl, a build of it without.
func comparingProgram(t *testing.T) string {
	info, _ := debug.ReadBuildInfo()
	if !slices.Contains(info.Settings, debug.BuildSetting{Key: "-race", Value: "true"}) {
		program, err := os.Executable()
		testenv.Must(t, err)
		return program
	}
	program := filepath.Join(t.TempDir(), "compare")
	testenv.Must(t, testenv.Build("test", "-c", "-o", program, "./client/internal/render"))
	return program
}

// comparison is a game of one frame.
type comparison string

func (comparison) Draw(*ebiten.Image)         {}
func (comparison) Layout(int, int) (int, int) { return 64, 64 }

func (path comparison) Update() error {
	w, err := world.Load(string(path))
	if err != nil {
		return err
	}
	r, err := New()
	if err != nil {
		return err
	}
	clips, err := model.LoadClips()
	if err != nil {
		return err
	}
	// This is the object pass's own test, writing depth in place of colour.
	common, err := shaderFiles.ReadFile("shaders/depth.kage")
	if err != nil {
		return err
	}
	reveal, err := ebiten.NewShader(append(common, `func Fragment(dstPos vec4, srcPos vec2, color vec4, custom vec4) vec4 {
		if hidden(here(dstPos), custom.x) { discard() }
		return pack(depth(custom.x))
	}`...))
	if err != nil {
		return err
	}
	views, err := strconv.Atoi(os.Getenv(viewsVariable))
	if err != nil {
		return err
	}

	land := NewLand(w)
	random := rand.New(rand.NewPCG(1, 1))
	screen := Resized(nil, image.Rect(0, 0, width, height))
	var worst, objects, cracks int
	for range views {
		r.Draw(screen, randomFrame(land, clips, random))
		cracks += countCracks(readDepths(r.groundDepth))
		screen.DrawImage(r.groundDepth, &ebiten.DrawImageOptions{Blend: ebiten.BlendCopy})
		s := r.scene
		r.pass(screen, reveal, ebiten.BlendCopy, r.depths(), &s.houses, &s.props, &s.objects)

		want := make([]float64, width*height)
		rasterise(want, &s.ground)
		ground := slices.Clone(want)
		rasterise(want, &s.houses)
		rasterise(want, &s.props)
		rasterise(want, &s.objects)
		wrong := 0
		for i, q := range readDepths(screen) {
			if math.Abs(q-want[i]) > 0.002*want[i] {
				wrong++
			}
			if want[i] != ground[i] {
				objects++
			}
		}
		worst = max(worst, wrong)
	}
	fmt.Println(worst, objects, cracks)
	return ebiten.Termination
}

// rasterise keeps the nearest surface. Like OpenGL, it rounds corners to 1/256 pixel.
func rasterise(nearest []float64, b *geometry.Batch) {
	for piece := range b.Pieces() {
		m := b.Piece(piece)
		vertices := slices.Clone(m.Vertices)
		for i := range vertices {
			v := &vertices[i]
			v.DstX = float32(math.Round(float64(v.DstX)*256) / 256)
			v.DstY = float32(math.Round(float64(v.DstY)*256) / 256)
		}
		zbuffer.Fill(width, height, vertices, m.Indices, func(pixel int, q float64) { nearest[pixel] = max(nearest[pixel], q) })
	}
}

// readDepths returns the reciprocal of each pixel's depth, and 0 for the sky.
func readDepths(from *ebiten.Image) []float64 {
	pixels := make([]byte, 4*width*height)
	depths := make([]float64, width*height)
	from.ReadPixels(pixels)
	for i := range depths {
		if p := pixels[4*i:]; p[3] != 0 {
			depths[i] = 10 * math.Exp2(16*(float64(int(p[0])<<16|int(p[1])<<8|int(p[2]))/(1<<24-1)-1))
		}
	}
	return depths
}

// countCracks counts pixels that look through the ground: it lies unbroken just
// above and just below them, and they show something well beyond it.
func countCracks(q []float64) (cracks int) {
	const reach = 3 // more than the allowed error, so more than any crack is high
	for i := reach * width; i < len(q)-reach*width; i++ {
		above, below := q[i-reach*width], q[i+reach*width]
		unbroken := math.Abs(above-below) < 0.2*below
		if unbroken && q[i] < 0.97*min(above, below) {
			cracks++
		}
	}
	return cracks
}

func TestBuildingAFrameAllocatesNothing(t *testing.T) {
	r, err := New()
	testenv.Must(t, err)
	clips, err := model.LoadClips()
	testenv.Must(t, err)
	f := randomFrame(NewLand(testenv.Load(t, world.Load, "")), clips, rand.New(rand.NewPCG(2, 2)))
	build := func() {
		r.scene.start(f)
		uniforms(r.options.Uniforms).update(r.scene)
		r.scene.finish()
	}
	if n := testing.AllocsPerRun(5, build); n != 0 || r.scene.triangles() < 1000 {
		t.Errorf("%g allocations for %d triangles", n, r.scene.triangles())
	}
}
