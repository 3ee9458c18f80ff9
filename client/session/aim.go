package session

import (
	"ridgeline/shared/movement"
	"ridgeline/shared/protocol"
	"ridgeline/terrain"
)

const (
	// leastTarget is the size, in metres, that a smaller target is taken to have, so that berries are easy to aim at.
	leastTarget = 0.8
	// pileMetres is the side of a pile's box.
	pileMetres = 0.5
	// propSlack is how far past the point where a ray is stopped a target still counts. The world's own shape for a
	// trunk or a boulder may stick out of its kind's bounds.
	propSlack = 0.75
)

// Target is something that an action can be aimed at.
type Target struct {
	ID     int64
	Kind   protocol.KindNumber // 0 for a character
	Bounds terrain.Box
	// Metres is from the player's eye to the nearest part of Bounds, as the server measures reach.
	Metres float32
}

// sighting keeps the best of the targets along a ray.
type sighting struct {
	from, to terrain.Vec3
	metres   float32
	open     float32 // metres until the ground, a building or a prop

	found  bool
	target Target
	rank   float32
}

// Aimed returns the first thing, piece of scenery, pile, creature or character that a ray meets within a distance, before
// the ground or a building. A thing with several solids, such as a hut, is met only at those, so that what is in it can be
// aimed at. What is spent, or is all round the ray's start, is chosen only if there is nothing else.
func (s *Session) Aimed(from, direction terrain.Vec3, metres float32) (Target, bool) {
	if !(direction.Len() > 0 && metres > 0) {
		return Target{}, false
	}
	metres = min(metres, s.around.world.ViewRadius)
	ray := sighting{from: from, to: from.Add(direction.Unit().Scale(metres)), metres: metres}
	machines, now := s.Machines()
	ray.open = metres * s.around.world.Raycast(ray.from, ray.to, machines, now)

	s.sightThings(&ray)
	s.sightOthers(&ray)
	if !ray.found {
		return Target{}, false
	}
	self := s.Self()
	ray.target.Metres = ray.target.Bounds.Distance(eyeAbove(self.Feet, self.Crouched))
	return ray.target, true
}

func (s *Session) sightThings(ray *sighting) {
	middle := ray.from.Lerp(ray.to, 0.5)
	radius := ray.metres/2 + 2*(s.around.content.reach+leastTarget)
	s.nearRay = s.AppendThings(s.nearRay[:0], middle, radius)
	s.nearRay = s.AppendScenery(s.nearRay, middle, radius)

	for _, thing := range s.nearRay {
		kind := s.Catalogue().Kind(thing.Kind)
		if thing.Spent && kind.SpentModel == "" {
			continue
		}
		target := Target{ID: thing.ID, Kind: thing.Kind, Bounds: s.Bounds(thing)}
		hollow := len(kind.Solids) > 1 && thing.Pile == 0 && !thing.Spent
		if hollow {
			for _, solid := range kind.Solids {
				ray.try(target, protocol.Placed(solid, thing.At, thing.Yaw), 0, false)
			}
			continue
		}
		var slack float32
		if s.around.isScenery(thing.ID) {
			slack = propSlack
		}
		ray.try(target, easyToHit(target.Bounds), slack, thing.Spent)
	}
}

func (s *Session) sightOthers(ray *sighting) {
	for i := range s.around.others {
		r := &s.around.others[i]
		if !r.present {
			continue
		}
		c := s.character(r)
		target := Target{ID: c.ID, Kind: r.kind, Bounds: movement.Body(c.Feet, c.Crouched)}
		if isCreature(c.ID) {
			if c.Out || r.kind == 0 {
				continue
			}
			target.Bounds = protocol.Placed(s.Catalogue().Kind(r.kind).Bounds, c.Feet, c.Yaw)
		}
		ray.try(target, easyToHit(target.Bounds), 0, false)
	}
}

// Bounds returns the box of a thing that the session has given, to which the server measures reach.
func (s *Session) Bounds(thing protocol.Thing) terrain.Box {
	if thing.Pile > 0 {
		return boxAround(thing.At.Add(terrain.Vec3{Y: pileMetres / 2}), pileMetres/2)
	}
	return protocol.Placed(s.Catalogue().Kind(thing.Kind).Bounds, thing.At, thing.Yaw)
}

func easyToHit(b terrain.Box) terrain.Box { return b.Union(boxAround(b.Centre(), leastTarget/2)) }

// try keeps a target if the ray meets its box before any other so far.
func (r *sighting) try(target Target, box terrain.Box, slack float32, lastResort bool) {
	enter, _, ok := box.Span(r.from, r.to)
	rank := enter * r.metres
	if !ok || rank > r.open+slack {
		return
	}
	if lastResort || box.Holds(r.from) {
		rank += r.metres
	}
	if !r.found || rank < r.rank {
		r.found = true
		r.target = target
		r.rank = rank
	}
}
