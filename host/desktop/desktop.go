// Package desktop is the command line of ridgeline, the player's program. It is apart from package host so that
// a server program never links the graphics library.
package desktop

import (
	"context"
	_ "embed"
	"errors"
	"fmt"
	"os"

	"github.com/alecthomas/kong"

	"ridgeline/client"
	"ridgeline/host/internal/cli"
	"ridgeline/host/internal/games"
	"ridgeline/host/internal/stack"
)

type commands struct {
	Play    playCommand  `cmd:"" default:"withargs" help:"Open the game (the default)."`
	Local   localCommand `cmd:"" help:"Run the servers on this machine and open the game."`
	View    viewCommand  `cmd:"" help:"Fly over a world, with no server."`
	GUI     guiCommand   `cmd:"" help:"Change the menus and the HUD."`
	Version cli.Version  `cmd:"" help:"Print the version."`
}

//go:embed examples.txt
var examples string

// Main runs the command that the program's arguments name. If that fails, it prints why and exits.
func Main() {
	options := cli.Options("ridgeline", "The game. To play on your own machine: ridgeline local", examples, games.Menu{})
	cli.Run(kong.Must(&commands{}, append(options, kong.Vars{"gui_dir": client.DefaultGUIDir()})...))
}

type lookFlags struct {
	Quality string `default:"" enum:",low,medium,high" placeholder:"NAME" help:"Graphics: low, medium or high."`
	Volume  *uint8 `placeholder:"PERCENT" help:"The volume of all sound."`
}

type gameFlags struct {
	Look lookFlags `embed:""`

	GUI string `type:"existingdir" placeholder:"DIR" help:"Layouts and a skin to replace the built-in ones (default: ${gui_dir})."`

	NoDiscover bool `help:"Do not look for login servers on the local network."`
}

func (f gameFlags) config(loginURL string) client.Config {
	return client.Config{
		LoginURL: loginURL,
		GUIDir:   f.GUI,
		Quality:  f.Look.Quality,
		Volume:   f.Look.Volume,
		Discover: !f.NoDiscover,
	}
}

type playCommand struct {
	Login string    `placeholder:"URL" help:"The login server (default: the one running on this machine)."`
	Game  gameFlags `embed:""`
	cli.Local
}

func (c playCommand) Run(ctx context.Context) error {
	err := c.Fill("--login", &c.Login, func(a stack.Addresses) string { return a.LoginURL })
	if err != nil {
		c.Login = "http://" + cli.DefaultListen // it may be another user's
	}
	return client.Run(ctx, c.Game.config(c.Login))
}

type localCommand struct {
	cli.Up
	Window gameFlags `embed:""`
}

func (c localCommand) Run(ctx context.Context, menu games.Menu) error {
	s, err := c.Start(ctx, menu)
	if err != nil {
		return err
	}
	ctx, stop := context.WithCancel(ctx)
	defer stop()
	go func() {
		s.Wait(ctx)
		stop()
	}()
	err = client.Run(ctx, c.Window.config(s.LoginURL))
	if errors.Is(err, client.ErrNoWindow) {
		fmt.Fprintf(os.Stderr, "ridgeline: %v; the servers keep running\n", err)
		<-ctx.Done()
		err = nil
	}
	return errors.Join(err, s.Stop())
}
