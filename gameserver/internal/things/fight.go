package things

import (
	"strconv"

	"ridgeline/gameserver/rules"
	"ridgeline/internal/stock"
	"ridgeline/shared/movement"
	"ridgeline/shared/protocol"
)

const (
	// fightTicks is how long after a blow a character counts as fighting: it does not heal, and cannot vanish.
	fightTicks = 8 * movement.TickRate
	// mostArmour is the percentage of harm that equipment can stop.
	mostArmour = 80
	// unstuckSeconds is long enough to be no way out of a fight.
	unstuckSeconds = 10
)

func attack(d *deed) error {
	w := d.world
	c := d.actor
	c.Play(stock.Swing)
	if d.target == nil {
		return nil
	}
	_, most := d.target.entity().Health()
	if most == 0 {
		return rules.Refuse("That cannot be harmed.")
	}
	if d.target.character != nil && !w.content.Character.FightEachOther {
		return rules.Refuse("Players cannot harm each other here.")
	}
	damage := w.content.Character.Damage
	if weapon := c.inHand(); weapon != nil && weapon.Damage > 0 {
		damage = weapon.Damage
		c.wearOut()
	}
	c.body.Cue(protocol.CueHit, 0)
	w.Later(c.startFight)
	w.Send(d.target.id, rules.Message{Name: rules.Harm, From: c.id, Amount: int64(damage)})
	return nil
}

func (c *Character) startFight() { c.fightEndsAt = c.world.tick + fightTicks }

// InFight reports whether it has lately struck or been struck.
func (c *Character) InFight() bool { return c.world.tick < c.fightEndsAt && !c.knockedOut }

func (c *Character) harm(amount int, from int64) {
	w := c.world
	status := c.body.Status()
	if c.knockedOut || status.Health == 0 || amount == 0 {
		return
	}
	armour := 0
	for _, worn := range c.slots[len(c.general()):] {
		if worn.kind != nil {
			armour += worn.kind.Armour
		}
	}
	amount = min(max(amount*(100-min(armour, mostArmour))/100, 1), int(status.Health))
	c.touch()
	status.Health -= uint16(amount)
	c.showHarm(amount)
	w.Later(c.startFight)
	bearing := c.body.Facing()
	if attacker := w.holder(from); attacker != nil {
		bearing, _ = movement.Towards(attacker.feet().Sub(c.Feet()))
	}
	c.body.Cue(protocol.CueHurt, bearing)
	if status.Health == 0 && w.content.HasThings() {
		c.knockOut(from)
	}
}

func (h *holder) showHarm(amount int) {
	h.Play(stock.Hit)
	h.world.show(event{subject: h}, stock.Harmed, strconv.Itoa(amount))
}

func (c *Character) knockOut(by int64) {
	w := c.world
	c.knockedOut = true
	c.Close()
	c.Play(stock.Fall)
	c.body.SetOut(true)
	w.Send(by, rules.Message{Name: rules.Defeated, From: c.id})
	w.Later(func() {
		c.stopTimed()
		c.body.Status().RespawnAt = w.tick + ticks(w.content.Character.KnockedOutSeconds)
	})
}

func (c *Character) heal(amount int) {
	status := c.body.Status()
	if !c.knockedOut && status.Health < status.MaxHealth {
		c.touch()
		status.Health = uint16(min(int(status.Health)+amount, int(status.MaxHealth)))
	}
}

// recover brings round someone who was knocked out, and slowly heals someone who is not fighting.
func (c *Character) recover() {
	w := c.world
	status := c.body.Status()
	switch pace := w.content.Character.HealSeconds; {
	case c.knockedOut && w.tick >= status.RespawnAt:
		c.comeRound()
	case pace == 0 || c.InFight() || status.Health == status.MaxHealth || c.healsAt == 0:
		c.healsAt = w.tick + max(ticks(pace), 1)
	case w.tick >= c.healsAt:
		period := max(ticks(pace), 1)
		points := 1 + (w.tick-c.healsAt)/period
		c.healsAt += points * period
		c.heal(int(points))
	}
}

func (c *Character) comeRound() {
	status := c.body.Status()
	c.touch()
	c.knockedOut = false
	c.fightEndsAt = 0
	status.Health = max(status.MaxHealth/2, 1) // so that being knocked out is no way to heal
	status.RespawnAt = 0
	c.body.Place(c.world.SpawnPoint(), c.body.Facing())
	c.body.SetOut(false)
	c.world.Send(c.id, rules.Message{Name: rules.CameRound})
}

func unstuckDelay(*deed) delay { return delay{title: "Finding the way back", seconds: unstuckSeconds} }

func unstuck(d *deed) error {
	if d.actor.InFight() {
		return rules.Refuse("You cannot do that in a fight.")
	}
	d.actor.body.Place(d.world.SpawnPoint(), d.actor.body.Facing())
	return nil
}

func (t *Thing) harm(amount int, from int64) {
	if t.creature == nil || t.health == 0 || t.spent || amount == 0 {
		return
	}
	amount = min(amount, int(t.health))
	t.touchUnstored()
	t.health -= int32(amount)
	t.showHarm(amount)
	if t.health > 0 {
		t.world.Later(func() { t.provoke(from) })
		return
	}
	t.defeat(from)
}

func (t *Thing) defeat(by int64) {
	w := t.world
	yield := t.kind.Creature.Yield
	got := w.roll(yield)
	piles := 0
	for _, name := range sortedNames(got) {
		kind := w.kind(name)
		for left := got[name]; left > 0; piles++ {
			items := stack{kind: kind, count: left}
			if kind.Stack == 1 {
				items = stack{kind: kind, count: 1, serial: w.newID()}
			}
			w.dropAround(items, t.at, piles+1, nil)
			left -= items.count
		}
	}
	t.spill()
	t.Play(stock.Fall)
	t.spend()
	w.Later(func() { t.creature.vanishesAt = w.tick + corpseTicks })
	if t.kind.RegrowSeconds == 0 && t.origin == made {
		t.setTimer(timerDecay, corpseTicks*movement.Tick)
	}
	w.Send(by, rules.Message{Name: rules.Defeated, From: t.id, Amount: int64(yield.XP), Text: t.kind.Name})
}

func (t *Thing) heal(amount int) {
	if health, most := t.Health(); health < most && !t.spent {
		t.touchUnstored()
		t.health = int32(min(health+amount, most))
	}
}
