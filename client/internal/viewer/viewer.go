// Package viewer flies over a world with no server, to look at it, take a picture
// of it or time it.
package viewer

import (
	"context"
	"fmt"
	"image"
	"math"
	"math/rand/v2"

	"github.com/hajimehoshi/ebiten/v2"

	"ridgeline/client/internal/render"
	"ridgeline/client/internal/settings"
	"ridgeline/client/internal/sound"
	"ridgeline/client/internal/stage"
	"ridgeline/shared/movement"
	"ridgeline/shared/world"
	"ridgeline/terrain"
)

const help = "W A S D  fly      Space / C  up / down      Shift  faster      " +
	"F3  statistics      F4  wireframe      F12  screenshot      Esc  quit"

// Camera is a position and a direction, in radians.
type Camera struct {
	Eye        terrain.Vec3
	Yaw, Pitch float64
}

// Config describes a viewing.
type Config struct {
	World      *world.World
	Camera     *Camera // nil to start over the spawn area
	Size       image.Point
	Quality    string   // "" for medium
	Volume     *uint8   // percent; nil for the usual
	Hour       *float64 // from 0 to 24; nil for the world's own, or the usual in a screenshot or a benchmark of a world whose hour changes
	Characters int
	Things     bool // set out every stock model in front of the camera
	Wireframe  bool
	Screenshot string        // if set, save one frame there and stop
	Bench      func(Figures) // if set, fly a fixed path, report and stop
}

type viewer struct {
	*stage.Stage
	ctx      context.Context
	config   Config
	camera   Camera
	controls stage.Controls
	extras   extras
	bench    bench
	frames   int
	outcome  error // set to stop
}

// Run views until the window is closed, the job is done or ctx ends.
func Run(ctx context.Context, c Config) (err error) {
	v := &viewer{ctx: ctx, config: c}
	options := settings.Usual() // not the user's, so that a benchmark is the same for everyone
	options.Override(c.Quality, c.Volume)
	v.Stage, err = stage.New(&options)
	if err != nil {
		return err
	}
	if err := v.StartGUI(ctx, "", nil); err != nil {
		return err
	}

	if c.Screenshot == "" || c.Bench != nil {
		v.Hint = help
	}
	v.Frame.Land = render.NewLand(c.World)
	v.Frame.Wireframe = c.Wireframe
	v.Steady = c.Screenshot != "" || c.Bench != nil
	v.camera = overSpawn(c.World)
	if c.Things {
		v.camera = overMeadow(c.World)
	}
	if c.Camera != nil {
		v.camera = *c.Camera
	}

	v.controls = stage.Controls{Stage: v.Stage, Yaw: v.camera.Yaw, Pitch: v.camera.Pitch}
	v.extras = extras{cast: stage.Cast{Stage: v.Stage, Sound: &sound.Manager{}}, count: c.Characters, anchor: v.camera}
	if c.Things {
		v.extras.exhibits = newExhibits(&v.extras.cast, v.camera)
	}
	ebiten.SetVsyncEnabled(c.Bench == nil)
	return v.Run(v, c.Size)
}

func (v *viewer) Update() error {
	if v.outcome != nil {
		return v.outcome
	}
	v.Stage.Update()
	if v.ctx.Err() != nil || v.Pressed(ebiten.KeyEscape) {
		return ebiten.Termination
	}
	v.frames++
	v.Frame.Daylight = render.DaylightAt(v.hour())
	switch {
	case v.config.Bench != nil:
		v.Seconds = 1.0 / 30
		v.Frame.Seconds = float64(v.frames) / 30 // the same frames on any machine
		v.camera = v.config.benchCamera(v.frames)
		v.extras.anchor = v.camera
	case v.config.Screenshot != "":
		for range 60 { // lets the extras get into their stride
			v.Seconds = 1.0 / 30
			v.extras.advance()
		}
		v.Frame.Seconds = 1
	default:
		v.fly()
	}
	v.extras.advance()
	return nil
}

func (v *viewer) hour() float64 {
	if v.config.Hour != nil {
		return *v.config.Hour
	}
	hour, day := v.config.World.TimeOfDay(v.Now)
	if day > 0 && v.Steady { // the same picture at any time
		return world.UsualHour
	}
	return hour
}

func (v *viewer) fly() {
	if v.frames == 1 {
		v.controls.Capture()
		v.extras.cast.Sound = sound.Open(v.ctx, v.Settings.Volumes())
	}
	in := v.controls.Read()
	speed := float32(20 * min(v.Seconds, 0.25))
	if ebiten.IsKeyPressed(ebiten.KeyShift) {
		speed *= 6
	}

	c := &v.camera
	axes := &v.Frame.Camera
	for _, move := range [...]struct {
		button movement.Buttons
		way    terrain.Vec3
	}{
		{movement.Forward, axes.Forward},
		{movement.Back, axes.Forward.Scale(-1)},
		{movement.Right, axes.Right},
		{movement.Left, axes.Right.Scale(-1)},
		{movement.Jump, terrain.Vec3{Y: 1}},
		{movement.Crouch, terrain.Vec3{Y: -1}},
	} {
		if in.Buttons&move.button != 0 {
			c.Eye = c.Eye.Add(move.way.Scale(speed))
		}
	}
	c.Yaw, c.Pitch = v.controls.Yaw, v.controls.Pitch
	c.Eye.Y = max(c.Eye.Y, v.config.World.Top(c.Eye.X, c.Eye.Z)+0.5)

	v.extras.cast.Listen()
	yaw, pitch := c.Yaw*180/math.Pi, c.Pitch*180/math.Pi
	v.SetNetwork(fmt.Sprintf("--camera %.1f,%.1f,%.1f,%.0f,%.0f", c.Eye.X, c.Eye.Y, c.Eye.Z, yaw, pitch))
}

func (v *viewer) Draw(dst *ebiten.Image) {
	if v.frames == 0 || v.outcome != nil {
		return
	}
	v.Begin(dst)
	v.DrawScene(v.camera.Eye, v.camera.Yaw, v.camera.Pitch)
	if v.config.Screenshot != "" && v.config.Bench == nil {
		v.finish()
		return
	}
	named := v.extras.characters
	if v.config.Things {
		named = v.extras.exhibits.labels
	}
	v.Name(named)
	v.End()
	if v.config.Bench != nil && v.bench.record(v) {
		v.config.Bench(v.bench.figures(v))
		v.finish()
	}
}

func (v *viewer) finish() {
	if v.config.Screenshot != "" {
		v.outcome = stage.WritePNG(v.config.Screenshot, v.Capture())
	}
	if v.outcome == nil {
		v.outcome = ebiten.Termination
	}
}

func overSpawn(w *world.World) Camera {
	_, corner := w.Ground.Bounds()
	eye := w.Spawn(rand.New(rand.NewPCG(1, 1))).Add(terrain.Vec3{Y: 6})
	towardsMiddle := math.Atan2(float64(corner.X/2-eye.X), float64(eye.Z-corner.Z/2))
	return Camera{Eye: eye, Yaw: towardsMiddle, Pitch: -0.1}
}
