// Package stage is the 3D view as the game and the world viewer both show it:
// scaled to hold the frame rate, with debug views and screenshots.
package stage

import (
	"fmt"
	"image"
	"image/color"
	"math"
	"slices"
	"time"

	"github.com/hajimehoshi/ebiten/v2"

	"ridgeline/client/internal/geometry"
	"ridgeline/client/internal/gui"
	"ridgeline/client/internal/model"
	"ridgeline/client/internal/render"
	"ridgeline/terrain"
)

// fieldOfView is from top to bottom.
const fieldOfView = 65 * math.Pi / 180

// Stage belongs to the goroutine that draws.
type Stage struct {
	Frame    render.Frame
	Renderer *render.Renderer
	Clips    *model.Clips
	Canvas   *gui.Canvas
	Input    gui.Input
	// Now is this frame's time, and Seconds how long the one before took.
	Now     time.Time
	Seconds float64
	// Steady stops the scale from adapting.
	Steady bool
	// Geometry is how long the last scene took to cull, skin, transform and submit.
	Geometry time.Duration

	points               float32 // pixels to the point
	scaler               scaler
	screen, scene, shown *ebiten.Image
	plates               []namePlate
	overlay              overlay
	shots                screenshots
}

// New returns a stage at the quality of that name.
func New(quality string) (s *Stage, err error) {
	s = &Stage{Now: time.Now(), points: 1, shots: screenshots{saved: make(chan string, 1)}}
	i := slices.IndexFunc(render.Qualities[:], func(q render.Quality) bool { return q.Name == quality })
	if i < 0 {
		return nil, fmt.Errorf("the quality must be low, medium or high, not %q", quality)
	}
	s.setQuality(i)
	if s.Renderer, err = render.New(); err != nil {
		return nil, err
	}
	if s.Clips, err = model.LoadClips(); err != nil {
		return nil, err
	}
	s.Canvas, err = gui.NewCanvas()
	return s, err
}

func (s *Stage) setQuality(i int) {
	s.Frame.Quality = render.Qualities[i]
	s.scaler = newScaler(s.Frame.Quality)
}

// Layout implements ebiten.Game's. It asks for the display's own pixels.
func (s *Stage) Layout(width, height int) (int, int) {
	scale := ebiten.Monitor().DeviceScaleFactor()
	s.points = float32(scale)
	return int(math.Ceil(float64(width) * scale)), int(math.Ceil(float64(height) * scale))
}

// Update starts a frame: it reads the clock and the input, and obeys the stage's keys.
func (s *Stage) Update() {
	now := time.Now()
	s.Seconds, s.Now = now.Sub(s.Now).Seconds(), now
	s.Frame.Seconds += s.Seconds
	s.Input.Poll(now, s.points)
	if s.Input.Pressed(ebiten.KeyF3) {
		s.overlay.shown = !s.overlay.shown
	}
	if s.Input.Pressed(ebiten.KeyF4) {
		s.Frame.Wireframe = !s.Frame.Wireframe
	}
	if s.Input.Pressed(ebiten.KeyF5) {
		s.setQuality((slices.Index(render.Qualities[:], s.Frame.Quality) + 1) % len(render.Qualities))
		s.Announce("Graphics: " + s.Frame.Quality.Name)
	}
	s.shots.wanted = s.shots.wanted || s.Input.Pressed(ebiten.KeyF12)
	select {
	case outcome := <-s.shots.saved:
		s.Announce(outcome)
	default:
	}
}

// Begin starts drawing a frame. It is given the engine's own screen-sized image,
// which is otherwise passed over: going straight to the window saves a copy.
func (s *Stage) Begin(screen *ebiten.Image) {
	s.screen = screen
	s.Canvas.Begin(screen.Bounds().Size(), s.points)
	screen.Set(0, 0, color.Black) // the engine skips frames in which nothing touched it
}

// Size returns the window's, in pixels.
func (s *Stage) Size() image.Rectangle { return s.screen.Bounds() }

// Show puts a picture behind the GUI.
func (s *Stage) Show(picture *ebiten.Image) { s.shown = picture }

// DrawScene shows the Frame as seen from an eye.
func (s *Stage) DrawScene(eye terrain.Vec3, yaw, pitch float64) {
	if !s.Steady {
		s.scaler.observe(s.Seconds)
	}
	width, height := max(int(float64(s.Size().Dx())*s.scaler.scale), 1), max(int(float64(s.Size().Dy())*s.scaler.scale), 1)
	s.scene = render.Resized(s.scene, image.Rect(0, 0, width, height))
	start := time.Now()
	s.Frame.Camera = geometry.NewCamera(eye, yaw, pitch, fieldOfView, width, height)
	s.Renderer.Draw(s.scene, &s.Frame)
	s.Geometry = time.Since(start)
	s.Show(s.scene)
}

// DrawCalls returns how many the last scene's frame took: its own, one to clear
// the window, one to stretch it over that, and one for the GUI.
func (s *Stage) DrawCalls() int { return s.Renderer.DrawCalls + 3 }

// End finishes a frame, and takes a screenshot if one was asked for.
func (s *Stage) End() {
	s.drawOverlay()
	if s.shots.wanted {
		s.shots.save(s.Capture(), s.Now)
	}
}

// DrawFinalScreen implements ebiten.FinalScreenDrawer.
func (s *Stage) DrawFinalScreen(window ebiten.FinalScreen, _ *ebiten.Image, _ ebiten.GeoM) {
	s.compose(window)
}

// Capture returns the frame as the window will show it.
func (s *Stage) Capture() *image.RGBA {
	s.compose(s.screen)
	picture := image.NewRGBA(s.Size())
	s.screen.ReadPixels(picture.Pix)
	return picture
}

type surface interface {
	render.Surface
	gui.Surface
}

func (s *Stage) compose(dst surface) {
	if s.shown != nil {
		s.Renderer.Stretch(dst, s.shown, s.Frame.Quality)
		s.Canvas.Flush(dst)
	}
}
