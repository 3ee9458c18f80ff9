package protocol

import (
	"math"

	"ridgeline/shared/movement"
	"ridgeline/shared/world"
	"ridgeline/terrain"
)

// Catalogue is all that a client needs to know of a game's content. It travels as JSON, and is cached by its hash.
type Catalogue struct {
	Game  string `json:"game"`
	Title string `json:"title"`
	// HasThings says that the world is stored, so that each server of the game is a separate copy of it.
	HasThings bool `json:"has_things,omitempty"`
	// Hand is the model that a character holds when it holds no item, or "".
	Hand string `json:"hand,omitempty"`
	// HUD names the built-in parts of the HUD, and the panels, that are always shown.
	HUD []string `json:"hud,omitempty"`

	// A character's slots are its bag's, which start with the hotbar's, and then one for each of Equipment.
	BagSlots    int      `json:"bag_slots,omitempty"`
	HotbarSlots int      `json:"hotbar_slots,omitempty"`
	Equipment   []string `json:"equipment,omitempty"`
	Fields      []Field  `json:"fields,omitempty"` // a character's

	Kinds   []ThingKind       `json:"kinds,omitempty"` // the first is number 1
	Recipes []Recipe          `json:"recipes,omitempty"`
	Panels  map[string]string `json:"panels,omitempty"` // layouts, by name

	// These need FeatureArt. Wherever a model is named, one of Models comes before a built-in one.
	Models map[string]FileModel `json:"models,omitempty"`
	Looks  []OfferedLook        `json:"looks,omitempty"`
	Sounds Sounds               `json:"sounds,omitempty"` // a character's
}

// KindNumber is a kind's place in a catalogue, from 1. It is 0 for none.
type KindNumber uint16

// Kind returns the kind with a number, or nil.
func (c *Catalogue) Kind(number KindNumber) *ThingKind {
	if number == 0 || int(number) > len(c.Kinds) {
		return nil
	}
	return &c.Kinds[number-1]
}

// Number returns the number of the kind with a name, or 0.
func (c *Catalogue) Number(name string) KindNumber {
	for i := range c.Kinds {
		if c.Kinds[i].Name == name {
			return KindNumber(i + 1)
		}
	}
	return 0
}

// ThingKind is a sort of thing or item.
type ThingKind struct {
	Name   string  `json:"name"`
	Title  string  `json:"title"`
	About  string  `json:"about,omitempty"`
	Model  string  `json:"model"`
	Colour string  `json:"colour,omitempty"` // #rrggbb, for the model's main part
	Size   float32 `json:"size"`             // times the model's own
	Fields []Field `json:"fields,omitempty"`
	Sounds Sounds  `json:"sounds,omitempty"`

	// Bounds is what is aimed at, and Solids what is bumped into, for one that stands at the origin and faces north.
	Bounds terrain.Box   `json:"bounds"`
	Solids []terrain.Box `json:"solids,omitempty"`
	// SpentModel is drawn while it is used up. If that is "", nothing is. A spent thing is not solid, unless it is scenery.
	SpentModel string `json:"spent_model,omitempty"`
	// Scenery lists the world's props that are things of this kind.
	Scenery  []world.PropKind `json:"scenery,omitempty"`
	Creature bool             `json:"creature,omitempty"`
	Health   int              `json:"health,omitempty"` // 0 if it cannot be harmed
	// Uses are the actions that can be aimed at it, the usual one first.
	Uses []Use `json:"uses,omitempty"`
	// Sells and Buys are its prices as a shop, in items of the kind Currency.
	Sells    []Amount   `json:"sells,omitempty"`
	Buys     []Amount   `json:"buys,omitempty"`
	Currency KindNumber `json:"currency,omitempty"`

	// The rest is about it as an item.
	Stack     int    `json:"stack"`
	Placeable bool   `json:"placeable,omitempty"`
	Tool      string `json:"tool,omitempty"`
	Tier      int    `json:"tier,omitempty"`
	Damage    int    `json:"damage,omitempty"`
	Lasts     int    `json:"lasts,omitempty"` // uses before it breaks; 0 for ever
	Heals     int    `json:"heals,omitempty"`
	Worn      string `json:"worn,omitempty"` // the equipment slot that takes it
	Armour    int    `json:"armour,omitempty"`
	// ItemUses are the game's own actions that it offers from the bag.
	ItemUses []Use `json:"item_uses,omitempty"`
}

// Use is an action as a player is offered it.
type Use struct {
	Action string  `json:"action"`
	Title  string  `json:"title"`
	Reach  float32 `json:"reach"` // metres, from the eye to the nearest part of the target's bounds
	// Tool, unless it is "", must be in the hand, and of at least that tier.
	Tool string `json:"tool,omitempty"`
	Tier int    `json:"tier,omitempty"`
}

// Field is a named value that a client may be told.
type Field struct {
	Name   string `json:"name"`
	IsText bool   `json:"is_text,omitempty"`
}

// Amount is a number of items, or a price for one.
type Amount struct {
	Kind  KindNumber `json:"kind"`
	Count int        `json:"count"`
}

// Recipe turns some items into others.
type Recipe struct {
	Name    string     `json:"name"`
	Takes   []Amount   `json:"takes"`
	Gives   []Amount   `json:"gives"`
	Station KindNumber `json:"station,omitempty"` // which must be within StationMetres
	Seconds float64    `json:"seconds"`
}

// Distances in metres, which client and server must agree on.
const (
	StationMetres = 4  // from the feet to a recipe's station
	PlaceMetres   = 8  // from the feet to the middle of what is placed
	TradeMetres   = 10 // between two who trade
)

// QuarterTurns returns the number of right angles, 0 to 3, that is nearest to a yaw. Bounds and solids turn only by those.
func QuarterTurns(yaw movement.Angle) int { return int(uint16(yaw)+1<<13) >> 14 & 3 }

// Placed returns one of a kind's boxes for a thing that stands somewhere.
func Placed(box terrain.Box, at terrain.Vec3, yaw movement.Angle) terrain.Box {
	for range QuarterTurns(yaw) {
		box = terrain.Box{
			Low:  terrain.Vec3{X: -box.High.Z, Y: box.Low.Y, Z: box.Low.X},
			High: terrain.Vec3{X: -box.Low.Z, Y: box.High.Y, Z: box.High.X},
		}
	}
	return box.Moved(at)
}

// Snapped rounds a point to the PoseResolution, at which things stand.
func Snapped(at terrain.Vec3) terrain.Vec3 {
	snap := func(metres float32) float32 {
		return float32(math.Round(float64(metres)*PoseResolution) / PoseResolution)
	}
	return terrain.Vec3{X: snap(at.X), Y: snap(at.Y), Z: snap(at.Z)}
}
