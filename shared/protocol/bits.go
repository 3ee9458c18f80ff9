package protocol

import (
	"encoding/binary"
	"math/bits"
)

// bitWriter writes bits into bytes, most significant first.
type bitWriter struct {
	bytes   []byte
	pending uint64 // its low n bits are not yet in bytes
	n       uint
}

func (w *bitWriter) len() int { return 8*len(w.bytes) + int(w.n) }

// write writes v, which must fit n ≤ 32 bits.
func (w *bitWriter) write(v uint32, n uint) {
	w.pending = w.pending<<(n&63) | uint64(v)
	w.n += n
	if w.n >= 32 {
		w.n -= 32
		w.bytes = binary.BigEndian.AppendUint32(w.bytes, uint32(w.pending>>(w.n&63)))
	}
}

// long is write for any n.
func (w *bitWriter) long(v uint64, n uint) {
	for n > 32 {
		n -= 16
		w.write(uint32(uint16(v>>n)), 16)
	}
	w.write(uint32(v&(1<<n-1)), n)
}

// golomb returns an Exp-Golomb code of order k, and its length: k+1 bits below 2ᵏ,
// and two more for each doubling.
func golomb(v uint32, k uint) (code uint64, n uint) {
	code = uint64(v) + 1<<k
	return code, 2*uint(bits.Len64(code)) - k - 1
}

// zigzag turns 0, -1, 1, -2… into 0, 1, 2, 3…
func zigzag(v int32) uint32 { return uint32(v<<1 ^ v>>31) }

func (w *bitWriter) unsigned(v uint32, k uint) { w.long(golomb(v, k)) }

func (w *bitWriter) signed(v int32, k uint) { w.long(golomb(zigzag(v), k)) }

// finish pads the last byte with zeros.
func (w *bitWriter) finish() []byte {
	whole := (w.len() + 7) / 8
	w.write(0, 31)
	return w.bytes[:whole]
}

// bitReader is the reverse of bitWriter. Past the end it reads zeros, and bad reports true.
type bitReader struct {
	bytes []byte
	at    uint // in bits
}

func (r *bitReader) bad() bool { return r.at > 8*uint(len(r.bytes)) }

func (r *bitReader) fail() { r.at = 8*uint(len(r.bytes)) + 1 }

// peek returns at least the next 57 bits, at the top of a word.
func (r *bitReader) peek() uint64 {
	start := min(r.at/8, uint(len(r.bytes)))
	rest := r.bytes[start:]
	if len(rest) >= 8 {
		return binary.BigEndian.Uint64(rest) << (r.at % 8)
	}
	var padded [8]byte
	copy(padded[:], rest)
	return binary.BigEndian.Uint64(padded[:]) << (r.at % 8)
}

func (r *bitReader) read(n uint) uint32 {
	v := uint32(r.peek() >> (64 - n))
	r.at += n
	return v
}

func (r *bitReader) flag() bool { return r.read(1) == 1 }

// prefix counts zeros up to a one, which it also reads, or up to the limit.
func (r *bitReader) prefix(limit uint) uint {
	zeros := min(uint(bits.LeadingZeros64(r.peek())), limit)
	r.at += min(zeros+1, limit)
	return zeros
}

func (r *bitReader) unsigned(k uint) uint32 {
	zeros := uint(bits.LeadingZeros64(r.peek()))
	if zeros+k > 32 {
		r.fail()
		return 0
	}
	r.at += zeros + 1
	return r.read(zeros+k) + uint32(uint64(1)<<(zeros+k)-1<<k)
}

func (r *bitReader) signed(k uint) int32 {
	v := r.unsigned(k)
	return int32(v>>1) ^ -int32(v&1)
}

func bit(set bool) uint32 {
	if set {
		return 1
	}
	return 0
}
