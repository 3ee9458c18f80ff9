package protocol

import (
	"encoding/binary"
	"math"
)

// MaxItemBytes bounds a Thing, Look, Bag, Window or Trade as news, so that one of each fits in a snapshot. The texts of
// fields are cut short to keep to it. If that is not enough, the fields are left out.
const MaxItemBytes = 12 << 10

// noValues is the limit on texts at which fields are left out altogether.
const noValues = -1

// addFitted adds an item with as much of its fields' texts as MaxItemBytes has room for.
func (n News) addFitted(kind ItemKind, appendBody func(dst []byte, textLimit int) []byte) News {
	var grown []byte
	for _, textLimit := range [...]int{maxTextBytes, 128, 32, 8, 0, noValues} {
		grown = appendBody(n.beginItem(kind), textLimit)
		if len(grown)-len(n) <= MaxItemBytes {
			break
		}
	}
	return n.endItem(grown)
}

// A value starts with its field's number, shifted to make room for these.
const (
	valueHasNumber = 1 << iota
	valueHasText

	valueFlagBits = 2
)

func appendValues(dst []byte, values []Value, textLimit int) []byte {
	if textLimit == noValues {
		values = nil
	}
	values = listed(values)
	dst = appendCount(dst, len(values))
	for _, v := range values {
		flags := flagIf(v.Number != 0, valueHasNumber) | flagIf(v.Text != "", valueHasText)
		dst = appendCount(dst, int(v.Field)<<valueFlagBits|int(flags))
		if v.Number != 0 {
			dst = binary.AppendVarint(dst, v.Number)
		}
		if v.Text != "" {
			dst = appendString(dst, v.Text, textLimit)
		}
	}
	return dst
}

func (r *byteReader) value() Value {
	head := r.count(math.MaxUint8<<valueFlagBits | valueHasNumber | valueHasText)
	v := Value{Field: uint8(head >> valueFlagBits)}
	if head&valueHasNumber != 0 {
		v.Number = r.signed(math.MinInt64, math.MaxInt64)
	}
	if head&valueHasText != 0 {
		v.Text = r.string(maxTextBytes)
	}
	return v
}
