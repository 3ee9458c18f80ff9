package protocol

import (
	"encoding/binary"
	"strings"
	"unicode/utf8"
)

const maxTextBytes = utf8.UTFMax * MaxChatLength

// appendText appends a 16-bit length and UTF-8, cut to the limit.
func appendText(dst []byte, s string) []byte {
	s = strings.ToValidUTF8(s[:min(len(s), maxTextBytes)], "")
	return append(binary.BigEndian.AppendUint16(dst, uint16(len(s))), s...)
}

// textBytes returns the room that a text which has been read took in its message.
func textBytes(text string) int { return 2 + len(text) }

// readTexts reads one text after another.
func readTexts(b []byte, texts ...*string) error {
	for _, text := range texts {
		if len(b) < 2 {
			return malformed("a text is cut short")
		}
		end := 2 + int(binary.BigEndian.Uint16(b))
		if end > min(len(b), 2+maxTextBytes) || !utf8.Valid(b[2:end]) {
			return malformed("a text is cut short, too long or not UTF-8")
		}
		*text, b = string(b[2:end]), b[end:]
	}
	return nil
}
