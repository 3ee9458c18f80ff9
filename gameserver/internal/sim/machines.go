package sim

import (
	"slices"

	"ridgeline/gameserver/internal/interest"
	"ridgeline/shared/building"
	"ridgeline/shared/protocol"
	"ridgeline/terrain"
)

// briefDoors tells of the doors that the client has wrong and can see: those that it takes to be open, and those that are.
func (p *player) briefDoors(turn bool, scratch *interest.Scratch) {
	open := p.sim.openDoors
	believed := p.told.open
	for i := 0; i < len(believed) || len(open) > 0; {
		listed := i < len(believed) && (len(open) == 0 || believed[i].Number <= open[0])
		var door protocol.Door // as the client has it
		if listed {
			door = believed[i]
		} else {
			door.Number = open[0]
		}
		if len(open) > 0 && open[0] == door.Number {
			open = open[1:]
		}

		p.briefDoor(&door, turn, scratch)
		switch {
		case listed && door.Open:
			believed[i] = door
			i++
		case listed:
			believed = slices.Delete(believed, i, i+1)
		case door.Open:
			believed = slices.Insert(believed, i, door)
			i++
		}
	}
	p.told.open = believed
}

// briefDoor corrects what the client believes of a door, if it can see it. One that is moving nearby is looked
// at in every tick, since the client may be about to walk through it. One at rest and far off takes turns with the others.
func (p *player) briefDoor(believed *protocol.Door, turn bool, scratch *interest.Scratch) {
	s := p.sim
	state := s.operator.Doors[believed.Number]
	if state == believed.DoorState {
		return
	}
	door := &s.world.Site.Doors[believed.Number]
	way := door.Low.Sub(p.state.Feet)
	near := way.Dot(way) < nearDoorMetres*nearDoorMetres
	moving := state.Until >= s.tick
	itsTurn := turn && (near || moving || (s.tick/lookTicks+uint32(believed.Number))%2 == 0)
	if (itsTurn || (near && moving)) && p.seesDoor(door, scratch) {
		believed.DoorState = state
		p.news = protocol.Add(p.news, *believed)
	}
}

const nearDoorMetres = 10

// seesDoor tries the two halves of the face that is turned to the player.
func (p *player) seesDoor(d *building.Door, scratch *interest.Scratch) bool {
	along, middle := d.Along(), d.Centre()
	out := terrain.Vec3{X: along.Z, Z: along.X}.Scale(0.2)
	if p.state.Feet.Sub(middle).Dot(out) < 0 {
		out = out.Scale(-1)
	}
	face := middle.Add(out)
	aside := along.Scale(0.45)
	return p.sim.scene.Shows(p.index, scratch, face.Add(aside), face.Sub(aside))
}

// briefCars tells of every elevator in range, as the lights over its doors would.
func (p *player) briefCars() {
	s := p.sim
	if p.told.cars == nil {
		p.told.cars = make([]building.CarState, len(s.operator.Cars))
	}
	for i, car := range s.operator.Cars {
		if car != p.told.cars[i] && s.world.Site.Lifts[i].Distance(p.state.Feet) <= s.world.ViewRadius {
			p.told.cars[i] = car
			p.news = protocol.Add(p.news, protocol.Car{Number: uint16(i), CarState: car})
		}
	}
}
