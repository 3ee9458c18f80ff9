package sim

import (
	"math"
	"slices"

	"ridgeline/shared/building"
	"ridgeline/shared/movement"
	"ridgeline/shared/protocol"
	"ridgeline/terrain"
)

// operate moves the doors, and the elevators with whoever is in them.
func (s *Sim) operate() {
	s.crowd.index(s.players)
	s.operator.Advance(s.tick, s.crowd.occupies)
	for i, car := range s.operator.Cars {
		rise := car.Height(float64(s.tick)) - car.Height(float64(s.tick-1))
		if rise == 0 {
			continue
		}
		for _, p := range s.players {
			if s.world.Site.Riding(p.state.Feet) == i {
				p.state.Feet.Y += rise
			}
		}
	}
}

// move takes each player's steps in turn, so that each meets the others where they now are.
func (s *Sim) move() {
	for _, p := range s.players {
		if p.triggered = false; p.brain != nil {
			p.step(p.think())
		} else {
			p.takeInputs()
		}
		p.history.record(s.tick, p.state)
	}
	for _, door := range s.usedDoors {
		s.operator.Use(door, s.tick+1)
	}
	s.usedDoors = s.usedDoors[:0]
}

func (p *player) step(in protocol.Input) {
	s := p.sim
	if in.Buttons >= movement.Fire && !p.state.Out {
		p.act(in)
	}
	next := movement.Step(p.state, in.Input, s.world, s.solidsIn(movement.Reach(p.state), p))
	p.input, p.state, p.moving = in, next, next.Feet != p.state.Feet
	p.pace.owed--
}

// act does what is asked besides moving. It comes before the step, from where the client
// was drawing itself.
func (p *player) act(in protocol.Input) {
	s, site := p.sim, &p.sim.world.Site
	if in.Buttons&movement.Fire != 0 {
		p.aim.Eye, p.aim.Look, p.aim.View, p.triggered = p.state.Eye(), in.Input, in.View, true
	}
	used := in.Buttons&^p.input.Buttons&movement.Use != 0
	if lift := site.Riding(p.state.Feet); lift >= 0 {
		l, storey := &site.Lifts[lift], in.Buttons.Storey()
		if used { // to the bottom, or from there to the top
			if storey = l.Bottom; s.operator.Cars[lift].To == 0 {
				storey += len(l.Doors) - 1
			}
		}
		s.operator.Call(lift, storey)
	} else if used {
		// Two who press at once both want the same, and must not undo each other.
		if door := site.DoorFacing(p.state.Eye(), movement.Input{Yaw: in.Yaw}.Direction()); door >= 0 && !slices.Contains(s.usedDoors, door) {
			s.usedDoors = append(s.usedDoors, door)
		}
	}
}

// solidsIn returns what a player could bump into in a region. It is valid until the next call.
func (s *Sim) solidsIn(region terrain.Box, p *player) []terrain.Box {
	s.solids = s.world.Site.AppendSolids(s.solids[:0], region, s.operator.Machines, building.At(s.tick))
	for other, body := range s.crowd.within(region) {
		if other != p && !other.state.Out && !p.state.Out {
			s.solids = append(s.solids, body)
		}
	}
	return s.solids
}

// settle stands a player at a point or, if there is no room, at the nearest free spot that
// can be seen from it. It reports whether it found one.
func (p *player) settle(at terrain.Vec3) bool {
	s, w := p.sim, p.sim.world
	if lift := w.Site.Riding(at); lift >= 0 { // the car may be anywhere by now
		at = w.Site.Landing(lift, at)
	}
	const tries, goldenAngle = 2000, 2.39996
	for i := range tries {
		sin, cos := math.Sincos(goldenAngle * float64(i))
		spot := at.Add(terrain.Vec3{X: float32(cos), Z: float32(sin)}.Scale(0.45 * float32(math.Sqrt(float64(i)))))
		column := movement.Body(spot, false).Union(movement.Body(movement.Stand(spot, w).Feet, false)).Grown(0.1)
		state, free := movement.Settle(spot, w, s.solidsIn(column, p))
		if free && !s.deepInProp(spot) && w.Site.Riding(state.Feet) < 0 && !s.crowdUnder(state, p) &&
			(i == 0 || (w.Walkable(spot.X, spot.Z) && w.Site.Raycast(at.Add(terrain.Vec3{Y: 1}), state.Eye(), nil, building.Tick{}) == 1)) {
			state.Out = p.state.Out
			p.state = state
			p.history.fill(state)
			s.crowd.add(p)
			return true
		}
	}
	return false
}

// deepInProp spares someone who was saved leaning on a tree.
func (s *Sim) deepInProp(at terrain.Vec3) bool {
	const leaning = 0.02 // of the way from its middle
	prop, inside := s.world.Obstacle(at.X, at.Z)
	if inside {
		_, inside = s.world.Obstacle(at.X+leaning*(at.X-prop.X), at.Z+leaning*(at.Z-prop.Z))
	}
	return inside
}

// crowdUnder reports whether someone would be standing on another's head.
func (s *Sim) crowdUnder(state movement.State, p *player) bool {
	for other := range s.crowd.within(movement.Body(state.Feet.Sub(terrain.Vec3{Y: 0.1}), true)) {
		if other != p && !other.state.Out {
			return true
		}
	}
	return false
}
