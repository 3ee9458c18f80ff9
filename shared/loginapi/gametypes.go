package loginapi

// Run identifies one start of a game server. A restart keeps the server's ID
// and gets a new number, which voids the leases of the run before.
type Run struct {
	ServerID int64 `json:"server_id"`
	Number   int64 `json:"run"`
}

// Heartbeat keeps a game server on the list. It is due once a second.
type Heartbeat struct {
	Run
	Players int `json:"players"`
	// Capacity, unless it is nil, replaces the one on the list.
	Capacity *int `json:"capacity,omitempty"`
	// Busy says that the server has no time for more players.
	Busy bool `json:"busy,omitempty"`
	// Draining takes the server off the list, but not its leases.
	Draining bool `json:"draining,omitempty"`
	// Realm is nil unless the server is in one.
	Realm *RealmReport `json:"realm,omitempty"`
}

// Lease is a game server's sole right to save a character. The epoch rises each
// time that the account's lease is taken.
type Lease struct {
	CharacterID int64 `json:"character_id"`
	Epoch       int64 `json:"epoch"`
}

// Orders answer a heartbeat. They are repeated until they are carried out.
type Orders struct {
	// HandOver lists leases to save and release, since the player wants in elsewhere.
	HandOver []Lease `json:"hand_over"`
	// Evict lists leases to save and release, and what to tell their players.
	Evict []Order `json:"evict,omitempty"`
	// Mute lists all whose players may not chat now.
	Mute []Order `json:"mute,omitempty"`
	// Mail lists what admins have sent to its characters, each one's oldest first. A server gets only the kinds that it has.
	Mail []Mail `json:"mail,omitempty"`
	// Announcements are for every player, oldest first. Each is repeated for half a minute, and is to be shown once.
	Announcements []Announcement `json:"announcements,omitempty"`
	// Greeting is the lines to show a player who joins.
	Greeting []string `json:"greeting,omitempty"`
	// Realm is nil unless the server is in one.
	Realm *RealmOrders `json:"realm,omitempty"`
}

// Announcement is a line from an admin.
type Announcement struct {
	ID      int64  `json:"id"`
	Message string `json:"message"`
}

// Order is something that an admin has done to a player.
type Order struct {
	Lease
	Code    string `json:"code,omitempty"`
	Message string `json:"message"`
}

// Redemption trades a ticket for a Grant.
type Redemption struct {
	Run
	Ticket string `json:"ticket"`
}

// Position is where a character stands in one world.
type Position struct {
	X   float32 `json:"x"`
	Y   float32 `json:"y"`
	Z   float32 `json:"z"`
	Yaw float32 `json:"yaw"` // radians
}

// Grant is a lease and the character that comes with it. Its progress is that of the server's game.
type Grant struct {
	Lease
	Progress
	Mute     string    `json:"mute,omitempty"` // why it may not chat, if so
	Name     string    `json:"name"`
	Position *Position `json:"position"` // nil if it has never been in this server's world
	// Belongings are nil if it has never played this server's game, or if the server stores no things.
	Belongings *Belongings `json:"belongings,omitempty"`
	// Placed is how many things it has placed in the whole of a realm.
	Placed int `json:"placed,omitempty"`
	// Passed says that the ticket was a hand-over's, from a Save, and so that the character has not left the realm.
	Passed bool `json:"passed,omitempty"`
}

// Save stores a character under its lease.
type Save struct {
	Lease
	Position *Position `json:"position"`           // nil leaves the stored one alone
	Progress *Progress `json:"progress,omitempty"` // likewise
	Release  bool      `json:"release"`
	// Ticket, with Release in a realm, is a secret that the game server has made up. It becomes a ticket for the
	// character to any server of the realm, which is void once the account's lease has been taken again.
	Ticket string `json:"ticket,omitempty"`
}

// MaxSaves is the most saves in one batch.
const MaxSaves = 10000

// SaveBatch is stored in one transaction. It holds at most one save a lease.
// The save of a character that an admin's open transaction has locked is kept in the
// database, and takes effect when that transaction ends.
type SaveBatch struct {
	Run
	// Seq rises with each batch, so that one held up on the way cannot undo a
	// later one.
	Seq   int64  `json:"seq"`
	Saves []Save `json:"saves"`
}

// SaveResult lists the saves that were not stored, since their leases are gone.
type SaveResult struct {
	Refused []Lease `json:"refused"`
}
