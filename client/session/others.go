package session

import (
	"slices"

	"ridgeline/shared/movement"
	"ridgeline/shared/protocol"
)

const (
	// returnTicks is how long one who has left is kept. A body that passes between two servers may leave and enter again.
	returnTicks = 2
	// carryTicks is how long the next server has to tell of those whom the old one had. In a crowd its budget makes that
	// slow, so it has up to crowdTicks for as long as entries come no more than entryGapTicks apart.
	carryTicks    = movement.TickRate / 2
	crowdTicks    = movement.TickRate
	entryGapTicks = 4
)

// standing is what the server of the moment has said of a remote.
type standing uint8

const (
	inSlot  standing = iota
	left             // it has left its slot
	carried          // nothing: the last server told of it
)

// roster finds the remotes in surroundings.others. They are kept by id, since a slot belongs to one connection.
type roster struct {
	byID      map[int64]int
	bySlot    []int
	free      []int
	slotless  int // how many are not inSlot
	enteredAt uint32
}

// other returns the character or creature with an id, or nil.
func (a *surroundings) other(id int64) *remote {
	if i, ok := a.roster.byID[id]; ok {
		return &a.others[i]
	}
	return nil
}

// seat returns the remote for one who enters, which is not present unless the id is known already.
func (a *surroundings) seat(id int64, slot int) *remote {
	ro := &a.roster
	i, known := ro.byID[id]
	if !known {
		i = a.vacancy()
		if ro.byID == nil {
			ro.byID = map[int64]int{}
		}
		ro.byID[id] = i
	}
	for len(ro.bySlot) <= slot {
		ro.bySlot = append(ro.bySlot, 0)
	}
	ro.bySlot[slot] = i
	return &a.others[i]
}

func (a *surroundings) vacancy() int {
	last := len(a.roster.free) - 1
	if last < 0 {
		a.others = append(a.others, remote{})
		return len(a.others) - 1
	}
	i := a.roster.free[last]
	a.roster.free = a.roster.free[:last]
	return i
}

func (s *Session) applyRecords(snapshot *protocol.Snapshot) {
	a := &s.around
	drawnAt := s.clock.tickAt(s.now)
	for i := range snapshot.Records {
		record := &snapshot.Records[i]
		if record.Change == protocol.Entered {
			s.enter(record, snapshot.Tick, drawnAt)
			continue
		}
		r := &a.others[a.roster.bySlot[record.Slot]]
		if !r.present || r.standing != inSlot || r.slot != record.Slot {
			continue // it entered another slot before it left this one
		}
		if record.Change == protocol.Updated {
			r.update(record.Pose, snapshot.Tick, drawnAt)
			s.report.noteUpdate(r.ID)
		} else {
			a.unseat(r, left, snapshot.Tick)
			s.report.forget(r.ID)
		}
	}
	s.dropSlotless(snapshot.Tick)
}

func (s *Session) enter(record *protocol.Record, tick uint32, drawnAt float64) {
	a := &s.around
	r := a.seat(record.ID, record.Slot)
	reported := r.present && r.standing != left
	if r.present && r.standing != inSlot {
		a.roster.slotless--
	}
	if r.present && r.couldReach(record.Pose, tick) {
		r.update(record.Pose, tick, drawnAt)
		r.Identity = record.Identity
		r.standing = inSlot
	} else {
		r.enter(record, tick)
		delete(s.game.looks, r.ID)
	}
	r.slot = record.Slot
	a.roster.enteredAt = tick

	if isCreature(r.ID) {
		r.kind = s.link.content.numbers[r.Name]
	} else if !reported {
		s.report.Known = append(s.report.Known, r.ID)
	}
	s.report.noteUpdate(r.ID)
}

func (a *surroundings) unseat(r *remote, why standing, tick uint32) {
	r.standing = why
	r.since = tick
	a.roster.slotless++
}

// dropSlotless forgets those who have not entered again in time.
func (s *Session) dropSlotless(tick uint32) {
	a := &s.around
	if a.roster.slotless == 0 {
		return
	}
	patience := [...]int32{left: returnTicks, carried: carryTicks}
	if ticksSince(a.roster.enteredAt, tick) <= entryGapTicks {
		patience[carried] = crowdTicks
	}
	for i := range a.others {
		r := &a.others[i]
		if !r.present || r.standing == inSlot || ticksSince(r.since, tick) < patience[r.standing] {
			continue
		}
		r.present = false
		a.roster.slotless--
		a.roster.free = append(a.roster.free, i)
		delete(a.roster.byID, r.ID)
		delete(s.game.looks, r.ID)
		if r.standing == carried {
			s.report.forget(r.ID)
		}
	}
}

// ticksSince is negative if then is later. The ticks of a realm's servers can be a little apart.
func ticksSince(then, now uint32) int32 { return int32(now - then) }

func (r *Report) noteUpdate(id int64) {
	if isCreature(id) {
		r.CreatureUpdates++
	} else {
		r.Updated = append(r.Updated, id)
	}
}

func (r *Report) forget(id int64) {
	if i := slices.Index(r.Known, id); i >= 0 {
		r.Known = slices.Delete(r.Known, i, i+1)
	}
}
