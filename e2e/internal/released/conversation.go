// Package released tests the two promises of CONTRIBUTING.md against what each release really
// wrote and said. testdata/README.md says how that was recorded.
//
// The files that are not tests are compiled by a release too, to record it, so they use only the
// exported API.
package released

import "encoding/json"

// ServerKey is the recorded game server's. It opens nothing but the recorded database.
const ServerKey = "rk_recorded_for_the_tests_of_releases"

// Password is every recorded account's.
const Password = "correct horse"

// Step is one line of conversation.jsonl. Exactly one field is set.
type Step struct {
	Call    *Call    `json:"call,omitempty"`
	Message *Message `json:"message,omitempty"`
	SQL     string   `json:"sql,omitempty"` // what an admin did
}

// Call is a request to the login server, from a client or a game server, and its reply.
type Call struct {
	Method  string            `json:"method"`
	Path    string            `json:"path"`
	Headers map[string]string `json:"headers"`
	Body    string            `json:"body,omitempty"`
	Status  int               `json:"status"`
	Reply   json.RawMessage   `json:"reply,omitempty"`
}

// Message is a WebSocket message between a client and the game server.
type Message struct {
	Connection int  `json:"connection"`
	FromClient bool `json:"from_client,omitempty"`
	// Bytes is nil where the connection ended.
	Bytes []byte `json:"bytes,omitempty"`
	// Meaning is what the release's own decoder made of the bytes.
	Meaning json.RawMessage `json:"meaning,omitempty"`
}
