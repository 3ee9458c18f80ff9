package desktop

import (
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"math"
	"os"
	"slices"
	"strconv"
	"strings"
	"time"

	"ridgeline/client"
	"ridgeline/shared/world"
	"ridgeline/terrain"
)

type viewCommand struct {
	World      string     `placeholder:"FILE" help:"World file (default: generated mountains)."`
	Camera     string     `placeholder:"X,Y,Z,YAW,PITCH" help:"Where to start, in metres, and in degrees from north and from level."`
	Size       size       `default:"1280x720" placeholder:"WxH" help:"The window's size (default: ${default})."`
	Hour       string     `placeholder:"H" help:"The time of day, from 0 to 24, such as 18.5 or 18:30 (default: the world's)."`
	Characters uint16     `placeholder:"N" help:"Put this many animated characters in front of the camera."`
	Things     bool       `help:"Set out every built-in model in front of the camera."`
	Wireframe  bool       `help:"Start with the ground's triangles shown, coloured by level of detail."`
	Screenshot string     `placeholder:"PNG" help:"Save one frame and stop."`
	Bench      bool       `help:"Fly a fixed path, or turn round at --camera, and print the median figures as JSON."`
	Model      modelFlags `embed:""`
	Look       lookFlags  `embed:""`
}

func (c viewCommand) Run(ctx context.Context) (err error) {
	if c.Model != (modelFlags{}) {
		return c.viewModel(ctx)
	}
	config := client.ViewConfig{
		Quality:    c.Look.Quality,
		Volume:     c.Look.Volume,
		Size:       c.Size.pixels,
		Characters: int(c.Characters),
		Things:     c.Things,
		Wireframe:  c.Wireframe,
		Screenshot: c.Screenshot,
	}
	config.Camera, err = parseCamera(c.Camera)
	if err != nil {
		return err
	}
	config.Hour, err = parseHour(c.Hour)
	if err != nil {
		return err
	}
	config.World, err = world.Load(c.World)
	if err != nil {
		return err
	}
	if config.Camera != nil {
		keepAboveGround(&config.Camera.Eye, config.World)
	}

	var printErr error
	if c.Bench {
		config.Bench = func(f client.Figures) { printErr = json.NewEncoder(os.Stdout).Encode(f) }
	}
	err = client.View(ctx, config)
	return errors.Join(err, printErr)
}

// parseCamera returns nil for an empty flag.
func parseCamera(typed string) (*client.Camera, error) {
	if typed == "" {
		return nil, nil
	}
	var n [5]float64
	_, err := fmt.Sscanf(typed+"\n", "%g,%g,%g,%g,%g\n", &n[0], &n[1], &n[2], &n[3], &n[4])
	outOfRange := func(x float64) bool { return math.IsNaN(x) || math.Abs(x) >= 1e5 }
	if err != nil || slices.ContainsFunc(n[:], outOfRange) {
		return nil, fmt.Errorf("--camera must be five numbers under 100,000, like 512,80,512,90,-10, not %q", typed)
	}
	return &client.Camera{
		Eye:   terrain.Vec3{X: float32(n[0]), Y: float32(n[1]), Z: float32(n[2])},
		Yaw:   n[3] * math.Pi / 180,
		Pitch: n[4] * math.Pi / 180,
	}, nil
}

// parseHour returns nil for an empty flag.
func parseHour(typed string) (*float64, error) {
	typed = strings.TrimSpace(typed)
	if typed == "" {
		return nil, nil
	}
	if clock, err := time.Parse("15:04", typed); err == nil {
		return new(float64(clock.Hour()) + float64(clock.Minute())/60), nil
	}
	hour, err := strconv.ParseFloat(strings.Replace(typed, ",", ".", 1), 64)
	if inRange := hour >= 0 && hour <= 24; err != nil || !inRange {
		return nil, fmt.Errorf("--hour must be a time of day from 0 to 24, like 18.5 or 18:30, not %q", typed)
	}
	return &hour, nil
}

func keepAboveGround(eye *terrain.Vec3, w *world.World) {
	ground := w.Top(eye.X, eye.Z)
	if eye.Y < ground+0.2 {
		fmt.Fprintf(os.Stderr, "ridgeline: the camera is under the surface, which is at y = %.1f there; raising it to eye height\n", ground)
		eye.Y = ground + 1.65
	}
}
