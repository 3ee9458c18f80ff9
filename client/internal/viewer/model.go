package viewer

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"image"
	"image/color"
	"math"
	"slices"

	"github.com/hajimehoshi/ebiten/v2"

	"ridgeline/client/internal/geometry"
	"ridgeline/client/internal/model"
	"ridgeline/client/internal/render"
	"ridgeline/client/internal/settings"
	"ridgeline/client/internal/stage"
	"ridgeline/internal/art"
	"ridgeline/internal/bake"
	"ridgeline/internal/gltf"
	"ridgeline/internal/spelling"
	"ridgeline/shared/world"
	"ridgeline/terrain"
)

const modelHelp = "Drag  turn      Wheel  zoom      ← →  animation      Space  pause      F12  screenshot      Esc  quit"

// studioWorld is never seen. The renderer takes its haze from it.
const studioWorld = "name = 'Studio'\n[terrain]\nseed = 1\nsize = 65\nheight_range = 1.0\n"

var backdrop = color.RGBA{R: 0x3c, G: 0x44, B: 0x52, A: 0xff}

// ModelConfig describes a look at one glTF file.
type ModelConfig struct {
	File string
	// Animation is the one to play. If it is "", the model is at rest, unless a Time is given: then the file's first is played.
	Animation string
	// Time, unless it is nil, is the second at which it is stopped. Past its end, it has started again.
	Time       *float64
	Size       image.Point
	Screenshot string // if set, save one frame there and stop
}

// studio shows a model alone.
type studio struct {
	*stage.Stage
	ctx    context.Context
	config ModelConfig
	file   *gltf.File

	animation string
	seconds   float64
	paused    bool
	thing     render.Thing
	sweep     []terrain.Vec3 // where its points go in the whole animation

	yaw, pitch, zoom float64
	pointer          image.Point
	picture          *ebiten.Image
	outcome          error // set to stop
}

// RunModel shows a model until the window is closed, the screenshot is done or ctx ends.
func RunModel(ctx context.Context, c ModelConfig) (err error) {
	// The model faces south. The camera stands a little east of that, so that the sun comes from one side.
	s := &studio{ctx: ctx, config: c, paused: c.Time != nil, yaw: -0.4, pitch: -0.17, zoom: 1}
	s.file, err = gltf.ReadPath(c.File)
	if err != nil {
		return err
	}
	if err := s.start(); err != nil {
		return fmt.Errorf("%s: %w", c.File, err)
	}
	land, err := world.Parse(studioWorld)
	if err != nil {
		return err
	}
	s.Stage, err = stage.New(new(settings.Usual()))
	if err != nil {
		return err
	}
	s.Frame.Land = render.NewLand(land)
	if err := s.StartGUI(ctx, "", nil); err != nil {
		return err
	}
	return s.Run(s, c.Size)
}

// start takes up the animation and the time that were asked for.
func (s *studio) start() error {
	names := s.file.AnimationNames()
	name := s.config.Animation
	switch {
	case name != "" && len(names) == 0:
		return errors.New("it has no animations; leave out --animation")
	case name != "" && !slices.Contains(names, name):
		return errors.New(spelling.Unknown("animation", name, names))
	case name == "" && s.config.Time != nil && len(names) > 0:
		name = names[0]
	}
	err := s.play(name)
	s.seconds = *cmp.Or(s.config.Time, new(0.0))
	return err
}

// play starts an animation, or none for "".
func (s *studio) play(animation string) error {
	const mostFrames = 24 // that are looked at, to keep all of it in the picture
	s.animation = animation
	baked, err := bake.Look(s.file, animation)
	if err != nil {
		return err
	}
	s.seconds = 0
	s.thing.Shape = model.NewArtShape(&model.Art{Model: baked}, "", geometry.Colour{}, false)
	s.thing.Place = model.Placed(terrain.Vec3{}, math.Pi, 1)
	s.sweep = nil
	frames := min(baked.Clips[art.Idle].Frames(), mostFrames)
	for frame := range frames {
		s.sweep = s.appendPoints(s.sweep, s.thing.Shape.Art.Shared(art.Idle, float32(frame)/float32(max(frames-1, 1))))
	}
	return nil
}

func (s *studio) appendPoints(dst []terrain.Vec3, pose *art.Pose) []terrain.Vec3 {
	for _, p := range s.thing.Shape.Art.Levels[0].Points {
		dst = append(dst, s.thing.Place.Apply(p.Posed(pose.Joints)))
	}
	return dst
}

func (s *studio) Update() error {
	if s.outcome != nil {
		return s.outcome
	}
	s.Stage.Update()
	if s.ctx.Err() != nil || s.Pressed(ebiten.KeyEscape) {
		return ebiten.Termination
	}
	if s.config.Screenshot != "" {
		return nil
	}

	s.turn()
	if s.Pressed(ebiten.KeySpace) {
		s.paused = !s.paused
	}
	if s.Pressed(ebiten.KeyRight) {
		s.skip(1)
	}
	if s.Pressed(ebiten.KeyLeft) {
		s.skip(-1)
	}
	if !s.paused {
		s.seconds += s.Seconds
	}
	s.Hint = cmp.Or(s.animation, "At rest") + "      " + modelHelp
	return nil
}

func (s *studio) turn() {
	const radiansPerPixel = 0.008
	pointer := image.Pt(ebiten.CursorPosition())
	if ebiten.IsMouseButtonPressed(ebiten.MouseButtonLeft) {
		s.yaw += radiansPerPixel * float64(pointer.X-s.pointer.X)
		s.pitch = min(max(s.pitch-radiansPerPixel*float64(pointer.Y-s.pointer.Y), -1.5), 1.5)
	}
	s.pointer = pointer
	s.zoom = min(max(s.zoom*math.Pow(1.1, float64(min(max(s.Wheel(), -1), 1))), 0.2), 8)
}

// skip goes so many on in the list of animations, which starts with none.
func (s *studio) skip(by int) {
	names := slices.Compact(append([]string{""}, s.file.AnimationNames()...))
	next := (slices.Index(names, s.animation) + by + len(names)) % len(names)
	s.paused = false
	if err := s.play(names[next]); err != nil {
		s.Announce(err.Error())
	}
}

func (s *studio) Draw(dst *ebiten.Image) {
	if s.Frame.Seconds == 0 || s.outcome != nil {
		return
	}
	s.Begin(dst)
	size := s.Size().Size()
	if smooth := size.Mul(2); max(smooth.X, smooth.Y) <= ebiten.MaxImageSize()/2 {
		size = smooth
	}
	pose := s.thing.Shape.Art.Exactly(s.seconds)
	framed := s.sweep
	if s.config.Screenshot != "" {
		framed = s.appendPoints(nil, pose)
	}
	s.Frame.Camera = framing(framed, s.yaw, s.pitch, s.zoom, size)
	s.picture = render.Resized(s.picture, image.Rectangle{Max: size})
	s.Renderer.DrawAlone(s.picture, &s.Frame, &s.thing, pose, backdrop)
	s.Show(s.picture)
	s.End()
	if s.config.Screenshot != "" {
		s.outcome = cmp.Or(stage.WritePNG(s.config.Screenshot, s.Capture()), ebiten.Termination)
	}
}

// framing returns the camera that looks one way, and has some points fill the picture but for a margin.
func framing(points []terrain.Vec3, yaw, pitch, zoom float64, size image.Point) geometry.Camera {
	const fieldOfView, filled = 0.45, 0.9
	c := geometry.NewCamera(terrain.Vec3{}, yaw, pitch, fieldOfView, size.X, size.Y)
	// These are the slopes of the picture's sides. Each side is brought in until it touches a point.
	across := filled * float32(size.X) / 2 / c.Focal
	up := filled * float32(size.Y) / 2 / c.Focal
	const far = math.MaxFloat32
	var left, right, bottom, top, nearest float32 = far, -far, far, -far, far
	for _, p := range points {
		v := c.View(p)
		left = min(left, v.X+across*v.Z)
		right = max(right, v.X-across*v.Z)
		bottom = min(bottom, v.Y+up*v.Z)
		top = max(top, v.Y-up*v.Z)
		nearest = min(nearest, v.Z)
	}
	back := max((right-left)/2/across, (top-bottom)/2/up, 2*geometry.Near-nearest)
	eye := c.Right.Scale((left + right) / 2).Add(c.Up.Scale((bottom + top) / 2)).Sub(c.Forward.Scale(back))
	return geometry.NewCamera(eye, yaw, pitch, 2*math.Atan(math.Tan(fieldOfView/2)/zoom), size.X, size.Y)
}
