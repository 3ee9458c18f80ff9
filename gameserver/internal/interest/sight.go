package interest

import (
	"ridgeline/shared/movement"
	"ridgeline/shared/protocol"
	"ridgeline/terrain"
)

// Cover is how well one character is hidden from another.
type Cover uint8

const (
	// Open means in sight, or about to be.
	Open Cover = iota
	// Glimpsed is Open past a building, where a step can change it. Such a pair is tested
	// before each update.
	Glimpsed
	// Walled means hidden by a building. Such a pair gets a quick test between scans.
	Walled
	// Thin means hidden, by something that a step or two could get round. Such a
	// pair is tested every tick.
	Thin
	// Solid means hidden, and out of plain sight for the next four ticks.
	Solid
)

// Occluder is something that characters can hide behind. It is called from
// several goroutines at once.
type Occluder interface {
	Cover(viewer, target *Body) Cover
}

// lookAhead is how far above both eyes the line over the ground is drawn. A
// quarter of a second at a run gains at most 1.25 m of height or, round the side
// of a walkable hill, of clearance; the rest covers the top of the head.
// Raising it serves every direction with one ray, and unlike guessing where someone
// is heading it can never reveal a character who is hidden by more than this.
const lookAhead = 1.5

// Ground is the terrain as an occluder.
type Ground struct{ Field *terrain.Heightfield }

// Cover implements Occluder. Raising the line gives no warning round the side of a cliff
// or a pillar, so cover counts as thin unless the ground a scan's walk to either
// side would still block the line between the eyes.
func (g Ground) Cover(viewer, target *Body) Cover {
	from, to := viewer.lookout(), target.lookout()
	p, blocked := g.Field.Obstacle(from, to)
	if !blocked {
		return Open
	}
	aside := terrain.Vec3{X: to.Z - from.Z, Z: from.X - to.X}
	aside = aside.Scale(scanMargin / 2 / (aside.Len() + 1e-6))
	p.Y -= 0.75 * lookAhead
	if !g.Field.Buried(p.Add(aside)) || !g.Field.Buried(p.Sub(aside)) {
		return Thin
	}
	return Solid
}

func (b *Body) lookout() terrain.Vec3 {
	p := b.Feet
	p.Y += movement.EyeHeight(b.Pose.Stance&protocol.Crouched != 0) + lookAhead
	return p
}

// cover tests a pair. Unless it is thorough, it may pass over someone who could come round a wall but is
// not heading that way.
func (s *Scene) cover(viewer int32, t *tracked, thorough bool) Cover {
	best := Open
	if s.walls != nil {
		best = Glimpsed
		joined := t.cover == Glimpsed && (t.sighting.confirmed || s.walls.stillJoined(viewer, t.index, &t.sighting))
		t.sighting.confirmed = false
		if !joined {
			best = s.walls.cover(viewer, t.index, &t.sighting, thorough)
		}
		if best >= Walled || s.walls.underOneRoof(viewer, t.index) {
			return best
		}
	}
	for _, o := range s.config.Occluders {
		best = max(best, o.Cover(&s.bodies[viewer], &s.bodies[t.index]))
		if best == Solid {
			break
		}
	}
	return best
}

// confirm reports whether an update about someone may be sent. Past a building, each one rests on a line that
// was open in the same tick.
func (s *Scene) confirm(viewer int32, t *tracked) bool {
	if t.cover != Glimpsed {
		return true
	}
	t.sighting.confirmed = s.walls.stillJoined(viewer, t.index, &t.sighting)
	if t.sighting.confirmed {
		return true
	}
	t.cover = s.walls.cover(viewer, t.index, &t.sighting, true)
	way := s.bodies[t.index].Feet.Sub(s.bodies[viewer].Feet)
	return t.cover <= Glimpsed || way.Dot(way) <= touchRadius*touchRadius
}

// Shows reports whether a character could see any of some points that lie together, or is about to. It is for
// things, such as doors, whose changes would give away whoever made them.
func (s *Scene) Shows(index int32, scratch *Scratch, points ...terrain.Vec3) bool {
	viewer := &s.bodies[index]
	metres := points[0].Sub(viewer.Feet).Len()
	switch {
	case metres <= touchRadius:
		return true
	case metres > s.config.Radius:
		return false
	case s.walls != nil && !s.walls.shows(index, points):
		return false
	}
	scratch.thing.Feet = points[0].Sub(terrain.Vec3{Y: 1})
	for _, o := range s.config.Occluders {
		if o.Cover(viewer, &scratch.thing) != Open {
			return false
		}
	}
	return true
}
