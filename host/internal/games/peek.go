package games

import (
	"cmp"
	"errors"
	"fmt"
	"os"
	"path/filepath"
	"strings"

	"ridgeline/gameserver"
	"ridgeline/gameserver/rules"
	"ridgeline/internal/tomlfile"
	"ridgeline/shared/world"
)

// heading is the keys of a world file that say what is played there.
type heading struct {
	Game    string `toml:"game"`
	Content string `toml:"content"`

	path     string
	gameLine int
}

// readHeading reads what it can. Any fault in the file is for package world to report.
func readHeading(path string) heading {
	if info, err := os.Stat(path); err == nil && info.IsDir() {
		path = filepath.Join(path, "world.toml")
	}
	file, err := os.Open(path)
	if err != nil {
		return heading{}
	}
	defer file.Close()
	h := heading{path: path}
	doc, err := tomlfile.Read(file, "", &h)
	if err != nil {
		return heading{}
	}
	h.gameLine = doc.Line("game")
	return h
}

// besidesTheGround finds the mistakes in the game's name and in the content of a world that cannot be played, so that
// all are listed at once.
func (m Menu) besidesTheGround(c Choice) error {
	h := readHeading(c.WorldFile)
	var nameErr error
	if c.Game == "" && strings.TrimSpace(h.Game) != "" {
		if _, err := m.find(h.Game); err != nil {
			nameErr = fmt.Errorf("%s, line %d: %w", h.path, h.gameLine, err)
		}
	}

	folder, _ := tomlfile.Path(filepath.Dir(h.path), h.Content)
	info, err := os.Stat(folder)
	hasContent := h.Content != "" && err == nil && info.IsDir()
	bare := &world.World{Game: strings.TrimSpace(h.Game), Content: folder}
	isUsed := c.Game == "" || Game{Name: strings.ToLower(c.Game)}.takesContentOf(bare)
	if !hasContent || !isUsed {
		return nameErr
	}
	return errors.Join(nameErr, gameserver.CheckContent(bare, m.groundlessRules(cmp.Or(c.Game, h.Game))))
}

// groundlessRules returns a built-in game's rules, so that its own data is checked too. For an author's game it returns
// nil, since those are made with a whole world.
func (m Menu) groundlessRules(name string) rules.Rules {
	game, err := m.find(name)
	if err != nil || game.Rules == nil || (m.Own != nil && game.Name == m.Own.Name) {
		return nil
	}
	made, _ := game.Rules(nil) // the built-in games refuse no world
	return made
}
