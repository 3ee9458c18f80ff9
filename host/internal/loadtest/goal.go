package loadtest

import (
	"math/rand/v2"
	"slices"

	"ridgeline/client/session"
	"ridgeline/shared/movement"
	"ridgeline/shared/protocol"
)

// goalTicks is how long a bot collects for one recipe, whose ingredients may be nowhere near.
const goalTicks = 60 * movement.TickRate

// goal is the recipe that a gatherer is collecting for. The catalogue does not say what gathering gives, so it finds out.
type goal struct {
	recipe protocol.Recipe // it has no name if there is none
	until  int
	before []protocol.Stack                              // the bag, when the last gathering began
	yields map[protocol.KindNumber][]protocol.KindNumber // the items that each kind of thing has given
}

// review picks a tool or something to place, which needs no station, unless the goal is still good.
func (g *goal) review(s *session.Session, now int, random *rand.Rand) {
	if now < g.until {
		return
	}
	g.recipe = protocol.Recipe{}
	g.until = now + goalTicks
	choices := 0
	for _, recipe := range s.Catalogue().Recipes {
		if recipe.Station != 0 || wanted(s, recipe.Gives[0].Kind) < wantedToPlace {
			continue
		}
		choices++
		if random.IntN(choices) == 0 {
			g.recipe = recipe
		}
	}
}

// learn notes what a kind of thing has just given.
func (g *goal) learn(s *session.Session, from protocol.KindNumber) {
	for slot, stack := range carried(s) {
		grown := slot < len(g.before) && stack.Count > g.before[slot].Count
		if grown && !slices.Contains(g.yields[from], stack.Kind) {
			g.yields[from] = append(g.yields[from], stack.Kind)
		}
	}
}

// mayServe reports whether a kind of thing is untried, or gives something that the goal lacks.
func (g *goal) mayServe(s *session.Session, kind protocol.KindNumber) bool {
	yields, tried := g.yields[kind]
	return !tried || slices.ContainsFunc(g.recipe.Takes, func(a protocol.Amount) bool {
		return slices.Contains(yields, a.Kind) && countOf(s, a.Kind) < a.Count
	})
}

// affords reports whether the bag has a recipe's ingredients, besides those that are being saved for the goal.
func (g *goal) affords(s *session.Session, recipe protocol.Recipe) bool {
	for _, taken := range recipe.Takes {
		spare := countOf(s, taken.Kind)
		for _, saved := range g.recipe.Takes {
			if saved.Kind == taken.Kind && recipe.Name != g.recipe.Name {
				spare -= saved.Count
			}
		}
		if spare < taken.Count {
			return false
		}
	}
	return true
}
