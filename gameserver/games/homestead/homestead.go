// Package homestead is a game of gathering, crafting, hunting, building and trade, for any world. Most of it is in the
// content folder; the Go founds the village, and keeps each player's quests. docs/homestead.md says how to play.
package homestead

import (
	"embed"
	"io/fs"

	"ridgeline/gameserver/rules"
)

// WorldFile is the text of the game's own world file, for [ridgeline/shared/world.Parse].
//
//go:embed world.toml
var WorldFile string

//go:embed content
var files embed.FS

type game struct {
	rules.Game
}

// New returns the rules for one server.
func New() rules.Rules { return &game{} }

func (*game) Content() fs.FS {
	content, _ := fs.Sub(files, "content") // fails only for a malformed name
	return content
}

func (g *game) Start(engine rules.Game) { g.Game = engine }
func (g *game) Join(rules.Player)       {}
func (g *game) Leave(rules.Player)      {}
func (g *game) Tick()                   {}
