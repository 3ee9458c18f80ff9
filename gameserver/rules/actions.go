package rules

// Action is what a player has asked for, once its reach and sight have been checked.
//
// Its handlers are one transaction. What they ask of the engine takes effect only if all return nil. An error other than a
// refusal, or a panic, is logged as a bug, and play goes on. Go variables are not undone, so keep what lasts in fields.
type Action struct {
	Name   string
	Actor  Player
	Target Entity // nil if it has none
	// Item is the kind of item that it is about, if any: the one placed, dropped, moved, consumed, bought, sold or used.
	Item string
	// Text and Count are as the client sent them, and must not be trusted. For crafting, the text is the recipe.
	Text  string
	Count int
	// Gained is, after a built-in action, how many items of each kind it gave the actor. After placing, the Target is the new thing.
	Gained map[string]int
}

// Refusal is an error that the player is shown.
type Refusal string

func (r Refusal) Error() string { return string(r) }

// Refuse returns a refusal.
func Refuse(why string) error { return Refusal(why) }
