package viewer

import (
	"fmt"
	"image"
	"os"
	"runtime"
	"slices"
	"testing"

	"github.com/hajimehoshi/ebiten/v2"
	"golang.org/x/sys/unix"

	"ridgeline/client/internal/geometry"
	"ridgeline/client/internal/model"
	"ridgeline/client/internal/render"
	"ridgeline/client/internal/settings"
	"ridgeline/client/internal/sound"
	"ridgeline/client/internal/stage"
	"ridgeline/internal/art"
	"ridgeline/internal/bake"
	"ridgeline/internal/gltf"
	"ridgeline/internal/testenv"
	"ridgeline/shared/protocol"
	"ridgeline/shared/world"
	"ridgeline/terrain"
)

// knightVariable makes the test program open a window and time crowds of the model that it names.
const knightVariable = "RIDGELINE_CROWD_OF"

func TestMain(m *testing.M) {
	path, timing := os.LookupEnv(knightVariable)
	if !timing {
		m.Run()
	} else if err := ebiten.RunGame(&race{path: path}); err != nil {
		fmt.Fprintln(os.Stderr, err)
		os.Exit(1)
	}
}

// BenchmarkCrowds compares 100 of Knight.glb, with all its parts, and 100 mannequins. They stand as view --characters has
// them, from 5 to 65 m away. Each figure is the processor time that the crowd adds to an empty plain.
func BenchmarkCrowds(b *testing.B) {
	program, err := os.Executable()
	testenv.Must(b, err)
	p := testenv.Start(b, []string{testenv.Display(b), knightVariable + "=" + testenv.Shared(b, "models/Knight.glb")}, program)
	status := p.Status(b)
	var geometry, frame, triangles [2]float64
	_, err = fmt.Sscan(p.Stdout.String(), &geometry[0], &frame[0], &triangles[0], &geometry[1], &frame[1], &triangles[1])
	if err != nil || status != 0 {
		b.Fatalf("the timing exited with %d: %v", status, err)
	}
	b.ReportMetric(0, "ns/op")
	for i, name := range [...]string{"mannequins", "knights"} {
		b.ReportMetric(geometry[i], name+"-geometry-ms")
		b.ReportMetric(frame[i], name+"-frame-ms")
		b.ReportMetric(triangles[i], name+"-triangles")
	}
	b.ReportMetric(geometry[1]/geometry[0], "geometry-ratio")
	b.ReportMetric(frame[1]/frame[0], "frame-ratio")
}

// race is a game that draws no crowd, mannequins and knights in turn, so that the machine's load falls on all alike.
type race struct {
	path    string
	crowds  [3]*crowd
	picture *ebiten.Image
	frames  int
}

type crowd struct {
	extras
	things    stage.Things
	catalogue *protocol.Catalogue
	look      protocol.Look
	// These have an entry for each frame. Geometry is animating, making and submitting the triangles; a frame is drawing them too.
	geometry, frame, triangles []float64
}

func (*race) Draw(*ebiten.Image)         {}
func (*race) Layout(int, int) (int, int) { return 64, 64 }

func (r *race) Update() error {
	const warmUp, timed = 25, 40
	if r.frames == 0 {
		if err := r.start(); err != nil {
			return err
		}
	}
	r.frames++
	for _, c := range r.crowds {
		c.draw(r.picture)
	}
	if r.frames < warmUp+timed {
		return nil
	}
	median := func(values []float64) float64 { return slices.Sorted(slices.Values(values[warmUp:]))[timed/2] }
	added := func(with, without []float64) float64 { return median(with) - median(without) }
	none := r.crowds[0]
	for _, c := range r.crowds[1:] {
		fmt.Println(added(c.geometry, none.geometry), added(c.frame, none.frame), added(c.triangles, none.triangles))
	}
	return ebiten.Termination
}

func (r *race) start() error {
	plain, err := world.Parse("name = 'Plain'\n[terrain]\nseed = 1\nsize = 129\nheight_range = 1.0\n")
	if err != nil {
		return err
	}
	knight, err := bakeKnight(r.path)
	if err != nil {
		return err
	}
	r.picture = render.Resized(nil, image.Rect(0, 0, 1280, 720))
	for i := range r.crowds {
		s, err := stage.New(new(settings.Usual()))
		if err != nil {
			return err
		}
		eye := terrain.Vec3{X: 64, Y: plain.Top(64, 100) + 1.65, Z: 100}
		s.Seconds = 1.0 / 30
		s.Frame = render.Frame{Land: render.NewLand(plain), Quality: render.Qualities[1]}
		s.Frame.Camera = geometry.NewCamera(eye, 0, 0, 1.13, 1280, 720)
		c := &crowd{catalogue: &protocol.Catalogue{Hand: "blaster"}}
		c.extras = extras{cast: stage.Cast{Stage: s, Sound: &sound.Manager{}}, count: 100 * min(i, 1), anchor: Camera{Eye: eye}}
		c.things.Cast = &c.cast
		r.crowds[i] = c
	}
	knights := r.crowds[2]
	knights.look.Chosen.Number = 1
	knights.catalogue = &protocol.Catalogue{
		Models: map[string]protocol.FileModel{"knight": {}},
		Looks:  []protocol.OfferedLook{{Model: "knight", Size: 1}},
	}
	for _, c := range r.crowds {
		c.dress = func(i int) render.Figure { return c.things.Character(&c.characters[i], c.look) }
	}
	return knights.cast.Stage.Library.Add(protocol.Asset{}, stage.Work{Model: &model.Art{Model: knight}})
}

func bakeKnight(path string) (*art.Model, error) {
	file, err := gltf.ReadPath(path)
	if err != nil {
		return nil, err
	}
	return bake.Bake(file, bake.Recipe{Height: 1.8, Animations: [art.States]string{
		art.Idle:   "Idle",
		art.Walk:   "Walking_A",
		art.Run:    "Running_A",
		art.Back:   "Walking_Backwards",
		art.Left:   "Running_Strafe_Left",
		art.Right:  "Running_Strafe_Right",
		art.Jump:   "Jump_Idle",
		art.Fall:   "Death_A",
		art.Attack: "1H_Melee_Attack_Chop",
	}})
}

func (c *crowd) draw(picture *ebiten.Image) {
	s := c.cast.Stage
	runtime.LockOSThread()
	defer runtime.UnlockOSThread()
	thread := milliseconds(unix.CLOCK_THREAD_CPUTIME_ID)
	process := milliseconds(unix.CLOCK_PROCESS_CPUTIME_ID)
	c.things.Begin(c.catalogue)
	c.advance()
	s.Renderer.Draw(picture, &s.Frame)
	c.geometry = append(c.geometry, milliseconds(unix.CLOCK_THREAD_CPUTIME_ID)-thread)
	pixel, _ := picture.SubImage(image.Rect(0, 0, 1, 1)).(*ebiten.Image)
	pixel.ReadPixels(make([]byte, 4)) // which waits for the drawing
	c.frame = append(c.frame, milliseconds(unix.CLOCK_PROCESS_CPUTIME_ID)-process)
	c.triangles = append(c.triangles, float64(s.Renderer.Triangles))
}

func milliseconds(clock int32) float64 {
	var now unix.Timespec
	_ = unix.ClockGettime(clock, &now) // Linux has both clocks
	return float64(now.Nano()) / 1e6
}
