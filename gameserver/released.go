package gameserver

import (
	"ridgeline/gameserver/games/lasertag"
	"ridgeline/gameserver/rules"
	"ridgeline/shared/world"
)

// impliedRules are for a Config that has none. Programs of the first release count on getting laser tag that way, so this
// is the one place where the engine names a game.
func impliedRules(w *world.World) rules.Rules {
	if len(w.Teams) == 0 || w.Content != "" {
		return nil
	}
	return lasertag.New()
}
