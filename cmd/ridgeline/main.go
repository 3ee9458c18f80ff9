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
	Version cli.Version  `cmd:"" help:"Print the version."`
}

func main() {
	cli.Run(kong.Must(&commands{}, cli.Options("ridgeline", "The game. To play on your own machine: ridgeline local")...))
}

type playCommand struct {
	Login string `placeholder:"URL" help:"The login server (default: the one running on this machine)."`
	cli.Local
}

func (c playCommand) Run(ctx context.Context) error {
	if c.Fill("--login", &c.Login, func(a stack.Addresses) string { return a.LoginURL }) != nil {
		c.Login = "http://" + cli.DefaultListen // it may be another user's
	}
	return client.Run(ctx, client.Config{LoginURL: c.Login})
}

type localCommand struct{ cli.Up }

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
	err = client.Run(ctx, client.Config{LoginURL: s.LoginURL})
	if errors.Is(err, client.ErrNoWindow) {
		fmt.Fprintf(os.Stderr, "ridgeline: %v; the servers keep running\n", err)
		<-ctx.Done()
		err = nil
	}
	return errors.Join(err, s.Stop())
}
