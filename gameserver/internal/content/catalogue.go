package content

import (
	"cmp"
	"slices"

	"ridgeline/internal/stock"
	"ridgeline/shared/protocol"
	"ridgeline/terrain"
)

// footingMetres is how far a solid box reaches below ground, so that nobody gets under it on a slope.
const footingMetres = 1

// catalogue numbers the kinds, and returns what clients are told.
func (l *loader) catalogue() protocol.Catalogue {
	c := protocol.Catalogue{Game: l.Game.Name, Title: l.Game.Title, Hand: l.Game.Hand, HUD: l.Game.HUD}
	if len(l.panels) > 0 {
		c.Panels = l.panels
	}
	if len(l.used) > 0 {
		c.Models = l.used
	}
	c.Looks = l.offered
	c.Sounds = l.characterSounds
	if !l.HasThings() {
		return c
	}
	c.BagSlots = l.Character.Bag
	c.HotbarSlots = l.Character.Hotbar
	c.Equipment = l.Character.Equipment
	c.Fields = shownFields(l.Character.Listed)
	for i, k := range l.Numbered {
		k.Number = protocol.KindNumber(i + 1)
	}
	for _, k := range l.Numbered {
		c.Kinds = append(c.Kinds, l.shownKind(k))
	}
	for i, k := range l.Numbered {
		k.Shown = &c.Kinds[i]
	}
	for _, r := range l.recipes {
		shown := protocol.Recipe{Name: r.Name, Takes: l.shownAmounts(r.Takes), Gives: l.shownAmounts(r.Gives), Seconds: r.Seconds}
		if r.Station != "" {
			shown.Station = l.Kinds[r.Station].Number
		}
		c.Recipes = append(c.Recipes, shown)
	}
	return c
}

func (l *loader) shownKind(k *Kind) protocol.ThingKind {
	shown := protocol.ThingKind{
		Name:       k.Name,
		Title:      k.Title,
		About:      k.About,
		Model:      k.Model,
		Colour:     k.Colour,
		Size:       k.Size,
		Fields:     shownFields(k.Listed),
		Sounds:     k.sounds,
		SpentModel: k.SpentModel,
		Creature:   k.Creature != nil,
		Uses:       l.uses(k),
		Stack:      k.Stack,
		Placeable:  k.Placeable,
		Tool:       k.Tool,
		Tier:       k.Tier,
		Damage:     k.Damage,
		Lasts:      k.Lasts,
		Heals:      k.Heals,
		Worn:       k.Worn,
		Armour:     k.Armour,
		ItemUses:   l.ownUses(k.ItemActions),
	}
	shown.Bounds, shown.Solids = boxes(k, l.measure(k.Model))
	for _, name := range k.Scenery {
		shown.Scenery = append(shown.Scenery, props[name])
	}
	if k.Creature != nil {
		shown.Health = k.Creature.Health
	}
	if k.Shop != nil {
		shown.Sells = l.shownAmounts(k.Shop.Sells)
		shown.Buys = l.shownAmounts(k.Shop.Buys)
		shown.Currency = l.Kinds[k.Shop.Currency].Number
	}
	return shown
}

func boxes(k *Kind, m stock.Model) (bounds terrain.Box, solids []terrain.Box) {
	corner := func(x, y, z float32) terrain.Vec3 {
		return protocol.Snapped(terrain.Vec3{X: x * k.Size, Y: y * k.Size, Z: z * k.Size})
	}
	bounds = terrain.Box{Low: corner(-m.Width/2, 0, -m.Depth/2), High: corner(m.Width/2, m.Height, m.Depth/2)}
	if !k.Solid {
		return bounds, nil
	}
	if m.Boxes == nil {
		solid := bounds
		solid.Low.Y = -footingMetres
		return bounds, []terrain.Box{solid}
	}
	for _, box := range m.Boxes {
		low, high := box[0], box[1]
		solids = append(solids, terrain.Box{Low: corner(low[0], low[1], low[2]), High: corner(high[0], high[1], high[2])})
	}
	return bounds, solids
}

func (l *loader) uses(k *Kind) (uses []protocol.Use) {
	if g := k.Gather; g != nil {
		uses = append(uses, protocol.Use{Action: protocol.ActionGather, Title: g.Title, Reach: stock.UseReach, Tool: g.Tool, Tier: g.Tier})
	}
	uses = append(uses, l.ownUses(k.Actions)...)
	if title := openTitle(k); title != "" {
		uses = append(uses, protocol.Use{Action: protocol.ActionOpen, Title: title, Reach: stock.UseReach})
	}
	if k.Creature != nil && k.Creature.Health > 0 {
		uses = append(uses, protocol.Use{Action: protocol.ActionAttack, Title: "Attack", Reach: stock.AttackReach})
	}
	return uses
}

// openTitle returns "" for a kind that has no window.
func openTitle(k *Kind) string {
	switch {
	case k.Slots > 0:
		return "Open"
	case k.Shop != nil:
		return "Trade"
	case k.Station:
		return "Use"
	}
	return ""
}

func (l *loader) ownUses(actions []string) (uses []protocol.Use) {
	for _, name := range actions {
		uses = append(uses, protocol.Use{Action: name, Title: l.Actions[name].Title, Reach: l.Actions[name].Reach})
	}
	return uses
}

func shownFields(fields []*Field) (shown []protocol.Field) {
	for _, f := range fields {
		shown = append(shown, protocol.Field{Name: f.Name, IsText: f.Text != nil})
	}
	return shown
}

// shownAmounts are in the order of their kinds.
func (l *loader) shownAmounts(amounts Amounts) (shown []protocol.Amount) {
	for name, count := range amounts {
		shown = append(shown, protocol.Amount{Kind: l.Kinds[name].Number, Count: count})
	}
	slices.SortFunc(shown, func(a, b protocol.Amount) int { return cmp.Compare(a.Kind, b.Kind) })
	return shown
}
