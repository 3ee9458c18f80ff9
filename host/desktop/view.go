package desktop

import (
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"math"
	"os"
	"slices"

	"ridgeline/client"
	"ridgeline/shared/world"
	"ridgeline/terrain"
)

type viewCommand struct {
	World      string    `placeholder:"FILE" help:"World file (default: generated mountains)."`
	Camera     string    `placeholder:"X,Y,Z,YAW,PITCH" help:"Where to start, in metres, and in degrees from north and from level."`
	Size       size      `default:"1280x720" placeholder:"WxH" help:"The window's size (default: ${default})."`
	Characters uint16    `placeholder:"N" help:"Put this many animated characters in front of the camera."`
	Wireframe  bool      `help:"Start with the ground's triangles shown, coloured by level of detail."`
	Screenshot string    `placeholder:"PNG" help:"Save one frame and stop."`
	Bench      bool      `help:"Fly a fixed path, or turn round at --camera, and print the median figures as JSON."`
	Look       lookFlags `embed:""`
}

func (c viewCommand) Run(ctx context.Context) (err error) {
	config := client.ViewConfig{
		Quality:    c.Look.Quality,
		Volume:     c.Look.Volume,
		Size:       c.Size.pixels,
		Characters: int(c.Characters),
		Wireframe:  c.Wireframe,
		Screenshot: c.Screenshot,
	}
	if c.Camera != "" {
		var n [5]float64
		_, err := fmt.Sscanf(c.Camera+"\n", "%g,%g,%g,%g,%g\n", &n[0], &n[1], &n[2], &n[3], &n[4])
		if err != nil || slices.ContainsFunc(n[:], func(x float64) bool { return !(math.Abs(x) < 1e5) }) {
			return fmt.Errorf("--camera must be five numbers under 100,000, like 512,80,512,90,-10, not %q", c.Camera)
		}
		eye := terrain.Vec3{X: float32(n[0]), Y: float32(n[1]), Z: float32(n[2])}
		config.Camera = &client.Camera{Eye: eye, Yaw: n[3] * math.Pi / 180, Pitch: n[4] * math.Pi / 180}
	}
	config.World, err = world.Load(c.World)
	if err != nil {
		return err
	}
	if at := config.Camera; at != nil {
		if ground := config.World.Top(at.Eye.X, at.Eye.Z); at.Eye.Y < ground+0.2 {
			fmt.Fprintf(os.Stderr, "ridgeline: the camera is under the surface, which is at y = %.1f there; raising it to eye height\n", ground)
			at.Eye.Y = ground + 1.65
		}
	}
	var printErr error
	if c.Bench {
		config.Bench = func(f client.Figures) { printErr = json.NewEncoder(os.Stdout).Encode(f) }
	}
	err = client.View(ctx, config)
	return errors.Join(err, printErr)
}
