// Package host turns a game's rules into a whole server program. That program has every command of
// ridgelined: it can run a database and a login server, serve TLS and metrics, manage accounts, and stop
// cleanly on SIGTERM. examples/hill is one.
package host

import (
	"cmp"

	"ridgeline/gameserver/rules"
	"ridgeline/host/internal/commands"
	"ridgeline/shared/world"
)

// Game is what makes a server program an author's own. The zero value is ridgelined itself.
type Game struct {
	// Name is what the program calls itself in its help and its errors.
	Name string
	// Rules is called once for each game server, with the world that it will run. It may refuse a world
	// that does not suit the game. If it is nil, a world with teams plays laser tag.
	Rules func(*world.World) (rules.Rules, error)
}

// Main runs the command that the program's arguments name. If that fails, it prints why and exits.
func Main(game Game) {
	commands.Main(cmp.Or(game.Name, commands.DefaultName), game.Rules)
}
