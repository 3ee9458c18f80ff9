package session

import (
	"ridgeline/shared/building"
	"ridgeline/shared/movement"
	"ridgeline/shared/protocol"
	"ridgeline/shared/world"
	"ridgeline/terrain"
)

// maxLead is how far, in ticks, doors and cars are drawn ahead of the others.
const maxLead = 8

// surroundings are what the character can bump into, as of the last snapshot.
type surroundings struct {
	world    *world.World
	props    propsByCell
	content  *content
	things   things
	machines *building.Machines
	tick     uint32
	others   []remote // characters and creatures
	roster   roster
	solids   []terrain.Box
}

// step predicts the input that the server will apply so many ticks after the snapshot.
// Elevators' cars stay where the snapshot had them. A rider moves with the car, so the
// prediction is right relative to the car whichever tick the input lands on.
func (a *surroundings) step(s movement.State, in movement.Input, ahead int) movement.State {
	region := movement.Reach(s)
	when := building.Tick{Doors: float64(a.tick) + float64(ahead), Cars: float64(a.tick)}
	a.solids = a.world.Site.AppendSolids(a.solids[:0], region, a.machines, when)
	a.solids = a.appendThingSolids(a.solids, region)
	for i := range a.others {
		r := &a.others[i]
		if !r.present || s.Out || isCreature(r.ID) {
			continue
		}
		pose := &r.back(0).pose
		body := movement.Body(pose.Feet(), pose.Stance&protocol.Crouched != 0)
		if body.Overlaps(region) && pose.Stance&protocol.Out == 0 {
			a.solids = append(a.solids, body)
		}
	}
	return movement.Step(s, in, a.world, a.solids)
}

// Machines returns the doors and elevators as the client knows them, and the moment at
// which to draw them: the same moment as the player's own, predicted character.
func (s *Session) Machines() (*building.Machines, building.Tick) {
	lead := s.clock.delay() + s.stats.RoundTrip
	tick := s.clock.tickAt(s.now) + min(float64(lead)/float64(movement.Tick), maxLead)
	return s.around.machines, building.Tick{Doors: tick, Cars: tick}
}

// carried returns where to draw feet that were recorded at a tick. That is the same
// point, unless it is in an elevator's car that has moved since.
func (s *Session) carried(feet terrain.Vec3, tick float64) terrain.Vec3 {
	if len(s.around.machines.Cars) == 0 {
		return feet
	}
	machines, now := s.Machines()
	return s.around.world.Site.Carried(feet, machines, tick, now.Cars)
}
