package protocol

import (
	"encoding/binary"
	"strings"
	"unicode/utf8"
)

const maxTextBytes = utf8.UTFMax * MaxChatLength

// appendTexts appends each text as a 16-bit length and UTF-8, cut to the limit.
func appendTexts(dst []byte, texts ...string) []byte {
	for _, text := range texts {
		cut := text[:min(len(text), maxTextBytes)]
		valid := strings.ToValidUTF8(cut, "")
		dst = binary.BigEndian.AppendUint16(dst, uint16(len(valid)))
		dst = append(dst, valid...)
	}
	return dst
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
		*text = string(b[2:end])
		b = b[end:]
	}
	return nil
}
