// Package games lists the games that a program can play, and pairs one with a world.
package games

import (
	"cmp"
	"fmt"
	"slices"
	"strings"

	"ridgeline/gameserver/games/homestead"
	"ridgeline/gameserver/games/lasertag"
	"ridgeline/gameserver/rules"
	"ridgeline/internal/spelling"
	"ridgeline/shared/loginapi"
	"ridgeline/shared/world"
)

// The names of the built-in games.
const (
	LaserTag  = loginapi.LaserTag
	Homestead = "homestead"
	None      = "none"
)

// Game is what --game can name.
type Game struct {
	Name string
	// Rules makes the rules of one game server. It may be nil.
	Rules func(*world.World) (rules.Rules, error)
	// World is the text of the world file that it brings, or "" for the default world.
	World string

	teams teamUse
}

// teamUse is what a game makes of a world's teams.
type teamUse int

const (
	teamsAsGiven teamUse = iota
	teamsNeeded
	teamsDropped
)

var builtIn = []Game{
	{Name: LaserTag, Rules: anywhere(lasertag.New), teams: teamsNeeded},
	{Name: Homestead, Rules: anywhere(homestead.New), World: homestead.WorldFile, teams: teamsDropped},
	{Name: None, teams: teamsDropped},
}

func anywhere(newRules func() rules.Rules) func(*world.World) (rules.Rules, error) {
	return func(*world.World) (rules.Rules, error) { return newRules(), nil }
}

// Menu is the games of one program: the built-in ones, and perhaps its author's own.
type Menu struct{ Own *Game }

// Names returns what --game takes.
func (m Menu) Names() (names []string) {
	for _, g := range m.all() {
		names = append(names, g.Name)
	}
	return names
}

// Showcase names the games to start for someone who has asked for nothing in particular.
func (m Menu) Showcase() []string {
	if m.Own != nil {
		return []string{m.Own.Name}
	}
	return []string{LaserTag, Homestead}
}

// ForRealm fills in a choice of nothing in particular with a game that can run in a realm, as laser tag cannot.
func (m Menu) ForRealm(c Choice) Choice {
	if c != (Choice{}) {
		return c
	}
	return Choice{Game: cmp.Or(m.usual().Name, Homestead)}
}

func (m Menu) all() []Game {
	if m.Own == nil {
		return builtIn
	}
	return append([]Game{*m.Own}, builtIn...)
}

func (m Menu) find(name string) (Game, error) {
	all := m.all()
	i := slices.IndexFunc(all, func(g Game) bool { return strings.EqualFold(g.Name, strings.TrimSpace(name)) })
	if i < 0 {
		return Game{}, fmt.Errorf("%s (the games are %s)", spelling.Unknown("game", name, m.Names()), strings.Join(m.Names(), ", "))
	}
	return all[i], nil
}

// usual is the game of a world that names none. Without an author's own, the engine decides by the world's content and teams.
func (m Menu) usual() Game {
	if m.Own != nil {
		return *m.Own
	}
	return Game{}
}
