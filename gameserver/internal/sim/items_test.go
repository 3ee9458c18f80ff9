package sim_test

import (
	"errors"
	"math"
	"slices"
	"strings"
	"testing"
	"time"

	"ridgeline/gameserver/internal/content"
	"ridgeline/gameserver/rules"
	"ridgeline/internal/testenv"
	"ridgeline/shared/loginapi"
	"ridgeline/shared/protocol"
)

func exactlyOne(t *testing.T, refusals ...string) {
	t.Helper()
	if done := len(refusals) - len(slices.DeleteFunc(refusals, func(r string) bool { return r == "" })); done != 1 {
		t.Fatalf("%d got it", done)
	}
}

func TestOnlyOneGetsADropOrAChestsLastItem(t *testing.T) {
	c := newCamp(t)
	ann, bob := c.arrive(1, 50, 50, content.Amounts{"coin": 7}), c.arrive(2, 51, 50, nil)
	ann.does(protocol.Action{Name: protocol.ActionDrop, From: ann.slot("coin"), Count: 7})
	pickUp := protocol.Action{Name: protocol.ActionPickUp, Target: bob.piles()[0].ID}
	first, second := ann.ask(pickUp), bob.ask(pickUp)
	exactlyOne(t, ann.await(first), bob.await(second))

	chest := c.put("chest", 50, 52)
	testenv.Must(t, chest.Bag().Add("axe", 1))
	ann.does(on(protocol.ActionOpen, chest))
	bob.does(on(protocol.ActionOpen, chest))
	ann.isRefused(taking(1, 1), "") // an empty slot
	first, second = ann.ask(taking(0, 1)), bob.ask(taking(0, 1))
	exactlyOne(t, ann.await(first), bob.await(second))
	if coins, axes := c.vault.total("coin"), c.vault.total("axe"); coins != 7 || axes != 1 || len(bob.piles()) != 0 {
		t.Errorf("%d coins and %d axes are stored, and %d piles are left", coins, axes, len(bob.piles()))
	}
	if bob.told.window.Slots[0].Count+ann.told.window.Slots[0].Count != 0 {
		t.Error("a window still shows the axe")
	}
}

func TestSwappingTheGoodsWithdrawsBothAcceptances(t *testing.T) {
	for name, swap := range map[string]func(ann camper) protocol.Action{
		"offering less": func(ann camper) protocol.Action { return ann.offering("coin", 1) },
		"withdrawing": func(ann camper) protocol.Action {
			return protocol.Action{Name: protocol.ActionWithdraw, From: ann.slot("coin")}
		},
		"dropping": func(ann camper) protocol.Action {
			return protocol.Action{Name: protocol.ActionDrop, From: ann.slot("coin"), Count: 1}
		},
		"moving another item into the slot": func(ann camper) protocol.Action {
			return protocol.Action{Name: protocol.ActionMove, From: ann.slot("wood"), To: ann.slot("coin"), Count: 10}
		},
	} {
		t.Run(name, func(t *testing.T) {
			c := newCamp(t)
			ann, bob := c.arrive(1, 50, 50, content.Amounts{"coin": 10, "wood": 10}), c.arrive(2, 51, 50, content.Amounts{"axe": 1})
			beginTrade(ann, bob)
			ann.does(ann.offering("coin", 10))
			bob.does(bob.offering("axe", 1))
			ann.does(ann.accepting())
			ann.ask(swap(ann)) // in the same tick as Bob accepts
			bob.isRefused(bob.accepting(), "changed")
			c.idle(2)
			if trade := bob.told.trade; trade.Stage != protocol.TradeOpen || trade.Accepted || trade.PartnerAccepted {
				t.Errorf("the trade is %+v", trade)
			}
			bob.has("axe", 1)
		})
	}
}

func TestATradeIsDoneOnceItIsStored(t *testing.T) {
	c := newCamp(t)
	ann, bob := c.arrive(1, 50, 50, content.Amounts{"coin": 10}), c.arrive(2, 51, 50, content.Amounts{"axe": 1})
	bob.player.Bag().Item("axe").SetNumber("notches", 4)
	ann.does(on(protocol.ActionTrade, bob.player))
	if ann.told.trade.Stage != protocol.TradeInviting || bob.told.trade.Stage != protocol.TradeInvited {
		t.Fatalf("the stages are %d and %d", ann.told.trade.Stage, bob.told.trade.Stage)
	}
	bob.does(on(protocol.ActionTrade, ann.player))
	ann.does(ann.offering("coin", 6))
	bob.does(bob.offering("axe", 1))
	ann.does(ann.accepting())
	c.vault.lag = 100
	bob.does(bob.accepting())
	c.idle(20)
	if ann.told.trade.Stage != protocol.TradeStoring {
		t.Fatalf("before it is stored, the stage is %d", ann.told.trade.Stage)
	}
	c.vault.lag = 0
	c.idle(2)
	if ann.told.trade.Stage != protocol.TradeDone || bob.told.trade.Stage != protocol.TradeDone {
		t.Fatalf("once it is stored, the stage is %d", ann.told.trade.Stage)
	}
	ann.has("coin", 4)
	bob.has("coin", 6)

	history := slices.DeleteFunc(c.vault.ledger, func(e loginapi.Entry) bool { return e.Kind != "axe" })
	if len(history) != 2 || history[1].Serial != history[0].Serial || history[1].Event != "trade" || history[1].To.ID != 1 {
		t.Errorf("the axe's history is %+v", history)
	}
	if notches := ann.player.Bag().Item("axe").Number("notches"); notches != 4 {
		t.Errorf("the axe has %d notches", notches)
	}
}

func TestWalkingAwayOrLeavingEndsATrade(t *testing.T) {
	c := newCamp(t)
	ann, bob := c.arrive(1, 50, 50, nil), c.arrive(2, 51, 50, nil)
	beginTrade(ann, bob)
	bob.goTo(70, 50)
	ann.isRefused(ann.accepting(), "not trading")
	bob.goTo(51, 50)
	beginTrade(ann, bob)
	bob.ended = true
	c.idle(2)
	if ann.told.trade.Stage != protocol.TradeNone {
		t.Errorf("the trade is %+v", ann.told.trade)
	}
}

func TestAbsurdCountsAreRefused(t *testing.T) {
	c := newCamp(t)
	ann, bob := c.arrive(1, 50, 50, content.Amounts{"coin": 100, "wood": 5}), c.arrive(2, 51, 50, nil)
	stall := c.put("stall", 50, 52)
	beginTrade(ann, bob)
	for _, count := range []int32{0, -1, -100, math.MinInt32, math.MaxInt32, math.MaxInt32 - 1, 1 << 30, protocol.MaxCount + 1} {
		for _, action := range []protocol.Action{
			{Name: protocol.ActionOffer, From: ann.slot("coin")},
			{Name: protocol.ActionMove, From: ann.slot("coin"), To: protocol.Slot{Index: 5}},
			{Name: protocol.ActionDrop, From: ann.slot("coin")},
			{Name: protocol.ActionBuy, Target: stall.ID(), Text: "berries"},
			{Name: protocol.ActionSell, Target: stall.ID(), Text: "wood"},
			{Name: protocol.ActionCraft, Text: "plank"},
		} {
			action.Count = count
			ann.isRefused(action, "")
		}
		if ann.player.Bag().Add("coin", int(count)) == nil || ann.player.Bag().Remove("coin", int(count)) == nil {
			t.Fatalf("rules added or removed %d coins", count)
		}
	}
	ann.has("coin", 100)
	ann.has("wood", 5)
	if c.vault.total("coin") != 100 || strings.Contains(c.log.String(), "ERROR") {
		t.Errorf("%d coins are stored; the log is %s", c.vault.total("coin"), &c.log)
	}
}

func TestAFullBagRefusesTheWholeAction(t *testing.T) {
	c := newCamp(t)
	ann := c.arrive(1, 50, 50, content.Amounts{"axe": 4, "wood": 2, "coin": 50})
	bob := c.arrive(2, 51, 50, content.Amounts{"berries": 3})
	ann.isRefused(protocol.Action{Name: protocol.ActionCraft, Text: "plank", Count: 1}, "no room")
	ann.isRefused(protocol.Action{Name: protocol.ActionBuy, Target: c.put("stall", 50, 52).ID(), Text: "axe", Count: 1}, "no room")
	beginTrade(ann, bob)
	ann.does(ann.offering("coin", 5))
	bob.does(bob.offering("berries", 3))
	ann.does(ann.accepting())
	bob.isRefused(bob.accepting(), "no room in Ann's bag")
	ann.has("wood", 2)
	ann.has("coin", 50)
	bob.has("berries", 3)
	bob.has("coin", 0)

	// Using up the last of the wood frees its slot.
	ann.does(protocol.Action{Name: protocol.ActionCraft, Text: "plank", Count: 2})
	ann.has("plank", 8)
}

func TestAnActionSentAgainHappensOnce(t *testing.T) {
	c := newCamp(t)
	ann := c.arrive(1, 50, 50, content.Amounts{"coin": 100})
	buy := protocol.Action{Name: protocol.ActionBuy, Target: c.put("stall", 50, 52).ID(), Text: "berries", Count: 1}
	ann.does(buy)

	again := camper{c.newPeer(nil), ann.player, c}
	if !c.Resume(ann.peer, again) {
		t.Fatal("it was not resumed")
	}
	again.does(buy) // as number 1
	c.idle(3)
	again.has("berries", 1)
	again.has("coin", 98)
	again.does(buy)
	again.has("berries", 2)
}

func TestDropsMergeAndDecay(t *testing.T) {
	c := newCamp(t)
	ann := c.arrive(1, 50, 50, content.Amounts{"wood": 40})
	for range 20 {
		ann.does(protocol.Action{Name: protocol.ActionDrop, From: ann.slot("wood"), Count: 2})
	}
	c.wait(9 * time.Minute)
	if piles := ann.piles(); len(piles) != 1 || piles[0].Pile != 40 {
		t.Fatalf("the piles are %+v", piles)
	}
	c.crash()
	ann = c.arrive(1, 50, 50, nil)
	if len(ann.piles()) != 1 {
		t.Fatal("the pile did not outlast a restart")
	}
	c.wait(time.Minute)
	last := c.vault.ledger[len(c.vault.ledger)-1]
	if len(ann.piles()) != 0 || len(c.vault.Things) != 0 || last.Event != "decay" || last.Count != 40 {
		t.Errorf("the piles are %+v, and the ledger ends with %+v", ann.piles(), last)
	}
}

func TestAFaultyHandlerIsUndone(t *testing.T) {
	for name, c := range map[string]struct {
		fail         func(rules.Action) error
		told, logged string
	}{
		"panic":      {func(rules.Action) error { panic("oops") }, "went wrong", "items_test.go"},
		"error":      {func(rules.Action) error { return errors.New("disk on fire") }, "went wrong", "disk on fire"},
		"refusal":    {func(rules.Action) error { return rules.Refuse("Not today.") }, "Not today.", ""},
		"wrong name": {func(a rules.Action) error { return a.Actor.Bag().Add("cion", 1) }, "went wrong", `is \"coin\"`},
	} {
		t.Run(name, func(t *testing.T) {
			g := newCamp(t)
			ann := g.arrive(1, 50, 50, content.Amounts{"wood": 3})
			bell, chest := g.put("bell", 50, 52), g.put("chest", 53, 50)
			failing := true
			g.OnAction("ring", func(a rules.Action) error {
				a.Target.SetNumber("rung", 1)
				a.Target.Play("swing")
				a.Actor.SetText("secret", "x")
				a.Actor.Award(5)
				a.Actor.Tell("Dong.")
				a.Actor.Open("notice", bell)
				g.Ensure("crate", "chest", ann.feet().Scale(1.1), 0)
				g.Send(1, rules.Message{Name: rules.Harm, Amount: 10})
				chest.Remove()
				testenv.Must(t, errors.Join(a.Actor.Bag().Remove("wood", 3), a.Actor.Bag().Add("coin", 1)))
				if failing {
					return c.fail(a)
				}
				return nil
			})
			effects := func() []bool {
				g.idle(3)
				_, chestKnown := ann.told.stills[chest.ID()]
				_, chestStored := g.vault.Things[chest.ID()]
				return []bool{
					bell.Number("rung") == 1, ann.told.stills[bell.ID()].Values[0].Number == 1, len(ann.told.events) > 0,
					ann.player.Text("secret") == "x", ann.status.XP == 5, len(ann.heard) > 0, ann.told.window.Panel != "",
					g.Named("crate") != nil, ann.status.Health < 100, !chestKnown, !chestStored, g.Thing(chest.ID()) == nil,
					g.vault.total("wood") == 0, g.vault.total("coin") == 1,
				}
			}
			ann.isRefused(on("ring", bell), c.told)
			if left := effects(); slices.Contains(left, true) || len(ann.told.stills) != 2 {
				t.Errorf("effects remain: %v", left)
			}
			if log := g.log.String(); !strings.Contains(log, c.logged) || strings.Contains(log, "ERROR") != (c.logged != "") {
				t.Errorf("the log is %s", log)
			}
			failing = false
			ann.does(on("ring", bell))
			if made := effects(); slices.Contains(made, false) {
				t.Errorf("effects are missing: %v", made)
			}
		})
	}
}

func TestEquipmentAndSlots(t *testing.T) {
	c := newCamp(t)
	ann, bob := c.arrive(1, 50, 50, content.Amounts{"tunic": 1, "wood": 14}), c.arrive(2, 55, 50, nil)
	move := func(from, to int16, count int32) protocol.Action {
		return protocol.Action{Name: protocol.ActionMove, From: protocol.Slot{Index: from}, To: protocol.Slot{Index: to}, Count: count}
	}
	const body = 6
	ann.isRefused(move(1, body, 1), "worn")
	ann.does(move(0, body, 1))
	ann.isRefused(move(body, 1, 1), "worn") // the wood would take its place
	ann.does(move(1, 1, 3))
	ann.does(move(1, 2, 10)) // only six fit
	ann.does(move(1, protocol.Anywhere, 4))
	ann.does(protocol.Action{Name: protocol.ActionHold, From: protocol.Slot{Index: 2}})
	ann.isRefused(protocol.Action{Name: protocol.ActionHold, From: protocol.Slot{Index: 3}}, "no such slot")
	var counts []int
	for _, s := range ann.told.bag.Slots {
		counts = append(counts, s.Count)
	}
	if !slices.Equal(counts, []int{0, 0, 10, 4, 0, 0, 1}) {
		t.Errorf("the slots hold %v", counts)
	}
	c.Send(1, rules.Message{Name: rules.Harm, Amount: 30})
	c.idle(3)
	if look := bob.told.looks[1]; look.Held != c.content.Kinds["wood"].Number || look.Worn[0] == 0 || look.Health != 85 {
		t.Errorf("Bob sees %+v", look)
	}
}

func TestMailWaitsForRoom(t *testing.T) {
	c := newCamp(t)
	ann := c.arrive(1, 50, 50, content.Amounts{"axe": 5})
	ann.mail = []loginapi.Mail{{ID: 1, Kind: "wood", Count: 25}}
	c.idle(10)
	ann.has("wood", 10)
	ann.mail = []loginapi.Mail{{ID: 2, Kind: "wood", Count: -13}, {ID: 3, Kind: "axe", Count: -1}}
	c.idle(20)
	ann.has("wood", 12)
	ann.has("axe", 4)
	want := []loginapi.Delivery{{ID: 1, Left: 15}, {ID: 1, Left: 12}, {ID: 2}, {ID: 3}, {ID: 1}}
	if !slices.Equal(c.vault.deliveries, want) {
		t.Errorf("the deliveries are %v", c.vault.deliveries)
	}
}

func TestNothingIsDoneWhileNothingCanBeStored(t *testing.T) {
	c := newCamp(t)
	ann := c.arrive(1, 50, 50, content.Amounts{"wood": 1})
	c.vault.backlogged = true
	ann.isRefused(protocol.Action{Name: protocol.ActionDrop, From: ann.slot("wood"), Count: 1}, "cannot be saved")
}
