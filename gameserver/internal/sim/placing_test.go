package sim_test

import (
	"math"
	"testing"

	"ridgeline/gameserver/internal/content"
	"ridgeline/shared/loginapi"
	"ridgeline/shared/movement"
	"ridgeline/shared/protocol"
	"ridgeline/terrain"
)

func TestAChestNeedsReachAndSightAtEveryAction(t *testing.T) {
	c := newCamp(t)
	ann := c.arrive(1, 50, 50, content.Amounts{"coin": 10})
	chest := c.put("chest", 50, 48)
	for name, spoil := range map[string]func() (mend func()){
		"from afar": func() func() {
			ann.player.Place(terrain.Vec3{X: 50, Z: 56}, 0)
			return func() { ann.goTo(50, 50) }
		},
		"through a wall": func() func() { return c.put("wall", 50, 49).Remove },
	} {
		ann.does(on(protocol.ActionOpen, chest))
		ann.does(ann.stowing("coin", 1))
		mend := spoil()
		ann.isRefused(taking(0, 1), "")
		ann.isRefused(on(protocol.ActionOpen, chest), "out of reach")
		if ann.told.window.Target != 0 {
			t.Errorf("%s, the window is still open", name)
		}
		mend()
	}
	ann.does(on(protocol.ActionOpen, chest))
	chest.Remove()
	ann.isRefused(taking(0, 1), "")
	ann.has("coin", 8)
}

func TestAChestOpensForItsOwnerAListOrAnyone(t *testing.T) {
	c := newCamp(t)
	ann := c.arrive(1, 50, 50, content.Amounts{"chest": 1, "coin": 10})
	bob, cat := c.arrive(2, 52, 48, nil), c.arrive(3, 48, 48, nil)
	chest := ann.places("chest", 50, 48)
	with := func(name, text string) protocol.Action {
		return protocol.Action{Name: name, Target: chest.ID(), Text: text}
	}
	ann.does(on(protocol.ActionOpen, chest))
	ann.does(ann.stowing("coin", 10))
	bob.isRefused(on(protocol.ActionOpen, chest), "belongs to Ann")
	bob.isRefused(taking(0, 1), "No container")
	bob.isRefused(with(protocol.ActionAccess, protocol.AccessAnyone), "not yours")
	bob.isRefused(on(protocol.ActionRemove, chest), "not yours")
	ann.isRefused(on(protocol.ActionRemove, chest), "Empty it")

	ann.does(with(protocol.ActionAllow, " bob "))
	bob.does(on(protocol.ActionOpen, chest))
	bob.does(taking(0, 1))
	cat.isRefused(on(protocol.ActionOpen, chest), "belongs to Ann")
	if last := c.vault.ledger[len(c.vault.ledger)-1]; last.From.ID != chest.ID() || last.To.ID != 2 || bob.told.window.Allowed != nil {
		t.Errorf("the ledger ends with %+v, and Bob is told %+v", last, bob.told.window)
	}
	ann.ask(with(protocol.ActionDisallow, "Bob"))
	bob.isRefused(taking(0, 1), "")
	ann.does(with(protocol.ActionAccess, protocol.AccessAnyone))
	cat.does(on(protocol.ActionOpen, chest))
	cat.does(taking(0, 9))
	ann.does(on(protocol.ActionRemove, chest))
	ann.has("chest", 1)
}

func TestPlacingNeedsFreeGround(t *testing.T) {
	c := newCamp(t)
	ann := c.arrive(1, 50, 50, content.Amounts{"hut": 1, "wall": 9, "chest": 1})
	bob := c.arrive(2, 50, 41, content.Amounts{"wall": 1})
	ann.isRefused(ann.placing("wall", 50, 50), "standing there")
	ann.isRefused(ann.placing("wall", 50, 70), "too far")
	ann.isRefused(ann.placing("wall", float32(math.NaN()), 50), "too far")
	ann.places("hut", 50, 48.5)
	ann.isRefused(ann.placing("chest", 52.1, 49), "in the way")
	ann.places("chest", 49, 48)
	bob.isRefused(bob.placing("wall", 50, 45), "someone else") // across Ann's door

	ann.goTo(200, 190)
	ann.isRefused(ann.placing("wall", 200, 195), "where people arrive")
	ann.goTo(2, 100)
	ann.isRefused(ann.placing("wall", 0.5, 102), "off the map")
	ann.places("wall", 5, 102)
	ann.places("wall", 8, 102) // end to end
	ann.isRefused(ann.placing("wall", 5, 98), "4 things")
	ann.has("wall", 7)
}

func TestAWallStopsAWalkerUntilItIsRemoved(t *testing.T) {
	c := newCamp(t)
	ann := c.arrive(1, 50, 50, content.Amounts{"wall": 1})
	wall := ann.places("wall", 50, 48)
	north := movement.Input{Buttons: movement.Forward}
	c.run(30, ann.peer, north)
	if z := ann.feet().Z; z < 48.4 || z > 48.5 {
		t.Fatalf("she stopped at %g", z)
	}
	ann.does(on(protocol.ActionRemove, wall))
	c.run(30, ann.peer, north)
	if ann.feet().Z > 45 {
		t.Errorf("she stopped at %g", ann.feet().Z)
	}
}

func TestSomeoneWalledInCanGetUnstuck(t *testing.T) {
	c := newCamp(t)
	ann := c.arrive(1, 50, 50, nil)
	unstuck := protocol.Action{Name: protocol.ActionUnstuck}
	number := ann.ask(unstuck)
	c.run(20, ann.peer, goEast)
	if refusal := ann.await(number); refusal != "Stopped." {
		t.Fatalf("walking off gave %q", refusal)
	}
	ann.does(unstuck)
	if ann.feet().Sub(terrain.Vec3{X: 200, Z: 200}).Len() > 6 {
		t.Errorf("she is at %v", ann.feet())
	}
}

func TestPlacedThingsExpireWithTheirOwner(t *testing.T) {
	c := newCamp(t)
	ann := c.arrive(1, 50, 50, content.Amounts{"chest": 1, "coin": 10})
	bob := c.arrive(2, 60, 50, content.Amounts{"chest": 1})
	chest := ann.places("chest", 50, 48)
	bob.places("chest", 60, 48)
	ann.does(on(protocol.ActionOpen, chest))
	ann.does(ann.stowing("coin", 10))
	ann.ended = true
	c.idle(2)
	c.vault.absent = []int64{1, 2} // Bob has come back since that was asked
	c.idle(3)
	last := c.vault.ledger[len(c.vault.ledger)-1]
	if len(c.vault.Things) != 1 || len(bob.told.stills) != 1 || last.Event != "expire" || last.Count != 10 {
		t.Errorf("%d things are stored and %d known; the ledger ends with %+v", len(c.vault.Things), len(bob.told.stills), last)
	}
}

func TestPlacedThingsFollowARename(t *testing.T) {
	c := newCamp(t)
	ann := c.arrive(1, 50, 50, content.Amounts{"chest": 1})
	bob := c.arrive(2, 52, 50, nil)
	chest := ann.places("chest", 50, 48)
	ann.does(on(protocol.ActionOpen, chest))
	ann.does(protocol.Action{Name: protocol.ActionAllow, Target: chest.ID(), Text: "Bob"})
	c.vault.renamed = []loginapi.Person{{ID: 1, Name: "Anna"}, {ID: 2, Name: "Robert"}}
	c.idle(3)
	stored := c.vault.Things[chest.ID()]
	if stored.Owner.Name != "Anna" || stored.Allowed[0].Name != "Robert" {
		t.Errorf("%+v is stored", stored)
	}
	if owner, allowed := bob.told.stills[chest.ID()].Owner, ann.told.window.Allowed; owner != "Anna" || allowed[0] != "Robert" {
		t.Errorf("the players are told that it is %s's, and open to %v", owner, allowed)
	}
}

func TestAClientIsToldWhereTheGameHasPlayersStart(t *testing.T) {
	c := newCamp(t)
	ann := c.arrive(1, 50, 50, content.Amounts{"wall": 1})
	c.SetSpawn(terrain.Vec3{X: 50, Z: 40}, 8)
	ann.isRefused(ann.placing("wall", 50, 47), "where people arrive")
	if got := ann.told.spawn; got.At.X != 50 || got.At.Z != 40 || got.Metres != 8 {
		t.Errorf("it is told %+v", got)
	}
}

func TestGroundIsKeptFreeRoundWhatTheGamePutsUpUnlessThatIsToBeGathered(t *testing.T) {
	c := newCamp(t)
	ann := c.arrive(1, 50, 50, content.Amounts{"wall": 2})
	c.put("chest", 50, 44)
	c.put("tree", 50, 56)
	ann.isRefused(ann.placing("wall", 50, 46), "someone else")
	ann.places("wall", 50, 54)
}
