package loginapi

import "math"

// Limits on Progress.
const (
	MaxStats    = 32
	MaxStatName = 32 // bytes
)

// Progress is what a character has earned, in one game and any of its worlds.
type Progress struct {
	XP int64 `json:"xp"`
	// Stats are lifetime counts, named by the rules that kept them.
	Stats map[string]int64 `json:"stats,omitempty"`
}

const xpPerLevelSquared = 50

// Level returns the level that so much experience makes, from 1.
func Level(xp int64) int { return 1 + int(math.Sqrt(float64(max(xp, 0))/xpPerLevelSquared)) }

// LevelXP returns the experience at which a level starts.
func LevelXP(level int) int64 { return xpPerLevelSquared * int64(level-1) * int64(level-1) }

// Leaderboard is the characters with the most experience, from the top.
type Leaderboard struct {
	Leaders []Character `json:"leaders"`
	// Game has the title and the columns. It is zero unless a game was asked for, and from an older login server.
	Game Game `json:"game,omitzero"`
}
