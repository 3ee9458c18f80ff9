package session

import (
	"slices"

	"ridgeline/shared/movement"
	"ridgeline/shared/protocol"
)

const (
	// maxContacts is well over what a server sends.
	maxContacts = 1024
	// beaconTicks is how long a beacon is shown: three missed ones.
	beaconTicks = 3 * movement.TickRate / 2
)

// contacts are the player's ties to others.
type contacts struct {
	all     []protocol.Contact
	beacons []seenBeacon
}

type seenBeacon struct {
	protocol.Beacon
	tick uint32
}

// TakesCommands reports whether the server has friends, parties and commands. If so, [Session.Chat] takes a command, such as
// /help, for a text. An older server would pass that on as chat.
func (s *Session) TakesCommands() bool { return s.link.welcome.Features.Has(protocol.FeatureSocial) }

// Contacts returns the player's friends, party and requests, and those whom they ignore. It is valid until the next Update.
func (s *Session) Contacts() []protocol.Contact { return s.game.contacts.all }

// AppendBeacons appends where those of the party are who have chosen to show that, if they are in this world and on this team.
func (s *Session) AppendBeacons(dst []protocol.Beacon) []protocol.Beacon {
	c := &s.game.contacts
	for _, b := range c.beacons {
		if int32(s.around.tick-b.tick) < beaconTicks && c.isOnMap(b.ID) {
			dst = append(dst, b.Beacon)
		}
	}
	return dst
}

func (c *contacts) isOnMap(id int64) bool {
	return slices.ContainsFunc(c.all, func(other protocol.Contact) bool { return other.ID == id && other.Ties.Has(protocol.TieOnMap) })
}

func (c *contacts) applyContact(item protocol.Item) error {
	told, err := item.Contact()
	if err != nil {
		return err
	}
	c.all = slices.DeleteFunc(c.all, func(old protocol.Contact) bool { return old.ID == told.ID || told.ID == 0 })
	if told.Ties != 0 && len(c.all) < maxContacts {
		c.all = append(c.all, told)
	}
	return nil
}

func (c *contacts) applyBeacon(item protocol.Item, tick uint32) error {
	told, err := protocol.Read[protocol.Beacon](item)
	if err != nil {
		return err
	}
	c.beacons = slices.DeleteFunc(c.beacons, func(old seenBeacon) bool { return old.ID == told.ID || !c.isOnMap(old.ID) })
	if c.isOnMap(told.ID) {
		c.beacons = append(c.beacons, seenBeacon{told, tick})
	}
	return nil
}
