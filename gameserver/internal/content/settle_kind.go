package content

import (
	"maps"
	"regexp"
	"slices"
	"strings"

	"ridgeline/shared/movement"
	"ridgeline/shared/protocol"
	"ridgeline/shared/world"
)

var props = map[string]world.PropKind{
	"pine":      world.Pine,
	"broadleaf": world.Broadleaf,
	"boulder":   world.Boulder,
	"stone":     world.Stone,
}

var validColour = regexp.MustCompile(`^#[[:xdigit:]]{6}$`)

func (l *loader) settleKind(k *Kind) {
	t := l.tables["kind."+k.Name]
	t.name("", k.Name)
	settleAppearance(t, k)
	k.Listed = settleFields(t.within("fields"), k.Fields, maxKindFields)
	if k.Fields["name"] != nil {
		t.fail("fields.name", "to a panel, thing.name is the kind's title; choose another name")
	}
	l.settleItem(t, k)
	l.settleThing(t, k)
	if k.Gather != nil {
		l.settleGather(t.within("gather"), k.Gather)
	}
	if k.Grows != nil {
		settleGrows(t.within("grows"), k.Grows)
	}
	if k.Creature != nil {
		settleCreature(t, k)
	}
	if k.Shop != nil {
		settleShop(t.within("shop"), k.Shop)
	}
}

func settleAppearance(t table, k *Kind) {
	t.title(&k.Title, k.Name)
	t.text("about", &k.About)
	if t.has("model") {
		k.Model = t.model("model", k.Model)
	} else {
		t.fail("", `needs a model, such as model = "sack"`)
	}
	if k.SpentModel != "" {
		k.SpentModel = t.model("spent_model", k.SpentModel)
	}
	if k.Colour != "" && !validColour.MatchString(k.Colour) {
		t.fail("colour", `must be # and six hexadecimal digits, such as "#c08040", not %.30q`, k.Colour)
	}
	k.Colour = strings.ToLower(k.Colour)
	number(t, "size", &k.Size, 1, 0.25, 4)
	t.checkFit(k.Model, k.Size)
	if m := t.loader.Models[k.Model]; m != nil {
		t.needs("colour", m.Tints[mainTint] != nil, `a tint named main in the [model] table, as in tints = { main = ["Body"] }`)
	}
	k.sounds = t.sounds(k.Sounds)
}

func (l *loader) settleItem(t table, k *Kind) {
	number(t, "lasts", &k.Lasts, 0, 0, maxUses)
	eachDiffers := len(k.Fields) > 0 || k.Lasts > 0
	usualStack := 50
	if eachDiffers || k.Worn != "" {
		usualStack = 1
	}
	number(t, "stack", &k.Stack, usualStack, 1, protocol.MaxCount)
	if eachDiffers && k.Stack > 1 {
		t.fail("stack", "must be 1, since each item of a kind with fields or lasts has values of its own")
	}

	if k.Tool != "" {
		t.name("tool", k.Tool)
	}
	settleTier(t, k.Tool, &k.Tier)
	number(t, "speed", &k.Speed, 1, 0.1, 100)
	t.needs("speed", k.Tool != "", "tool")
	number(t, "damage", &k.Damage, 0, 0, maxHealth)
	number(t, "heals", &k.Heals, 0, 0, maxHealth)
	if k.Worn != "" {
		t.oneOf("worn", "equipment slot of [character]", k.Worn, l.Character.Equipment)
	}
	number(t, "armour", &k.Armour, 0, 0, 100)
	t.needs("armour", k.Worn != "", "worn")
	for _, name := range t.list("item_actions", k.ItemActions, maxActionsOfKind) {
		if action, ok := lookUp(t, "item_actions", "action", name, l.Actions); ok {
			action.NeedsItem = true
		}
	}
}

func settleTier(t table, tool string, tier *int) {
	t.needs("tier", tool != "", "tool")
	if tool != "" {
		number(t, "tier", tier, 1, 0, maxTier)
	}
}

func (l *loader) settleThing(t table, k *Kind) {
	for _, name := range t.list("actions", k.Actions, maxActionsOfKind) {
		if action, ok := lookUp(t, "actions", "action", name, l.Actions); ok {
			action.NeedsTarget = true
		}
	}
	for _, name := range t.list("scenery", k.Scenery, len(props)) {
		lookUp(t, "scenery", "scenery", name, props)
		if other := l.scenery[name]; other != "" && other != k.Name {
			first := l.tables["kind."+other]
			t.fail("scenery", "%q is already the scenery of %s, in %s, line %d", name, other, first.file, first.line("scenery"))
		}
		l.scenery[name] = k.Name
	}
	number(t, "slots", &k.Slots, 0, 0, maxSlots)
	if k.Slots > 0 && k.Shop != nil {
		t.fail("slots", "a kind is a container or a shop, not both")
	}

	usualRegrowth := 0.0
	if k.Grows != nil || len(k.Scenery) > 0 {
		usualRegrowth = 300
	}
	number(t, "regrow_seconds", &k.RegrowSeconds, usualRegrowth, 0, maxTimerSeconds)
	t.needs("becomes_seconds", k.Becomes != "", "becomes")
	if k.Becomes == "" {
		return
	}
	number(t, "becomes_seconds", &k.BecomesSeconds, 60, 0.05, maxTimerSeconds)
	next, ok := lookUp(t, "becomes", "kind", k.Becomes, l.Kinds)
	if ok && (k.Creature == nil) != (next.Creature == nil) {
		t.fail("becomes", "a creature can become only a creature, and a still thing only a still thing")
	}
	if ok && next.Slots < k.Slots {
		t.fail("becomes", "%s has fewer slots, so items would be lost", k.Becomes)
	}
}

func (l *loader) settleGather(t table, g *Gather) {
	t.title(&g.Title, "gather")
	settleTier(t, g.Tool, &g.Tier)
	number(t, "seconds", &g.Seconds, 2, 0, maxWorkSeconds)
	number(t, "times", &g.Times, 1, 1, 1000)
	settleYield(t, &g.Yield)
	if g.Tool == "" {
		return
	}
	var tools []string
	for _, kind := range l.Numbered {
		if kind.Tool != "" {
			tools = append(tools, kind.Tool)
		}
	}
	t.oneOf("tool", "tool", g.Tool, tools)
}

func settleYield(t table, y *Yield) {
	t.amounts("gives", y.Gives, maxAmounts)
	number(t, "xp", &y.XP, 0, 0, maxXP)
	for _, name := range t.list("chances", slices.Sorted(maps.Keys(y.Chances)), maxAmounts) {
		chance := y.Chances[name]
		t.item("chances."+name, name)
		number(t, "chances."+name, &chance, 0, 0, 1)
	}
}

func settleGrows(t table, g *Grows) {
	number(t, "per_hectare", &g.PerHectare, 10, 0, maxPerHectare)
	number(t, "low", &g.Low, 0, 0, 1)
	number(t, "high", &g.High, 1, 0, 1)
	if g.Low >= g.High {
		t.fail("low", "must be below high, which is %v", g.High)
	}
	number(t, "slope", &g.Slope, 0.6, 0, 10)
	number(t, "clumping", &g.Clumping, 0, 0, 1)
	number(t, "from_spawn", &g.FromSpawn, 0, 0, 10_000)
}

func settleCreature(kind table, k *Kind) {
	k.Solid = false
	still := []struct {
		key   string
		given bool
	}{
		{"placeable", k.Placeable},
		{"scenery", len(k.Scenery) > 0},
		{"slots", k.Slots > 0},
		{"gather", k.Gather != nil},
	}
	for _, s := range still {
		if s.given {
			kind.fail(s.key, "is only for still things, and this is a creature")
		}
	}

	t := kind.within("creature")
	c := k.Creature
	if !t.has("temper") {
		c.Temper = Calm
	}
	t.oneOf("temper", "temper", c.Temper, []string{Calm, Shy, Proud, Hostile})
	number(t, "health", &c.Health, 20, 0, maxHealth)
	number(t, "walk", &c.Walk, 1.25, 0, movement.RunSpeed)
	number(t, "run", &c.Run, max(4, c.Walk), c.Walk, movement.RunSpeed)
	number(t, "roam", &c.Roam, 15, 0, 200)
	number(t, "notice", &c.Notice, 10, 0, 50)
	number(t, "damage", &c.Damage, 5, 0, maxHealth)
	number(t, "cooldown_seconds", &c.Cooldown, 1.5, 0.05, maxWorkSeconds)
	settleYield(t, &c.Yield)
}

func settleShop(t table, s *Shop) {
	if !t.has("currency") {
		s.Currency = "coin"
	}
	t.item("currency", s.Currency)
	t.amounts("sells", s.Sells, maxWares)
	t.amounts("buys", s.Buys, maxWares)
	if s.Sells[s.Currency] > 0 {
		t.fail("sells."+s.Currency, "a shop cannot sell its own currency")
	}
	if s.Buys[s.Currency] > 0 {
		t.fail("buys."+s.Currency, "a shop cannot buy its own currency")
	}
}

// checkPrices complains of an item that can be bought and then sold for more, at one shop or at two.
func (l *loader) checkPrices() {
	type ware struct{ item, currency string }
	cheapest := map[ware]*Kind{}
	shops := slices.DeleteFunc(slices.Clone(l.Numbered), func(k *Kind) bool { return k.Shop == nil })
	for _, k := range shops {
		for item, price := range k.Shop.Sells {
			w := ware{item, k.Shop.Currency}
			if cheapest[w] == nil || price < cheapest[w].Shop.Sells[item] {
				cheapest[w] = k
			}
		}
	}
	for _, k := range shops {
		for _, item := range slices.Sorted(maps.Keys(k.Shop.Buys)) {
			seller := cheapest[ware{item, k.Shop.Currency}]
			if seller != nil && seller.Shop.Sells[item] < k.Shop.Buys[item] {
				const problem = "%s sells it for %d, so paying %d would make money from nothing"
				l.tables["kind."+k.Name].fail("shop.buys."+item, problem, seller.Name, seller.Shop.Sells[item], k.Shop.Buys[item])
			}
		}
	}
}

// checkCrowding complains of the kind with which too much would grow.
func (l *loader) checkCrowding() {
	var things, creatures float64
	for _, k := range l.Numbered {
		if k.Grows == nil {
			continue
		}
		things += k.Grows.PerHectare
		if k.Creature != nil {
			creatures += k.Grows.PerHectare
		}
		if things > maxPerHectare || creatures > maxCreaturesPerHectare {
			const problem = "with this, all kinds together are over the limit of %d things, or %d creatures, to the hectare"
			l.tables["kind."+k.Name].fail("grows.per_hectare", problem, maxPerHectare, maxCreaturesPerHectare)
			return
		}
	}
}
