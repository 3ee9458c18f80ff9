package loginapi

// Game is what a game server plays. Experience, statistics, items and leaderboards are kept for each game.
type Game struct {
	// Name is "" for rules that give none. Those share their experience with LaserTag.
	Name    string   `json:"name"`
	Title   string   `json:"title"`
	Columns []Column `json:"columns,omitempty"`
}

// LaserTag is the name of the game whose experience is that of the first release.
const LaserTag = "lasertag"

// Column is a column of a game's leaderboard, besides rank, name, level and experience.
type Column struct {
	Title string `json:"title"`
	Stat  string `json:"stat"`
	// Of, unless it is "", makes the column the percentage that Stat is of this statistic.
	Of string `json:"of,omitempty"`
}

// Fields are the stored fields of a character, a thing or an item.
type Fields struct {
	Numbers map[string]int64  `json:"numbers,omitempty"`
	Texts   map[string]string `json:"texts,omitempty"`
}

// Item is a stack of items in one of a holder's slots.
type Item struct {
	Slot  int    `json:"slot"`
	Kind  string `json:"kind"`
	Count int    `json:"count"`
	// Serial identifies an item that does not stack, for as long as it exists. It is 0 for others.
	Serial int64 `json:"serial,omitempty"`
	Wear   int   `json:"wear,omitempty"`
	Fields
}

// Belongings are what a character has in one game.
type Belongings struct {
	CharacterID int64 `json:"character_id"`
	Health      int   `json:"health"`
	Held        int   `json:"held"`
	Fields
	Items []Item `json:"items,omitempty"`
}

// Person names a character.
type Person struct {
	ID   int64  `json:"id"`
	Name string `json:"name"`
}

// Thing is a stored thing. One that grew by itself is stored only while it differs from how it grew.
type Thing struct {
	ID   int64  `json:"id"`
	Kind string `json:"kind"`
	// Name is set for a thing of which there is only one.
	Name string `json:"name,omitempty"`
	Position
	// Pile says that it is items lying on the ground.
	Pile    bool     `json:"pile,omitempty"`
	Owner   Person   `json:"owner,omitzero"`
	Access  string   `json:"access,omitempty"`
	Allowed []Person `json:"allowed,omitempty"`
	// Gathered counts the times that it has been gathered from, and Spent says that it is used up or defeated.
	Gathered int  `json:"gathered,omitempty"`
	Spent    bool `json:"spent,omitempty"`
	// Timers are when each is due, in milliseconds since 1970.
	Timers map[string]int64 `json:"timers,omitempty"`
	Fields
	Items []Item `json:"items,omitempty"`
}

// Mail is an admin's gift to a character or, if its count is below 0, an order to take items away.
type Mail struct {
	Lease
	ID    int64  `json:"id"`
	Kind  string `json:"kind"`
	Count int    `json:"count"`
}

// Delivery says how much of some mail is left, which is 0 unless the bag was too full.
type Delivery struct {
	ID   int64 `json:"id"`
	Left int   `json:"left"`
}

// Holder is one end of an entry in the ledger. The zero value is nobody.
type Holder struct {
	Kind string `json:"kind,omitempty"`
	ID   int64  `json:"id,omitempty"`
}

// The kinds of holder.
const (
	HolderCharacter = "character"
	HolderThing     = "thing"
	HolderGround    = "ground"
	HolderMail      = "mail"
)

// Entry is a line of the ledger: items that changed hands.
type Entry struct {
	At     int64  `json:"at"`    // in milliseconds since 1970
	Event  string `json:"event"` // the action's name, or "give", "take", "decay" or "expire"
	Kind   string `json:"kind"`
	Count  int    `json:"count"`
	Serial int64  `json:"serial,omitempty"`
	From   Holder `json:"from,omitzero"`
	To     Holder `json:"to,omitzero"`
}

// Changes take the stored world from one moment to a later one, and are stored whole or not at all. Each character and
// thing is given in full, with all its items, and at most once.
type Changes struct {
	Characters []Belongings `json:"characters,omitempty"`
	Things     []Thing      `json:"things,omitempty"`
	Removed    []int64      `json:"removed,omitempty"` // things, with their items
	Deliveries []Delivery   `json:"deliveries,omitempty"`
	Ledger     []Entry      `json:"ledger,omitempty"`

	// In a realm, Given are things that stand in another server's tile: new ones, and creatures that have moved there. That
	// server adopts them. Released are tiles that are given up, once the rest is stored.
	Given    []Thing     `json:"given,omitempty"`
	Released []TileLease `json:"released,omitempty"`
}

// IDsPerRun is how many ids for things and items a run is given.
const IDsPerRun = 1 << 32

// Stored is a world as a game server finds it when it starts.
type Stored struct {
	// FirstID starts the IDsPerRun ids that are this run's alone. They lie between 1<<42 and 1<<62.
	FirstID int64   `json:"first_id"`
	Things  []Thing `json:"things"`
}
