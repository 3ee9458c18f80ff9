package sim_test

import (
	"fmt"
	"maps"
	"math/rand/v2"
	"slices"
	"strings"
	"testing"

	"ridgeline/gameserver/internal/content"
	"ridgeline/gameserver/rules"
	"ridgeline/shared/protocol"
	"ridgeline/terrain"
)

// movingActions are those that move items without making or using any.
var movingActions = []string{
	protocol.ActionMove, protocol.ActionMove, protocol.ActionMove, protocol.ActionDrop, protocol.ActionPickUp, protocol.ActionPickUp,
	protocol.ActionOpen, protocol.ActionOpen, protocol.ActionPlace, protocol.ActionRemove, protocol.ActionAccess, protocol.ActionHold,
	protocol.ActionTrade, protocol.ActionOffer, protocol.ActionOffer, protocol.ActionAccept, protocol.ActionAccept, protocol.ActionAccept,
	protocol.ActionWithdraw, protocol.ActionClose, "ring",
}

func randomAction(p camper, random *rand.Rand) protocol.Action {
	slot := func() protocol.Slot {
		return protocol.Slot{Container: random.IntN(4) == 0, Index: int16(random.IntN(9) - 1)}
	}
	a := protocol.Action{
		Name:  movingActions[random.IntN(len(movingActions))],
		Text:  protocol.AccessAnyone,
		From:  slot(),
		To:    slot(),
		Count: []int32{1, 1, 1, 1, 2, 5, 10, 0, -1, 1 << 30}[random.IntN(10)],
		X:     45 + 10*random.Float32(),
		Z:     46 + 4*random.Float32(),
	}
	if known := slices.Sorted(maps.Keys(p.told.stills)); len(known) > 0 {
		a.Target = known[random.IntN(len(known))]
	}
	switch a.Name {
	case protocol.ActionTrade:
		a.Target = max(p.told.trade.Partner, 1+random.Int64N(4)*int64(count(p.told.trade.Partner == 0)))
	case protocol.ActionAccept:
		a.Count = p.told.trade.Version
	}
	return a
}

// Whatever players ask for, handlers do, and whenever the server crashes, every state that is stored has the same items.
func TestRandomActionsConserveItems(t *testing.T) {
	done := map[string]int{}
	for seed := range uint64(12) {
		t.Run(fmt.Sprint("seed ", seed), func(t *testing.T) { playAtRandom(t, rand.New(rand.NewPCG(seed, 0)), done) })
	}
	for _, name := range append(movingActions, rules.Traded) {
		if done[name] < 10 {
			t.Errorf("%s succeeded only %d times", name, done[name])
		}
	}
}

func playAtRandom(t *testing.T, random *rand.Rand, done map[string]int) {
	c := newCamp(t)
	var campers [4]camper
	spot := func(i int) (x, z float32) { return float32(49 + i%2*2), float32(49 + i/2*2) }
	for i := range campers {
		x, z := spot(i)
		campers[i] = c.arrive(int64(i+1), x, z, content.Amounts{"coin": 50, "wood": 12, "axe": 1, "chest": count(i == 0) + 1})
	}
	start := func() {
		c.Ensure("chest", "chest", terrain.Vec3{X: 49, Z: 53}, 0)
		c.Ensure("bell", "bell", terrain.Vec3{X: 51, Z: 53}, 0)
		addFaultyHandlers(c, random, done)
	}
	start()
	c.idle(1)
	c.vault.stored = func() { checkTotals(t, c.vault) }

	for range 2500 {
		for _, p := range campers {
			for range random.IntN(3) {
				p.ask(randomAction(p, random))
			}
		}
		c.step()
		if random.IntN(400) == 0 {
			c.crash()
			start()
			for i := range campers {
				campers[i].released = true
			}
		}
		for i := range campers {
			campers[i].ended = campers[i].ended || random.IntN(500) == 0
			if campers[i].released {
				x, z := spot(i)
				campers[i] = c.enter(int64(i+1), x, z)
			}
		}
	}
	if log := c.log.String(); strings.Count(log, "ERROR") != strings.Count(log, "panic: on purpose") {
		t.Errorf("the engine had a fault: %s", log)
	}
}

func addFaultyHandlers(c *camp, random *rand.Rand, done map[string]int) {
	c.OnAction("ring", func(a rules.Action) error {
		others := c.Players()
		_ = a.Actor.Bag().Give(others[random.IntN(len(others))].Bag(), "wood", 1+random.IntN(12)) // it may well not fit
		return a.Actor.Bag().Give(c.Named("chest").Bag(), "coin", 1)
	})
	for _, name := range slices.Compact(slices.Clone(movingActions)) {
		c.After(name, func(a rules.Action) error {
			switch random.IntN(20) {
			case 0:
				_ = a.Actor.Bag().Add("coin", 1)
				panic("on purpose")
			case 1:
				return rules.Refuse("No.")
			}
			done[name]++
			return nil
		})
	}
	c.OnMessage(rules.Traded, func(rules.Entity, rules.Message) error {
		done[rules.Traded]++
		return nil
	})
}

func checkTotals(t *testing.T, v *vault) {
	chests := v.total("chest")
	for _, thing := range v.Things {
		chests += count(thing.Owner.ID != 0)
	}
	serials := map[int64]bool{}
	for _, item := range v.items() {
		if item.Count < 1 || (item.Serial != 0 && serials[item.Serial]) {
			t.Fatalf("%+v is stored", item)
		}
		serials[item.Serial] = true
	}
	if totals := [...]int{v.total("coin"), v.total("wood"), v.total("axe"), chests}; totals != [...]int{200, 48, 4, 5} {
		t.Fatalf("the totals of coins, wood, axes and chests are %v", totals)
	}
}
