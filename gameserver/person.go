package gameserver

import (
	"math"

	"ridgeline/gameserver/internal/things"
	"ridgeline/gameserver/rules"
	"ridgeline/shared/movement"
	"ridgeline/shared/protocol"
	"ridgeline/terrain"
)

// Person is a player in a rehearsal.
type Person struct {
	rules.Player

	rehearsal *Rehearsal
	standIn   *standIn
	character *things.Character
}

// Join brings in the character of a name, with all that it had when it last left, and plays a tick.
func (r *Rehearsal) Join(name string) *Person {
	last := r.kept.seats[name]
	s := &standIn{}
	if last == nil {
		s.grant.CharacterID = int64(len(r.kept.seats) + 1)
		s.grant.Name = name
	} else {
		last.leave(r)
		s.grant = last.grant
	}
	s.grant.Belongings = r.kept.vault.Belongings(s.grant.CharacterID)
	r.kept.seats[name] = s
	p := &Person{rehearsal: r, standIn: s}
	p.Player, p.character = r.sim.Join(s, s)
	r.Step(1)
	return p
}

// Leave logs out, and plays until the character has gone.
func (p *Person) Leave() { p.standIn.leave(p.rehearsal) }

// Do asks for an action as a client would, and plays until it is over. The error is a [rules.Refusal].
func (p *Person) Do(action protocol.Action) error {
	s := p.standIn
	s.actions++
	action.Number = s.actions
	action.View = protocol.ViewTime(p.rehearsal.Game().Tick() * protocol.ViewTimePerTick)
	s.asking = append(s.asking, action)
	for s.outcome.Number != action.Number {
		if s.released {
			return rules.Refuse(p.Name() + " has left.")
		}
		p.rehearsal.Step(1)
	}
	if s.outcome.Refusal != "" {
		return rules.Refusal(s.outcome.Refusal)
	}
	return nil
}

// Approach stands the person beside a thing or a player, facing it. It is no walk: it takes no time, and nothing stops it.
func (p *Person) Approach(target rules.Entity) {
	const metres, sides = 1.5, 8
	game := p.rehearsal.Game()
	at := target.Feet()
	first, _ := movement.Towards(p.Feet().Sub(at))
	for side := range sides {
		bearing := first + movement.Angle(side*(math.MaxUint16+1)/sides)
		x, z := bearing.Heading()
		spot := at.Add(terrain.Vec3{X: x, Z: z}.Scale(metres))
		p.Place(movement.Stand(spot, game.World()).Feet, bearing+math.MinInt16)
		if p.character.Reaches(target) {
			return
		}
	}
}

// Slot returns the first of its slots that holds a kind. If none does, the slot is one that no action accepts.
func (p *Person) Slot(kind string) protocol.Slot {
	return protocol.Slot{Index: int16(p.character.SlotOf(kind))}
}

// Heard returns the lines of chat, and of the game's, that it has been told since the last call.
func (p *Person) Heard() []string {
	heard := p.standIn.heard
	p.standIn.heard = nil
	return heard
}

// Window returns what it has open, as its client was last told.
func (p *Person) Window() protocol.Window { return p.standIn.window }

// Trade returns its trade, as its client was last told.
func (p *Person) Trade() protocol.Trade { return p.standIn.trade }
