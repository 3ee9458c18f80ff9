package protocol

import (
	"ridgeline/shared/movement"
	"ridgeline/terrain"
)

const (
	// FirstThingID is above the id of any character or computer player. A record with such an id is a creature's, and
	// the record's name is that of its kind.
	FirstThingID = 1 << 42
	// firstWildID is above the id of anything that was made during play.
	firstWildID = 1 << 62

	// CellMetres is the side of the squares by which a client is told to forget still things.
	CellMetres = 16
)

// WildID returns the id of what grows at a spot, or came there with the world. No two are within a quarter of a metre.
func WildID(x, z float32) int64 { return firstWildID | int64(z*4)<<24 | int64(x*4) }

// WildSpot is the reverse of WildID, to within a quarter of a metre. It reports false for other ids.
func WildSpot(id int64) (x, z float32, ok bool) {
	const mask = 1<<24 - 1
	return float32(id&mask) / 4, float32(id>>24&mask) / 4, id >= firstWildID
}

// Cell is one of the map's squares. As news, it says to forget the still things in it.
type Cell struct{ Col, Row uint16 }

// CellAt returns the cell of a point that is over the map.
func CellAt(at terrain.Vec3) Cell { return Cell{uint16(at.X / CellMetres), uint16(at.Z / CellMetres)} }

// Value is what a field holds: a number, or a text.
type Value struct {
	Field  uint8 // its place among the fields in the catalogue, from 0
	Number int64
	Text   string
}

// Thing is a still thing as a client is told of it. It replaces whatever was known under its id.
type Thing struct {
	ID    int64
	Kind  KindNumber
	At    terrain.Vec3   // Snapped
	Yaw   movement.Angle // in whole 256ths of a turn
	Spent bool
	// Pile is how many items of its kind lie here to be picked up. It is 0 for anything that stands.
	Pile   int
	Owner  string // the name of whoever placed it
	Mine   bool
	Values []Value
}

// Gone says that a still thing is no more or, for scenery, that it is as it came with the world.
type Gone struct{ ID int64 }

// Look is what can be seen of a creature or a character, besides its pose. It follows the record with which that enters,
// and each change. The client's own character has one too.
type Look struct {
	ID                int64
	Health, MaxHealth uint16
	Held              KindNumber
	Worn              []KindNumber // by equipment slot
	Values            []Value
	Chosen            ChosenLook // a character's, in a game that offers looks
}

// Event is something to show and to sound, of a thing or a character that the client knows.
type Event struct {
	Tick    uint32
	Subject int64
	Name    string
	Text    string
}
