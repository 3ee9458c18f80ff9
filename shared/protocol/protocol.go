// Package protocol is the wire format between a client and a game server: one
// binary WebSocket message for each value here. docs/protocol.md specifies it.
//
// Decoders accept any bytes, and report what they cannot use as [ErrMalformed].
package protocol

import (
	"errors"
	"fmt"
)

// Version changes only when an older peer could no longer play.
const Version = 1

// Kind is a message's first byte.
type Kind byte

// From the client. Hello comes first, then FetchWorld and FetchAsset if needed, then Ready.
// Input, Chat, Action and Leave are allowed after that, and Ping only before Hello.
const (
	KindHello Kind = 0x01 + iota
	KindFetchWorld
	KindReady
	KindInput
	KindLeave
	KindChat
	KindPing
	KindAction
	KindFetchAsset
)

// From the server. A client skips kinds that it does not know.
const (
	KindWelcome Kind = 0x81 + iota
	KindWorldChunk
	KindSnapshot
	KindGoodbye
	KindPong
	KindAssetChunk
)

// MaxPings is how many Pings one connection may send.
const MaxPings = 3

// Limits, in bytes.
const (
	MaxClientMessage = 1024
	MaxServerMessage = 64 << 10
	MaxPackedWorld   = 256 << 20
)

// Framing returns the size of the WebSocket header on a server's message, which
// counts towards a client's budget.
func Framing(messageBytes int) int {
	if messageBytes < 126 {
		return 2
	}
	return 4
}

// ErrMalformed is wrapped by every decoding error.
var ErrMalformed = errors.New("malformed message")

func malformed(what string) error { return fmt.Errorf("%w: %s", ErrMalformed, what) }

// KindOf returns a message's kind, or 0 if it is empty.
func KindOf(message []byte) Kind {
	if len(message) == 0 {
		return 0
	}
	return Kind(message[0])
}

// expect checks a message's kind and least size. Bytes past the known fields
// are allowed: they are room for additions.
func expect(message []byte, kind Kind, name string, size int) error {
	if KindOf(message) != kind {
		return malformed(fmt.Sprintf("expected %s (0x%02x), got kind 0x%02x", name, kind, KindOf(message)))
	}
	if len(message) < size {
		return malformed(fmt.Sprintf("%s has %d bytes and needs %d", name, len(message), size))
	}
	return nil
}
