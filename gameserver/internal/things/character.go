package things

import (
	"slices"

	"ridgeline/gameserver/internal/content"
	"ridgeline/gameserver/rules"
	"ridgeline/shared/loginapi"
	"ridgeline/shared/movement"
	"ridgeline/shared/protocol"
	"ridgeline/terrain"
)

// Body is a character as the simulation has it.
type Body interface {
	rules.Player
	Facing() movement.Angle
	// Drawn returns where a client that was drawing some moment had its feet.
	Drawn(protocol.ViewTime) terrain.Vec3
	// Ignores reports whether its player wants nothing from another.
	Ignores(rules.Player) bool
	// TakeMail returns the mail that has come since it was last called.
	TakeMail() []loginapi.Mail
}

// Character is the side of a player that has items and takes actions. It has the methods of rules.Entity that a Body lacks.
type Character struct {
	holder
	characterState
	body  Body
	index int32 // in the scene
	left  bool
	away  bool // it is a ghost, or on its way to another server

	errands      errands
	lettersSince uint32          // the tick from which it knows what letters it has had
	mail         []loginapi.Mail // that has not fitted yet
	fightEndsAt  uint32
	healsAt      uint32
	shownHealth  uint16
	view         view
}

// characterState is what a transaction can change, besides items, fields and health.
type characterState struct {
	held       int
	placed     int // things
	window     window
	trade      *trade
	knockedOut bool
}

// Join adds a character, with what it had when it was last stored, or nil if it is new to the game. In a realm it is told how
// many things the character has placed, since some may be far away.
func (w *World) Join(body Body, index int32, had *loginapi.Belongings, placed int) *Character {
	c := &Character{body: body, index: index, lettersSince: w.tick}
	c.holder = holder{world: w, id: body.ID(), character: c}
	w.characters = append(w.characters, c)
	w.playing[c.id] = c
	if !w.content.HasThings() {
		return c
	}

	c.placed = placed
	if w.realm == nil {
		c.placed = w.placed[c.id]
	}
	usual := &w.content.Character
	c.slots = make([]stack, usual.Bag+len(usual.Equipment))
	status := body.Status()
	status.MaxHealth = uint16(usual.Health)
	status.Health = status.MaxHealth
	w.showing.seat(index, &c.holder)
	c.Forget()
	c.touch() // which also records that it has been here
	if had == nil {
		w.transact("start", func() error { return c.exchange(nil, usual.StartsWith, 1) })
		return c
	}
	status.Health = uint16(min(max(had.Health, 0), usual.Health))
	c.held = min(max(had.Held, 0), max(usual.Hotbar-1, 0))
	c.knockedOut = status.Health == 0 // so it comes round at once, at the spawn
	c.restoreGoods(had.Fields, had.Items)
	return c
}

// Leave takes a character out. Store must be called before its seat is given up.
func (c *Character) Leave() {
	w := c.world
	if w.content.HasThings() {
		c.touch()
		c.endTrade()
		w.showing.seat(c.index, nil)
	}
	c.errands.wants = nil
	c.left = true
	delete(w.playing, c.id)
	w.characters = slices.DeleteFunc(w.characters, func(other *Character) bool { return other == c })
}

// choreTicks is how often a character's mail is looked for.
const choreTicks = 5

func (c *Character) step() {
	if (c.world.tick+uint32(c.index))%choreTicks == 0 {
		c.openMail()
		c.recover()
	}
	if c.window.about != nil {
		c.watchWindow()
	}
	if c.trade != nil {
		c.trade.watch()
	}
	c.runErrands()
}

// Kind implements rules.Entity.
func (c *Character) Kind() string { return "" }

// Feet implements rules.Entity.
func (c *Character) Feet() terrain.Vec3 { return c.body.Body().Feet }

// Health implements rules.Entity.
func (c *Character) Health() (now, most int) {
	status := c.body.Status()
	return int(status.Health), int(status.MaxHealth)
}

// Held implements rules.Player.
func (c *Character) Held() string {
	if kind := c.inHand(); kind != nil {
		return kind.Name
	}
	return ""
}

func (c *Character) inHand() *content.Kind {
	if c.held >= len(c.slots) {
		return nil
	}
	return c.slots[c.held].kind
}

// wearOut counts one use of what is in the hand, which may break it.
func (c *Character) wearOut() {
	kind := c.inHand()
	if kind == nil || kind.Lasts == 0 {
		return
	}
	c.touch()
	c.slots[c.held].wear++
	if c.slots[c.held].wear >= kind.Lasts {
		c.noteEnd(c.takeFrom(c.held, 1))
		c.body.Tell(kind.Title + " has worn out.")
	}
}
