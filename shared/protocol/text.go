package protocol

import (
	"encoding/binary"
	"strings"
	"unicode/utf8"
)

const maxTextBytes = 512

// appendText appends a 16-bit length and UTF-8, cut to the limit.
func appendText(dst []byte, s string) []byte {
	s = strings.ToValidUTF8(s[:min(len(s), maxTextBytes)], "")
	return append(binary.BigEndian.AppendUint16(dst, uint16(len(s))), s...)
}

func readText(b []byte) (s string, rest []byte, err error) {
	if len(b) < 2 {
		return "", nil, malformed("a text is cut short")
	}
	n, b := int(binary.BigEndian.Uint16(b)), b[2:]
	if n > min(len(b), maxTextBytes) || !utf8.Valid(b[:n]) {
		return "", nil, malformed("a text is cut short, too long or not UTF-8")
	}
	return string(b[:n]), b[n:], nil
}
