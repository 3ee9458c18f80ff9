package app

import (
	"time"

	"ridgeline/client/internal/keys"
	"ridgeline/internal/stock"
	"ridgeline/shared/movement"
	"ridgeline/shared/protocol"
)

const (
	// blowInterval is a little over the server's time between blows, so that a held button is never refused.
	blowInterval = (stock.BlowSeconds*1000 + 50) * time.Millisecond
	// removeTime is how long the key is held to remove something, so that it is no accident.
	removeTime = time.Second
)

// hands turns the keys of a game with things into actions.
type hands struct {
	app *App

	firing    bool // in the last frame
	usedThing bool // with the Use key, which must not go on to open a door while it stays down
	// repeated is the action that is asked for again while its key stays down, until one is refused.
	repeated  string
	repeatKey keys.Action
	refusals  int
	struckAt  time.Time

	turns    int    // quarters, that the player has added to what is being placed
	obstacle string // why it would not fit, or ""

	removing     int64 // the thing, or 0
	removingFrom time.Time
}

// take acts on a frame's keys, and returns the input without the buttons that it has used up.
func (h *hands) take(p *play, in movement.Input, hasKeys bool) movement.Input {
	a := h.app
	bound := a.Settings.Keys
	firing := in.Buttons&movement.Fire != 0
	fired := firing && !h.firing
	h.firing = firing
	h.usedThing = h.usedThing && bound[keys.Use].Held()

	inWindow := hasKeys && a.windows.takeKeys()
	self := p.session.Self()
	free := hasKeys && !inWindow && !self.Out
	answering := hasKeys && a.trade.takeKeys()
	if hasKeys && a.game.hasBag && p.world.Site.Riding(self.Feet) < 0 {
		a.bag.takeNumberKeys()
	}
	shoots := a.game.blaster && stackAt(a.bag.stacks, a.bag.held).Count == 0
	if free && a.game.hasThings {
		a.bag.turnWheel(a.Wheel())
		h.takeUseKeys(answering)
		if fired && !shoots {
			h.fire(p)
		}
		h.repeat(p)
	} else {
		h.repeated = ""
	}
	h.takeRemoveKey(free && !answering)

	h.usedThing = h.usedThing || inWindow
	if !shoots || inWindow {
		in.Buttons &^= movement.Fire
	}
	if h.usedThing {
		in.Buttons &^= movement.Use
	}
	return in
}

func (h *hands) takeUseKeys(answering bool) {
	a := h.app
	bound := a.Settings.Keys
	if use, ok := a.aim.use(keys.Use); ok && bound[keys.Use].Pressed() {
		h.usedThing = true
		h.begin(use, keys.Use)
	}
	if use, ok := a.aim.use(keys.OtherUse); ok && bound[keys.OtherUse].Pressed() && !answering {
		h.begin(use, keys.OtherUse)
	}
	if bound[keys.Turn].Pressed() {
		h.turns++
		a.aim.skipped++
	}
}

func (h *hands) fire(p *play) {
	a := h.app
	held := a.bag.inHand()
	from := ownSlot(a.bag.held)
	gather, gatherable := a.aim.gathering()
	switch {
	case a.aim.attack:
		h.beginRepeating(protocol.ActionAttack, keys.Fire)
		h.strike(p)
	case held.Placeable && p.ghost.Kind != 0:
		a.game.act(protocol.Action{Name: protocol.ActionPlace, From: from, X: p.ghost.At.X, Z: p.ghost.At.Z, Yaw: p.ghost.Yaw})
		p.swing()
	case gatherable:
		h.begin(gather, keys.Fire)
	case held.Heals > 0:
		a.game.act(protocol.Action{Name: protocol.ActionConsume, From: from})
	default:
		h.beginRepeating(protocol.ActionAttack, keys.Fire)
		h.strike(p)
	}
}

func (h *hands) begin(use protocol.Use, key keys.Action) {
	h.beginRepeating(use.Action, key)
	h.use(use)
}

func (h *hands) beginRepeating(action string, key keys.Action) {
	h.repeated = action
	h.repeatKey = key
	h.refusals = h.app.game.refusals
}

// repeat goes on attacking or gathering. Other actions happen once for each press.
func (h *hands) repeat(p *play) {
	a := h.app
	if !a.Settings.Keys[h.repeatKey].Held() || a.game.refusals != h.refusals {
		h.repeated = ""
	}
	gather, gatherable := a.aim.gathering()
	switch {
	case h.repeated == protocol.ActionAttack:
		h.strike(p)
	case h.repeated == protocol.ActionGather && gatherable && !a.game.awaits(protocol.ActionGather):
		h.use(gather)
	}
}

// use takes the right tool in hand first.
func (h *hands) use(use protocol.Use) {
	a := h.app
	if a.game.awaitsOn(use.Action, a.aim.target.ID) {
		return
	}
	tool, lack := a.bag.toolFor(use)
	if lack != "" {
		a.game.refuse("That " + lack + ".")
		return
	}
	a.bag.takeInHand(tool)
	a.game.act(protocol.Action{Name: use.Action, Target: a.aim.target.ID})
}

// strike hits what is in reach, or else the air.
func (h *hands) strike(p *play) {
	a := h.app
	if a.Now.Sub(h.struckAt) < blowInterval || a.game.awaits(protocol.ActionAttack) {
		return
	}
	h.struckAt = a.Now
	blow := protocol.Action{Name: protocol.ActionAttack}
	isCharacter := a.aim.target.Kind == 0 && a.aim.target.Metres <= stock.AttackReach
	if a.aim.attack || isCharacter {
		blow.Target = a.aim.target.ID
	}
	a.game.act(blow)
	p.swing()
}

// takeRemoveKey starts afresh for each thing, so that a key left down cannot take what stands behind.
func (h *hands) takeRemoveKey(free bool) {
	a := h.app
	key := a.Settings.Keys[keys.Remove]
	if key.Pressed() {
		h.removing = a.aim.target.ID
		h.removingFrom = a.Now
	}
	if !free || !key.Held() || !a.aim.mine || a.aim.target.ID != h.removing {
		h.removing = 0
	}
	if h.removing != 0 && h.removed() >= 1 {
		a.game.act(protocol.Action{Name: protocol.ActionRemove, Target: h.removing})
		h.removing = 0
	}
}

// removed returns how much of the time to hold the key has passed.
func (h *hands) removed() float64 {
	return h.app.Now.Sub(h.removingFrom).Seconds() / removeTime.Seconds()
}
