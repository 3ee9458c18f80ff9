package protocol

import (
	"encoding/binary"

	"ridgeline/shared/building"
	"ridgeline/shared/movement"
	"ridgeline/terrain"
)

// Door is news of a door that the client can see, by its number in the site.
type Door struct {
	Number uint16
	building.DoorState
}

// Car is news of an elevator, by its number in the site.
type Car struct {
	Number uint16
	building.CarState
}

// Status is what the rules say of the client's own character.
type Status struct {
	Team              uint8 // from 1; 0 for none
	Shielded          bool
	Health, MaxHealth uint16
	RechargeTicks     uint16 // between shots; 0 if it cannot shoot now
	RespawnAt         uint32 // a tick, while it is out
	Score, Outs       int32  // in this round
	XP                int64
}

// Beam is a shot by someone whom the client knows. It says where the shot ended only
// if that is on someone whom the client knows too.
type Beam struct {
	Shooter, Victim int64 // 0 for no victim
	Yaw, Pitch      movement.Angle
}

// CueKind is something that has happened to the client's own character.
type CueKind uint8

// The cues.
const (
	CuePlaced CueKind = iota // it has been moved, and faces the cue's yaw
	CueHit                   // its shot landed
	CueTagged                // its shot took someone out of play
	CueHurt                  // it was hit, from roughly the cue's yaw
	CuePickup
)

// Cue is something to show or to sound.
type Cue struct {
	Kind CueKind
	Yaw  movement.Angle
}

// MarkerKind is how a marker is drawn.
type MarkerKind uint8

// The markers.
const (
	Pack MarkerKind = iota // a health pack
	Zone                   // a ring on the ground, in its team's colour

	// Removed is the kind of a marker that is gone for good. Its number may be given to a new one.
	Removed MarkerKind = 255
)

// Marker is something that the rules have put in the world. All may know where it is,
// but whether it is Present is told only to those who can see that spot.
type Marker struct {
	Number  uint16
	Kind    MarkerKind
	Team    uint8
	Present bool
	At      terrain.Vec3
	Radius  float32
}

// Remove takes a marker out of the world for good. Everyone is told, whether or not they can see
// that spot. The marker must not be used again.
func (m *Marker) Remove() {
	m.Kind = Removed
	m.Present = false
}

// Spawn is where a game with things has players start. The zero value leaves that to the world.
type Spawn struct {
	At     terrain.Vec3
	Metres float32 // within which nothing can be placed
}

// Fixed is an item whose body is its fields, in order.
type Fixed interface {
	Door | Car | Status | Beam | Cue | Marker | Spawn | Beacon
	kind() ItemKind
}

func (Door) kind() ItemKind   { return ItemDoor }
func (Car) kind() ItemKind    { return ItemCar }
func (Status) kind() ItemKind { return ItemStatus }
func (Beam) kind() ItemKind   { return ItemBeam }
func (Cue) kind() ItemKind    { return ItemCue }
func (Marker) kind() ItemKind { return ItemMarker }
func (Spawn) kind() ItemKind  { return ItemSpawn }
func (Beacon) kind() ItemKind { return ItemBeacon }

// Add adds an item.
func Add[T Fixed](n News, item T) News {
	grown, _ := binary.Append(n.beginItem(item.kind()), binary.BigEndian, item) // its size is fixed
	return n.endItem(grown)
}

// Read decodes an item.
func Read[T Fixed](i Item) (item T, err error) {
	if _, err := binary.Decode(i.Body, binary.BigEndian, &item); err != nil {
		return item, malformed("an item is cut short")
	}
	return item, nil
}
