package things

import (
	"fmt"
	"time"

	"ridgeline/gameserver/rules"
	"ridgeline/shared/movement"
)

const (
	// A cooldown longer than storedCooldown is stored, so that logging in again does not end it.
	storedCooldown = 10 // seconds
	// cooldownFields starts the names of the fields that hold when those end, in milliseconds since 1970.
	cooldownFields = "cooldown."
)

// cooldownLeft returns the ticks until an action can be done again.
func (c *Character) cooldownLeft(name string) uint32 {
	w := c.world
	v, _ := w.verb(name)
	if v.cooldown <= storedCooldown {
		return max(c.errands.readyAt[name], w.tick) - w.tick
	}
	left := time.UnixMilli(c.fields.Numbers[cooldownFields+name]).Sub(w.now())
	return ticks(min(max(left.Seconds(), 0), v.cooldown))
}

func (c *Character) startCooldown(name string, seconds float64) {
	w := c.world
	switch {
	case seconds > storedCooldown:
		c.touch()
		c.fields.Numbers = with(c.fields.Numbers, cooldownFields+name, w.now().Add(duration(seconds)).UnixMilli())
	case seconds > 0:
		if c.errands.readyAt == nil {
			c.errands.readyAt = map[string]uint32{}
		}
		w.Later(func() { c.errands.readyAt[name] = w.tick + ticks(seconds) })
	}
}

func refuseCooldown(ticksLeft uint32) error {
	left := (time.Duration(ticksLeft) * movement.Tick).Round(time.Second)
	return rules.Refuse(fmt.Sprintf("You can do that again in %v.", left))
}
