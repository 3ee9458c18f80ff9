package app

import (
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

// toolFor returns the slot of the hotbar to do something with: the one held if that will do, and otherwise the best.
// If none will, it says what is lacking.
func (b *bag) toolFor(use protocol.Use) (index int, lack string) {
	g := &b.app.game
	suits := func(kind *protocol.ThingKind) bool { return kind.Tool == use.Tool && kind.Tier >= use.Tier }
	if use.Tool == "" || suits(b.inHand()) {
		return b.held, ""
	}
	index = -1
	bestTier := -1
	var packed, tooPoor bool
	for i, stack := range b.carried() {
		switch kind := g.kind(stack.Kind); {
		case !suits(kind):
			tooPoor = tooPoor || kind.Tool == use.Tool
		case i >= g.catalogue.HotbarSlots:
			packed = true
		case kind.Tier > bestTier:
			index = i
			bestTier = kind.Tier
		}
	}
	switch {
	case index >= 0:
		return index, ""
	case packed:
		return -1, "needs your " + use.Tool + " in the hotbar"
	case tooPoor:
		return -1, "needs a better " + use.Tool
	default:
		return -1, "needs " + withArticle(use.Tool)
	}
}
