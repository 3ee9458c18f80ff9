package leases

import (
	"maps"
	"math"
	"slices"

	"ridgeline/shared/loginapi"
)

const (
	// bundleBytes is the size at which a bundle takes no more, so that an outage of any length leaves batches that store in seconds.
	bundleBytes = 8 << 20
	// A backlog is full at either of these, which bound the memory that an outage can take.
	backlogBytes   = 64 << 20
	backlogEntries = 100_000
)

// About how many bytes of JSON each takes, besides its texts.
const (
	holderBytes = 150
	itemBytes   = 50
	entryBytes  = 150
	fieldBytes  = 25
	idBytes     = 25
)

// backlog is the changes that are not known to be stored, oldest first.
type backlog struct {
	bundles []*bundle
	last    int64 // the number of the newest changes
}

// bundle is the changes of some ticks in a row, with only the newest state of each holder.
type bundle struct {
	characters map[int64]loginapi.Belongings
	things     map[int64]loginapi.Thing
	removed    map[int64]bool
	deliveries map[int64]loginapi.Delivery
	ledger     []loginapi.Entry
	given      map[int64]loginapi.Thing // a thing is in at most one of things, removed and given
	released   []loginapi.TileLease

	upTo   int64 // the number of its newest changes
	bytes  int   // roughly
	sealed bool  // it has been put in a batch, and never changes again
}

// add returns the number of the changes. They are never split, since only the whole is a state that the world was in.
func (q *backlog) add(c loginapi.Changes) int64 {
	if len(c.Characters)+len(c.Things)+len(c.Removed)+len(c.Deliveries)+len(c.Ledger)+len(c.Given)+len(c.Released) == 0 {
		return q.last
	}
	q.last++
	b := q.open()
	b.merge(c)
	b.upTo = q.last
	return q.last
}

// open returns the bundle that takes new changes.
func (q *backlog) open() *bundle {
	if len(q.bundles) > 0 {
		newest := q.bundles[len(q.bundles)-1]
		if !newest.sealed && newest.bytes < bundleBytes {
			return newest
		}
	}
	b := &bundle{
		characters: map[int64]loginapi.Belongings{},
		things:     map[int64]loginapi.Thing{},
		given:      map[int64]loginapi.Thing{},
		removed:    map[int64]bool{},
		deliveries: map[int64]loginapi.Delivery{},
	}
	q.bundles = append(q.bundles, b)
	return b
}

// sealFirst returns the oldest bundle, or nil.
func (q *backlog) sealFirst() *bundle {
	if len(q.bundles) == 0 {
		return nil
	}
	q.bundles[0].sealed = true
	return q.bundles[0]
}

func (q *backlog) dropFirst() { q.bundles = slices.Delete(q.bundles, 0, 1) }

func (q *backlog) isFull() bool {
	var bytes, entries int
	for _, b := range q.bundles {
		bytes += b.bytes
		entries += len(b.ledger)
	}
	return bytes >= backlogBytes || entries >= backlogEntries
}

func (b *bundle) merge(c loginapi.Changes) {
	for _, character := range c.Characters {
		if old, ok := b.characters[character.CharacterID]; ok {
			b.bytes -= sizeOfHolder(old.Fields, old.Items)
		}
		b.characters[character.CharacterID] = character
		b.bytes += sizeOfHolder(character.Fields, character.Items)
	}
	for _, id := range c.Removed {
		b.forgetThing(id)
		b.removed[id] = true
		b.bytes += idBytes
	}
	for _, thing := range c.Things {
		b.putThing(b.things, thing)
	}
	for _, thing := range c.Given {
		b.putThing(b.given, thing)
	}
	b.released = append(b.released, c.Released...)
	for _, delivery := range c.Deliveries {
		b.deliveries[delivery.ID] = delivery
	}
	b.ledger = append(b.ledger, c.Ledger...)
	b.bytes += entryBytes * len(c.Ledger)
}

func (b *bundle) putThing(into map[int64]loginapi.Thing, thing loginapi.Thing) {
	b.forgetThing(thing.ID)
	if !isFinite(thing.Position) {
		thing.Position = loginapi.Position{} // its items are worth more than its place
	}
	into[thing.ID] = thing
	b.bytes += sizeOfHolder(thing.Fields, thing.Items)
}

func (b *bundle) forgetThing(id int64) {
	for _, things := range []map[int64]loginapi.Thing{b.things, b.given} {
		if old, ok := things[id]; ok {
			b.bytes -= sizeOfHolder(old.Fields, old.Items)
			delete(things, id)
		}
	}
	if b.removed[id] {
		b.bytes -= idBytes
		delete(b.removed, id)
	}
}

// changes gives the same answer each time once the bundle is sealed. A nil bundle has none.
func (b *bundle) changes() loginapi.Changes {
	if b == nil {
		return loginapi.Changes{}
	}
	return loginapi.Changes{
		Characters: inOrder(b.characters),
		Things:     inOrder(b.things),
		Removed:    slices.Sorted(maps.Keys(b.removed)),
		Deliveries: inOrder(b.deliveries),
		Ledger:     b.ledger,
		Given:      inOrder(b.given),
		Released:   b.released,
	}
}

func inOrder[Row loginapi.Belongings | loginapi.Thing | loginapi.Delivery](byID map[int64]Row) []Row {
	rows := make([]Row, 0, len(byID))
	for _, id := range slices.Sorted(maps.Keys(byID)) {
		rows = append(rows, byID[id])
	}
	return rows
}

func sizeOfHolder(fields loginapi.Fields, items []loginapi.Item) int {
	size := holderBytes + sizeOfFields(fields)
	for _, item := range items {
		size += itemBytes + sizeOfFields(item.Fields)
	}
	return size
}

func sizeOfFields(fields loginapi.Fields) int {
	size := fieldBytes * (len(fields.Numbers) + len(fields.Texts))
	for _, text := range fields.Texts {
		size += len(text)
	}
	return size
}

// isFinite reports whether a position can be written as JSON.
func isFinite(p loginapi.Position) bool {
	sum := float64(p.X) + float64(p.Y) + float64(p.Z) + float64(p.Yaw)
	return !math.IsNaN(sum) && !math.IsInf(sum, 0)
}
