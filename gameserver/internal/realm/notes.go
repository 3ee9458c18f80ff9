package realm

import (
	"encoding/json"
	"errors"

	"ridgeline/gameserver/rules"
	"ridgeline/shared/building"
	"ridgeline/shared/loginapi"
	"ridgeline/shared/movement"
	"ridgeline/shared/protocol"
	"ridgeline/terrain"
)

// Note is any message but a frame. Notes are rare enough to be JSON. Each has one of its parts.
type Note struct {
	Run int64 `json:"run"` // the sender's

	Watch    *Watch         `json:"watch,omitempty"`
	Stills   *Stills        `json:"stills,omitempty"`
	Machines *Machines      `json:"machines,omitempty"`
	Press    *Press         `json:"press,omitempty"`
	Letter   *Letter        `json:"letter,omitempty"`
	Chat     *Chat          `json:"chat,omitempty"`
	Beacon   *Beacon        `json:"beacon,omitempty"`
	Receipt  *Receipt       `json:"receipt,omitempty"`
	Feed     *protocol.Feed `json:"feed,omitempty"`
	Summons  *Summons       `json:"summons,omitempty"`
	Claim    *Claim         `json:"claim,omitempty"`
	Passage  *Passage       `json:"passage,omitempty"`
}

// Watch tells a tile's owner that the sender is listening, and perhaps asks for all its still things.
type Watch struct {
	Tile loginapi.Tile `json:"tile"`
	All  bool          `json:"all,omitempty"`
}

// Stills are a numbered change to a tile's still things or, if Parts is above 0, part of all that differ from how they grew.
type Stills struct {
	loginapi.TileLease
	Seq     uint32           `json:"seq"`
	Part    int              `json:"part,omitempty"` // from 0
	Parts   int              `json:"parts,omitempty"`
	Things  []loginapi.Thing `json:"things,omitempty"`
	Removed []int64          `json:"removed,omitempty"`
}

// Machines are the doors and cars of the buildings in a tile, in the order of their numbers.
type Machines struct {
	Tile  loginapi.Tile        `json:"tile"`
	Doors []building.DoorState `json:"doors"`
	Cars  []building.CarState  `json:"cars,omitempty"`
}

// Press asks a building's owner to work a door or, if that is -1, to send an elevator to a storey.
type Press struct {
	Door     int `json:"door"`
	Elevator int `json:"elevator"`
	Storey   int `json:"storey"`
}

// LetterID tells a letter from all others.
type LetterID struct {
	Run    int64 `json:"run"`
	Number int64 `json:"number"`
}

// Letter is a message on its way to another server. It is sent again until a Receipt comes.
type Letter struct {
	ID      LetterID      `json:"id"`
	To      int64         `json:"to"`
	Tick    uint32        `json:"tick"` // at which it was first sent
	Message rules.Message `json:"message"`
}

// Receipt says that a letter has been delivered.
type Receipt struct {
	Number int64 `json:"number"`
}

// Chat is a line for those nearby or for a team, which has passed the checks of the speaker's server.
type Chat struct {
	Line    protocol.Chat `json:"line"`
	Account int64         `json:"account"` // the speaker's
	At      terrain.Vec3  `json:"at"`
	Team    uint8         `json:"team,omitempty"`
}

// Beacon is for a member of a party, if they are on that team.
type Beacon struct {
	protocol.Beacon
	To   int64 `json:"to"`
	Team uint8 `json:"team,omitempty"`
}

// Summons asks for a character to be handed to the sender, where someone wants to deal with it.
type Summons struct {
	Character int64  `json:"character"`
	URL       string `json:"url"`
}

// Claim says that the sender now has a character's lease and its client, and asks for its Passage.
type Claim struct {
	Character int64 `json:"character"`
	Epoch     int64 `json:"epoch"`
}

// Passage is all of a character that the database does not have.
type Passage struct {
	Claim                   // that it answers
	Tick    uint32          `json:"tick"` // the last in which it moved
	Life    uint8           `json:"life"`
	State   movement.State  `json:"state"`
	Input   protocol.Input  `json:"input"` // the last one applied
	Owed    int             `json:"owed"`  // steps
	Status  protocol.Status `json:"status"`
	ChatsAt uint32          `json:"chats_at"` // when its allowance of chat is full again
	Kit
}

// Kit is the part of a Passage that is about things.
type Kit struct {
	Fields      loginapi.Fields   `json:"fields"`
	ReadyAt     map[string]uint32 `json:"ready_at,omitempty"`
	FightEndsAt uint32            `json:"fight_ends_at"`
	HealsAt     uint32            `json:"heals_at"`
	Letters     []LetterID        `json:"letters,omitempty"` // the latest that it got
}

// Encode returns a new message.
func (n Note) Encode() ([]byte, error) {
	text, err := json.Marshal(n)
	return append([]byte{kindNote}, text...), err
}

var errNoNote = errors.New("it is of an unknown kind")

// DecodeNote decodes a message that is not a frame.
func DecodeNote(message []byte) (n Note, err error) {
	if len(message) == 0 || message[0] != kindNote {
		return n, errNoNote
	}
	err = json.Unmarshal(message[1:], &n)
	return n, err
}
