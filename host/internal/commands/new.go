package commands

import (
	"cmp"
	"errors"
	"fmt"

	"ridgeline/host/internal/games"
	"ridgeline/host/internal/scaffold"
	"ridgeline/host/internal/webclient"
)

type newCommand struct {
	Dir    string `arg:"" help:"A new or empty folder. The game is named after it."`
	Engine string `type:"path" placeholder:"CHECKOUT" help:"Ridgeline's source (default: where this program was built from)."`
}

func (c newCommand) Run() error {
	checkout := cmp.Or(c.Engine, webclient.Checkout())
	if checkout == "" {
		return errors.New("--engine is needed: the top folder of Ridgeline's source, which the game is built with")
	}
	taken := append(games.Menu{}.Names(), DefaultName, "ridgeline")
	game, err := scaffold.New(c.Dir, checkout, taken)
	if err != nil {
		return err
	}
	const summary = `Made the game %q. Its README.md says what each file is for.
  cd %s
  go test ./...
  go run . up
`
	fmt.Printf(summary, game.Name, quoted(c.Dir))
	return nil
}
