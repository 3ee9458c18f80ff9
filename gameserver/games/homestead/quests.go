package homestead

import (
	"maps"
	"slices"

	"ridgeline/gameserver/rules"
	"ridgeline/shared/protocol"
)

const questPanel = "quest"

// earshotMetres is how near the giver a player must be to answer: the reach of talking, and a few steps back.
const earshotMetres = 8

// haveFields hold how far along each goal is.
var haveFields = [maxGoals]string{"have1", "have2", "have3", "have4"}

func (g *game) startQuests() {
	for i := range g.book.Quests {
		g.book.Quests[i].reward = g.describeReward(&g.book.Quests[i])
	}
	g.OnAction("talk", g.talk)
	g.OnAction("answer", g.answer)
	for _, name := range gainingActions {
		g.After(name, g.countGains)
	}
	for _, name := range slices.Concat(goalActions, g.content.Actions) {
		g.After(name, g.countAction)
	}
	g.OnMessage(rules.Defeated, func(to rules.Entity, m rules.Message) error {
		if p, ok := to.(rules.Player); ok {
			g.advance(p, doDefeat, m.Text, 1)
		}
		return nil
	})
}

// quest returns the one that a player has taken or is offered, or nil.
func (g *game) quest(p rules.Player) *quest { return g.book.after(p.Number("quests")) }

func taken(p rules.Player) bool { return p.Number("taken") != 0 }

// nextGoal returns the first goal that a player has not met, or nil.
func nextGoal(p rules.Player, q *quest) *goal {
	for i := range q.Goals {
		if p.Number(haveFields[i]) < q.Goals[i].need() {
			return &q.Goals[i]
		}
	}
	return nil
}

func (g *game) countGains(a rules.Action) error {
	for kind, count := range a.Gained {
		g.advance(a.Actor, doGet, kind, count)
	}
	return nil
}

func (g *game) countAction(a rules.Action) error {
	kind := a.Item
	if kind == "" && a.Target != nil {
		kind = a.Target.Kind()
	}
	count := 1
	if a.Name == protocol.ActionBuy || a.Name == protocol.ActionSell {
		count = a.Count // which the engine has checked, since the action succeeded
	}
	g.advance(a.Actor, a.Name, kind, count)
	return nil
}

// advance counts something that a player has done towards the goals that ask for it.
func (g *game) advance(p rules.Player, did, kind string, count int) {
	q := g.quest(p)
	if q == nil || !taken(p) {
		return
	}
	for i, goal := range q.Goals {
		if goal.Do == did && (goal.Kind == "" || goal.Kind == kind) {
			p.SetNumber(haveFields[i], min(p.Number(haveFields[i])+int64(count), goal.need()))
		}
	}
}

// countBag brings up to date the goals that depend on what a player carries, which a chest or a trade can change too.
func countBag(p rules.Player, q *quest) {
	for i, goal := range q.Goals {
		if goal.Do != doGet && goal.Do != doBring {
			continue
		}
		have := min(int64(p.Bag().Count(goal.Kind)), goal.need())
		if goal.Do == doGet {
			have = max(have, p.Number(haveFields[i]))
		}
		p.SetNumber(haveFields[i], have)
	}
}

func (g *game) talk(a rules.Action) error {
	g.show(a.Actor)
	a.Actor.Open(questPanel, g.Named(giverName))
	return nil
}

func (g *game) answer(a rules.Action) error {
	p := a.Actor
	giver := g.Named(giverName)
	if giver == nil || giver.Feet().Sub(p.Feet()).Len() > earshotMetres {
		return rules.Refuse("You are too far away to be heard.")
	}
	q := g.quest(p)
	switch {
	case q != nil && a.Text == "accept" && !taken(p):
		p.SetNumber("taken", 1)
		g.show(p)
		if nextGoal(p, q) != nil {
			p.Close()
		}
		return nil
	case q != nil && a.Text == "finish" && taken(p):
		return g.finish(p, q)
	}
	return rules.Refuse("There is nothing to answer.")
}

func (g *game) finish(p rules.Player, q *quest) error {
	countBag(p, q)
	if nextGoal(p, q) != nil {
		return rules.Refuse("You have not done it all yet.")
	}
	for _, goal := range q.Goals {
		if goal.Do != doBring {
			continue
		}
		if err := p.Bag().Remove(goal.Kind, int(goal.need())); err != nil {
			return err
		}
	}
	for _, kind := range slices.Sorted(maps.Keys(q.Gives)) {
		if err := p.Bag().Add(kind, q.Gives[kind]); err != nil {
			return err
		}
	}
	p.Award(q.XP)
	p.Count("quests", 1)
	p.Play("cheer")
	p.Tell("You finished " + q.Title + ": " + q.reward + ".")

	p.SetNumber("quests", p.Number("quests")+1)
	p.SetNumber("taken", 0)
	for _, field := range haveFields {
		p.SetNumber(field, 0)
	}
	g.show(p)
	return nil
}
