package content

import (
	"fmt"
	"maps"
	"slices"

	"ridgeline/internal/stock"
	"ridgeline/internal/tomlfile"
	"ridgeline/shared/protocol"
)

// To settle a table is to check what it gives, and to fill in what it leaves out.

const usualAbsenceDays = 30

var builtInActions = []string{
	protocol.ActionGather, protocol.ActionAttack, protocol.ActionPickUp, protocol.ActionOpen, protocol.ActionClose,
	protocol.ActionHold, protocol.ActionMove, protocol.ActionDrop, protocol.ActionConsume, protocol.ActionCraft,
	protocol.ActionBuy, protocol.ActionSell, protocol.ActionPlace, protocol.ActionRemove, protocol.ActionAccess,
	protocol.ActionAllow, protocol.ActionDisallow, protocol.ActionTrade, protocol.ActionOffer, protocol.ActionWithdraw,
	protocol.ActionAccept, protocol.ActionUnstuck, protocol.ActionCancel, protocol.ActionChooseLook,
}

func (l *loader) settleGame() {
	t, ok := l.tables["game"]
	if !ok {
		l.problems = append(l.problems, fmt.Errorf(`%s: no file has a [game] table; add one, with name = "my-game"`, l.dir))
		return
	}
	g := &l.Game
	if t.has("name") {
		t.name("name", g.Name)
	} else {
		t.fail("", `needs a name, under which its players' progress is stored, such as name = "my-game"`)
	}
	t.title(&g.Title, g.Name)
	if g.Hand != "" {
		g.Hand = t.model("hand", g.Hand)
	}
	number(t, "absence_days", &g.AbsenceDays, usualAbsenceDays, 1, 3650)
	number(t, "realm", &g.Realm, 0, 0, 1_000_000)

	if !t.has("hud") {
		g.HUD = []string{stock.HUDHealth, stock.HUDLevel, stock.HUDMinimap, stock.HUDFeed, stock.HUDMatch}
		if l.HasThings() {
			g.HUD = []string{stock.HUDHealth, stock.HUDLevel, stock.HUDMinimap, stock.HUDFeed, stock.HUDHotbar}
		}
	}
	parts := slices.AppendSeq(slices.Clone(stock.HUDParts), maps.Keys(l.panels))
	for _, name := range t.list("hud", g.HUD, len(stock.HUDParts)+maxPanels) {
		t.oneOf("hud", "panel or part of the HUD", name, parts)
	}

	if len(g.Columns) > maxColumns {
		t.fail("column", "there are %d, over the limit of %d", len(g.Columns), maxColumns)
		return
	}
	for i := range g.Columns {
		settleColumn(t.within(fmt.Sprint("column.", i+1)), &g.Columns[i])
	}
}

func settleColumn(t table, c *Column) {
	if c.Stat == "" {
		t.fail("", `needs the name of a statistic, such as stat = "wins"`)
		return
	}
	t.name("stat", c.Stat)
	t.title(&c.Title, c.Stat)
	if c.Of != "" {
		t.name("of", c.Of)
	}
}

func (l *loader) settleCharacter() {
	t, ok := l.tables["character"]
	if !ok {
		t = table{loader: l, document: &tomlfile.Document{}, key: "character"}
	}
	c := &l.Character
	number(t, "health", &c.Health, 100, 1, maxHealth)
	number(t, "bag", &c.Bag, 24, 1, maxSlots-maxEquipment)
	number(t, "hotbar", &c.Hotbar, min(8, c.Bag), 1, min(maxHotbar, c.Bag))
	number(t, "damage", &c.Damage, 2, 0, maxHealth)
	number(t, "heal_seconds", &c.HealSeconds, 2, 0, maxWorkSeconds)
	number(t, "knocked_out_seconds", &c.KnockedOutSeconds, 5, 0, maxWorkSeconds)
	number(t, "quota", &c.Quota, 40, 0, 10_000)
	for _, name := range t.list("equipment", c.Equipment, maxEquipment) {
		t.name("equipment", name)
	}
	t.amounts("starts_with", c.StartsWith, maxSlots)
	c.Listed = settleFields(t.within("fields"), c.Fields, maxCharacterFields)
	if c.Look != "" {
		lookUp(t, "look", "look", c.Look, l.Looks)
	}
	l.characterSounds = t.sounds(c.Sounds)
}

// settleFields returns the fields in the order of the file.
func settleFields(all table, fields map[string]*Field, most int) (listed []*Field) {
	if len(fields) > most {
		all.fail("", "there are %d, over the limit of %d", len(fields), most)
	}
	for i, name := range inFileOrder(all, fields) {
		t := all.within(name)
		if fields[name] == nil {
			fields[name] = &Field{}
		}
		f := fields[name]
		f.Name = name
		f.Index = i
		t.name("", name)
		if !t.has("told") {
			f.Told = ToldNobody
		}
		t.oneOf("told", "audience", f.Told, []string{ToldNobody, ToldOwner, ToldAll})
		if f.Text != nil {
			t.text("text", f.Text)
		}
		if f.Text != nil && t.has("number") {
			t.fail("number", "a field is a number or a text, not both")
		}
		listed = append(listed, f)
	}
	return listed
}

func (l *loader) settleRecipe(r *Recipe) {
	t := l.tables["recipe."+r.Name]
	t.name("", r.Name)
	if len(r.Takes) == 0 || len(r.Gives) == 0 {
		t.fail("", "needs what it takes and what it gives, such as takes = { wood = 2 } and gives = { plank = 1 }")
	}
	t.amounts("takes", r.Takes, maxAmounts)
	t.amounts("gives", r.Gives, maxAmounts)
	number(t, "seconds", &r.Seconds, 1, 0, maxWorkSeconds)
	number(t, "xp", &r.XP, 0, 0, maxXP)
	if r.Station == "" {
		return
	}
	if station, ok := lookUp(t, "station", "kind", r.Station, l.Kinds); ok {
		station.Station = true
	}
}

func (l *loader) settleAction(a *Action) {
	t := l.tables["action."+a.Name]
	t.name("", a.Name)
	if slices.Contains(builtInActions, a.Name) {
		t.fail("", "%q is a built-in action; choose another name", a.Name)
	}
	t.title(&a.Title, a.Name)
	number(t, "reach", &a.Reach, stock.UseReach, 0.5, 50)
	number(t, "seconds", &a.Seconds, 0, 0, maxWorkSeconds)
	number(t, "cooldown_seconds", &a.Cooldown, 0, 0, maxTimerSeconds)
	t.amounts("takes", a.Takes, maxAmounts)
	t.amounts("gives", a.Gives, maxAmounts)
	t.text("says", &a.Says)
	if a.Panel != "" {
		lookUp(t, "panel", "panel", a.Panel, l.panels)
	}
	if a.NeedsTarget && a.NeedsItem {
		t.fail("", "is in one kind's actions and in one kind's item_actions; make two actions of it")
	}
}
