package app

import (
	"ridgeline/client/internal/geometry"
	"ridgeline/shared/world"
	"ridgeline/terrain"
)

// chaseEye returns a third-person camera's place: behind and over the right
// shoulder, drawn in as far as it takes to stay clear of ground, water, trunks and
// walls. reach returns the share of a segment that is clear of buildings.
func chaseEye(eye terrain.Vec3, yaw, pitch float64, w *world.World, reach func(from, to terrain.Vec3) float32) terrain.Vec3 {
	const clearance, steps = 0.35, 64
	axes := geometry.NewCamera(eye, yaw, pitch, 1, 1, 1)
	wanted := eye.Sub(axes.Forward.Scale(3.2)).Add(axes.Right.Scale(0.55)).Add(axes.Up.Scale(0.25))
	share := float32(1)
	for _, corner := range [...]terrain.Vec3{axes.Right, axes.Right.Scale(-1), axes.Up, axes.Up.Scale(-1)} {
		const margin = 0.15
		share = min(share, reach(eye.Add(corner.Scale(margin)), wanted.Add(corner.Scale(2*margin)))-0.05)
	}
	wanted, last := eye.Lerp(wanted, max(share, 0)), eye
	for step := range steps {
		p := eye.Lerp(wanted, float32(step+1)/steps)
		if _, inside := w.Obstacle(p.X, p.Z); inside || p.Y < w.Top(p.X, p.Z)+clearance {
			break
		}
		last = p
	}
	return last
}
