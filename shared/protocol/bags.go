package protocol

// Stack is the items in one slot. The zero value is an empty slot.
type Stack struct {
	Kind   KindNumber
	Count  int
	Wear   int // how many of its uses are gone
	Values []Value
}

// Bag is all of the character's own slots.
type Bag struct {
	Held  int // a slot of the hotbar
	Slots []Stack
}

// Window is what the character has open. The zero value is nothing.
type Window struct {
	Target int64      // 0 for a panel that is about no thing
	Kind   KindNumber // the target's
	Panel  string     // "" for the built-in window that suits the kind
	Slots  []Stack    // a container's
	// These are told only to the container's owner.
	Access  string
	Allowed []string
}

// TradeStage is how far a trade has come.
type TradeStage uint8

// The stages.
const (
	TradeNone     TradeStage = iota
	TradeInviting            // the partner has been asked
	TradeInvited             // the partner is asking
	TradeOpen
	TradeStoring // both have accepted, and the items have changed hands
	TradeDone    // and that has been stored
)

// Trade is the character's dealings with another.
type Trade struct {
	Stage       TradeStage
	Partner     int64
	PartnerName string
	// Version rises with each change to either offer, which withdraws both acceptances.
	Version                   int32
	Giving, Getting           []Offer
	Accepted, PartnerAccepted bool
}

// Offer is some of a stack, which stays in its bag until the trade is done.
type Offer struct {
	Slot int // of the character's own bag; 0 in the partner's offers
	Stack
}
