package interest

import (
	"slices"

	"ridgeline/shared/protocol"
)

// Viewer is what one connection has been told. It belongs to one goroutine at a time.
type Viewer struct {
	index    int32
	life     uint32 // of its own body when it last looked
	lookedAt uint32
	tracked  []tracked   // in the order of their groups
	ends     [asleep]int // of the groups before the last
	hidden   int         // of those in range, at the last scan
	crowded  bool        // at the last scan
	slots    slotSet
	entered  bool     // someone has, since TakeEntered
	looks    []uint64 // by slot, if Looks is used
	budget   budget
	encoder  protocol.SnapshotEncoder
}

// tracked is a character that the client knows, or may before the next scan.
type tracked struct {
	sent     protocol.Pose
	index    int32
	life     uint32
	urgency  float32
	slot     int16
	near     bool // the last scan wanted it
	group    group
	cover    Cover
	sighting sighting
}

// group is how often a tracked character is looked at, as of the last scan.
type group uint8

const (
	// The distant are in sight, and too far away to be sent every tick. Those at even and odd indices take turns.
	evenDistant group = iota
	oddDistant
	// watched is everyone else who is in sight, or may be in the next tick.
	watched
	// asleep is far off behind a wall, and unknown to the client. It gets a quick test every other tick.
	asleep
	forgotten
)

func (t *tracked) known() bool { return t.slot != noSlot }

// Tally sums over snapshots.
type Tally struct {
	Bytes int
	// These count characters: those written, those that were due but did not fit, and those in
	// range but out of sight.
	Sent, Deferred, Hidden int
}

// Add adds another tally to this one.
func (t *Tally) Add(more Tally) {
	*t = Tally{t.Bytes + more.Bytes, t.Sent + more.Sent, t.Deferred + more.Deferred, t.Hidden + more.Hidden}
}

// Scratch is working memory, for one goroutine to lend to viewers in turn.
type Scratch struct {
	Tally Tally // for the owner to read and reset

	candidates  []candidate
	marks       []int32 // by index: 1 + the position in Viewer.tracked; all 0 between scans
	due, sorted []due
	tracked     []tracked
	message     []byte
	thing       Body // for Scene.Shows
}

func (s *Scratch) marksFor(scene *Scene) []int32 {
	if missing := len(scene.bodies) - len(s.marks); missing > 0 {
		s.marks = append(s.marks, make([]int32, missing)...)
	}
	return s.marks
}

// NewViewer returns the viewer for a new connection.
func NewViewer(bytesPerSecond int) *Viewer {
	return &Viewer{budget: newBudget(bytesPerSecond)}
}

// Ready reports whether the client should get a snapshot in this tick, given how
// many it says it has received and whether its queue has room. If not, nothing
// is encoded, so nothing is lost: the next snapshot covers the gap.
func (v *Viewer) Ready(received uint16, room bool) bool {
	ready := v.budget.pace(received) && room
	if !ready {
		v.budget.shrink()
	}
	return ready
}

// NewsRoom returns how far into the waiting news the next snapshot will reach, in bytes. An item
// that starts before that is sent whole.
func (v *Viewer) NewsRoom() float32 { return v.budget.nextNewsCredit() }

// Encode returns the snapshot for the character at index, which must be
// delivered. It is valid until the scratch is used again. What it has room for is
// taken off the front of the news.
func (v *Viewer) Encode(s *Scene, index int32, header *protocol.Header, news *protocol.News, scratch *Scratch) []byte {
	v.index = index
	v.look(s, scratch)
	from, to := 0, v.ends[evenDistant]
	if s.tick%2 == 1 {
		from, to = to, v.ends[oddDistant]
	}
	scratch.due = v.appendDue(scratch.due[:0], s, from, to, 2)
	scratch.due = v.appendDue(scratch.due, s, v.ends[oddDistant], v.ends[watched], 1)
	scratch.sorted = slices.Grow(scratch.sorted[:0], len(scratch.due))[:len(scratch.due)]
	mostUrgentFirst(scratch.sorted, scratch.due)

	newsBytes := v.budget.newsAllowance(*news)
	v.encoder.Begin(scratch.message, header, v.slots.span(), v.budget.allowance()-newsBytes)
	sent := 0
	for _, d := range scratch.sorted {
		t := &v.tracked[d.tracked]
		leaving := d.rank == leaveRank || !s.confirm(index, t)
		// Stopping at the first misfit lets credit build up for a long record.
		if !v.write(s, t, leaving) {
			break
		}
		sent++
	}
	scratch.message = append(v.encoder.End(), (*news)[:newsBytes]...)
	*news = slices.Delete(*news, 0, newsBytes)
	v.budget.spend(len(scratch.message))
	scratch.Tally.Add(Tally{Bytes: len(scratch.message), Sent: sent, Deferred: len(scratch.sorted) - sent, Hidden: v.hidden})
	return scratch.message
}

// Known yields the indices and poses of those whom the client knows, as it was told them.
func (v *Viewer) Known(s *Scene) func(func(int32, protocol.Pose) bool) {
	return func(yield func(int32, protocol.Pose) bool) {
		for i := range v.ends[watched] {
			if t := &v.tracked[i]; t.known() && t.life == s.bodies[t.index].life && !yield(t.index, t.sent) {
				return
			}
		}
	}
}

// Knows reports whether the client knows the character at an index.
func (v *Viewer) Knows(s *Scene, index int32) bool {
	for known := range v.Known(s) {
		if known == index {
			return true
		}
	}
	return false
}

// Looks yields the indices of those whom the client knows and still sees. With each comes a number for the caller to keep,
// which is 0 when they have just entered.
func (v *Viewer) Looks(s *Scene) func(func(int32, *uint64) bool) {
	if missing := v.slots.span() - len(v.looks); missing > 0 {
		v.looks = append(v.looks, make([]uint64, missing)...)
	}
	return func(yield func(int32, *uint64) bool) {
		for i := range v.ends[watched] {
			if t := &v.tracked[i]; t.seen(s) && !yield(t.index, &v.looks[t.slot]) {
				return
			}
		}
	}
}

// TakeEntered reports whether anyone has entered since it was last called.
func (v *Viewer) TakeEntered() bool {
	entered := v.entered
	v.entered = false
	return entered
}

// Sees reports whether the client knows the character at an index, and still sees it.
func (v *Viewer) Sees(s *Scene, index int32) bool {
	return slices.ContainsFunc(v.tracked[:v.ends[watched]], func(t tracked) bool { return t.index == index && t.seen(s) })
}

func (t *tracked) seen(s *Scene) bool {
	return t.known() && t.near && t.cover <= Glimpsed && t.life == s.bodies[t.index].life
}

// write adds one record, if it fits.
func (v *Viewer) write(s *Scene, t *tracked, leaving bool) bool {
	pose := &s.bodies[t.index].Pose
	switch {
	case leaving && !t.known():
		return true
	case leaving:
		if !v.encoder.Leave(int(t.slot)) {
			return false
		}
		if int(t.slot) < len(v.looks) {
			v.looks[t.slot] = 0
		}
		v.slots.flip(int(t.slot))
		t.slot = noSlot
	case t.known():
		if !v.encoder.Update(int(t.slot), &t.sent, pose) {
			return false
		}
	default:
		slot := v.slots.lowestFree()
		who := &s.identities[t.index]
		if slot == noSlot || !v.encoder.Enter(slot, who, pose) {
			return false
		}
		v.slots.flip(slot)
		t.slot = int16(slot)
		v.entered = true
	}
	t.sent, t.urgency = *pose, 0
	return true
}
