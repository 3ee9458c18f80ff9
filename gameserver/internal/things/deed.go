package things

import (
	"fmt"
	"slices"

	"ridgeline/gameserver/internal/content"
	"ridgeline/gameserver/rules"
	"ridgeline/internal/stock"
	"ridgeline/shared/protocol"
)

// verb is how an action is done.
type verb struct {
	reach    float32 // to its target; 0 if it has none
	optional bool    // it may have no target
	usesSlot bool    // its From slot must hold something
	anyTime  bool    // it can be done while knocked out, or while nothing can be stored
	cooldown float64 // seconds
	delay    func(*deed) delay
	do       func(*deed) error
}

// delay is the time that an action takes.
type delay struct {
	title   string
	seconds float64
	roams   bool
}

var builtIn = map[string]verb{
	protocol.ActionGather:   {reach: stock.UseReach, delay: gatherDelay, do: gather},
	protocol.ActionAttack:   {reach: stock.AttackReach, optional: true, cooldown: stock.BlowSeconds, do: attack},
	protocol.ActionPickUp:   {reach: stock.UseReach, do: pickUp},
	protocol.ActionOpen:     {reach: stock.UseReach, do: open},
	protocol.ActionClose:    {anyTime: true, do: shut},
	protocol.ActionHold:     {anyTime: true, do: hold},
	protocol.ActionMove:     {usesSlot: true, do: move},
	protocol.ActionDrop:     {usesSlot: true, do: drop},
	protocol.ActionConsume:  {usesSlot: true, cooldown: 1, do: consume},
	protocol.ActionCraft:    {delay: craftDelay, do: craft},
	protocol.ActionBuy:      {reach: stock.UseReach, do: buy},
	protocol.ActionSell:     {reach: stock.UseReach, do: sell},
	protocol.ActionPlace:    {usesSlot: true, do: build},
	protocol.ActionRemove:   {reach: stock.UseReach, do: dismantle},
	protocol.ActionAccess:   {reach: stock.UseReach, do: setAccess},
	protocol.ActionAllow:    {reach: stock.UseReach, do: allow},
	protocol.ActionDisallow: {reach: stock.UseReach, do: disallow},
	protocol.ActionTrade:    {reach: protocol.TradeMetres, cooldown: 1, do: invite},
	protocol.ActionOffer:    {usesSlot: true, do: offerItems},
	protocol.ActionWithdraw: {do: withdraw},
	protocol.ActionAccept:   {do: accept},
	protocol.ActionUnstuck:  {delay: unstuckDelay, do: unstuck},
	protocol.ActionCancel:   {anyTime: true, do: cancel},

	protocol.ActionChooseLook: {cooldown: 1, do: chooseLook},
}

func (w *World) verb(name string) (verb, bool) {
	if action := w.content.Actions[name]; action != nil {
		return ownVerb(action), true
	}
	v, ok := builtIn[name]
	return v, ok
}

// deed is an action that has passed the checks that all have.
type deed struct {
	protocol.Action
	world  *World
	verb   verb
	actor  *Character
	target *holder       // nil if it has none
	source *holder       // whose slot From is, if it uses one
	item   *content.Kind // that it is about, or nil
}

// check is made when an action begins, and again when a timed one ends.
func (c *Character) check(request protocol.Action) (*deed, error) {
	w := c.world
	v, known := w.verb(request.Name)
	switch {
	case !known:
		return nil, rules.Refuse("This game has no such action.")
	case c.body.Body().Out && !v.anyTime:
		return nil, rules.Refuse("You cannot do that while you are knocked out.")
	case w.store.vault.Backlogged() && !v.anyTime:
		return nil, rules.Refuse("The world cannot be saved just now. Try again shortly.")
	}
	if wait := c.cooldownLeft(request.Name); wait > 0 {
		return nil, refuseCooldown(wait)
	}

	d := &deed{Action: request, world: w, verb: v, actor: c}
	if err := d.findTarget(); err != nil {
		return nil, err
	}
	if err := d.findItem(); err != nil {
		return nil, err
	}
	for _, veto := range w.handlers.before[d.Name] {
		if err := veto(d.asRules()); err != nil {
			return nil, err
		}
	}
	if d.target != nil && d.target.gone() { // a veto has removed it
		return nil, refusalGone
	}
	return d, d.findItem()
}

func (d *deed) findTarget() error {
	if d.verb.reach == 0 || (d.verb.optional && d.Target == 0) {
		return nil
	}
	d.target = d.world.holder(d.Target)
	if err := d.actor.reaches(d.target, d.verb.reach, d.View); err != nil {
		return err
	}
	if d.target.remote() && d.Name != protocol.ActionAttack { // harm is the one thing done at a distance
		return d.actor.goTo(d.target.destination())
	}
	return nil
}

func (d *deed) findItem() (err error) {
	if d.Name == protocol.ActionBuy || d.Name == protocol.ActionSell {
		d.item = d.world.content.Kinds[d.Text]
	}
	if !d.verb.usesSlot {
		return nil
	}
	d.source, err = d.holderOf(d.From)
	if err != nil {
		return err
	}
	if d.From.Index < 0 || int(d.From.Index) >= len(d.source.slots) || d.stack().kind == nil {
		return rules.Refuse("There is nothing in that slot.")
	}
	if d.From.Container && d.Name != protocol.ActionMove {
		return rules.Refuse("Put it in your bag first.")
	}
	d.item = d.stack().kind
	return nil
}

// stack returns what is in the From slot.
func (d *deed) stack() stack { return d.source.slots[d.From.Index] }

// takeCount takes Count items out of the From slot.
func (d *deed) takeCount() (stack, error) {
	if err := d.checkStackCount(); err != nil {
		return stack{}, err
	}
	return d.source.takeFrom(int(d.From.Index), int(d.Count)), nil
}

func (d *deed) checkStackCount() error {
	if int(d.Count) > d.stack().count {
		return rules.Refuse("There are not that many.")
	}
	return checkCount(int(d.Count))
}

// standing returns the target if it is a thing that stands, and not a pile or a character.
func (d *deed) standing() *Thing {
	if d.target == nil || d.target.thing == nil || d.target.thing.pile {
		return nil
	}
	return d.target.thing
}

func (d *deed) asRules() rules.Action {
	a := rules.Action{Name: d.Name, Actor: d.actor.body, Text: d.Text, Count: int(d.Count)}
	if d.target != nil {
		a.Target = d.target.entity()
	}
	if d.item != nil {
		a.Item = d.item.Name
	}
	return a
}

// perform does the action, and then the game's handlers.
func (d *deed) perform() error {
	w := d.world
	before := slices.Clone(d.actor.slots)
	if err := d.verb.do(d); err != nil {
		return err
	}
	a := d.asRules()
	a.Gained = gains(before, d.actor.slots)
	if handle := w.handlers.actions[d.Name]; handle != nil {
		if err := handle(a); err != nil {
			return err
		}
	}
	for _, handle := range w.handlers.after[d.Name] {
		if err := handle(a); err != nil {
			return err
		}
	}
	d.actor.startCooldown(d.Name, d.verb.cooldown)
	if d.Name != protocol.ActionMove {
		d.actor.showGains(gains(before, d.actor.slots))
	}
	return nil
}

func gains(before, after []stack) map[string]int {
	var gained map[string]int
	for i, s := range after {
		if s.kind == nil || (s.kind == before[i].kind && s.count <= before[i].count) {
			continue
		}
		more := countIn(after, s.kind) - countIn(before, s.kind)
		if more > 0 && gained == nil {
			gained = map[string]int{}
		}
		if more > 0 {
			gained[s.kind.Name] = more
		}
	}
	return gained
}

func (c *Character) showGains(gained map[string]int) {
	for _, name := range sortedNames(gained) {
		c.world.show(event{subject: &c.holder, private: true}, stock.Gain, fmt.Sprintf("+%d %s", gained[name], c.world.kind(name).Title))
	}
}

func cancel(d *deed) error {
	d.world.Later(d.actor.stopTimed)
	return nil
}
