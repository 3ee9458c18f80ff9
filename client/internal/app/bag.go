package app

import (
	"fmt"
	"slices"

	"ridgeline/client/internal/gui"
	"ridgeline/shared/protocol"
)

// leastColumns keeps the bag of a game with a short hotbar from being a tower.
const leastColumns = 6

// bag is the character's own slots, in three grids: the hotbar, the pack and the equipment.
type bag struct {
	app    *App
	stacks []protocol.Stack
	held   int // as the player last chose, which the server may not know yet

	hotbar, pack, equipment gui.Slots
	heldTitle, armour       string
	hasEquipment            bool
	wheel                   float32 // the part of a notch that has not yet moved the selection
}

func (b *bag) bind(a *App) {
	b.app = a
	s := a.Scope
	for name, slots := range map[string]*gui.Slots{"hotbar": &b.hotbar, "pack": &b.pack, "equipment": &b.equipment} {
		s.Slots[name] = slots
		slots.OnClick = func(index int, how gui.Click) { b.click(b.first(slots)+index, how) }
		slots.OnDrag = func(index int, to *gui.Slots, toIndex int) { b.drag(ownSlot(b.first(slots)+index), to, toIndex) }
	}
	s.Texts["held"] = &b.heldTitle
	s.Texts["armour"] = &b.armour
	s.Flags["equipment.any"] = &b.hasEquipment
}

// first returns the index, among all the character's slots, of the first in a grid.
func (b *bag) first(slots *gui.Slots) int {
	c := b.app.game.catalogue
	switch slots {
	case &b.pack:
		return c.HotbarSlots
	case &b.equipment:
		return c.BagSlots
	default:
		return 0
	}
}

// carried returns the stacks that are not being worn.
func (b *bag) carried() []protocol.Stack {
	return b.stacks[:max(min(b.app.game.catalogue.BagSlots, len(b.stacks)), 0)]
}

func (b *bag) count(kind protocol.KindNumber) (total int) {
	for _, stack := range b.carried() {
		if stack.Kind == kind {
			total += stack.Count
		}
	}
	return total
}

func (b *bag) inHand() *protocol.ThingKind { return b.app.game.kind(stackAt(b.stacks, b.held).Kind) }

// fill makes the grids show the stacks.
func (b *bag) fill() {
	g := &b.app.game
	c := g.catalogue
	all := make([]gui.Slot, len(b.stacks))
	armour := 0
	for i, stack := range b.stacks {
		all[i] = g.slot(stack, b.hint(i))
		all[i].Faded = b.app.trade.offered(i) > 0
		worn := i - c.BagSlots
		switch {
		case i < min(c.HotbarSlots, len(hotbarKeys)):
			all[i].Label = fmt.Sprint((i + 1) % 10)
		case worn >= 0 && worn < len(c.Equipment) && stack.Count == 0:
			all[i].Label = capital(c.Equipment[worn])
		case worn >= 0:
			armour += g.kind(stack.Kind).Armour
		}
	}
	packEnd := len(b.carried())
	hotbarEnd := max(min(c.HotbarSlots, packEnd), 0)
	b.hotbar.Set(all[:hotbarEnd])
	b.pack.Set(all[hotbarEnd:packEnd])
	b.equipment.Set(all[packEnd:])
	b.hotbar.Columns = hotbarEnd
	b.pack.Columns = max(hotbarEnd, leastColumns)
	b.equipment.Columns = min(len(all)-packEnd, b.pack.Columns)
	b.hasEquipment = len(all) > packEnd
	b.armour = ""
	if armour > 0 {
		b.armour = fmt.Sprintf("Armour %d%%", armour)
	}
}

// mark shows the slot that is chosen in the bag's window, and otherwise the one that is held.
func (b *bag) mark() {
	b.heldTitle = b.inHand().Title
	marked := b.held
	if b.app.windows.shown == bagWindow {
		marked = b.app.item.index
	}
	for _, slots := range [...]*gui.Slots{&b.hotbar, &b.pack, &b.equipment} {
		slots.Selected = marked - b.first(slots)
	}
}

// hint says what clicks on a slot would do in the open window.
func (b *bag) hint(index int) string {
	a := b.app
	switch a.windows.shown {
	case containerWindow:
		return "Shift-click: store all · Right-click: store one"
	case tradeWindow:
		return "Shift-click: offer all · Right-click: offer one more"
	case shopWindow:
		return a.shop.hint(b.stacks[index].Kind)
	}
	if uses := a.item.usesOf(index); len(uses) > 0 {
		return "Right-click: " + uses[0].title
	}
	if b.stacks[index].Count > 1 {
		return "Right-click: Split"
	}
	return ""
}

func (b *bag) click(index int, how gui.Click) {
	a := b.app
	stack := stackAt(b.stacks, index)
	count := stack.Count
	if how == gui.RightClick {
		count = 1
	}
	switch {
	case a.windows.shown == shopWindow:
		a.shop.clickOwn(stack, how)
	case how == gui.PlainClick:
		a.item.choose(index)
	case stack.Count == 0:
	case a.windows.shown == containerWindow:
		b.move(ownSlot(index), protocol.Slot{Container: true, Index: protocol.Anywhere}, count)
	case a.windows.shown == tradeWindow:
		a.trade.offer(index, a.trade.offered(index)+count)
	case how == gui.ShiftClick:
		b.moveAcross(index)
	default:
		a.item.choose(index)
		a.item.useOrSplit()
	}
}

// drag takes a whole stack, of the character's or the container's, to where it was let go.
func (b *bag) drag(from protocol.Slot, to *gui.Slots, toIndex int) {
	a := b.app
	count := stackAt(b.stacks, int(from.Index)).Count
	if from.Container {
		count = stackAt(a.windows.window.Slots, int(from.Index)).Count
	}
	switch to {
	case nil:
		a.game.act(protocol.Action{Name: protocol.ActionDrop, From: from, Count: int32(count)})
	case &a.container.slots:
		b.move(from, protocol.Slot{Container: true, Index: int16(toIndex)}, count)
	case &a.trade.giving:
		a.trade.offer(int(from.Index), count)
	case &b.hotbar, &b.pack, &b.equipment:
		b.move(from, ownSlot(b.first(to)+toIndex), count)
		a.item.choose(b.first(to) + toIndex)
	}
}

func (b *bag) move(from, to protocol.Slot, count int) {
	b.app.game.act(protocol.Action{Name: protocol.ActionMove, From: from, To: to, Count: int32(count)})
}

// moveAcross sends a stack from the hotbar to the pack, or the other way. What is worn goes to the pack.
func (b *bag) moveAcross(index int) {
	b.move(ownSlot(index), ownSlot(protocol.Anywhere), stackAt(b.stacks, index).Count)
}

// follow takes the server's word, and reports whether the stacks have changed.
func (b *bag) follow(told protocol.Bag) (changed bool) {
	if !b.app.game.awaits(protocol.ActionHold) {
		b.held = told.Held
	}
	if slices.EqualFunc(told.Slots, b.stacks, sameStack) {
		return false
	}
	b.stacks = slices.Clone(told.Slots)
	return true
}
