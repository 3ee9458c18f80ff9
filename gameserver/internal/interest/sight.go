package interest

import (
	"ridgeline/shared/movement"
	"ridgeline/shared/protocol"
	"ridgeline/terrain"
)

// Occluder is something that characters can hide behind. It is called from
// several goroutines at once.
type Occluder interface {
	// Hides reports whether it keeps the two from seeing any part of each other,
	// and will for about a quarter of a second however they move.
	Hides(viewer, target *Body) bool
}

// lookAhead is how far above both eyes the line over the ground is drawn. A
// quarter of a second at a run gains at most 1.25 m of height or, round the side
// of a walkable hill, of clearance; the rest covers the top of the head.
// Lifting serves every direction with one ray, and unlike guessing where someone
// is heading it can never reveal a character who is hidden by more than this.
const lookAhead = 1.5

// Ground is the terrain as an occluder.
type Ground struct{ Field *terrain.Heightfield }

// Hides implements Occluder.
func (g Ground) Hides(viewer, target *Body) bool {
	return !g.Field.Clear(viewer.lookout(), target.lookout())
}

func (b *Body) lookout() terrain.Vec3 {
	p := b.Feet
	p.Y += movement.EyeHeight(b.Pose.Stance&protocol.Crouched != 0) + lookAhead
	return p
}

func (s *Scene) inSight(viewer, target *Body) bool {
	for _, o := range s.config.Occluders {
		if o.Hides(viewer, target) {
			return false
		}
	}
	return true
}
