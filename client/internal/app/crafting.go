package app

import (
	"cmp"
	"fmt"
	"slices"

	"ridgeline/client/internal/gui"
	"ridgeline/shared/protocol"
)

// mostAtOnce keeps one click from starting a task of many minutes.
const mostAtOnce = 20

// crafting is the recipes in the bag's window.
type crafting struct {
	app    *App
	near   []protocol.KindNumber // the stations within reach
	listed []*protocol.Recipe
	chosen string // the recipe's name, which outlasts a change of order

	recipes, takes             gui.Table
	heading, title, note, most string
	noteColour                 string
	some, canMake, canMakeMore bool
}

func (c *crafting) bind(a *App) {
	c.app = a
	c.recipes.Fields = []string{"item", "state"}
	c.takes.Fields = []string{"item", "count"}
	s := a.Scope
	s.Tables["recipes"] = &c.recipes
	s.Flags["recipes.any"] = &c.some
	s.Texts["recipes.heading"] = &c.heading
	s.Tables["recipe.takes"] = &c.takes
	s.Texts["recipe.title"] = &c.title
	s.Texts["recipe.note"] = &c.note
	s.Texts["recipe.colour"] = &c.noteColour
	s.Texts["recipe.most"] = &c.most
	s.Flags["recipe.can-make"] = &c.canMake
	s.Flags["recipe.can-make-more"] = &c.canMakeMore
	s.Handlers["choose-recipe"] = c.describe
	s.Handlers["craft"] = func() { c.craft(1) }
	s.Handlers["craft-most"] = func() { c.craft(mostAtOnce) }
}

// look finds the stations within reach, and reports whether those have changed.
func (c *crafting) look(p *play) (changed bool) {
	feet := p.session.Self().Feet
	near := []protocol.KindNumber{c.app.windows.window.Kind}
	p.near = p.session.AppendThings(p.near[:0], feet, largestThing)
	p.near = p.session.AppendScenery(p.near, feet, largestThing)
	for _, t := range p.near {
		if t.Pile == 0 && !t.Spent && p.session.Bounds(t).Distance(feet) <= protocol.StationMetres {
			near = append(near, t.Kind)
		}
	}
	for i := range p.creatures {
		if who := &p.creatures[i]; who.Feet.Sub(feet).Len() <= protocol.StationMetres {
			near = append(near, who.Kind)
		}
	}
	slices.Sort(near)
	changed = !slices.Equal(near, c.near)
	c.near = near
	return changed
}

func (c *crafting) hasStation(r *protocol.Recipe) bool {
	return r.Station == 0 || slices.Contains(c.near, r.Station)
}

// affords returns how many times the bag has what a recipe takes.
func (c *crafting) affords(r *protocol.Recipe) int {
	times := mostAtOnce
	for _, amount := range r.Takes {
		times = min(times, c.app.bag.count(amount.Kind)/max(amount.Count, 1))
	}
	return times
}

// rank puts first what can be made now, and then what lacks only items, or only its station. An open station's own come
// before all others.
func (c *crafting) rank(r *protocol.Recipe) (rank int) {
	if c.affords(r) == 0 {
		rank++
	}
	if !c.hasStation(r) {
		rank += 2
	}
	if open := c.app.windows.window.Kind; open != 0 && r.Station != open {
		rank += 4
	}
	return rank
}

// fill lists every recipe or, at a station that has been opened, its own and then those that need none.
func (c *crafting) fill() {
	g := &c.app.game
	station := c.app.windows.window.Kind
	c.heading = cmp.Or(g.kind(station).Title, "Crafting")
	c.listed = nil
	for i := range g.catalogue.Recipes {
		if r := &g.catalogue.Recipes[i]; station == 0 || r.Station == station || r.Station == 0 {
			c.listed = append(c.listed, r)
		}
	}
	slices.SortStableFunc(c.listed, func(a, b *protocol.Recipe) int { return cmp.Compare(c.rank(a), c.rank(b)) })

	var rows []gui.Row
	for _, r := range c.listed {
		rows = append(rows, c.row(r))
	}
	c.some = len(rows) > 0
	c.recipes.Selected = slices.IndexFunc(c.listed, func(r *protocol.Recipe) bool { return r.Name == c.chosen })
	c.recipes.Set(rows)
	c.describe()
}

func (c *crafting) row(r *protocol.Recipe) gui.Row {
	g := &c.app.game
	row := gui.Row{Cells: []gui.Cell{{Text: capital(r.Name)}, {}}}
	if len(r.Gives) > 0 {
		row.Cells[0] = g.itemCell(r.Gives[0].Kind, r.Gives[0].Count)
		row.Tip = g.tip(protocol.Stack{Kind: r.Gives[0].Kind})
	}
	switch {
	case !c.hasStation(r):
		row.Cells[0].Colour = "faint"
		row.Cells[1] = gui.Cell{Text: g.kind(r.Station).Title, Colour: "faint"}
	case c.affords(r) == 0:
		row.Cells[0].Colour = "dim"
	default:
		row.Cells[1] = gui.Cell{Text: "Ready", Colour: "good"}
	}
	return row
}

// describe shows what the selected recipe takes.
func (c *crafting) describe() {
	if !c.some {
		return
	}
	g := &c.app.game
	r := c.listed[c.recipes.Selected]
	c.chosen = r.Name
	c.title = c.recipes.Rows()[c.recipes.Selected].Cells[0].Text
	var rows []gui.Row
	for _, amount := range r.Takes {
		have := c.app.bag.count(amount.Kind)
		count := gui.Cell{Text: fmt.Sprint(have, " / ", amount.Count), Colour: "good"}
		if have < amount.Count {
			count.Colour = "alarm"
		}
		rows = append(rows, gui.Row{Cells: []gui.Cell{g.itemCell(amount.Kind, 1), count}, Tip: g.tip(protocol.Stack{Kind: amount.Kind})})
	}
	c.takes.Set(rows)

	times := c.affords(r)
	c.canMake = times > 0 && c.hasStation(r)
	c.canMakeMore = c.canMake && times > 1
	c.most = fmt.Sprint(max(times, 2))
	c.note = fmt.Sprintf("%g s", r.Seconds)
	c.noteColour = "dim"
	if !c.hasStation(r) {
		c.note = "Needs " + withArticle(g.kind(r.Station).Title) + " nearby"
		c.noteColour = "alarm"
	}
}

func (c *crafting) craft(most int) {
	if c.some && c.canMake {
		r := c.listed[c.recipes.Selected]
		c.app.game.act(protocol.Action{Name: protocol.ActionCraft, Text: r.Name, Count: int32(min(most, c.affords(r)))})
	}
}
