// Package loginapi is the login server's HTTP interface: its JSON types, a
// client for players, and a client for game servers.
package loginapi

import "encoding/json"

// Credentials register an account or open a session.
type Credentials struct {
	Name     string `json:"name"`
	Password string `json:"password"`
}

// SignUp registers an account. The invite code matters only while registration is closed.
type SignUp struct {
	Credentials
	Invite string `json:"invite,omitempty"`
}

// PasswordChange replaces the password of a session's account.
type PasswordChange struct {
	Password    string `json:"password"`
	NewPassword string `json:"new_password"`
}

// Account is a newly registered account.
type Account struct {
	Name string `json:"name"`
}

// Session holds the bearer token of a logged-in player.
type Session struct {
	Token string `json:"token"`
}

// Character is one of an account's characters. To create one, send only a name.
type Character struct {
	ID    int64  `json:"id,omitempty"`
	Name  string `json:"name"`
	Level int    `json:"level,omitempty"`
	Progress
}

// CharacterList is an account's characters, oldest first.
type CharacterList struct {
	Characters []Character `json:"characters"`
}

// Server is a game server. To register one, leave out the ID.
type Server struct {
	ID       int64  `json:"id"`
	Name     string `json:"name"`
	URL      string `json:"url"`
	World    string `json:"world"`
	Players  int    `json:"players"`
	Capacity int    `json:"capacity"`
	// Busy says that it has no time for more players just now. Its capacity is then given as its players.
	Busy bool `json:"busy,omitempty"`
	// Game is the name of what it plays, and GameTitle is that as players read it. Both are "" for rules that give none.
	Game      string `json:"game,omitempty"`
	GameTitle string `json:"game_title,omitempty"`
	// Realm names the world that it shares with other servers, or is "". A ticket to any of them is good on all.
	Realm string `json:"realm"`
}

// SharesRealm reports whether two servers run one world together. A realm is a game, a world and a name.
func (s Server) SharesRealm(other Server) bool {
	return s.Realm != "" && s.Realm == other.Realm && s.Game == other.Game && s.World == other.World
}

// ServerList is the live game servers, by name.
type ServerList struct {
	Servers []Server `json:"servers"`
	// Message is for players to read: a line about any maintenance, and the message of the day.
	Message string `json:"message,omitempty"`
}

// TicketRequest asks to play a character on a server.
type TicketRequest struct {
	ServerID    int64 `json:"server_id"`
	CharacterID int64 `json:"character_id"`
}

// Ticket admits one character to the server at URL, once and soon.
type Ticket struct {
	Ticket string `json:"ticket"`
	URL    string `json:"url"`
	// Realm is that of the server, or "".
	Realm string `json:"realm,omitempty"`
}

// Empty is the body of a request or reply that has nothing to say.
type Empty struct{}

// Body is every type that travels as a request or a reply.
type Body interface {
	Recovery | Profile | EmailChange | Deletion | json.RawMessage |
		Empty | ErrorReply | Credentials | Account | Session | Character | CharacterList | Server | ServerList |
		TicketRequest | Ticket | Run | Heartbeat | Orders | Redemption | Grant | SaveBatch | SaveResult | Leaderboard | PasswordChange |
		Registration | PageRequest | Page | ChangeBatch | AbsenceRequest | Absentees | Joined | TileRequest | TileNews | SignUp
}
