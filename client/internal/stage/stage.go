// Package stage is the 3D view as the game and the world viewer both show it:
// scaled to hold the frame rate, with debug views and screenshots.
package stage

import (
	"fmt"
	"image"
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

	points  float32 // pixels to the point
	scaler  scaler
	scene   *ebiten.Image
	overlay overlay
	shots   screenshots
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

// Begin starts drawing a frame.
func (s *Stage) Begin(dst *ebiten.Image) { s.Canvas.Begin(dst.Bounds().Size(), s.points) }

// DrawScene fills dst with the Frame as seen from an eye.
func (s *Stage) DrawScene(dst *ebiten.Image, eye terrain.Vec3, yaw, pitch float64) {
	if !s.Steady {
		s.scaler.observe(s.Seconds)
	}
	window, target := dst.Bounds().Size(), dst
	size := image.Pt(max(int(float64(window.X)*s.scaler.scale), 1), max(int(float64(window.Y)*s.scaler.scale), 1))
	if size != window {
		s.scene = render.Resized(s.scene, image.Rectangle{Max: size})
		target = s.scene
	}
	start := time.Now()
	s.Frame.Camera = geometry.NewCamera(eye, yaw, pitch, fieldOfView, size.X, size.Y)
	s.Renderer.Draw(target, &s.Frame)
	s.Geometry = time.Since(start)
	if target != dst {
		options := ebiten.DrawImageOptions{Blend: ebiten.BlendCopy, Filter: ebiten.FilterLinear, DisableMipmaps: true}
		options.GeoM.Scale(float64(window.X)/float64(size.X), float64(window.Y)/float64(size.Y))
		dst.DrawImage(target, &options)
		s.Renderer.DrawCalls++
	}
}

// DrawCalls returns how many the last scene's frame took: its own, the GUI's, and
// the engine's two to clear and fill the window.
func (s *Stage) DrawCalls() int { return s.Renderer.DrawCalls + 3 }

// End draws the GUI, and takes a screenshot if one was asked for.
func (s *Stage) End(dst *ebiten.Image) {
	s.drawOverlay()
	s.Canvas.Flush(dst)
	s.shots.take(dst, s.Now)
}
