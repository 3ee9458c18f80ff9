// Package rules is how a game mode sits on the engine. The engine moves characters,
// works doors, decides who knows of whom and saves; [Rules] say what that means.
// docs/rules.md is a guide, and examples/hill a whole mode.
//
// Everything here belongs to the goroutine that runs the world, and must not wait. A
// mode that uses only [Game.Random] and [Game.Tick] plays the same from the same seed.
package rules

import (
	"math/rand/v2"

	"ridgeline/shared/building"
	"ridgeline/shared/movement"
	"ridgeline/shared/protocol"
	"ridgeline/shared/world"
	"ridgeline/terrain"
)

// Rules is a game mode. If a method panics, the server saves everyone and stops with an error.
// What was earned in the unfinished tick is not saved.
type Rules interface {
	// Start is called once, before anything else.
	Start(Game)
	// Join is called when someone has entered, computer players included.
	Join(Player)
	// Leave is called before they are saved and taken out.
	Leave(Player)
	// Tick is called 20 times a second, after everyone has moved and before anyone is told.
	Tick()
}

// Game is the world, as rules can use it. Only the engine implements it, and it may
// gain methods.
type Game interface {
	Things

	World() *world.World
	Tick() uint32
	Random() *rand.Rand
	// Players are in order of arrival. The slice is the engine's.
	Players() []Player

	// Shoot follows a shot and shows it to those who can see the shooter. It returns the
	// first player that it meets of those that canHit allows, or nil. They are taken to
	// be where the shooter's client drew them, up to 500 ms ago, which is enough for a
	// ping of 250 ms. It reaches as far as the world's view radius.
	Shoot(shooter Player, aim Aim, canHit func(Player) bool) Player

	// Match is shown to everyone, whenever it is changed.
	Match() *protocol.Match
	// Announce adds a line such as "Ann tagged Bob" to the feed. The subject may be nil.
	// When there are too many to read, only those two get it.
	Announce(actor Player, verb string, subject Player)
	// AddMarker puts something in the world, which is shown whenever it is changed, until its
	// Remove is called. Up to 65,536 are shown at once; any more wait for one to be removed.
	AddMarker(protocol.Marker) *protocol.Marker

	// AddComputer has a computer player join, and Dismiss has one leave in the next tick.
	AddComputer(name string, b Brain) Player
	Dismiss(Player)
}

// Player is a character in the world. Only the engine implements it, and it may gain
// methods.
type Player interface {
	Entity

	Computer() bool
	// Party is the same number for all the members of a party, and 0 for anyone in none or on another server. It may change
	// in any tick. A game with teams should keep a party on one.
	Party() int64
	// Returning reports whether it came in where it was last saved.
	Returning() bool
	Body() movement.State
	// Facing is the way that it looks, over the map.
	Facing() movement.Angle
	// Buttons are those of its last input.
	Buttons() movement.Buttons
	// Trigger returns the shot that it asked for in this tick, if it did.
	Trigger() (Aim, bool)

	// Status is shown to its client, whenever it is changed; its team and shield are shown
	// to all who see it. The engine keeps XP. A transaction that fails undoes no change to it but to its health.
	Status() *protocol.Status
	// Place moves it to the nearest free spot to a point.
	Place(at terrain.Vec3, facing movement.Angle)
	// SetOut stops it moving, shooting and being bumped into, or lets it again.
	SetOut(out bool)
	// Cue tells its client of something. The yaw is rounded to a sixteenth of a turn, so
	// that it can give away a direction and not a position.
	Cue(kind protocol.CueKind, yaw movement.Angle)

	// Tell gives it a line in its chat, which nobody else sees.
	Tell(text string)
	// Open shows it one of the content's panels, about a thing or nil. Close shuts whatever window it has open.
	Open(panel string, about Thing)
	Close()
	// Held is the kind of item in its hand, or "".
	Held() string

	// Award adds experience, and Count adds to a lifetime statistic. A character has at most
	// 32 statistics, named in at most 32 bytes; others are not kept.
	//
	// What one character earns in a tick is stored together or not at all. That does not hold
	// between characters: one may be stored while another is refused, because another server
	// has taken it over, or is late, because an admin has locked it. So do not use these to
	// move something of value from one player to another: use items.
	Award(xp int)
	Count(statistic string, n int)
}

// Aim is a shot that a player has asked for.
type Aim struct {
	Eye  terrain.Vec3
	Look movement.Input
	View protocol.ViewTime
}

// Brain plays a computer player, with the same inputs as a person.
type Brain interface {
	Think(*Senses) movement.Input
}

// Senses are what a client would know. They are valid for one call.
type Senses struct {
	Tick     uint32
	Self     movement.State
	Status   protocol.Status
	Others   []Seen
	Markers  []protocol.Marker
	Machines *building.Machines
	Cues     []protocol.Cue // since the last call
}

// Seen is another character.
type Seen struct {
	ID     int64
	Team   uint8
	Feet   terrain.Vec3
	Stance protocol.Stance
}
