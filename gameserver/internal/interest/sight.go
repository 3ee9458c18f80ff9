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
	// every tick.
	Glimpsed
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

// cover tests a pair. Unless it is thorough, it may pass over someone who is only about
// to come round a wall.
func (s *Scene) cover(viewer, target int32, thorough bool) (best Cover) {
	if s.walls != nil {
		best = s.walls.cover(viewer, target, s.tick, thorough)
		if best >= Thin {
			return best
		}
	}
	for _, o := range s.config.Occluders {
		best = max(best, o.Cover(&s.bodies[viewer], &s.bodies[target]))
		if best == Solid {
			break
		}
	}
	return best
}
