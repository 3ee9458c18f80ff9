package homestead

import (
	"ridgeline/gameserver/rules"
	"ridgeline/shared/protocol"
	"ridgeline/terrain"
)

// wellHealth is what a drink gives back.
const wellHealth = 30

const centimetresPerMetre = 100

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
	g.After(protocol.ActionRemove, forgetBed)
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
	a.Actor.SetNumber("bed", a.Target.ID())
	a.Actor.SetNumber("bed_x", int64(a.Target.Feet().X*centimetresPerMetre))
	a.Actor.SetNumber("bed_z", int64(a.Target.Feet().Z*centimetresPerMetre))
	a.Actor.Tell("You wake rested. If you are knocked out, you will come round here.")
	return nil
}

// bed returns where a player last slept. The place is kept in fields, since the bed itself may be too far away to ask.
func (g *game) bed(p rules.Player) (at terrain.Vec3, has bool) {
	at.X = float32(p.Number("bed_x")) / centimetresPerMetre
	at.Z = float32(p.Number("bed_z")) / centimetresPerMetre
	at.Y = g.World().Ground.Height(at.X, at.Z)
	return at, p.Number("bed") != 0
}

func forgetBed(a rules.Action) error {
	if a.Target.ID() == a.Actor.Number("bed") {
		a.Actor.SetNumber("bed", 0)
	}
	return nil
}

// wakeInBed moves a player who has just come round in the village to its bed.
func (g *game) wakeInBed(to rules.Entity, _ rules.Message) error {
	p, ok := to.(rules.Player)
	if !ok {
		return nil
	}
	if bed, has := g.bed(p); has {
		p.Place(bed, 0)
	}
	return nil
}
