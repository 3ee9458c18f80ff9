package socket

import (
	"encoding/binary"
	"errors"
	"math"
	"math/rand/v2"
)

// RFC 6455, section 5.2.
const (
	wholeBinary = 0x82 // FIN and the binary opcode
	maskBit     = 0x80
	length16    = 126
	length64    = 127
	keyBytes    = 4
)

// errUnusual is something that the poller leaves to the library.
var errUnusual = errors.New("unusual frame")

// cutFrame returns the payload of the frame at the start of b, unmasked in place, and the frame's size.
// The size is 0 if the frame is not all there yet.
func cutFrame(b []byte, wantMasked bool, maxSize int) (payload []byte, size int, err error) {
	if len(b) < 2 {
		return nil, 0, nil
	}
	masked := b[1]&maskBit != 0
	length := int(b[1] &^ maskBit)
	if b[0] != wholeBinary || masked != wantMasked || length == length64 {
		return nil, 0, errUnusual
	}

	start := 2
	if length == length16 {
		start = 4
		if len(b) < start {
			return nil, 0, nil
		}
		length = int(binary.BigEndian.Uint16(b[2:]))
	}
	if masked {
		start += keyBytes
	}
	size = start + length
	if size > maxSize {
		return nil, 0, errUnusual
	}
	if size > len(b) {
		return nil, 0, nil
	}

	payload = b[start:size]
	if masked {
		mask(payload, b[start-keyBytes:start])
	}
	return payload, size, nil
}

// appendFrame appends a message as one binary frame.
func appendFrame(dst, message []byte, masked bool) []byte {
	var maskFlag byte
	if masked {
		maskFlag = maskBit
	}
	dst = append(dst, wholeBinary)
	switch n := len(message); {
	case n < length16:
		dst = append(dst, maskFlag|byte(n))
	case n <= math.MaxUint16:
		dst = append(dst, maskFlag|length16)
		dst = binary.BigEndian.AppendUint16(dst, uint16(n))
	default:
		dst = append(dst, maskFlag|length64)
		dst = binary.BigEndian.AppendUint64(dst, uint64(n))
	}
	if !masked {
		return append(dst, message...)
	}

	dst = binary.BigEndian.AppendUint32(dst, rand.Uint32())
	start := len(dst)
	dst = append(dst, message...)
	mask(dst[start:], dst[start-keyBytes:start])
	return dst
}

func mask(payload, key []byte) {
	for i := range payload {
		payload[i] ^= key[i%keyBytes]
	}
}
