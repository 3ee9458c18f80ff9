package homestead

import "ridgeline/gameserver/rules"

// wellHealth is what a drink gives back.
const wellHealth = 30

// startComforts gives the well, the bell and beds what their content cannot say.
func (g *game) startComforts() {
	g.OnAction("drink", func(a rules.Action) error {
		a.Actor.Play("eat")
		g.Send(a.Actor.ID(), rules.Message{Name: rules.Heal, Amount: wellHealth})
		a.Actor.Tell("The water is cold, and does you good.")
		return nil
	})
	g.OnAction("ring", func(a rules.Action) error {
		if a.Target != nil {
			a.Target.Play("swing")
		}
		g.Announce(a.Actor, "rang the bell", nil)
		return nil
	})
	g.Before("sleep", checkBed)
	g.OnAction("sleep", g.sleep)
	g.OnMessage(rules.CameRound, g.wakeInBed)
}

func checkBed(a rules.Action) error {
	bed, ok := a.Target.(rules.Thing)
	if !ok || bed.Owner() != a.Actor.ID() {
		return rules.Refuse("You can sleep only in your own bed.")
	}
	return nil
}

func (g *game) sleep(a rules.Action) error {
	_, most := a.Actor.Health()
	g.Send(a.Actor.ID(), rules.Message{Name: rules.Heal, Amount: int64(most)})
	remember(a.Actor, bedFields, a.Target)
	a.Actor.Tell("You wake rested. If you are knocked out, you will come round here.")
	return nil
}

// wakeInBed moves a player who has just come round in the village to its bed.
func (g *game) wakeInBed(to rules.Entity, _ rules.Message) error {
	p, ok := to.(rules.Player)
	if !ok {
		return nil
	}
	if bed, has := g.recall(p, bedFields); has {
		p.Place(bed, 0)
	}
	return nil
}
