package things

import (
	"fmt"
	"maps"
	"slices"

	"ridgeline/gameserver/internal/content"
	"ridgeline/gameserver/rules"
	"ridgeline/internal/stock"
	"ridgeline/shared/protocol"
)

// blowTicks is how often others see someone who is gathering strike.
const blowTicks = 14

func gatherDelay(d *deed) delay {
	t := d.standing()
	if t == nil || t.kind.Gather == nil {
		return delay{}
	}
	how := t.kind.Gather
	wait := delay{title: how.Title, seconds: how.Seconds}
	if d.actor.holdsTool(how) {
		wait.seconds /= d.actor.inHand().Speed
	}
	return wait
}

func (c *Character) holdsTool(how *content.Gather) bool {
	tool := c.inHand()
	return tool != nil && how.Tool != "" && tool.Tool == how.Tool && tool.Tier >= how.Tier
}

func gather(d *deed) error {
	t := d.standing()
	if t == nil || t.kind.Gather == nil {
		return rules.Refuse("There is nothing to gather from it.")
	}
	if t.owner.ID != 0 && t.owner.ID != d.actor.id {
		return refuseOwner(t)
	}
	how := t.kind.Gather
	if how.Tool != "" && !d.actor.holdsTool(how) {
		return refuseTool(how, d.actor.inHand())
	}
	if err := d.actor.exchange(nil, d.world.roll(how.Yield), 1); err != nil {
		return err
	}
	if how.Tool != "" {
		d.actor.wearOut()
	}
	d.actor.award(how.XP)

	t.touch()
	t.gathered++
	switch {
	case int(t.gathered) < how.Times:
		t.Play(stock.Hit)
	case t.kind.RegrowSeconds > 0:
		t.Play(stock.Fall)
		t.spend()
	default:
		t.Play(stock.Fall)
		t.spill()
		t.Remove()
	}
	return nil
}

func refuseTool(how *content.Gather, held *content.Kind) error {
	if held != nil && held.Tool == how.Tool {
		return rules.Refuse(fmt.Sprintf("That needs a better %s.", how.Tool))
	}
	return rules.Refuse(fmt.Sprintf("That needs a tool in your hand: %s.", how.Tool))
}

// roll returns what a yield gives this time.
func (w *World) roll(yield content.Yield) content.Amounts {
	if len(yield.Chances) == 0 {
		return yield.Gives
	}
	got := content.Amounts{}
	maps.Copy(got, yield.Gives)
	for _, name := range sortedNames(yield.Chances) {
		if w.random.Float64() < yield.Chances[name] {
			got[name]++
		}
	}
	return got
}

// sortedNames gives a map's keys an order, so that the same seed plays the same game.
func sortedNames[T int | float64](byName map[string]T) []string {
	return slices.Sorted(maps.Keys(byName))
}

func (c *Character) award(xp int) {
	if xp > 0 {
		c.body.Award(xp)
	}
}

// labour shows the blows of someone who is gathering.
func (c *Character) labour(under *timed) {
	if under.request.Name != protocol.ActionGather {
		return
	}
	switch (c.world.tick - under.progress.From) % blowTicks {
	case 1:
		c.Play(stock.Swing)
	case blowTicks / 2:
		if t := c.world.thing(under.request.Target); t != nil && !t.spent {
			t.Play(stock.Hit)
		}
	}
}
