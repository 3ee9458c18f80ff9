package protocol

import (
	"encoding/binary"

	"ridgeline/terrain"
)

// Ties are what another character is to the player, one bit each.
type Ties uint8

// The ties.
const (
	TieFriend  Ties = 1 << iota
	TieAsking       // to be the player's friend
	TieAsked        // by the player, to be a friend
	TieMember       // of the player's party
	TieLeader       // of that party
	TieOnMap        // shows that party where it is
	TieInvites      // the player to a party
	TieIgnored
)

// Has reports whether any of the wanted bits is set.
func (t Ties) Has(wanted Ties) bool { return t&wanted != 0 }

// Contact is a character that the player has ties to. In a party, that includes their own. One with no ties is taken off
// the list, and one whose ID is 0 empties the list.
type Contact struct {
	ID   int64
	Ties Ties
	// Server is the id of the game server that a friend or a member is on. It is 0 if they are offline, and for anyone else.
	Server int64
	Name   string
	Place  string // the name of that server's realm, or else of the server
}

const contactNumbers = 8 + 1 + 8

// AddContact adds or replaces an entry of the client's list.
func (n News) AddContact(c Contact) News {
	grown := binary.BigEndian.AppendUint64(n.beginItem(ItemContact), uint64(c.ID))
	grown = append(grown, byte(c.Ties))
	grown = binary.BigEndian.AppendUint64(grown, uint64(c.Server))
	return n.endItem(appendTexts(grown, c.Name, c.Place))
}

// Contact decodes an ItemContact.
func (i Item) Contact() (c Contact, err error) {
	if len(i.Body) < contactNumbers {
		return c, malformed("a contact is cut short")
	}
	c.ID = int64(binary.BigEndian.Uint64(i.Body))
	c.Ties = Ties(i.Body[8])
	c.Server = int64(binary.BigEndian.Uint64(i.Body[9:]))
	err = readTexts(i.Body[contactNumbers:], &c.Name, &c.Place)
	return c, err
}

// Beacon is where a member of the player's party is, who has chosen to be on its maps. It is sent twice a second.
type Beacon struct {
	ID int64
	At terrain.Vec3
}
