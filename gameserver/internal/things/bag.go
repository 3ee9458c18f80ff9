package things

import (
	"fmt"
	"maps"
	"slices"

	"ridgeline/gameserver/internal/content"
	"ridgeline/gameserver/rules"
	"ridgeline/shared/loginapi"
	"ridgeline/shared/protocol"
)

// stack is the items in a slot. The zero value is none.
type stack struct {
	kind   *content.Kind
	count  int
	wear   int
	serial int64 // of an item that does not stack
	fields loginapi.Fields
}

// some returns the same items, but so many of them.
func (s stack) some(count int) stack {
	if count == 0 {
		return stack{}
	}
	s.count = count
	return s
}

const refusalCount = rules.Refusal("The number must be from 1 to 1,000,000.")

func checkCount(count int) error {
	if count < 1 || count > protocol.MaxCount {
		return refusalCount
	}
	return nil
}

// general returns the slots that take anything, which are all but a character's equipment.
func (h *holder) general() []stack {
	if h.character != nil {
		return h.slots[:min(h.world.content.Character.Bag, len(h.slots))]
	}
	return h.slots
}

// limit returns how many items of a kind one of its slots takes.
func (h *holder) limit(kind *content.Kind) int {
	if h.thing != nil && h.thing.pile && kind.Stack > 1 {
		return protocol.MaxCount
	}
	return kind.Stack
}

func countIn(slots []stack, kind *content.Kind) (count int) {
	for i := range slots {
		if slots[i].kind == kind {
			count += slots[i].count
		}
	}
	return count
}

// SlotOf returns the first slot that holds a kind, or -1.
func (h *holder) SlotOf(name string) int {
	kind := h.world.kind(name)
	return slices.IndexFunc(h.slots, func(s stack) bool { return s.kind == kind })
}

// room returns how many more items of a kind would fit.
func (h *holder) room(kind *content.Kind) (count int) {
	if h.gone() || h.remote() || (h.thing != nil && h.thing.pile && kind != h.thing.kind) {
		return 0
	}
	for _, s := range h.general() {
		if s.kind == nil || s.kind == kind {
			count += max(h.limit(kind)-s.count, 0)
		}
	}
	return count
}

func (h *holder) full() error {
	if h.character == nil {
		return rules.Refuse(h.thing.kind.Title + " is full.")
	}
	return rules.Refuse("There is no room in " + h.character.body.Name() + "'s bag.")
}

// put adds items that exist, all or none.
func (h *holder) put(items stack) error {
	if h.room(items.kind) < items.count {
		return h.full()
	}
	h.touch()
	fill(h.general(), items, h.limit(items.kind))
	return nil
}

// fill tops up the stacks of the same kind, then uses empty slots, and returns how many items are left over.
func fill(slots []stack, items stack, limit int) (left int) {
	left = items.count
	for _, wanted := range [...]*content.Kind{items.kind, nil} {
		for i := range slots {
			moved := min(left, limit-slots[i].count)
			if slots[i].kind == wanted && moved > 0 {
				slots[i] = items.some(slots[i].count + moved)
				left -= moved
			}
		}
	}
	return left
}

// create makes new items, all or none.
func (h *holder) create(kind *content.Kind, count int) error {
	if kind.Stack > 1 {
		return h.put(stack{kind: kind, count: count})
	}
	if h.room(kind) < count {
		return h.full()
	}
	for range count {
		item := stack{kind: kind, count: 1, serial: h.world.newID()}
		h.touch()
		fill(h.general(), item, 1)
		h.world.enter(item, loginapi.Holder{}, h.inLedger())
	}
	return nil
}

// takeFrom takes some of a slot's items out, which must be there.
func (h *holder) takeFrom(slot, count int) stack {
	h.touch()
	s := h.slots[slot]
	h.slots[slot] = s.some(s.count - count)
	return s.some(count)
}

// take takes items of a kind out, all or none. It starts from the back of the bag, and comes to equipment last.
func (h *holder) take(kind *content.Kind, count int) (taken []stack, err error) {
	if !h.mayChange() {
		return nil, refusalElsewhere
	}
	have := countIn(h.slots, kind)
	if have < count {
		return nil, rules.Refuse(fmt.Sprintf("You need %d × %s, and have %d.", count, kind.Title, have))
	}
	for i := range h.slots {
		slot := i
		if general := len(h.general()); i < general {
			slot = general - 1 - i
		}
		if h.slots[slot].kind == kind && count > 0 {
			items := h.takeFrom(slot, min(count, h.slots[slot].count))
			taken = append(taken, items)
			count -= items.count
		}
	}
	return taken, nil
}

// destroy uses items up, all or none.
func (h *holder) destroy(kind *content.Kind, count int) error {
	taken, err := h.take(kind, count)
	for _, items := range taken {
		h.noteEnd(items)
	}
	return err
}

// noteEnd closes the history of an item that has one.
func (h *holder) noteEnd(items stack) {
	if items.serial != 0 {
		h.world.enter(items, h.inLedger(), loginapi.Holder{})
	}
}

// receive puts in what was taken from another holder, and writes that in the ledger.
func (h *holder) receive(items stack, from *holder) error {
	err := h.put(items)
	if err == nil {
		h.world.enter(items, from.inLedger(), h.inLedger())
	}
	return err
}

// exchange destroys some amounts and creates others, so many times over. It is for use in a transaction.
func (h *holder) exchange(takes, gives content.Amounts, times int) error {
	for _, name := range slices.Sorted(maps.Keys(takes)) {
		if err := h.destroy(h.world.kind(name), takes[name]*times); err != nil {
			return err
		}
	}
	for _, name := range slices.Sorted(maps.Keys(gives)) {
		if err := h.create(h.world.kind(name), gives[name]*times); err != nil {
			return err
		}
	}
	return nil
}

// bag implements rules.Bag.
type bag struct{ holder *holder }

// Bag implements rules.Entity.
func (h *holder) Bag() rules.Bag { return bag{h} }

func (b bag) Count(kind string) int { return countIn(b.holder.slots, b.holder.world.kind(kind)) }

func (b bag) Has(kind string, count int) bool { return b.Count(kind) >= count }

func (b bag) Add(kind string, count int) error {
	if err := checkCount(count); err != nil {
		return err
	}
	return b.holder.create(b.holder.world.kind(kind), count)
}

func (b bag) Remove(kind string, count int) error {
	if err := checkCount(count); err != nil {
		return err
	}
	return b.holder.destroy(b.holder.world.kind(kind), count)
}

func (b bag) Give(to rules.Bag, kind string, count int) error {
	if err := checkCount(count); err != nil {
		return err
	}
	from := b.holder
	return from.world.Atomically(func() error {
		taken, err := from.take(from.world.kind(kind), count)
		for _, items := range taken {
			if err := to.(bag).holder.receive(items, from); err != nil {
				return err
			}
		}
		return err
	})
}

func (b bag) Item(kind string) rules.Fields {
	slot := b.holder.SlotOf(kind)
	if slot < 0 {
		return nil
	}
	return itemFields{b.holder, slot}
}
