package protocol

import (
	"encoding/binary"
	"math"
	"strings"
	"unicode/utf8"
)

// appendCount appends a number that is not meant to be negative.
func appendCount(dst []byte, n int) []byte {
	return binary.AppendUvarint(dst, uint64(min(max(n, 0), math.MaxInt32)))
}

// appendString appends a varint length and UTF-8, cut between characters to at most limit bytes.
func appendString(dst []byte, text string, limit int) []byte {
	text = strings.ToValidUTF8(text, "")
	end := min(len(text), limit)
	for end < len(text) && !utf8.RuneStart(text[end]) {
		end--
	}
	return append(appendCount(dst, end), text[:end]...)
}

// flagIf returns a flag, or no bits.
func flagIf(set bool, flag byte) byte { return byte(bit(set)) * flag }

// byteReader reads varints and strings. Once one is cut short or out of range, it reads only zeros.
type byteReader struct {
	rest   []byte
	failed bool
}

func (r *byteReader) fail() {
	r.rest = nil
	r.failed = true
}

// err names what was being read, if any of it was bad.
func (r *byteReader) err(what string) error {
	if r.failed {
		return malformed(what + " is cut short or holds something out of range")
	}
	return nil
}

func (r *byteReader) take(n int) []byte {
	if n > len(r.rest) {
		r.fail()
		return make([]byte, n)
	}
	taken := r.rest[:n]
	r.rest = r.rest[n:]
	return taken
}

func (r *byteReader) byte() byte { return r.take(1)[0] }

func (r *byteReader) unsigned(most uint64) uint64 {
	n, used := binary.Uvarint(r.rest)
	if used <= 0 || n > most {
		r.fail()
		return 0
	}
	r.rest = r.rest[used:]
	return n
}

func (r *byteReader) signed(least, most int64) int64 {
	n, used := binary.Varint(r.rest)
	if used <= 0 || n < least || n > most {
		r.fail()
		return 0
	}
	r.rest = r.rest[used:]
	return n
}

func (r *byteReader) count(most int) int { return int(r.unsigned(uint64(most))) }
func (r *byteReader) uint16() uint16     { return uint16(r.unsigned(math.MaxUint16)) }
func (r *byteReader) uint32() uint32     { return uint32(r.unsigned(math.MaxUint32)) }
func (r *byteReader) int32() int32       { return int32(r.signed(math.MinInt32, math.MaxInt32)) }
func (r *byteReader) id() int64          { return int64(r.unsigned(math.MaxUint64)) }
func (r *byteReader) kind() KindNumber   { return KindNumber(r.uint16()) }

func (r *byteReader) string(limit int) string {
	text := r.take(r.count(limit))
	if !utf8.Valid(text) {
		r.fail()
	}
	if r.failed {
		return ""
	}
	return string(text)
}

// maxListed is the most entries in a list. A longer one is cut.
const maxListed = 256

func listed[T any](list []T) []T { return list[:min(len(list), maxListed)] }

// readList reads a count and then that many entries. An empty list is nil.
func readList[T any](r *byteReader, entry func() T) []T {
	count := r.count(min(maxListed, len(r.rest)))
	if count == 0 {
		return nil
	}
	list := make([]T, count)
	for i := range list {
		list[i] = entry()
	}
	return list
}
