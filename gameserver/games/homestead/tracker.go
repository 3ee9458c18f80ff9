package homestead

import (
	"fmt"
	"maps"
	"slices"
	"strings"

	"ridgeline/gameserver/rules"
)

// The fields that show each goal.
var (
	goalFields = [maxGoals]string{"goal1", "goal2", "goal3", "goal4"}
	needFields = [maxGoals]string{"need1", "need2", "need3", "need4"}
)

// track is show, for outside any handler.
func (g *game) track(p rules.Player) {
	_ = g.Atomically(func() error { // it fails only by a panic, which the engine logs
		g.show(p)
		return nil
	})
}

// show sets the fields that a player's tracker and the giver's panel are bound to.
func (g *game) show(p rules.Player) {
	q := g.quest(p)
	offered := q != nil && !taken(p)
	var next *goal
	if q != nil && !offered {
		countBag(p, q)
		next = nextGoal(p, q)
	}
	ready := q != nil && !offered && next == nil
	setFlag(p, "offered", offered)
	setFlag(p, "ready", ready)

	var speech, hint, place string
	switch {
	case q == nil:
		q = &quest{}
		speech = g.book.Finished
		hint = g.book.FinishedHint
	case offered:
		speech = q.Offer
		hint = g.book.OfferHint
		place = giverName
	case ready:
		speech = q.Thanks
		hint = g.book.ReadyHint
		place = giverName
	default:
		speech = g.book.Waiting
		hint = next.Hint
		place = next.Place
	}
	p.SetText("title", q.Title)
	p.SetText("speech", speech)
	p.SetText("hint", hint)
	p.SetText("reward", q.reward)
	for i := range maxGoals {
		var shown goal
		if i < len(q.Goals) {
			shown = q.Goals[i]
		}
		p.SetText(goalFields[i], shown.Text)
		p.SetNumber(needFields[i], shown.need())
	}
	g.showWays(p, place)
}

// wayFields are those of one of the tracker's lines of directions: a place's title, and where it is. The client works
// out the rest, so walking sends nothing.
type wayFields struct{ text, x, z string }

var (
	wayOn   = wayFields{"way", "way_x", "way_z"}
	wayBack = wayFields{"way_back", "back_x", "back_z"}
	wayHome = wayFields{"way_home", "home_x", "home_z"}
)

func (g *game) showWays(p rules.Player, place string) {
	var village, home landmark
	to, known := g.village.landmarks[place]
	ledBack := known && apart(to.at, g.village.middle) < g.plan.Radius
	if !ledBack && apart(p.Feet(), g.village.middle) > g.plan.Radius {
		village = landmark{g.plan.Name, g.village.middle}
	}
	for _, fields := range []placeFields{houseFields, bedFields} { // a bed outranks a house
		if at, has := g.recall(p, fields); has {
			home = landmark{"Home", at}
		}
	}
	wayOn.show(p, to)
	wayBack.show(p, village)
	wayHome.show(p, home)
}

// show empties the line for the zero landmark.
func (f wayFields) show(p rules.Player, to landmark) {
	p.SetText(f.text, to.title)
	p.SetNumber(f.x, int64(to.at.X+0.5))
	p.SetNumber(f.z, int64(to.at.Z+0.5))
}

// describeReward returns a line such as "Coin × 20, 60 experience".
func (g *game) describeReward(q *quest) string {
	var parts []string
	for _, kind := range slices.Sorted(maps.Keys(q.Gives)) {
		parts = append(parts, fmt.Sprint(g.kind(kind).Title, " × ", q.Gives[kind]))
	}
	return strings.Join(append(parts, fmt.Sprint(q.XP, " experience")), ", ")
}

func setFlag(p rules.Player, field string, on bool) {
	var value int64
	if on {
		value = 1
	}
	p.SetNumber(field, value)
}
