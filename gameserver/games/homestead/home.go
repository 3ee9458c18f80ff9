package homestead

import (
	"ridgeline/gameserver/rules"
	"ridgeline/shared/protocol"
	"ridgeline/terrain"
)

const centimetresPerMetre = 100

// placeFields hold the id of one of a player's things, and where it stands, since it may be too far away to ask.
type placeFields struct{ id, x, z string }

var (
	bedFields   = placeFields{"bed", "bed_x", "bed_z"}       // the one last slept in
	houseFields = placeFields{"house", "house_x", "house_z"} // the one last built
)

// startHomes keeps track of each player's house and bed.
func (g *game) startHomes() {
	g.After(protocol.ActionPlace, func(a rules.Action) error {
		if g.kind(a.Item).Model == "hut" {
			remember(a.Actor, houseFields, a.Target)
		}
		return nil
	})
	g.After(protocol.ActionRemove, func(a rules.Action) error {
		for _, fields := range []placeFields{bedFields, houseFields} {
			if a.Target.ID() == a.Actor.Number(fields.id) {
				a.Actor.SetNumber(fields.id, 0)
			}
		}
		return nil
	})
}

func remember(p rules.Player, fields placeFields, thing rules.Entity) {
	p.SetNumber(fields.id, thing.ID())
	p.SetNumber(fields.x, int64(thing.Feet().X*centimetresPerMetre))
	p.SetNumber(fields.z, int64(thing.Feet().Z*centimetresPerMetre))
}

func (g *game) recall(p rules.Player, fields placeFields) (at terrain.Vec3, has bool) {
	at.X = float32(p.Number(fields.x)) / centimetresPerMetre
	at.Z = float32(p.Number(fields.z)) / centimetresPerMetre
	at.Y = g.World().Ground.Height(at.X, at.Z)
	return at, p.Number(fields.id) != 0
}
