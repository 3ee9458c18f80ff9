package rules

import (
	"time"

	"ridgeline/shared/movement"
	"ridgeline/terrain"
)

// Things is the part of a [Game] that deals with things, items and actions. docs/content.md says how kinds are described.
//
// Naming a kind, a field, an action or a panel that the content lacks is a bug, and panics.
type Things interface {
	// Now is the wall clock, which timers run by. A rehearsal has its own.
	Now() time.Time

	// OnAction gives one of the content's actions its handler.
	OnAction(name string, handle func(Action) error)
	// Before adds a veto to any action, built in or not. It is asked when a timed action begins, and again when it ends.
	Before(name string, veto func(Action) error)
	// After adds to any action that has succeeded. It is part of the same transaction, which an error undoes.
	After(name string, handle func(Action) error)
	// OnMessage adds a handler for the messages of a name. For a built-in one, it runs after the engine's.
	OnMessage(name string, handle func(to Entity, m Message) error)
	// OnTimer gives the timers of a name their handler.
	OnTimer(name string, handle func(Thing) error)
	// Atomically runs work as a transaction, as handlers are run: if it fails or panics, all that it asked of the engine is
	// undone. It is for changes that are made outside any handler.
	Atomically(work func() error) error

	// Send has a message delivered once, later in this tick or in the next. It is dropped if there is nobody with that id.
	Send(to int64, m Message)

	// Spawn puts a new thing on the ground at a point, whether or not it Fits. It is stored.
	Spawn(kind string, at terrain.Vec3, facing movement.Angle) Thing
	// Ensure returns the thing of a name, which it spawns only if the stored world has none.
	Ensure(name, kind string, at terrain.Vec3, facing movement.Angle) Thing
	// Named returns the thing that Ensure made under a name, or nil.
	Named(name string) Thing
	// Thing returns the thing with an id, or nil. In a realm, it and ThingsNear are sure to know only what is named, or within
	// view of one of this server's players.
	Thing(id int64) Thing
	// ThingsNear returns the things within so many metres of a point, in a new slice. It leaves out untouched scenery.
	ThingsNear(at terrain.Vec3, metres float32) []Thing
	// Fits reports whether there is dry, level and free ground for a kind.
	Fits(kind string, at terrain.Vec3, facing movement.Angle) bool
	// SetSpawn has players start, and come round, near a point. Nothing grows or can be placed within so many metres of it,
	// and no creature attacks anyone there. Call it in Start, after which things grow.
	SetSpawn(at terrain.Vec3, metres float32)
}

// Entity is a [Thing] or a [Player]. Only the engine implements it, and it may gain methods.
type Entity interface {
	ID() int64
	// Name is a character's name, or the title of a thing's kind.
	Name() string
	// Kind is "" for a character.
	Kind() string
	Feet() terrain.Vec3
	// Health is 0 of 0 for what cannot be harmed. Messages change it.
	Health() (now, most int)
	// Bag has no slots unless it is a character's, a container's or a pile's.
	Bag() Bag
	Fields

	// Play shows an event, such as "swing", to those who see it, and Float has a text rise from it.
	Play(event string)
	Float(text string)
}

// Fields are the named values that the content gives a character or a kind.
type Fields interface {
	Number(field string) int64
	SetNumber(field string, value int64)
	Text(field string) string
	// SetText keeps the first 800 bytes.
	SetText(field, value string)
}

// Thing is one of a kind, in the world. Once it is removed, changes to it do nothing.
type Thing interface {
	Entity
	// Owner is the id of the character who placed it, or 0.
	Owner() int64
	// Spent reports whether it is used up or defeated, and waiting to grow back.
	Spent() bool
	// Remove takes it out of the world, with its items. One that grew by itself is spent instead.
	Remove()
	// SetTimer has the handler of that name called after a time, or as soon after as the server is running. It replaces an
	// earlier timer of that name, and is stored.
	SetTimer(name string, after time.Duration)
	// MoveTo has a creature find its way to a point, which becomes its home.
	MoveTo(to terrain.Vec3)
}

// Bag is a holder's items. Counts are from 1 to 1,000,000; others are refused.
type Bag interface {
	Count(kind string) int
	Has(kind string, count int) bool
	// Add makes new items, and Remove destroys some. Each does all or nothing, and fails with a refusal.
	Add(kind string, count int) error
	Remove(kind string, count int) error
	// Give moves items to another bag, with their wear and fields, and writes that in the ledger.
	Give(to Bag, kind string, count int) error
	// Item returns the fields of the first item of a kind, or nil. They are valid until the bag next changes.
	Item(kind string) Fields
}

// Message is something done to a thing or a character from any distance.
type Message struct {
	Name   string
	From   int64 // an id, or 0
	Amount int64
	Text   string
}

// The built-in messages.
const (
	// Harm takes an amount of health, less what armour stops. Heal gives some back.
	Harm = "harm"
	Heal = "heal"
	// Defeated tells whoever did the harm that took the last health. Its text is the victim's kind, and its amount the
	// experience that the engine awards for it.
	Defeated = "defeated"
	// CameRound tells a character who was knocked out that it is on its feet again, at the spawn.
	CameRound = "came-round"
	// Traded tells each of two characters that their trade has been made. It is from the other.
	Traded = "traded"
)
