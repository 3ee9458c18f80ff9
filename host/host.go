// Package host turns a game's rules into a whole server program. That program has every command of
// ridgelined: it can run a database and a login server, serve TLS and metrics, manage accounts, and stop
// cleanly on SIGTERM. `ridgelined new` starts one, and examples/hill is another.
package host

import (
	"cmp"

	"ridgeline/gameserver/rules"
	"ridgeline/host/internal/commands"
	"ridgeline/host/internal/games"
	"ridgeline/host/internal/stack"
	"ridgeline/shared/world"
)

// Game is what makes a server program an author's own. The zero value is ridgelined itself.
type Game struct {
	// Name is what the program calls itself in its help and its errors, and what --game calls its game.
	Name string
	// Rules is called whenever a game server starts, with the world that it will run, and once before that to check the
	// content. It may refuse a world that does not suit the game. If it is nil, the world file decides what is played.
	Rules func(*world.World) (rules.Rules, error)
	// World is the text of the world file to play when there is no --world. It can name no other files. If it is "",
	// the world is ridgelined's default.
	World string
	// OwnDataDir gives the program a default data folder of its own, so that its accounts and worlds are apart from
	// ridgelined's. Its path is that of ridgelined's, a hyphen, and the Name.
	OwnDataDir bool
}

// Main runs the command that the program's arguments name. If that fails, it prints why and exits.
func Main(game Game) {
	name := cmp.Or(game.Name, commands.DefaultName)
	dataDir := stack.DefaultDataDir()
	if game.OwnDataDir {
		dataDir += "-" + name
	}
	var menu games.Menu
	if game.Rules != nil || game.World != "" {
		menu.Own = &games.Game{Name: name, Rules: game.Rules, World: game.World}
	}
	commands.Main(name, dataDir, menu)
}
