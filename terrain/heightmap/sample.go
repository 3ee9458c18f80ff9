package heightmap

import (
	"encoding/binary"
	"math"
)

// sampleType is how a binary file writes one number.
type sampleType struct {
	kind  int // as TIFF numbers them
	bytes int // 1, 2, 4 or 8
}

const (
	unsigned = 1
	signed   = 2
	float    = 3
)

func (t sampleType) bits(b []byte, order binary.ByteOrder) uint64 {
	switch t.bytes {
	case 1:
		return uint64(b[0])
	case 2:
		return uint64(order.Uint16(b))
	case 4:
		return uint64(order.Uint32(b))
	}
	return order.Uint64(b)
}

// value returns the number that a sample's bits stand for. Bits beyond the sample's size are ignored.
func (t sampleType) value(bits uint64) float64 {
	spare := 64 - 8*t.bytes
	switch {
	case t.kind == unsigned:
		return float64(bits << spare >> spare)
	case t.kind == signed:
		return float64(int64(bits<<spare) >> spare)
	case t.bytes == 4:
		return float64(math.Float32frombits(uint32(bits)))
	}
	return math.Float64frombits(bits)
}

// white returns the White of a map of these.
func (t sampleType) white() float32 {
	if t.kind != unsigned || t.bytes > 2 {
		return 0
	}
	return float32(t.value(math.MaxUint64))
}
