package app

import (
	"fmt"
	"slices"
	"strings"

	"ridgeline/shared/protocol"
)

// itemButtons is how many of an item's uses the bag's window shows at once.
const itemButtons = 3

// item is the stack that is chosen in the bag's window, and what can be done with it.
type item struct {
	app   *App
	index int // among the character's slots

	kind, title, about, facts string
	canSplit                  bool
	buttons                   [itemButtons]itemUse
	skipped                   int // uses, when there are more than buttons
}

type itemUse struct {
	title string
	do    func()
}

func (m *item) bind(a *App) {
	m.app = a
	s := a.Scope
	s.Texts["item.kind"] = &m.kind
	s.Texts["item.title"] = &m.title
	s.Texts["item.about"] = &m.about
	s.Texts["item.facts"] = &m.facts
	s.Flags["item.can-split"] = &m.canSplit
	for i := range m.buttons {
		button := &m.buttons[i]
		s.Texts[fmt.Sprint("item.use-", i+1)] = &button.title
		s.Handlers[fmt.Sprint("use-item-", i+1)] = func() {
			if button.do != nil {
				button.do()
			}
		}
	}
	s.Handlers["split-item"] = m.split
	s.Handlers["drop-item"] = func() { a.bag.drag(ownSlot(m.index), nil, 0) }
}

func (m *item) choose(index int) {
	m.index = index
	m.skipped = 0
	m.fill()
}

func (m *item) fill() {
	stack := stackAt(m.app.bag.stacks, m.index)
	kind := m.app.game.kind(stack.Kind)
	m.kind = kind.Name
	m.title = counted(kind.Title, stack.Count)
	m.about = kind.About
	m.facts = strings.ReplaceAll(m.app.game.tip(stack).Facts, "\n", " · ")
	m.canSplit = stack.Count > 1

	uses := m.usesOf(m.index)
	if len(uses) > itemButtons {
		m.skipped %= len(uses)
		uses = slices.Concat(uses[m.skipped:], uses[:m.skipped])
		uses[itemButtons-1] = itemUse{"More…", func() {
			m.skipped += itemButtons - 1
			m.fill()
		}}
	}
	m.buttons = [itemButtons]itemUse{}
	copy(m.buttons[:], uses)
}

// usesOf returns what can be done with a slot's items, the usual thing first.
func (m *item) usesOf(index int) (uses []itemUse) {
	g := &m.app.game
	b := &m.app.bag
	c := g.catalogue
	kind := g.kind(stackAt(b.stacks, index).Kind)
	action := func(name string) func() {
		return func() { g.act(protocol.Action{Name: name, From: ownSlot(index)}) }
	}
	if kind.Heals > 0 {
		uses = append(uses, itemUse{"Eat", action(protocol.ActionConsume)})
	}
	switch place := slices.Index(c.Equipment, kind.Worn); {
	case place < 0:
	case index >= c.BagSlots:
		uses = append(uses, itemUse{"Take off", func() { b.moveAcross(index) }})
	default:
		uses = append(uses, itemUse{"Wear", func() { b.move(ownSlot(index), ownSlot(c.BagSlots+place), 1) }})
	}
	for _, use := range kind.ItemUses {
		uses = append(uses, itemUse{use.Title, action(use.Action)})
	}
	if isHandy(kind) && c.HotbarSlots > 0 {
		uses = append(uses, itemUse{"Hold", func() {
			b.takeInHand(index)
			m.app.windows.close()
		}})
	}
	return uses
}

func (m *item) useOrSplit() {
	if uses := m.usesOf(m.index); len(uses) > 0 {
		uses[0].do()
	} else {
		m.split()
	}
}

// split moves half of the stack to the next empty slot.
func (m *item) split() {
	b := &m.app.bag
	count := stackAt(b.stacks, m.index).Count
	if count < 2 {
		return
	}
	carried := b.carried()
	for step := range carried {
		if next := (m.index + step) % len(carried); carried[next].Count == 0 {
			b.move(ownSlot(m.index), ownSlot(next), count/2)
			return
		}
	}
	m.app.game.refuse("There is no empty slot to split it into.")
}
