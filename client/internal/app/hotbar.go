package app

import (
	"slices"

	"github.com/hajimehoshi/ebiten/v2"

	"ridgeline/client/internal/keys"
	"ridgeline/shared/protocol"
)

var hotbarKeys = [...]ebiten.Key{
	ebiten.KeyDigit1, ebiten.KeyDigit2, ebiten.KeyDigit3, ebiten.KeyDigit4, ebiten.KeyDigit5,
	ebiten.KeyDigit6, ebiten.KeyDigit7, ebiten.KeyDigit8, ebiten.KeyDigit9, ebiten.KeyDigit0,
}

// hold takes a slot of the hotbar in hand, and shows that without waiting for the server.
func (b *bag) hold(index int) {
	if index != b.held && index < b.app.game.catalogue.HotbarSlots {
		b.held = index
		b.app.game.act(protocol.Action{Name: protocol.ActionHold, From: ownSlot(index)})
	}
}

// takeNumberKeys leaves alone those that the player has bound to something else.
func (b *bag) takeNumberKeys() {
	for i, key := range hotbarKeys {
		if trigger := keys.Trigger(key); trigger.Pressed() && !b.app.Settings.Keys.Binds(trigger) {
			b.hold(i)
		}
	}
}

// turnWheel moves along the hotbar, and round at its ends. A touchpad gives a notch in many parts.
func (b *bag) turnWheel(notches float32) {
	slots := b.app.game.catalogue.HotbarSlots
	b.wheel -= notches
	steps := int(b.wheel)
	b.wheel -= float32(steps)
	if slots > 0 {
		b.hold(((b.held+steps)%slots + slots) % slots)
	}
}

// toolFor returns the slot to do something with: the one held if that will do, else the best in the hotbar, and else the
// best in the pack. If none will, it says what is lacking.
func (b *bag) toolFor(use protocol.Use) (index int, lack string) {
	g := &b.app.game
	suits := func(kind *protocol.ThingKind) bool { return kind.Tool == use.Tool && kind.Tier >= use.Tier }
	if use.Tool == "" || suits(b.inHand()) {
		return b.held, ""
	}
	index = -1
	bestTier := -1
	lack = "needs " + withArticle(use.Tool)
	for i, stack := range b.carried() {
		if i == g.catalogue.HotbarSlots && index >= 0 {
			break
		}
		switch kind := g.kind(stack.Kind); {
		case suits(kind) && kind.Tier > bestTier:
			index = i
			bestTier = kind.Tier
		case kind.Tool == use.Tool:
			lack = "needs a better " + use.Tool
		}
	}
	if index >= 0 {
		return index, ""
	}
	return -1, lack
}

// takeInHand holds a slot's items. From the pack they first move to the hotbar, changing places with what is there.
func (b *bag) takeInHand(index int) {
	if index >= b.app.game.catalogue.HotbarSlots {
		to := b.spareHotbarSlot()
		b.move(ownSlot(index), ownSlot(to), stackAt(b.stacks, index).Count)
		index = to
	}
	b.hold(index)
}

// spareHotbarSlot returns the first that is empty, else the first whose items are of no use in the hand, else the one held.
func (b *bag) spareHotbarSlot() int {
	hotbar := b.stacks[:min(len(b.hotbar.All()), len(b.stacks))]
	empty := slices.IndexFunc(hotbar, func(stack protocol.Stack) bool { return stack.Count == 0 })
	idle := slices.IndexFunc(hotbar, func(stack protocol.Stack) bool {
		kind := b.app.game.kind(stack.Kind)
		return !isHandy(kind) && kind.Heals == 0
	})
	switch {
	case empty >= 0:
		return empty
	case idle >= 0:
		return idle
	default:
		return b.held
	}
}

// isHandy reports whether a kind is used by holding it.
func isHandy(kind *protocol.ThingKind) bool {
	return kind.Placeable || kind.Tool != "" || kind.Damage > 0
}
