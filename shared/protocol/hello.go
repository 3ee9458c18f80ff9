package protocol

import (
	"encoding/binary"
	"fmt"
)

// Hello opens a connection. The credential is in the message because a browser
// cannot set headers on a WebSocket.
type Hello struct {
	// Resume says that Credential is the token from an earlier Welcome rather
	// than a ticket.
	Resume bool
	// Crossing says that it is the ticket from a Crossing.
	Crossing bool
	// ForArt says that the connection is only for fetching assets, and that Credential is a playing character's resume token.
	ForArt     bool
	Credential string
	Features   Features // that the client understands
}

// Append appends the encoded message.
func (h Hello) Append(dst []byte) []byte {
	dst = append(dst, byte(KindHello))
	dst = binary.BigEndian.AppendUint16(dst, Version)
	dst = append(dst, byte(bit(h.ForArt)<<2|bit(h.Crossing)<<1|bit(h.Resume)))
	dst = appendTexts(dst, h.Credential)
	return appendFeatures(dst, h.Features)
}

// DecodeHello decodes a Hello. For another protocol version the error is the
// [Goodbye] to answer with: only the first three bytes are the same in all.
func DecodeHello(message []byte) (h Hello, err error) {
	if err := expect(message, KindHello, "Hello", 3); err != nil {
		return h, err
	}
	if v := binary.BigEndian.Uint16(message[1:]); v != Version {
		const format = "this server speaks protocol version %d and the client speaks version %d; update the older one"
		return h, Goodbye{Code: CodeVersion, Message: fmt.Sprintf(format, Version, v)}
	}
	if err := expect(message, KindHello, "Hello", 4); err != nil {
		return h, err
	}
	h.Resume = message[3]&1 != 0
	rest := message[4:]
	if err := readTexts(rest, &h.Credential); err != nil {
		return h, err
	}
	h.Features = readFeatures(rest[textBytes(h.Credential):])
	h.Crossing = message[3]&2 != 0 && h.Features.Has(FeatureCrossing)
	h.ForArt = message[3]&4 != 0 && h.Features.Has(FeatureArt)
	return h, nil
}
