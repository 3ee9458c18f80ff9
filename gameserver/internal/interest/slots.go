package interest

import (
	"math/bits"

	"ridgeline/shared/protocol"
)

const noSlot = -1

// slotSet is the slots taken on one client. The lowest free one is always
// given out, which keeps slot numbers short on the wire.
type slotSet [protocol.MaxSlots / 64]uint64

func (s *slotSet) flip(slot int) { s[slot/64] ^= 1 << (slot % 64) }

func (s *slotSet) lowestFree() int {
	for i, word := range s {
		if ^word != 0 {
			return 64*i + bits.TrailingZeros64(^word)
		}
	}
	return noSlot
}

// span returns one more than the highest slot taken.
func (s *slotSet) span() int {
	for i := len(s) - 1; i >= 0; i-- {
		if s[i] != 0 {
			return 64*i + bits.Len64(s[i])
		}
	}
	return 0
}
