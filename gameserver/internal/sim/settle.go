package sim

import (
	"math"

	"ridgeline/shared/building"
	"ridgeline/shared/movement"
	"ridgeline/terrain"
)

// settle stands a player at a point or, if there is no room, at the nearest free spot that
// can be seen from it. It reports whether it found one.
func (p *player) settle(at terrain.Vec3) bool {
	s, w := p.sim, p.sim.world
	if elevator := w.Site.Riding(at); elevator >= 0 { // the car may be anywhere by now
		at = w.Site.Landing(elevator, at)
	}
	const tries, goldenAngle = 2000, 2.39996
	for i := range tries {
		sin, cos := math.Sincos(goldenAngle * float64(i))
		spot := at.Add(terrain.Vec3{X: float32(cos), Z: float32(sin)}.Scale(0.45 * float32(math.Sqrt(float64(i)))))
		column := movement.Body(spot, false).Union(movement.Body(movement.Stand(spot, w).Feet, false)).Grown(0.1)
		state, free := movement.Settle(spot, w, s.solidsIn(column, p))
		fits := free && !s.deepInProp(spot) && w.Site.Riding(state.Feet) < 0 && !s.crowdUnder(state, p)
		if fits && (i == 0 || s.canStrayTo(state, at)) {
			state.Out = p.state.Out
			p.state = state
			p.history.fill(state)
			s.crowd.add(p)
			return true
		}
	}
	return false
}

// canStrayTo reports whether someone who found no room at a point may be stood somewhere else.
func (s *Sim) canStrayTo(there movement.State, from terrain.Vec3) bool {
	waist := from.Add(terrain.Vec3{Y: 1})
	return s.world.Walkable(there.Feet.X, there.Feet.Z) && s.world.Site.Raycast(waist, there.Eye(), nil, building.Tick{}) == 1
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
