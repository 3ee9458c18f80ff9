// Package stage is the 3D view as the game and the world viewer both show it:
// scaled to hold the frame rate, with debug views and screenshots.
package stage

import (
	"cmp"
	"image"
	"image/color"
	"math"
	"slices"
	"time"

	"github.com/hajimehoshi/ebiten/v2"

	"ridgeline/client/internal/geometry"
	"ridgeline/client/internal/gui"
	"ridgeline/client/internal/gui/paint"
	"ridgeline/client/internal/keys"
	"ridgeline/client/internal/model"
	"ridgeline/client/internal/platform"
	"ridgeline/client/internal/render"
	"ridgeline/client/internal/settings"
	"ridgeline/terrain"
)

// leastPoints is the room that layouts can count on. In a smaller window, they shrink.
var leastPoints = image.Pt(800, 560)

// Stage belongs to the goroutine that draws.
type Stage struct {
	Frame    render.Frame
	Renderer *render.Renderer
	Clips    *model.Clips
	Library  Library
	Settings *settings.Settings
	Scope    *gui.Scope
	UI       *gui.UI // set by StartGUI
	// Hint is a line at the bottom of the screen.
	Hint string
	// Labels are shown along with the characters' names, from the next call of Name.
	Labels []Label
	// FixedScale, unless it is 0, stands in for the display's pixels to the point.
	FixedScale float64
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
	input                poller
	names                names
	cursor               ebiten.CursorShapeType
	overlay              overlay
	shots                screenshots
}

// New returns a stage that follows the settings as they change.
func New(options *settings.Settings) (s *Stage, err error) {
	s = &Stage{
		Settings: options,
		Scope:    gui.NewScope(),
		Now:      time.Now(),
		points:   1,
		input:    newPoller(),
		shots:    screenshots{saved: make(chan string, 1)},
	}
	s.Renderer, err = render.New()
	if err != nil {
		return nil, err
	}
	retryCaptureOnClicks()
	s.Clips, err = model.LoadClips()
	return s, err
}

// followQuality takes up the quality that is set, or one so many presets on from it.
func (s *Stage) followQuality(step int) {
	name := &s.Settings.Graphics.Quality
	i := slices.IndexFunc(render.Qualities[:], func(q render.Quality) bool { return q.Name == *name })
	i = max(i, 0) // an unknown name means the first
	q := render.Qualities[(i+step)%len(render.Qualities)]
	if q != s.Frame.Quality {
		s.Frame.Quality = q
		s.scaler = newScaler(q)
	}
	*name = s.Frame.Quality.Name
}

// Layout implements ebiten.Game's. It asks for the display's own pixels.
func (s *Stage) Layout(width, height int) (int, int) {
	scale := ebiten.Monitor().DeviceScaleFactor()
	pixels := image.Pt(int(math.Ceil(float64(width)*scale)), int(math.Ceil(float64(height)*scale)))
	wanted := float32(cmp.Or(s.FixedScale, scale))
	fitting := min(float32(pixels.X)/float32(leastPoints.X), float32(pixels.Y)/float32(leastPoints.Y))
	s.points = max(min(wanted, fitting), 0.25)
	s.UI.Resize(pixels, s.points)
	return pixels.X, pixels.Y
}

// UpdateGUI passes the frame's input to the GUI, and reports whether the keyboard
// was the GUI's.
func (s *Stage) UpdateGUI() bool {
	hadKeyboard := s.UI.Update(&s.input.Input)
	if !hadKeyboard {
		s.input.keepTypeAhead(s.Settings.Keys[keys.Chat], s.Settings.Keys[keys.TeamChat])
	}
	s.input.keyboard.follow(s.UI.Caret())
	if shape := s.UI.Cursor(); shape != s.cursor {
		s.cursor = shape
		ebiten.SetCursorShape(shape)
	}
	return hadKeyboard
}

// Update starts a frame: it reads the clock and the input, and obeys the stage's keys.
func (s *Stage) Update() {
	now := time.Now()
	s.Seconds = now.Sub(s.Now).Seconds()
	s.Now = now
	s.Frame.Seconds += s.Seconds
	s.input.poll(now, s.points)

	if s.Pressed(ebiten.KeyF3) {
		s.Settings.Graphics.Statistics = !s.Settings.Graphics.Statistics
	}
	if s.Pressed(ebiten.KeyF4) {
		s.Frame.Wireframe = !s.Frame.Wireframe
	}
	s.followQuality(0)
	if s.Pressed(ebiten.KeyF5) {
		s.followQuality(1)
		s.Announce("Graphics: " + s.Frame.Quality.Name)
	}
	if s.Pressed(ebiten.KeyF12) && !platform.InBrowser {
		s.shots.wanted = true
	}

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
	scaler := s.scaler
	if s.shots.wanted { // one slow frame is a fair price for a sharp screenshot
		scaler = newScaler(s.Frame.Quality)
	}
	size := scaler.sceneSize(s.Size().Size(), ebiten.MaxImageSize()-s.Frame.Quality.ShadowRows())
	s.scene = render.Resized(s.scene, image.Rectangle{Max: size})
	start := time.Now()
	s.Frame.Camera = geometry.NewCamera(eye, yaw, pitch, s.Settings.Graphics.FieldOfView*math.Pi/180, size.X, size.Y)
	s.Renderer.Draw(s.scene, &s.Frame)
	s.Geometry = time.Since(start)
	s.Show(s.scene)
}

// DrawCalls returns how many the last scene's frame took: its own, one to clear
// the window, one to stretch it over that, and one for the GUI.
func (s *Stage) DrawCalls() int { return s.Renderer.DrawCalls + 3 }

// End finishes a frame, and takes a screenshot if one was asked for.
func (s *Stage) End() {
	s.refreshOverlay()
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
	paint.Surface
}

func (s *Stage) compose(dst surface) {
	if s.shown != nil {
		s.Renderer.Stretch(dst, s.shown, s.Frame.Quality)
		s.UI.Draw(dst)
	}
}
