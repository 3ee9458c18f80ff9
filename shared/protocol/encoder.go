package protocol

import "math/bits"

// MaxSlots bounds the characters that one client can know at once. Each has a
// slot from its Enter to its Leave, and records name it by that slot.
const MaxSlots = 1024

const (
	slotWidthBits = 4
	maxNameBytes  = 255
	endBits       = 3
	orderSlot     = 3
	orderID       = 8
)

// SnapshotEncoder writes one connection's snapshots, each as changes from those
// before, so every one must be delivered. The zero value suits a new connection.
//
// Call Begin, then any of Update, Enter and Leave, then End. A record that would
// take the message over its limit is left out, and its method returns false.
type SnapshotEncoder struct {
	last      Header
	w         bitWriter
	slotWidth uint
	limit     int // in bits
}

// Begin starts a snapshot in buffer's storage. Update and Leave will name only
// slots below slots. The header is written whatever the limit.
func (e *SnapshotEncoder) Begin(buffer []byte, h *Header, slots, limitBytes int) {
	e.w = bitWriter{bytes: append(buffer[:0], byte(KindSnapshot))}
	e.w.header(&e.last, h)
	e.last = *h
	e.slotWidth = uint(bits.Len(uint(max(slots, 1) - 1)))
	e.w.write(uint32(e.slotWidth), slotWidthBits)
	e.limit = 8*min(limitBytes, MaxServerMessage) - endBits
}

// Update moves a known character from the pose that the client last got.
func (e *SnapshotEncoder) Update(slot int, from, to *Pose) bool {
	before := e.w
	e.w.write(1<<e.slotWidth|uint32(slot), 1+e.slotWidth)
	e.w.pose(from, to)
	return e.keep(&before)
}

// Enter puts a character in an empty slot. The name must be at most 255 bytes.
func (e *SnapshotEncoder) Enter(slot int, who *Identity, pose *Pose) bool {
	before := e.w
	e.w.write(0b01, 2)
	e.w.unsigned(uint32(slot), orderSlot)
	e.w.unsigned(uint32(who.ID>>32), 0)
	e.w.unsigned(uint32(who.ID), orderID)
	e.w.unsigned(uint32(who.Team), 0)
	e.w.write(bit(who.Computer), 1)
	name := who.Name[:min(len(who.Name), maxNameBytes)]
	e.w.write(uint32(len(name)), 8)
	for i := range len(name) {
		e.w.write(uint32(name[i]), 8)
	}
	origin := e.last.origin()
	e.w.pose(&origin, pose)
	return e.keep(&before)
}

// Leave empties a slot.
func (e *SnapshotEncoder) Leave(slot int) bool {
	before := e.w
	e.w.write(0b001<<e.slotWidth|uint32(slot), 3+e.slotWidth)
	return e.keep(&before)
}

// keep takes back what was written since before, if the message is now over its limit.
func (e *SnapshotEncoder) keep(before *bitWriter) bool {
	if e.w.len() > e.limit {
		e.w = *before
		return false
	}
	return true
}

// End returns the finished message. News may be appended to it.
func (e *SnapshotEncoder) End() []byte {
	e.w.write(0, endBits)
	return e.w.finish()
}
