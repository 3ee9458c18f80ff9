package desktop

import (
	"context"
	"errors"

	"ridgeline/client"
)

type modelFlags struct {
	Model     string   `placeholder:"FILE" help:"Show this glTF model, a .glb or a .gltf file, in place of a world."`
	Animation string   `placeholder:"NAME" help:"With --model: the animation to play (default: none)."`
	Time      *float64 `placeholder:"SECONDS" help:"With --model: stop the animation at this time."`
}

func (c viewCommand) viewModel(ctx context.Context) error {
	const longest = 1e6 // seconds
	m := c.Model
	switch {
	case m.Model == "":
		return errors.New("--animation and --time are for a model; name one with --model")
	case c.Bench:
		return errors.New("--bench is for a world; leave it out, or leave out --model")
	case m.Time != nil && !(*m.Time >= 0 && *m.Time <= longest):
		return errors.New("--time must be from 0 to 1,000,000 seconds")
	}
	config := client.ModelConfig{File: m.Model, Animation: m.Animation, Time: m.Time, Size: c.Size.pixels, Screenshot: c.Screenshot}
	return client.ViewModel(ctx, config)
}
