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
	machines *building.Machines
	tick     uint32
	others   []remote // by slot
	solids   []terrain.Box
}

// step predicts the input that the server will apply so many ticks after the snapshot.
// Cars stay where the snapshot had them: a rider moves with the car, and so is right
// within it whichever tick the input lands on.
func (a *surroundings) step(s movement.State, in movement.Input, ahead int) movement.State {
	region := movement.Reach(s)
	a.solids = a.world.Site.AppendSolids(a.solids[:0], region, a.machines, building.Tick{Doors: float64(a.tick) + float64(ahead), Cars: float64(a.tick)})
	for i := range a.others {
		if r := &a.others[i]; r.present && !s.Out {
			pose := &r.back(0).pose
			if body := movement.Body(pose.Feet(), pose.Stance&protocol.Crouched != 0); body.Overlaps(region) && pose.Stance&protocol.Out == 0 {
				a.solids = append(a.solids, body)
			}
		}
	}
	return movement.Step(s, in, a.world, a.solids)
}

// Machines returns the doors and elevators as the client knows them, and the moment at
// which to draw them: that at which the player's own character is.
func (s *Session) Machines() (*building.Machines, building.Tick) {
	lead := s.clock.drawn.Sub(s.clock.zero) + s.stats.RoundTrip
	tick := s.clock.tickAt(s.now) + min(float64(lead)/float64(movement.Tick), maxLead)
	return s.around.machines, building.Tick{Doors: tick, Cars: tick}
}

// carried returns where someone is drawn who was at some feet at a tick. It differs only
// in an elevator.
func (s *Session) carried(feet terrain.Vec3, tick float64) terrain.Vec3 {
	if len(s.around.machines.Cars) == 0 {
		return feet
	}
	machines, now := s.Machines()
	return s.around.world.Site.Carried(feet, machines, tick, now.Cars)
}
