package things

import (
	"fmt"

	"ridgeline/gameserver/rules"
	"ridgeline/shared/protocol"
	"ridgeline/terrain"
)

// maxBatch is the most times that a recipe is made at once.
const maxBatch = 100

func craftDelay(d *deed) delay {
	recipe := d.world.content.Recipes[d.Text]
	if recipe == nil || d.Count < 1 || d.Count > maxBatch {
		return delay{}
	}
	title := "Making"
	if names := sortedNames(recipe.Gives); len(names) > 0 {
		title += " " + d.world.kind(names[0]).Title
	}
	return delay{title: title, seconds: recipe.Seconds * float64(d.Count), roams: recipe.Station == ""}
}

func craft(d *deed) error {
	recipe := d.world.content.Recipes[d.Text]
	switch {
	case recipe == nil:
		return rules.Refuse("This game has no such recipe.")
	case d.Count < 1 || d.Count > maxBatch:
		return rules.Refuse(fmt.Sprintf("You can make from 1 to %d at once.", maxBatch))
	case recipe.Station != "" && !d.actor.atStation(recipe.Station):
		return rules.Refuse("That is made at a station: " + d.world.kind(recipe.Station).Title + ".")
	}
	d.actor.award(recipe.XP * int(d.Count))
	return d.actor.exchange(recipe.Takes, recipe.Gives, int(d.Count))
}

func (c *Character) atStation(kind string) bool {
	w := c.world
	feet := c.Feet()
	eye := c.body.Body().Eye()
	for t := range w.stillIn(terrain.Box{Low: feet, High: feet}.Grown(protocol.StationMetres + largestReach)) {
		if t.kind.Name != kind || t.pile || t.spent {
			continue
		}
		if t.bounds().Distance(feet) <= protocol.StationMetres+reachSlack && w.inSight(eye, t.bounds(), t) {
			return true
		}
	}
	return false
}
