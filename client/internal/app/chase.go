package app

import (
	"ridgeline/client/internal/geometry"
	"ridgeline/shared/protocol"
	"ridgeline/shared/world"
	"ridgeline/terrain"
)

// chaseEye returns a third-person camera's position: behind and over the right
// shoulder, drawn in as far as it takes to stay clear of ground, water, trunks and
// walls. reach returns the share of a segment that is clear of buildings.
func chaseEye(eye terrain.Vec3, yaw, pitch float64, w *world.World, reach func(from, to terrain.Vec3) float32) terrain.Vec3 {
	const clearance = 0.35
	const steps = 64
	axes := geometry.NewCamera(eye, yaw, pitch, 1, 1, 1)
	wanted := eye.Sub(axes.Forward.Scale(3.2)).Add(axes.Right.Scale(0.55)).Add(axes.Up.Scale(0.25))
	share := float32(1)
	for _, corner := range [...]terrain.Vec3{axes.Right, axes.Right.Scale(-1), axes.Up, axes.Up.Scale(-1)} {
		const margin = 0.15
		open := reach(eye.Add(corner.Scale(margin)), wanted.Add(corner.Scale(2*margin)))
		share = min(share, open-0.05)
	}
	wanted = eye.Lerp(wanted, max(share, 0))

	last := eye
	for step := range steps {
		p := eye.Lerp(wanted, float32(step+1)/steps)
		_, inTrunk := w.Obstacle(p.X, p.Z)
		if inTrunk || p.Y < w.Top(p.X, p.Z)+clearance {
			break
		}
		last = p
	}
	return last
}

// clearOfThings returns the share of a short segment that passes through no solid thing.
func clearOfThings(things []protocol.Thing, catalogue *protocol.Catalogue, from, to terrain.Vec3) float32 {
	share := float32(1)
	for i := range things {
		thing := &things[i]
		const nearMetres = 24 // the largest thing's reach, and the segment's
		way := thing.At.Sub(from)
		if thing.Spent || thing.Pile > 0 || way.Dot(way) > nearMetres*nearMetres {
			continue
		}
		for _, solid := range catalogue.Kind(thing.Kind).Solids {
			if enter, _, ok := protocol.Placed(solid, thing.At, thing.Yaw).Span(from, to); ok && enter > 0 {
				share = min(share, enter)
			}
		}
	}
	return share
}
