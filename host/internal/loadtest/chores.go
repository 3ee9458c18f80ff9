package loadtest

import (
	"slices"

	"ridgeline/client/session"
	"ridgeline/shared/movement"
	"ridgeline/shared/protocol"
	"ridgeline/terrain"
)

// What a gatherer does with its bag. Each chore reports whether it has started something.

const (
	// siteMetres is the gap between a bot and the edge of what it places.
	siteMetres = 1.5
	// spareSlots are kept empty, so that there is room for what is gathered or made.
	spareSlots = 2
	// stockCount is how many of an ingredient a bot makes ahead.
	stockCount = 6
)

func (g *gatherer) eat(s *session.Session) bool {
	look := s.Look(s.Self().ID)
	slot := bestSlot(s, func(k *protocol.ThingKind) int { return k.Heals })
	if look.Health >= look.MaxHealth/2 || slot < 0 || g.random.IntN(2) == 0 { // by chance, in case it is being refused
		return false
	}
	g.act(s, protocol.Action{Name: protocol.ActionConsume, From: own(slot)})
	return true
}

func (g *gatherer) build(s *session.Session) bool {
	slot := slices.IndexFunc(carried(s), func(stack protocol.Stack) bool {
		return stack.Kind != 0 && s.Catalogue().Kind(stack.Kind).Placeable
	})
	if slot < 0 || g.now < g.noBuildAt {
		return false
	}
	bounds := s.Catalogue().Kind(carried(s)[slot].Kind).Bounds
	metres := min(terrain.Vec3{X: bounds.High.X, Z: bounds.High.Z}.Len()+siteMetres, protocol.PlaceMetres-1)
	yaw := movement.Angle(g.random.Uint32())
	x, z := yaw.Heading()
	feet := s.Self().Feet
	g.act(s, protocol.Action{Name: protocol.ActionPlace, From: own(slot), X: feet.X + x*metres, Z: feet.Z + z*metres, Yaw: yaw})
	return true
}

// putOffBuilding waits longer after each refusal. The first may be for a bad site, and many mean that its quota is full.
func (g *gatherer) putOffBuilding() {
	g.noBuildAt = g.now + planTicks<<min(g.badSites, 8)
	g.badSites++
}

func (g *gatherer) craft(s *session.Session) bool {
	if g.now < g.noCraftAt {
		return false
	}
	var chosen errand
	most := 0
	for _, recipe := range s.Catalogue().Recipes {
		if !g.goal.affords(s, recipe) {
			continue
		}
		station := slices.IndexFunc(g.things, func(t protocol.Thing) bool {
			return t.Kind == recipe.Station && t.Pile == 0 && !g.shuns(t.ID)
		})
		if recipe.Station != 0 && station < 0 {
			continue
		}
		const tieBreaks = 100
		want := tieBreaks * wanted(s, recipe.Gives[0].Kind)
		if want > 0 {
			want += g.random.IntN(tieBreaks)
		}
		if want > most {
			most = want
			chosen = errand{action: protocol.Action{Name: protocol.ActionCraft, Text: recipe.Name, Count: 1}, until: g.now + errandTicks}
			if station >= 0 {
				chosen.at = g.things[station].ID
			}
		}
	}
	switch {
	case most == 0:
		return false
	case chosen.at == 0:
		g.act(s, chosen.action)
	default:
		g.errand = chosen
	}
	return true
}

// How much a bot wants something that it could make.
const (
	unwanted = iota // it has enough
	wantedInStock
	wantedToPlace
	wantedAsTool
)

func wanted(s *session.Session, number protocol.KindNumber) int {
	kind := s.Catalogue().Kind(number)
	have := countOf(s, number)
	switch {
	case kind.Tool != "":
		if toolSlot(s, kind.Tool, kind.Tier) < 0 {
			return wantedAsTool
		}
	case kind.Placeable:
		if have == 0 {
			return wantedToPlace
		}
	case have < min(kind.Stack, stockCount):
		return wantedInStock
	}
	return unwanted
}

// lighten drops the largest stack of a bag that is nearly full.
func (g *gatherer) lighten(s *session.Session) bool {
	empty := 0
	largest := 0
	slots := carried(s)
	for slot, stack := range slots {
		if stack.Kind == 0 {
			empty++
		}
		if stack.Count > slots[largest].Count {
			largest = slot
		}
	}
	if empty >= spareSlots || empty == len(slots) {
		return false
	}
	g.act(s, protocol.Action{Name: protocol.ActionDrop, From: own(largest), Count: int32(slots[largest].Count)})
	return true
}
