package content

import "ridgeline/shared/protocol"

// Kind is a table [kind.NAME]: a sort of thing or item.
type Kind struct {
	Title      string            `toml:"title"`
	About      string            `toml:"about"`
	Model      string            `toml:"model"`
	SpentModel string            `toml:"spent_model"`
	Colour     string            `toml:"colour"`
	Size       float32           `toml:"size"`
	Solid      bool              `toml:"solid"`
	Fields     map[string]*Field `toml:"fields"`
	Sounds     map[string]string `toml:"sounds"` // files, by event

	// As an item.
	Stack       int      `toml:"stack"` // 1 for a kind with fields or that wears out
	Placeable   bool     `toml:"placeable"`
	Tool        string   `toml:"tool"`
	Tier        int      `toml:"tier"`
	Speed       float64  `toml:"speed"` // divides the time that gathering takes with it
	Damage      int      `toml:"damage"`
	Lasts       int      `toml:"lasts"`
	Heals       int      `toml:"heals"`
	Worn        string   `toml:"worn"`
	Armour      int      `toml:"armour"` // the percentage of harm that it stops
	ItemActions []string `toml:"item_actions"`

	// As a thing.
	Actions []string `toml:"actions"`
	Scenery []string `toml:"scenery"` // pine, broadleaf, boulder or stone
	Slots   int      `toml:"slots"`   // above 0 for a container
	// RegrowSeconds is how long it stays spent, once used up or defeated. With 0 it is removed instead, or if it grew
	// by itself stays spent for good.
	RegrowSeconds float64 `toml:"regrow_seconds"`
	// Becomes is the kind that it turns into, so many seconds after it was placed or spawned.
	Becomes        string  `toml:"becomes"`
	BecomesSeconds float64 `toml:"becomes_seconds"`

	Gather   *Gather   `toml:"gather"`
	Grows    *Grows    `toml:"grows"`
	Creature *Creature `toml:"creature"`
	Shop     *Shop     `toml:"shop"`

	Name    string              `toml:"-"`
	Number  protocol.KindNumber `toml:"-"`
	Listed  []*Field            `toml:"-"` // the fields, by Index
	Station bool                `toml:"-"` // some recipe needs it
	// Shown is its entry in the catalogue, with its bounds and solids. Its uses are, in order: gather, its own actions,
	// open, and attack. Picking up and removing depend on the thing, and are not listed.
	Shown *protocol.ThingKind `toml:"-"`

	sounds protocol.Sounds
}

// Yield is what is got from a thing or a creature.
type Yield struct {
	Gives   Amounts            `toml:"gives"`
	Chances map[string]float64 `toml:"chances"` // of one more item of a kind, from 0 to 1
	XP      int                `toml:"xp"`
}

// Gather says how a thing is felled, mined or picked.
type Gather struct {
	Title   string  `toml:"title"`
	Tool    string  `toml:"tool"`
	Tier    int     `toml:"tier"`
	Seconds float64 `toml:"seconds"`
	Times   int     `toml:"times"` // before it is spent
	Yield
}

// Grows says where a kind is scattered over the map.
type Grows struct {
	// PerHectare is how many there are on each 100 by 100 m of the ground that suits it, on average.
	PerHectare float64 `toml:"per_hectare"`
	// Low and High bound its altitude, as the share of the dry, walkable land that lies lower: 0 to 1.
	Low  float64 `toml:"low"`
	High float64 `toml:"high"`
	// Slope is the steepest ground, as rise over run.
	Slope float64 `toml:"slope"`
	// Clumping is from 0, for evenly, to 1, for patches with bare ground between.
	Clumping float64 `toml:"clumping"`
	// FromSpawn keeps it so many metres from where players start. A creature does not go nearer, either.
	FromSpawn float32 `toml:"from_spawn"`
}

// How a creature takes to players.
const (
	Calm    = "calm"    // ignores them
	Shy     = "shy"     // flees from those it notices
	Proud   = "proud"   // fights back
	Hostile = "hostile" // attacks those it notices
)

// Creature says how a kind moves and fights.
type Creature struct {
	Temper string  `toml:"temper"`
	Health int     `toml:"health"` // 0 if it cannot be harmed
	Walk   float32 `toml:"walk"`   // metres a second
	Run    float32 `toml:"run"`    // at most movement.RunSpeed
	Roam   float32 `toml:"roam"`   // metres from home that it wanders
	Notice float32 `toml:"notice"` // metres
	Damage int     `toml:"damage"`
	// Cooldown is the time between its blows.
	Cooldown float64 `toml:"cooldown_seconds"`
	// Its yield is dropped where it falls, and the experience goes to whoever struck last.
	Yield
}

// Shop says what a thing sells and buys, and for how much. It never runs out.
type Shop struct {
	Currency string  `toml:"currency"`
	Sells    Amounts `toml:"sells"`
	Buys     Amounts `toml:"buys"`
}
