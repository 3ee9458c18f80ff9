// Command ridgeline is the game.
package main

import (
	"context"
	"errors"
	"fmt"
	"os"

	"github.com/alecthomas/kong"

	"ridgeline/client"
	"ridgeline/internal/cli"
	"ridgeline/internal/stack"
)

type commands struct {
	Play    playCommand  `cmd:"" default:"withargs" help:"Open the game (the default)."`
	Local   localCommand `cmd:"" help:"Run the servers on this machine and open the game."`
	View    viewCommand  `cmd:"" help:"Fly over a world, with no server."`
	Version cli.Version  `cmd:"" help:"Print the version."`
}

func main() {
	cli.Run(kong.Must(&commands{}, cli.Options("ridgeline", "The game. To play on your own machine: ridgeline local")...))
}

type lookFlags struct {
	Quality        string `default:"medium" enum:"low,medium,high" placeholder:"NAME" help:"Graphics: low, medium or high (default: ${default})."`
	Volume         uint8  `default:"80" placeholder:"PERCENT" help:"All sound (default: ${default})."`
	EffectsVolume  uint8  `default:"100" placeholder:"PERCENT" help:"Footsteps and other effects (default: ${default})."`
	AmbienceVolume uint8  `default:"60" placeholder:"PERCENT" help:"Wind and surf (default: ${default})."`
	MusicVolume    uint8  `default:"50" placeholder:"PERCENT" help:"Music (default: ${default})."`
}

func (f lookFlags) volumes() client.Volumes {
	share := func(percent uint8) float32 { return float32(min(percent, 100)) / 100 }
	return client.Volumes{Master: share(f.Volume), Effects: share(f.EffectsVolume), Ambience: share(f.AmbienceVolume), Music: share(f.MusicVolume)}
}

func (f lookFlags) config(loginURL string) client.Config {
	return client.Config{LoginURL: loginURL, Quality: f.Quality, Volumes: f.volumes()}
}

type playCommand struct {
	Login string    `placeholder:"URL" help:"The login server (default: the one running on this machine)."`
	Look  lookFlags `embed:""`
	cli.Local
}

func (c playCommand) Run(ctx context.Context) error {
	if c.Fill("--login", &c.Login, func(a stack.Addresses) string { return a.LoginURL }) != nil {
		c.Login = "http://" + cli.DefaultListen // it may be another user's
	}
	return client.Run(ctx, c.Look.config(c.Login))
}

type localCommand struct {
	cli.Up
	Look lookFlags `embed:""`
}

func (c localCommand) Run(ctx context.Context) error {
	s, err := c.Start(ctx)
	if err != nil {
		return err
	}
	ctx, stop := context.WithCancel(ctx)
	defer stop()
	go func() {
		s.Wait(ctx)
		stop()
	}()
	err = client.Run(ctx, c.Look.config(s.LoginURL))
	if errors.Is(err, client.ErrNoWindow) {
		fmt.Fprintf(os.Stderr, "ridgeline: %v; the servers keep running\n", err)
		<-ctx.Done()
		err = nil
	}
	return errors.Join(err, s.Stop())
}
