package loadtest

import (
	"math"
	"math/rand/v2"

	"ridgeline/client/session"
	"ridgeline/shared/movement"
	"ridgeline/shared/protocol"
	"ridgeline/terrain"
)

const (
	// planTicks is how often a bot with nothing to do looks about it.
	planTicks = movement.TickRate / 2
	// searchMetres is how far it looks for something to gather, and fightMetres for a creature.
	searchMetres = 30
	fightMetres  = 6
	// blowTicks is a little over the time between a character's blows.
	blowTicks = 14
)

// gatherer plays as a settler would: it gathers what is near, makes and builds what it can, and fights what comes close.
type gatherer struct {
	hands
	legs
	walker Walker

	errand    errand
	restUntil int
	planAt    int
	noBuildAt int // the tick until which it neither makes nor places buildings
	badSites  int // in a row
	noCraftAt int
	goal      goal
	harvested protocol.KindNumber // what it has just gathered from, until it has looked in its bag
	things    []protocol.Thing
	creatures []session.Creature
	work      work
}

// errand is an action to do once its target is reached. The zero value is none.
type errand struct {
	action protocol.Action
	at     int64 // the thing or creature to go to
	kind   protocol.KindNumber
	until  int
}

func newGatherer(random *rand.Rand) *gatherer {
	return &gatherer{
		legs:   legs{random: random},
		walker: Walker{Random: random},
		goal:   goal{yields: map[protocol.KindNumber][]protocol.KindNumber{}},
	}
}

func (g *gatherer) begin() {
	g.finish()
	g.errand = errand{}
}

func (g *gatherer) done() work { return g.work }

func (g *gatherer) steer(s *session.Session) movement.Input {
	g.now++
	if g.errand.at == 0 && g.now >= g.planAt && g.free(s) {
		g.planAt = g.now + planTicks
		g.plan(s)
	}
	switch {
	case !g.free(s):
		return g.rest()
	case g.errand.at != 0:
		return g.runErrand(s)
	}
	return g.walker.Steer(s.Self().Feet, s.World())
}

func (g *gatherer) free(s *session.Session) bool {
	return !g.busy() && g.now >= g.restUntil && s.Reconnecting() == nil && !s.Self().Out
}

// plan starts the most pressing thing that can be done.
func (g *gatherer) plan(s *session.Session) {
	if g.harvested != 0 {
		g.goal.learn(s, g.harvested)
		g.harvested = 0
	}
	g.goal.review(s, g.now, g.random)
	g.things = s.AppendThings(g.things[:0], s.Self().Feet, searchMetres)
	for _, start := range [...]func(*session.Session) bool{g.eat, g.fight, g.build, g.craft, g.lighten, g.forage} {
		if start(s) {
			return
		}
	}
}

func (g *gatherer) send(action string, id int64, kind protocol.KindNumber) {
	g.errand = errand{action: protocol.Action{Name: action, Target: id}, at: id, kind: kind, until: g.now + errandTicks}
}

func (g *gatherer) fight(s *session.Session) bool {
	feet := s.Self().Feet
	g.creatures = s.AppendCreatures(g.creatures[:0])
	for _, c := range g.creatures {
		_, harmable := useOf(s.Catalogue().Kind(c.Kind), protocol.ActionAttack)
		if harmable && !c.Out && !g.shuns(c.ID) && levelDistance(c.Feet, feet) < fightMetres {
			g.send(protocol.ActionAttack, c.ID, c.Kind)
			return true
		}
	}
	return false
}

// forage picks something to gather or to pick up: the nearest that may serve its goal, or else the nearest.
func (g *gatherer) forage(s *session.Session) bool {
	feet := s.Self().Feet
	g.things = s.AppendScenery(g.things, feet, searchMetres)
	least := float32(math.MaxFloat32)
	for _, thing := range g.things {
		cost := levelDistance(thing.At, feet)
		if cost >= least || thing.Spent || g.shuns(thing.ID) {
			continue
		}
		if !g.goal.mayServe(s, thing.Kind) {
			cost += searchMetres
		}
		if action, ok := harvest(s, thing); ok && cost < least {
			least = cost
			g.send(action, thing.ID, thing.Kind)
		}
	}
	return g.errand.at != 0
}

// harvest returns the action that gets items from a thing, if the bot is able to and wants them.
func harvest(s *session.Session, thing protocol.Thing) (action string, ok bool) {
	kind := s.Catalogue().Kind(thing.Kind)
	if thing.Pile > 0 {
		// Coins may be a trading bot's. What it has some of may be what it has just thrown away.
		return protocol.ActionPickUp, kind.Name != coin && countOf(s, thing.Kind) == 0
	}
	use, ok := useOf(kind, protocol.ActionGather)
	return protocol.ActionGather, ok && (use.Tool == "" || toolSlot(s, use.Tool, use.Tier) >= 0)
}

// toolSlot returns the slot of the best tool of a sort, if it is of at least a tier, or else -1.
func toolSlot(s *session.Session, tool string, tier int) int {
	return bestSlot(s, func(k *protocol.ThingKind) int {
		if k.Tool != tool || k.Tier < tier {
			return 0
		}
		return 1 + k.Tier
	})
}

func (g *gatherer) runErrand(s *session.Session) movement.Input {
	bounds, there := g.locate(s, g.errand.at)
	if !there || g.now > g.errand.until {
		if there {
			g.shun(g.errand.at)
		}
		g.errand = errand{}
		return g.rest()
	}
	in, arrived := g.approach(s, bounds, armMetres)
	if arrived && g.equipped(s) {
		g.goal.before = carried(s)
		g.act(s, g.errand.action)
	}
	return in
}

// locate returns the bounds of a thing or a creature, unless it is gone, spent or defeated.
func (g *gatherer) locate(s *session.Session, id int64) (terrain.Box, bool) {
	if g.errand.action.Name != protocol.ActionAttack {
		thing, ok := s.Thing(id)
		if !ok || thing.Spent {
			return terrain.Box{}, false
		}
		return s.Bounds(thing), true
	}
	g.creatures = s.AppendCreatures(g.creatures[:0])
	for _, c := range g.creatures {
		if c.ID == id {
			return protocol.Placed(s.Catalogue().Kind(c.Kind).Bounds, c.Feet, c.Yaw), !c.Out
		}
	}
	return terrain.Box{}, false
}

// equipped reports whether the best item for the errand is in the hand. If not, it takes the next step towards that.
func (g *gatherer) equipped(s *session.Session) bool {
	slot := -1
	switch g.errand.action.Name {
	case protocol.ActionAttack:
		slot = bestSlot(s, func(k *protocol.ThingKind) int { return k.Damage })
	case protocol.ActionGather:
		if use, _ := useOf(s.Catalogue().Kind(g.errand.kind), protocol.ActionGather); use.Tool != "" {
			slot = toolSlot(s, use.Tool, use.Tier)
		}
	}
	return slot < 0 || g.holding(s, slot)
}

func (g *gatherer) answered(outcome protocol.Outcome) {
	action := g.finish()
	if outcome.Refusal != "" {
		g.refused(action)
		return
	}
	g.planAt = g.now
	switch action.Name {
	case protocol.ActionHold, protocol.ActionMove:
		return // the errand is still to do
	case protocol.ActionAttack:
		g.work.Blows++
		g.restUntil = g.now + blowTicks
		return
	case protocol.ActionGather:
		g.work.Gathered++
		g.harvested = g.errand.kind
	case protocol.ActionCraft:
		g.work.Crafted++
		if action.Text == g.goal.recipe.Name {
			g.goal.until = 0
		}
	case protocol.ActionPlace:
		g.work.Built++
		g.badSites = 0
	}
	g.errand = errand{}
}

// refused makes sure that the bot does not ask for the same again at once.
func (g *gatherer) refused(action protocol.Action) {
	switch action.Name {
	case protocol.ActionAttack:
		g.restUntil = g.now + blowTicks/2
		return // the creature has moved, so the chase goes on
	case protocol.ActionPlace:
		g.putOffBuilding()
	case protocol.ActionCraft:
		g.noCraftAt = g.now + errandTicks
	}
	g.shun(g.errand.at)
	g.errand = errand{}
}
