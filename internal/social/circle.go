package social

import (
	"cmp"
	"slices"
)

// MaxParty is the most members of a party.
const MaxParty = 6

// Circle is a character's ties to others. It is replaced, never changed.
type Circle struct {
	Character int64 `json:"character"`
	Account   int64 `json:"account"`
	Party     int64 `json:"party"` // 0 for none
	// Ignored are accounts, in order.
	Ignored []int64 `json:"ignored"`
	// Contacts are in the order of their ids. A member of a party is among their own.
	Contacts []Contact `json:"contacts"`
}

// Contact is a character in a circle.
type Contact struct {
	ID   int64  `json:"id"`
	Name string `json:"name"` // like #12 if it has been deleted

	Friend  bool `json:"friend,omitempty"`
	Asking  bool `json:"asking,omitempty"` // to be a friend
	Asked   bool `json:"asked,omitempty"`  // likewise
	Member  bool `json:"member,omitempty"` // of the party
	Leader  bool `json:"leader,omitempty"`
	OnMap   bool `json:"on_map,omitempty"`
	Invites bool `json:"invites,omitempty"` // to a party
	Ignored bool `json:"ignored,omitempty"`

	// Server and Place are given only for a friend or a member who is online.
	Server int64  `json:"server,omitempty"`
	Place  string `json:"place,omitempty"`
}

// Contact returns the zero value for a stranger.
func (c *Circle) Contact(id int64) Contact {
	i, found := slices.BinarySearchFunc(c.Contacts, id, func(contact Contact, id int64) int { return cmp.Compare(contact.ID, id) })
	if !found {
		return Contact{}
	}
	return c.Contacts[i]
}

// Members returns the ids of the party.
func (c *Circle) Members() (ids []int64) {
	for _, contact := range c.Contacts {
		if contact.Member {
			ids = append(ids, contact.ID)
		}
	}
	return ids
}

// Ignores reports whether the character hears nothing from an account. One that ignores anybody also hears nothing from
// 0, which stands for an account that is not yet known.
func (c *Circle) Ignores(account int64) bool {
	_, found := slices.BinarySearch(c.Ignored, account)
	return found || (account == 0 && len(c.Ignored) > 0)
}

// Equal reports whether two circles say the same.
func (c *Circle) Equal(other *Circle) bool {
	sameOwner := c.Character == other.Character && c.Account == other.Account
	return sameOwner && c.Party == other.Party && slices.Equal(c.Ignored, other.Ignored) && slices.Equal(c.Contacts, other.Contacts)
}
