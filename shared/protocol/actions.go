package protocol

import "ridgeline/shared/movement"

// The built-in actions, each with the parts of an Action that it reads. A game adds its own, which read what they like.
const (
	ActionGather   = "gather"   // Target
	ActionAttack   = "attack"   // View, and Target, which is 0 for a blow at the air
	ActionPickUp   = "pick-up"  // Target: a pile
	ActionOpen     = "open"     // Target: a container, a shop or a station
	ActionClose    = "close"    // shuts the open window, and ends a trade or an invitation to one
	ActionHold     = "hold"     // From: a slot of the hotbar
	ActionMove     = "move"     // From, To and Count
	ActionDrop     = "drop"     // From and Count
	ActionConsume  = "consume"  // From
	ActionCraft    = "craft"    // Text: the recipe; Count: how many times
	ActionBuy      = "buy"      // Target: the shop; Text: the kind; Count
	ActionSell     = "sell"     // likewise
	ActionPlace    = "place"    // From, X, Z and Yaw
	ActionRemove   = "remove"   // Target: something of one's own
	ActionAccess   = "access"   // Target; Text: AccessOwner, AccessList or AccessAnyone
	ActionAllow    = "allow"    // Target; Text: the name of a character who is playing, to put on its list
	ActionDisallow = "disallow" // Target; Text: a name on its list
	ActionTrade    = "trade"    // Target: a character to invite, or whose invitation is taken up
	ActionOffer    = "offer"    // From and Count, in place of what was offered from that slot
	ActionWithdraw = "withdraw" // From: the slot of the bag whose offer is taken back
	ActionAccept   = "accept"   // Count: the Version of the trade that is accepted
	ActionUnstuck  = "unstuck"  // goes back to the spawn, after a wait
	ActionCancel   = "cancel"   // gives up the timed action that is under way

	ActionChooseLook = "choose-look" // Text: see [Catalogue.LookText]
)

// Who may open a container.
const (
	AccessOwner  = "owner"
	AccessList   = "list"
	AccessAnyone = "anyone"
)

// MaxCount is the most items in a stack, and the largest Count that an action may move.
const MaxCount = 1_000_000

// MaxUnanswered is how many actions a client may have sent that have no Outcome yet. The server refuses those beyond.
const MaxUnanswered = 16

// Action is something that a player asks for.
type Action struct {
	// Number rises by one with each, from 1, and goes on rising when a character is resumed. One that has been seen is ignored.
	Number   uint32
	Name     string
	Target   int64
	Text     string
	From, To Slot
	Count    int32
	X, Z     float32
	Yaw      movement.Angle
	View     ViewTime
}

// Slot is a place for one stack of items.
type Slot struct {
	Container bool  // of the open container, and not of the character
	Index     int16 // from 0, or Anywhere
}

// Anywhere is the index, in an action's To, for whichever slots have room.
const Anywhere = -1

// Outcome answers an action, once it is over.
type Outcome struct {
	Number  uint32
	Refusal string // for the player to read; "" if it was done
}

// Progress says that a timed action has begun. Its Outcome ends it.
type Progress struct {
	Number   uint32
	Title    string
	From, To uint32 // ticks
}
