// Package content is a game as its author describes it in TOML: kinds, recipes, actions, panels and art.
package content

import (
	"ridgeline/shared/loginapi"
	"ridgeline/shared/protocol"
)

// Content never changes once loaded, and has been checked: every name in it leads somewhere, every number is in range,
// and defaults have been filled in.
type Content struct {
	Game      Game
	Character Character
	Kinds     map[string]*Kind
	Recipes   map[string]*Recipe
	Actions   map[string]*Action // the game's own
	Models    map[string]*Model  // likewise, by name or by path
	Looks     map[string]*Look
	Files     Files
	// Numbered has the kinds in the order of the catalogue.
	Numbered  []*Kind
	Catalogue protocol.Catalogue
}

// HasThings reports whether the game is more than a name and a HUD. If so, its world is stored, and it needs a client
// that knows of things.
func (c *Content) HasThings() bool {
	return len(c.Kinds)+len(c.Actions)+len(c.Character.Fields)+len(c.Looks) > 0
}

// Listing returns the game as a login server is told of it.
func (c *Content) Listing() loginapi.Game {
	game := loginapi.Game{Name: c.Game.Name, Title: c.Game.Title}
	for _, column := range c.Game.Columns {
		game.Columns = append(game.Columns, loginapi.Column(column))
	}
	return game
}

// Game is the table [game].
type Game struct {
	Name    string   `toml:"name"`
	Title   string   `toml:"title"`
	Hand    string   `toml:"hand"`
	HUD     []string `toml:"hud"`
	Columns []Column `toml:"column"`
	// Seed decides where things grow.
	Seed uint64 `toml:"seed"`
	// AbsenceDays is how long placed things outlast their owner's last visit.
	AbsenceDays int `toml:"absence_days"`
	// Realm, if it is above 0, says that the game can run on several servers at once. They must all have the same number.
	Realm int `toml:"realm"`
}

// Column is a column of the leaderboard.
type Column struct {
	Title string `toml:"title"`
	Stat  string `toml:"stat"`
	Of    string `toml:"of"`
}

// Character is the table [character].
type Character struct {
	Health    int      `toml:"health"`
	Bag       int      `toml:"bag"`    // slots, the hotbar's included
	Hotbar    int      `toml:"hotbar"` // slots
	Equipment []string `toml:"equipment"`
	Damage    int      `toml:"damage"` // with bare hands
	// HealSeconds is how long each point of health takes to come back, out of a fight. With 0, none does.
	HealSeconds       float64 `toml:"heal_seconds"`
	KnockedOutSeconds float64 `toml:"knocked_out_seconds"`
	FightEachOther    bool    `toml:"fight_each_other"`
	// Quota is how many things each may have placed.
	Quota      int               `toml:"quota"`
	StartsWith Amounts           `toml:"starts_with"`
	Fields     map[string]*Field `toml:"fields"`
	// Look is what it has until its player chooses, or "" for one drawn by lot.
	Look   string            `toml:"look"`
	Sounds map[string]string `toml:"sounds"` // files, by event

	Listed []*Field `toml:"-"` // the fields, by Index
}

// Amounts are numbers of items, or prices, by the name of their kind.
type Amounts map[string]int

// Who is told of a field.
const (
	ToldNobody = "nobody"
	ToldOwner  = "owner"
	ToldAll    = "all" // who see it
)

// Field is a named value on a character, a thing or an item.
type Field struct {
	// It is a text if Text is given, and otherwise a number. Either is the value that it starts with.
	Number int64   `toml:"number"`
	Text   *string `toml:"text"`
	Told   string  `toml:"told"`
	Stored bool    `toml:"stored"`

	Name  string `toml:"-"`
	Index int    `toml:"-"` // in Listed, and in the catalogue, which has all fields
}

// Recipe is a table [recipe.NAME].
type Recipe struct {
	Takes   Amounts `toml:"takes"`
	Gives   Amounts `toml:"gives"`
	Station string  `toml:"station"` // a kind that must be near, or ""
	Seconds float64 `toml:"seconds"`
	XP      int     `toml:"xp"`

	Name string `toml:"-"`
}

// Action is a table [action.NAME]. If any kind lists it in its actions, it needs a target of such a kind, and if any
// lists it in its item_actions, such an item in its From slot.
type Action struct {
	Title    string  `toml:"title"`
	Reach    float32 `toml:"reach"`
	Seconds  float64 `toml:"seconds"`
	Cooldown float64 `toml:"cooldown_seconds"`
	// These are done before any handler: items are taken and given, a line is said to the actor, a panel is opened.
	Takes Amounts `toml:"takes"`
	Gives Amounts `toml:"gives"`
	Says  string  `toml:"says"`
	Panel string  `toml:"panel"`

	Name        string `toml:"-"`
	NeedsTarget bool   `toml:"-"`
	NeedsItem   bool   `toml:"-"`
}
