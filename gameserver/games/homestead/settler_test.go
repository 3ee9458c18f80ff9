package homestead

import (
	"cmp"
	"math"
	"slices"
	"testing"
	"time"

	"ridgeline/gameserver"
	"ridgeline/gameserver/rules"
	"ridgeline/shared/movement"
	"ridgeline/shared/protocol"
	"ridgeline/terrain"
)

// settler plays as a person does, by actions alone, but is carried to where it would have walked.
type settler struct {
	*gameserver.Person
	t      *testing.T
	stage  *gameserver.Rehearsal
	walked float32 // metres, as the crow flies

	hut, furnace rules.Thing
}

func settle(t *testing.T, stage *gameserver.Rehearsal, name string) *settler {
	return &settler{Person: stage.Join(name), t: t, stage: stage}
}

func (s *settler) must(a protocol.Action) {
	s.t.Helper()
	if err := s.Do(a); err != nil {
		s.t.Fatalf("%s %s, in the quest %q: %v", a.Name, a.Text, s.Text("title"), err)
	}
}

func (s *settler) goTo(e rules.Entity) {
	from := s.Feet()
	s.Approach(e)
	s.walked += apart(from, s.Feet())
}

// use goes to a thing and aims an action at it.
func (s *settler) use(thing rules.Thing, action, text string, count int) {
	s.t.Helper()
	s.goTo(thing)
	s.must(protocol.Action{Name: action, Target: thing.ID(), Text: text, Count: int32(count)})
}

func (s *settler) named(name string) rules.Thing { return s.stage.Game().Named(name) }

// nearest returns the nearest thing of one of some kinds that is not spent, waiting for one if it must.
func (s *settler) nearest(kinds ...string) rules.Thing {
	s.t.Helper()
	const shortWalkMetres = 150
	for range 200 {
		near := slices.DeleteFunc(s.stage.Game().ThingsNear(s.Feet(), shortWalkMetres), func(t rules.Thing) bool {
			return t.Spent() || !slices.Contains(kinds, t.Kind())
		})
		if len(near) > 0 {
			return slices.MinFunc(near, func(a, b rules.Thing) int {
				return cmp.Compare(apart(a.Feet(), s.Feet()), apart(b.Feet(), s.Feet()))
			})
		}
		s.stage.Step(movement.TickRate)
	}
	s.t.Fatalf("there is no %v within a short walk", kinds)
	return nil
}

// hold drags an item to the hotbar if it is not there, and takes it in hand.
func (s *settler) hold(kind string) protocol.Slot {
	s.t.Helper()
	const hotbar = 8
	slot := s.Slot(kind)
	if slot.Index >= hotbar {
		last := protocol.Slot{Index: hotbar - 1}
		s.must(protocol.Action{Name: protocol.ActionMove, From: slot, To: last, Count: int32(s.Bag().Count(kind))})
		slot = last
	}
	s.must(protocol.Action{Name: protocol.ActionHold, From: slot})
	return slot
}

// gather works things of some kinds until it has so many of an item.
func (s *settler) gather(item string, count int, from ...string) {
	s.t.Helper()
	for s.Bag().Count(item) < count {
		s.use(s.nearest(from...), protocol.ActionGather, "", 0)
	}
}

func (s *settler) craft(recipe string, times int) {
	s.t.Helper()
	s.must(protocol.Action{Name: protocol.ActionCraft, Text: recipe, Count: int32(times)})
}

// hunt defeats the nearest creature of a kind, and picks up some of what it drops.
func (s *settler) hunt(kind string, drops ...string) {
	s.t.Helper()
	prey := s.nearest(kind)
	for !prey.Spent() {
		s.use(prey, protocol.ActionAttack, "", 0)
		s.stage.Step(movement.TickRate * 2 / 3) // until the next blow
	}
	for _, drop := range drops {
		s.use(s.nearest(drop), protocol.ActionPickUp, "", 0)
	}
}

// build places an item at the first spot that takes it, in a spiral round a point.
func (s *settler) build(kind string, round terrain.Vec3, fromMetres float64) rules.Thing {
	s.t.Helper()
	slot := s.hold(kind)
	from := s.Feet()
	var refusal error
	for i := range 20_000 {
		sin, cos := math.Sincos(2.4 * float64(i))
		at := round.Add(terrain.Vec3{X: float32(cos), Z: float32(sin)}.Scale(float32(math.Sqrt(fromMetres*fromMetres + float64(i)))))
		if !s.stage.Game().Fits(kind, at, 0) {
			continue
		}
		s.Place(movement.Stand(at.Add(terrain.Vec3{Z: -5}), s.stage.Game().World()).Feet, 0)
		refusal = s.Do(protocol.Action{Name: protocol.ActionPlace, From: slot, X: at.X, Z: at.Z})
		if refusal == nil {
			s.walked += apart(from, s.Feet())
			near := s.stage.Game().ThingsNear(at, 0.1)
			return near[slices.IndexFunc(near, func(t rules.Thing) bool { return t.Owner() == s.ID() })]
		}
	}
	s.t.Fatalf("there is nowhere to put a %s: %v", kind, refusal)
	return nil
}

// furnish places an item inside the hut.
func (s *settler) furnish(kind string, east, south float32) rules.Thing {
	s.t.Helper()
	s.walked += apart(s.Feet(), s.hut.Feet())
	s.Place(s.hut.Feet(), 0)
	at := s.hut.Feet().Add(terrain.Vec3{X: east, Z: south})
	s.must(protocol.Action{Name: protocol.ActionPlace, From: s.hold(kind), X: at.X, Z: at.Z})
	return s.nearest(kind)
}

// quest accepts the next one, does some work, and hands it in.
func (s *settler) quest(title string, work func()) {
	s.t.Helper()
	s.use(s.named(giverName), "talk", "", 0)
	if s.Text("title") != title || s.Number("offered") == 0 || s.Window().Panel != questPanel {
		s.t.Fatalf("%q is offered in %+v; want %q", s.Text("title"), s.Window(), title)
	}
	s.use(s.named(giverName), "answer", "accept", 0)
	work()
	s.use(s.named(giverName), "talk", "", 0)
	if s.Number("ready") == 0 {
		s.t.Fatalf("%q is not ready to hand in: %s", title, s.Text("hint"))
	}
	s.use(s.named(giverName), "answer", "finish", 0)
}

// buildAHome plays the quests up to a furnished hut. It gathers only what they ask for, so what each leaves must be enough for the next.
func (s *settler) buildAHome() {
	s.t.Helper()
	s.quest("Sticks and stones", func() {
		s.gather("wood", 4, "branch")
		s.gather("stone", 4, "loose-stones")
		s.gather("fibre", 8, "flax")
	})
	s.quest("Timber", func() {
		s.craft("stone-axe", 1)
		s.hold("stone-axe")
		s.gather("wood", 16, "oak", "pine")
	})
	s.quest("Market day", func() {
		s.gather("berries", 9, "berry-bush")
		s.use(s.named("stall"), protocol.ActionSell, "berries", 6)
		s.use(s.named("stall"), protocol.ActionBuy, "seeds", 2)
	})
	s.quest("Hard as rock", func() {
		s.craft("stone-pickaxe", 1)
		s.hold("stone-pickaxe")
		s.gather("stone", 15, "rock")
	})
	s.quest("Supper", func() {
		s.craft("spear", 1)
		s.hold("spear")
		s.hunt("deer", "meat", "hide")
		s.goTo(s.named("campfire"))
		s.craft("roast", 2)
	})
	s.quest("A roof of your own", func() {
		s.goTo(s.named("workbench"))
		s.craft("plank", 7)
		s.craft("rope", 1)
		s.craft("hut", 1)
		s.hut = s.build("hut", s.named("well").Feet(), 25)
	})
	s.quest("Home comforts", func() {
		s.goTo(s.named("workbench"))
		s.craft("chest", 1)
		s.craft("bed", 1)
		s.furnish("chest", -1.5, 1.5)
		s.use(s.furnish("bed", 1.5, 1), "sleep", "", 0)
	})
}

// driveOffTheWolves plays the rest of the quests that teach the game.
func (s *settler) driveOffTheWolves() {
	s.t.Helper()
	s.quest("Iron", func() {
		s.goTo(s.named("workbench"))
		s.craft("furnace", 1)
		s.furnace = s.build("furnace", s.hut.Feet(), 4.5)
		s.build("seeds", s.hut.Feet(), 4.5)
		s.build("seeds", s.hut.Feet(), 4.5)
		s.hold("stone-pickaxe")
		s.gather("iron-ore", 4, "iron-vein")
		s.goTo(s.furnace)
		s.craft("iron", 2)
		s.goTo(s.named("workbench"))
		s.craft("iron-sword", 1)
	})
	s.quest("Daily bread", func() {
		s.gather("wheat", 3, "ripe-wheat")
		s.goTo(s.named("campfire"))
		s.craft("bread", 1)
		s.goTo(s.named("workbench"))
		s.craft("tunic", 1)
	})
	s.quest("Wolves at the door", func() {
		s.wear("tunic")
		s.hold("iron-sword")
		for range 3 {
			s.hunt("wolf", "pelt")
		}
		s.use(s.named("bell"), "ring", "", 0)
	})
}

// forge smelts and forges something from so many ingots of iron and of steel.
func (s *settler) forge(recipe string, iron, steel int) {
	s.t.Helper()
	s.hold("stone-axe")
	s.gather("wood", iron+steel+2, "oak", "pine")
	s.hold(s.bestPickaxe())
	s.gather("iron-ore", 2*(iron+steel), "iron-vein")
	s.gather("coal", 2*steel, "coal-seam")
	s.goTo(s.furnace)
	s.craft("iron", iron+steel)
	if steel > 0 {
		s.craft("steel", steel)
	}
	s.goTo(s.named("workbench"))
	s.craft(recipe, 1)
}

func (s *settler) bestPickaxe() string {
	for _, kind := range []string{"steel-pickaxe", "iron-pickaxe"} {
		if s.Bag().Has(kind, 1) {
			return kind
		}
	}
	return "stone-pickaxe"
}

// becomeALegend plays the longer quests.
func (s *settler) becomeALegend() {
	s.t.Helper()
	s.quest("The harvest feast", func() {
		s.use(s.named("stall"), protocol.ActionBuy, "bread", 2)
		s.hunt("boar", "meat", "hide")
		s.hunt("boar", "hide")
		s.gather("mushroom", 6, "mushrooms")
		s.gather("berries", 6, "berry-bush")
		s.goTo(s.named("campfire"))
		s.craft("stew", 3)
	})
	s.quest("Steel", func() {
		s.forge("iron-pickaxe", 3, 0)
		s.forge("steel-pickaxe", 0, 3)
	})
	s.quest("The black wolf", func() {
		s.forge("steel-sword", 0, 4)
		s.forge("mail", 0, 8)
		s.wear("mail")
		for range 3 {
			s.use(s.named("well"), "drink", "", 0)
		}
		s.hold("steel-sword")
		s.goTo(s.named("lair/gold-vein/1"))
		s.hunt("dire-wolf", "gold", "pelt")
		s.hold("steel-pickaxe")
		s.gather("gold", 3, "gold-vein")
	})
	s.quest("Room for everyone", func() {
		s.goTo(s.named("lair/gold-vein/1"))
		s.gather("gold", 2, "gold-vein")
		s.use(s.named("stall"), protocol.ActionSell, "pelt", s.Bag().Count("pelt"))
		s.use(s.named("stall"), protocol.ActionSell, "gold", 2)
		s.use(s.named("stall"), protocol.ActionBuy, "lodge", 1)
		s.use(s.named("stall"), protocol.ActionBuy, "lantern", 2)
		lodge := s.build("lodge", s.hut.Feet(), 10)
		for range 4 {
			s.build("lantern", lodge.Feet(), 6)
		}
	})
}

func (s *settler) wear(kind string) {
	s.t.Helper()
	const body = 32 + 1 // after the bag and the head
	s.must(protocol.Action{Name: protocol.ActionMove, From: s.Slot(kind), To: protocol.Slot{Index: body}, Count: 1})
}

// leastTime is how long its play would have taken at a run, with no pause to read or to look.
func (s *settler) leastTime() time.Duration {
	running := time.Duration(float64(s.walked) / movement.RunSpeed * float64(time.Second))
	return (running + time.Duration(s.stage.Game().Tick())*movement.Tick).Round(time.Second)
}

// arrow returns where one of the tracker's lines leads.
func (s *settler) arrow(way wayFields) terrain.Vec3 {
	return terrain.Vec3{X: float32(s.Number(way.x)), Z: float32(s.Number(way.z))}
}
