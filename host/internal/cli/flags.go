package cli

import (
	"errors"
	"fmt"
	"io/fs"
	"strings"

	"github.com/alecthomas/kong"

	"ridgeline/host/internal/games"
	"ridgeline/host/internal/stack"
)

// localHelp is too long for its struct tag.
const localHelp = "Data folder of a running 'up', whose local.json stands in for flags left out"

// gameHelp describes the flags that choose among a program's games.
func gameHelp(menu games.Menu) kong.Vars {
	names := strings.Join(menu.Names(), ", ")
	usual := "laser tag if it has teams"
	servers := "1, or with no --game, --world or --realm one for each game"
	if menu.Own != nil {
		usual = menu.Own.Name
		servers = "1"
	}
	return kong.Vars{
		"realm_game":        menu.ForRealm(games.Choice{}).Game,
		"games":             names,
		"game_help":         fmt.Sprintf("The game: %s (default: what the world file says, or else %s).", names, usual),
		"world_help":        "World file (default: the game's own).",
		"game_servers_help": fmt.Sprintf("How many game servers to start; 0 is allowed (default: %s).", servers),
	}
}

// Local finds a running `ridgelined up`, for flags that were left out.
type Local struct {
	DataDir string `default:"${data_dir}" type:"path" placeholder:"DIR" help:"${local_help} (default: ${default})."`
}

// Fill sets an empty flag from the running stack.
func (l Local) Fill(flag string, value *string, pick func(stack.Addresses) string) error {
	if *value != "" {
		return nil
	}
	addresses, err := stack.Find(l.DataDir)
	if errors.Is(err, fs.ErrNotExist) {
		return fmt.Errorf("%s is needed, since no `ridgelined up` is running on %s", flag, l.DataDir)
	}
	*value = pick(addresses)
	return err
}
