// Package social is what game servers and login servers say to each other about chat, commands, friends and parties.
package social

import "ridgeline/shared/loginapi"

// The routes, each a POST with a server key. A login server of an older release has none of them.
const (
	BusPath     = "/v1/game/social/bus"     // nothing, for a loginapi.Bus
	CommandPath = "/v1/game/social/command" // a Command, for a Reply
	CirclesPath = "/v1/game/social/circles" // a Roll, for its Circles
	ChatPath    = "/v1/game/social/chat"    // a Transcript, for nothing
)

// MaxBatch is the most characters in a Roll, and the most lines in a Transcript.
const MaxBatch = 500

// Body is every type that travels on those routes, but for loginapi's own.
type Body interface {
	Command | Reply | Roll | Circles | Transcript | loginapi.Bus
}

// Command is a line that a player has typed, which starts with a slash. The run must hold the lease.
type Command struct {
	loginapi.Run
	loginapi.Lease
	Text string `json:"text"`
}

// Reply answers a Command.
type Reply struct {
	Lines []string `json:"lines,omitempty"` // for the player
	// Changed lists the characters whose circles the command may have changed.
	Changed []int64 `json:"changed,omitempty"`
}

// Answer is a Reply, and whose command it is to.
type Answer struct {
	Character int64
	Reply
}

// Roll asks for the circles of characters. Those whose leases the run does not hold are left out.
type Roll struct {
	loginapi.Run
	Characters []int64 `json:"characters"`
}

// Circles answer a Roll.
type Circles struct {
	Circles []Circle `json:"circles"`
}

// Transcript is chat to be recorded.
type Transcript struct {
	loginapi.Run
	Lines []Line `json:"lines"`
}

// Line is a line of chat that a game server has passed on.
type Line struct {
	Number    int64  `json:"number"` // in its run
	AgeMs     int64  `json:"age_ms"` // as the transcript was sent, so that the machines' clocks need not agree
	Speaker   int64  `json:"speaker"`
	Channel   string `json:"channel"`
	Recipient int64  `json:"recipient,omitempty"` // of a whisper
	// Hearers are the characters that could hear it, or none if it was said in public.
	Hearers []int64 `json:"hearers,omitempty"`
	Text    string  `json:"text"`
}
