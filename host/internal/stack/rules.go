package stack

import (
	"fmt"

	"ridgeline/gameserver/rules"
	"ridgeline/shared/world"
)

// RulesMaker makes the rules of one game server. It is nil for the built-in ones.
type RulesMaker func(*world.World) (rules.Rules, error)

// For returns what to put in gameserver.Config.Rules.
func (m RulesMaker) For(w *world.World) (rules.Rules, error) {
	if m == nil {
		return nil, nil
	}
	made, err := m(w)
	if err != nil {
		return nil, fmt.Errorf("cannot play in the world %q: %w", w.Name, err)
	}
	return made, nil
}
