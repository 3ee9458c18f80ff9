package sim_test

import (
	"fmt"
	"slices"
	"strings"
	"testing"

	"ridgeline/gameserver/internal/interest"
	"ridgeline/internal/testenv"
	"ridgeline/shared/movement"
	"ridgeline/shared/protocol"
)

func TestFieldsThatChangeOftenDoNotDelayTheBagOnASlowLink(t *testing.T) {
	c := newCampIn(t, flatWorld(t), campContent(t, "", `mood = { told`, `mood = { text = "", told`))
	config := c.config(c.world)
	config.Budget = interest.MinBudget
	c.arena = newArena(t, config)
	c.Game = c.Sim.Game()
	ann := c.arrive(1, 50, 50, nil)
	var mood string
	for i := range 60 {
		mood = fmt.Sprint(i, strings.Repeat("!", 190))
		ann.player.SetText("mood", mood)
		c.idle(5)
	}
	testenv.Must(t, ann.player.Bag().Add("coin", 3))
	c.idle(3 * movement.TickRate)
	hasCoins := slices.ContainsFunc(ann.told.bag.Slots, func(s protocol.Stack) bool { return s.Count == 3 })
	hasMood := slices.ContainsFunc(ann.told.looks[1].Values, func(v protocol.Value) bool { return v.Text == mood })
	if !hasCoins || !hasMood {
		t.Errorf("three seconds on, it has been told of the coins: %t, and of the last mood: %t", hasCoins, hasMood)
	}
}
