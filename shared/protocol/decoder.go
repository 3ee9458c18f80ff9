package protocol

import "strings"

// Change is what a record does to its slot.
type Change uint8

// The changes.
const (
	Updated Change = iota
	Entered
	Left
)

// Identity is who a character is.
type Identity struct {
	ID       int64
	Name     string
	Team     uint8 // from 1; 0 for none
	Computer bool
}

// Record is a change to one character, with the deltas already applied.
type Record struct {
	Change   Change
	Slot     int
	Identity // only when Entered
	Pose     Pose
}

// Snapshot is a decoded tick.
type Snapshot struct {
	Header
	Records    []Record
	RecordBits int  // the size of the records on the wire
	News       News // part of the message
}

// SnapshotDecoder reads one connection's snapshots, in order. The zero value
// suits a new connection. After an error it is of no further use.
type SnapshotDecoder struct {
	snapshot Snapshot
	slots    []slot
}

type slot struct {
	taken bool
	pose  Pose
}

// A record starts with so many zero bits and a one. After the last record come endBits zeros.
const (
	zerosBeforeUpdate = iota
	zerosBeforeEnter
	zerosBeforeLeave
)

// Decode returns a snapshot that is valid until the next call.
func (d *SnapshotDecoder) Decode(message []byte) (*Snapshot, error) {
	if err := expect(message, KindSnapshot, "Snapshot", 2); err != nil {
		return nil, err
	}
	s := &d.snapshot
	r := bitReader{bytes: message[1:]}
	r.header(&s.Header)
	slotWidth := uint(r.read(slotWidthBits))
	s.Records = s.Records[:0]

	start := r.at
	for !r.bad() {
		prefix := r.prefix(endBits)
		if r.bad() {
			break
		}
		var record Record
		var ok bool
		switch prefix {
		case zerosBeforeUpdate:
			record, ok = d.change(&r, Updated, slotWidth)
		case zerosBeforeEnter:
			record, ok = d.enter(&r)
		case zerosBeforeLeave:
			record, ok = d.change(&r, Left, slotWidth)
		default:
			s.RecordBits = int(r.at-start) - endBits
			s.News = message[1+(r.at+7)/8:]
			return s, nil
		}
		if !ok {
			return nil, malformed("a snapshot record names the wrong slot")
		}
		s.Records = append(s.Records, record)
	}
	return nil, malformed("a snapshot is cut short or holds a number out of range")
}

func (d *SnapshotDecoder) change(r *bitReader, change Change, slotWidth uint) (Record, bool) {
	i := int(r.read(slotWidth))
	if i >= len(d.slots) || !d.slots[i].taken {
		return Record{}, false
	}
	if change == Updated {
		r.pose(&d.slots[i].pose)
	} else {
		d.slots[i].taken = false
	}
	return Record{Change: change, Slot: i, Pose: d.slots[i].pose}, true
}

func (d *SnapshotDecoder) enter(r *bitReader) (Record, bool) {
	i := r.unsigned(orderSlot)
	if i >= MaxSlots {
		return Record{}, false
	}
	if int(i) < len(d.slots) && d.slots[i].taken {
		return Record{}, false
	}

	record := Record{Change: Entered, Slot: int(i), Pose: d.snapshot.origin()}
	idHigh := r.unsigned(0)
	idLow := r.unsigned(orderID)
	record.ID = int64(idHigh)<<32 | int64(idLow)
	record.Team = uint8(r.unsigned(0))
	record.Computer = r.flag()
	var storage [maxNameBytes]byte
	nameBytes := r.read(8)
	name := storage[:nameBytes]
	for j := range name {
		name[j] = byte(r.read(8))
	}
	record.Name = strings.ToValidUTF8(string(name), "\uFFFD")
	r.pose(&record.Pose)

	for len(d.slots) <= record.Slot {
		d.slots = append(d.slots, slot{})
	}
	d.slots[i] = slot{taken: true, pose: record.Pose}
	return record, true
}
