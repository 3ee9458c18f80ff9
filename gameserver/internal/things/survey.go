package things

import (
	"cmp"
	"slices"
	"sync"

	"ridgeline/shared/movement"
	"ridgeline/shared/protocol"
	"ridgeline/terrain"
)

const (
	// A client earns testsPerTick tests of sight in each layer, and can save up mostTests. So however thickly things stand,
	// they cost it no more, and the nearest come first.
	testsPerTick = 3
	mostTests    = 400
	// What is hidden is tested again when the viewer has moved by retestShare of its distance, or at least retestMetres.
	retestShare  = 1.0 / 6
	retestMetres = 1.5
	// It is tested again anyway after settleTicks, if the viewer has moved at all or a door may have.
	settleTicks = 3 * movement.TickRate
	// span is how many cells each way is past the furthest that things are known.
	span = 12
	side = 2*span + 1
)

// survey is what a client knows of one layer of the still things. A thing is sent when it is first in sight, and stays known
// until its cell is out of range. A change to it is withheld for as long as it is hidden.
type survey struct {
	started bool
	middle  protocol.Cell
	cells   []surveyed         // nearest first
	spare   []surveyed         // storage for the next list
	index   [side * side]int16 // 1 + the place in cells, by offset from the middle
	tick    uint32             // of the last update
	tests   int
	changed []int16 // cells with changes that have not been looked at
	// The cells are gone through in rounds, as tests allow. A round starts again at the nearest when the viewer moves.
	next      int
	roundFrom terrain.Vec3
	roundAt   uint32
}

// surveyed is one cell.
type surveyed struct {
	cell       protocol.Cell
	hides      bool // it has something that the client has wrong
	next       int32
	metres     float32
	testedFrom terrain.Vec3
	testedAt   uint32
	synced     uint64 // places up to this version have been tested at least once
	layer      *layer
	known      []knownPlace // beside the layer's places
}

// knownPlace is what the client has of a place.
type knownPlace struct {
	sent    *Thing // nil if it has nothing
	version uint64
}

// offset is from a viewer's cell to another.
type offset struct {
	cols, rows int
	metres     float32 // from the middle of one to the nearest part of the other
}

var offsets = sync.OnceValue(func() (all []offset) {
	gap := func(cells int) float32 { return max(float32(max(cells, -cells))-0.5, 0) * protocol.CellMetres }
	for rows := -span; rows <= span; rows++ {
		for cols := -span; cols <= span; cols++ {
			all = append(all, offset{cols, rows, terrain.Vec3{X: gap(cols), Z: gap(rows)}.Len()})
		}
	}
	slices.SortStableFunc(all, func(a, b offset) int { return cmp.Compare(a.metres, b.metres) })
	return all
})

func (s *survey) update(b *briefing, number int) {
	w := b.world
	missedSome := s.tick+1 != w.tick
	s.tick = w.tick
	s.tests = min(s.tests+testsPerTick, mostTests)
	if !s.started {
		s.tests = mostTests
	}
	here := protocol.CellAt(b.feet)
	if !s.started || missedSome || here != s.middle || !s.noteChanges(w, number) {
		s.centre(b, here, number)
	}

	s.changed = slices.DeleteFunc(s.changed, func(i int16) bool { return s.sendChanges(b, &s.cells[i]) })

	way := b.feet.Sub(s.roundFrom)
	finished := s.next == len(s.cells)
	if way.Dot(way) > retestMetres*retestMetres || (finished && w.tick-s.roundAt >= settleTicks/2) {
		s.startRound(b)
	}
	for ; s.next < len(s.cells); s.next++ {
		c := &s.cells[s.next]
		wanted := c.synced == 0 || c.next != 0 || (c.hides && c.worthRetesting(b))
		if wanted && !s.sweep(b, c) {
			return
		}
	}
}

func (s *survey) startRound(b *briefing) {
	s.next = 0
	s.roundFrom = b.feet
	s.roundAt = b.world.tick
}

// placeOf returns where a cell is in the index, or nil if it is far from the middle.
func (s *survey) placeOf(cell protocol.Cell) *int16 {
	col, row := int(cell.Col)-int(s.middle.Col)+span, int(cell.Row)-int(s.middle.Row)+span
	if col < 0 || row < 0 || col >= side || row >= side {
		return nil
	}
	return &s.index[row*side+col]
}

// noteChanges lists the cells that changed in this tick. It reports false if one in range has just got its first thing.
func (s *survey) noteChanges(w *World, number int) bool {
	for _, r := range w.showing.renewed {
		place := s.placeOf(r.cell)
		switch {
		case int(r.layer) != number || place == nil:
		case *place != 0:
			s.noteChange(*place - 1)
		case r.first:
			return false
		}
	}
	return true
}

// noteChange leaves a cell that has never been looked at for its turn.
func (s *survey) noteChange(i int16) {
	if s.cells[i].synced != 0 && !slices.Contains(s.changed, i) {
		s.changed = append(s.changed, i)
	}
}

// centre lists the cells in range that have ever had things, and has the client forget those left well behind.
func (s *survey) centre(b *briefing, here protocol.Cell, number int) {
	w := b.world
	reach := w.thingMetres()
	old := s.cells
	s.cells = s.spare[:0]
	s.changed = s.changed[:0]
	for _, o := range offsets() {
		if o.metres > reach+protocol.CellMetres {
			break
		}
		col, row := int(here.Col)+o.cols, int(here.Row)+o.rows
		if col < 0 || row < 0 || col >= w.cells.cols || row >= w.cells.rows {
			continue
		}
		found := w.cells.all[row*w.cells.cols+col]
		if found == nil || len(found.layers[number].places) == 0 {
			continue
		}
		c := surveyed{cell: protocol.Cell{Col: uint16(col), Row: uint16(row)}, layer: &found.layers[number]}
		if place := s.placeOf(c.cell); place != nil && *place != 0 {
			c = old[*place-1]
			old[*place-1].known = nil
		} else if o.metres > reach {
			continue
		}
		c.metres = o.metres
		s.cells = append(s.cells, c)
		if c.layer.version > c.synced {
			s.noteChange(int16(len(s.cells) - 1))
		}
	}
	for i := range old {
		b.forget(&old[i])
	}

	clear(old)
	s.spare = old

	s.started = true
	s.middle = here
	clear(s.index[:])
	for i := range s.cells {
		*s.placeOf(s.cells[i].cell) = int16(i + 1)
	}
	s.startRound(b)
}

// forget may be told twice of a cell, once for each layer. Both leave it in the same tick.
func (b *briefing) forget(c *surveyed) {
	if slices.ContainsFunc(c.known, func(k knownPlace) bool { return k.sent != nil }) {
		b.news = b.news.AddForget(c.cell)
	}
}

func (c *surveyed) worthRetesting(b *briefing) bool {
	way := b.feet.Sub(c.testedFrom)
	enough := max(c.metres*retestShare, retestMetres)
	if way.Dot(way) > enough*enough {
		return true
	}
	mayDiffer := way != terrain.Vec3{} || len(b.world.land.Site.Doors) > 0
	return mayDiffer && b.world.tick-c.testedAt >= settleTicks
}

// sendChanges tests only what has changed since the cell was last looked at, at no cost in tests. It reports whether it finished.
func (s *survey) sendChanges(b *briefing, c *surveyed) bool {
	c.fit()
	for i := range c.layer.places {
		version := c.layer.places[i].version
		if version <= c.synced || version == c.known[i].version {
			continue
		}
		if len(b.news) >= b.room {
			return false
		}
		b.tellPlace(c, i)
	}
	c.synced = b.world.showing.version
	return true
}

// sweep tests all that the client has wrong in a cell, going on from where it last had to stop. It reports whether it finished.
func (s *survey) sweep(b *briefing, c *surveyed) bool {
	if s.tests <= 0 || len(b.news) >= b.room {
		return false
	}
	c.fit()
	if c.next == 0 {
		c.hides = false
		c.testedFrom = b.feet
		c.testedAt = b.world.tick
	}
	if c.synced == 0 {
		c.synced = b.world.showing.version
	}
	for i := int(c.next); i < len(c.known); i++ {
		if c.known[i].version == c.layer.places[i].version {
			continue
		}
		if s.tests <= 0 || len(b.news) >= b.room {
			c.next = int32(i)
			return false
		}
		s.tests--
		b.tellPlace(c, i)
	}
	c.next = 0
	return true
}

func (c *surveyed) fit() {
	if missing := len(c.layer.places) - len(c.known); missing > 0 {
		c.known = append(c.known, make([]knownPlace, missing)...)
	}
}

// tellPlace corrects what the client has of one place, as far as it can see.
func (b *briefing) tellPlace(c *surveyed, i int) {
	known := &c.known[i]
	now := &c.layer.places[i]
	if known.sent != nil && (now.unsent || known.sent != now.thing) {
		if !b.sees(known.sent.target()) {
			c.hides = true
			return
		}
		b.news = b.news.AddGone(protocol.Gone{ID: known.sent.id})
		known.sent = nil
	}
	if !now.unsent {
		if !b.sees(now.target) {
			c.hides = true
			return
		}
		b.news = now.appendTo(b.news, b.id)
		known.sent = now.thing
	}
	known.version = now.version
}

func (p *place) appendTo(news protocol.News, viewer int64) protocol.News {
	if p.grownBytes > 0 {
		return append(news, p.grown[:p.grownBytes]...)
	}
	return news.AddThing(p.thing.still(viewer))
}
