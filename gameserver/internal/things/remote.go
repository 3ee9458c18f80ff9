package things

import (
	"hash/fnv"
	"slices"

	"ridgeline/gameserver/internal/realm"
	"ridgeline/gameserver/rules"
	"ridgeline/shared/loginapi"
	"ridgeline/shared/movement"
	"ridgeline/terrain"
)

// Realm is the other servers of the world. What is theirs is remote: it can be seen and read here, but not changed.
type Realm interface {
	Owns(loginapi.Tile) bool
	// Post carries a message to whichever server has its target.
	Post(to int64, m rules.Message)
}

// anchor is where a thing is stored as being, which decides its tile. A creature's does not follow it about.
func (t *Thing) anchor() terrain.Vec3 {
	if t.creature != nil {
		return t.creature.anchor
	}
	return t.at
}

func (t *Thing) tile() loginapi.Tile { return t.world.tiles.TileAt(t.anchor()) }

func (w *World) owns(tile loginapi.Tile) bool { return w.realm == nil || w.realm.Owns(tile) }

func (h *holder) remote() bool {
	switch {
	case h.world.realm == nil:
		return false
	case h.character != nil:
		return h.character.away
	}
	return !h.thing.fresh && !h.world.realm.Owns(h.thing.tile())
}

// mayChange reports whether it is here to be changed. A handler that tries to change what is remote has a bug.
func (h *holder) mayChange() bool {
	if h.gone() {
		return false
	}
	remote := h.remote()
	if remote && h.world.InTransaction() {
		panic(h.entity().Name() + " is on another server of the realm, and cannot be changed from here; send it a message")
	}
	return !remote
}

// MayChange is mayChange, for the side of a character that the simulation has.
func (c *Character) MayChange() bool { return c.mayChange() }

// foundingID is the id of a thing that Ensure makes in Start. Each server of a realm makes it, and all must mean the same one.
func foundingID(name string) int64 {
	const first = 1 << 61 // above any run's ids, and below those of what grows
	hash := fnv.New64a()
	hash.Write([]byte(name))
	return first | int64(hash.Sum64()>>4)
}

// Destination is where a character must go to do what it has asked: to a tile's owner or, if Character is not 0, to meet one.
type Destination struct {
	Tile      loginapi.Tile
	Character int64
}

const (
	refusalElsewhere = rules.Refusal("That cannot be reached just now. Try again.")
	// elsewhereTicks is how long an action waits for its actor to be handed over, or for a tile to have an owner.
	elsewhereTicks = 6 * movement.TickRate
)

// goTo refuses an action that must be done on another server, and notes where.
func (c *Character) goTo(where Destination) error {
	c.errands.wants = &where
	return refusalElsewhere
}

func (h *holder) destination() Destination {
	if h.thing != nil {
		return Destination{Tile: h.thing.tile()}
	}
	return Destination{Character: h.id}
}

// Wants returns where its next action has to be done, or nil.
func (c *Character) Wants() *Destination { return c.errands.wants }

// Engaged reports whether it is in the middle of something that would not outlast a hand-over.
func (c *Character) Engaged() bool {
	trading := c.trade != nil && !c.trade.done()
	return c.errands.timed != nil || c.window != window{} || trading
}

// Busy reports whether it is Engaged, or has actions waiting.
func (c *Character) Busy() bool { return c.Engaged() || len(c.errands.waiting) > 0 }

// PackUp readies a character to be handed over. Call Store next, and then Depart.
func (c *Character) PackUp() {
	c.stopTimed()
	c.Close()
	c.endTrade()
	if c.world.content.HasThings() {
		c.touch()
	}
}

// Depart makes it remote. It is still told of things, and its actions wait.
func (c *Character) Depart() {
	c.away = true
	c.errands.wants = nil
	c.mail = nil // the next lease is sent it again
}

// Return is for a character that was not handed over after all.
func (c *Character) Return() { c.away = false }

// Answered reports whether its client has been sent the outcome of every action that was done.
func (c *Character) Answered() bool { return len(c.errands.untold) == 0 }

// Kit returns what its next server needs, besides what is stored.
func (c *Character) Kit() realm.Kit {
	return realm.Kit{Fields: c.fields, ReadyAt: c.errands.readyAt, FightEndsAt: c.fightEndsAt, HealsAt: c.healsAt, Letters: c.letters}
}

// Unpack gives a character that has just joined what it had on its last server.
func (c *Character) Unpack(kit realm.Kit) {
	c.fields = kit.Fields
	c.errands.readyAt = kit.ReadyAt
	c.fightEndsAt = kit.FightEndsAt
	c.healsAt = kit.HealsAt
	c.letters = kit.Letters
	c.lettersSince = 0
}

// rememberedLetters is how many of the latest letters a holder knows again. They are repeated for only a few seconds.
const rememberedLetters = 256

// Deliver hands over a letter, unless it has been already. It reports false if the letter's target is not here.
func (w *World) Deliver(l realm.Letter) bool {
	to := w.holder(l.To)
	if to == nil || to.remote() {
		return false
	}
	mayHaveHadIt := to.character != nil && l.Tick < to.character.lettersSince
	if !mayHaveHadIt && !slices.Contains(to.letters, l.ID) {
		to.letters = append(to.letters[max(len(to.letters)-rememberedLetters+1, 0):], l.ID)
		w.transact(l.Message.Name, func() error { return to.handle(l.Message) })
	}
	return true
}

// TileOf returns the tile of a thing, if it is known here.
func (w *World) TileOf(id int64) (loginapi.Tile, bool) {
	if t := w.thing(id); t != nil {
		return t.tile(), true
	}
	return loginapi.Tile{}, false
}
