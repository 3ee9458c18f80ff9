package homestead

import (
	"ridgeline/gameserver/rules"
	"ridgeline/shared/protocol"
)

// wellHealth is what a drink gives back.
const wellHealth = 30

// startComforts gives the well, the bell, beds and crops what their content cannot say.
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
	g.Before("sleep", ownersOnly("This is someone else's bed."))
	g.OnAction("sleep", g.sleep)
	g.Before(protocol.ActionGather, ownersOnly("Someone else planted this."))
}

// ownersOnly returns a veto on using what another player has placed.
func ownersOnly(why string) func(rules.Action) error {
	return func(a rules.Action) error {
		thing, ok := a.Target.(rules.Thing)
		if ok && thing.Owner() != 0 && thing.Owner() != a.Actor.ID() {
			return rules.Refuse(why)
		}
		return nil
	}
}

func (g *game) sleep(a rules.Action) error {
	if a.Target == nil {
		return rules.Refuse("You need a bed.")
	}
	_, most := a.Actor.Health()
	g.Send(a.Actor.ID(), rules.Message{Name: rules.Heal, Amount: int64(most)})
	a.Actor.SetNumber("bed", a.Target.ID())
	a.Actor.Tell("You wake rested. If you are knocked out, you will come round here.")
	return nil
}

// bed returns the one that a player last slept in, or nil if there is none or it is gone.
func (g *game) bed(p rules.Player) rules.Thing {
	id := p.Number("bed")
	if id == 0 {
		return nil
	}
	return g.Thing(id)
}

// wakeInBed moves a player who has just come round, in the village, to its bed.
func (g *game) wakeInBed(p rules.Player) {
	if health, _ := p.Health(); health == 0 {
		g.knockedOut[p.ID()] = true
		return
	}
	if !g.knockedOut[p.ID()] {
		return
	}
	delete(g.knockedOut, p.ID())
	if bed := g.bed(p); bed != nil {
		p.Place(bed.Feet(), 0)
	}
}
