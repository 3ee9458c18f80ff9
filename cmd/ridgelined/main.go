// Command ridgelined runs and tests Ridgeline's servers.
package main

import (
	"context"
	_ "embed"
	"strconv"

	"github.com/alecthomas/kong"

	"ridgeline/gameserver"
	"ridgeline/internal/cli"
)

type commands struct {
	Up       upCommand       `cmd:"" help:"Run PostgreSQL, a login server and game servers on this machine."`
	Login    loginCommand    `cmd:"" help:"Run a login server."`
	Game     gameCommand     `cmd:"" help:"Run a game server."`
	Migrate  migrateCommand  `cmd:"" help:"Bring the database's schema up to date."`
	Account  accountCommand  `cmd:"" help:"Manage accounts: bans, mutes, passwords and registration."`
	Key      keyCommand      `cmd:"" help:"Manage the keys that game servers sign in with."`
	Status   statusCommand   `cmd:"" help:"List the game servers, with their players and ping."`
	World    worldCommand    `cmd:"" help:"Make, check and draw worlds."`
	Loadtest loadtestCommand `cmd:"" help:"Play many bots over real connections, and measure."`
	Version  cli.Version     `cmd:"" help:"Print the version."`
}

//go:embed examples.txt
var examples string

func main() {
	defaults := kong.Vars{"capacity": strconv.Itoa(gameserver.DefaultCapacity), "budget": strconv.Itoa(gameserver.DefaultBudget)}
	cli.Run(kong.Must(&commands{}, append(cli.Options("ridgelined", "Ridgeline's servers. Start with: ridgelined up", examples), defaults)...))
}

type upCommand struct{ cli.Up }

func (c upCommand) Run(ctx context.Context) error {
	s, err := c.Start(ctx)
	if err != nil {
		return err
	}
	s.Wait(ctx)
	return s.Stop()
}
