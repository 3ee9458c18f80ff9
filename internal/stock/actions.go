package stock

// Reaches of the built-in actions, in metres.
const (
	UseReach    = 3.5
	AttackReach = 2.5
)

// BlowSeconds is the least time between a character's attacks.
const BlowSeconds = 0.6
