package world

import (
	"math"

	"ridgeline/shared/building"
	"ridgeline/terrain"
)

// Raycast returns the share of a segment that light gets along before it meets the
// ground, a building, a trunk or a boulder.
func (w *World) Raycast(from, to terrain.Vec3, m *building.Machines, tick building.Tick) float32 {
	share, metres := w.Site.Raycast(from, to, m, tick), to.Sub(from).Len()
	if hit, ok := w.Ground.Raycast(from, from.Lerp(to, share)); ok && metres > 0 {
		share = hit.Sub(from).Len() / metres
	}
	// A prop keeps this far from its plot's edge, so none is stepped over.
	const stride = 2 * bodyRadius
	for along, last := float32(0), int32(-1); len(w.solids) > 0 && along < share*metres; along += stride {
		p := from.Lerp(to, along/metres)
		if plot := plotOf(p.X, p.Z); plot != last {
			if i, ok := w.solids[plot]; ok {
				share = min(share, w.Props[i].stops(from, to, w))
			}
			last = plot
		}
	}
	return share
}

// stops returns the share of a segment at which it enters a prop, or 1.
func (p Prop) stops(from, to terrain.Vec3, w *World) float32 {
	radius, height := 0.2*p.Size, 2.5*p.Size
	if p.Kind == Boulder {
		radius, height = 0.9*p.Size, 1.1*p.Size
	}
	way, away := level(to.Sub(from)), level(from).Sub(terrain.Vec3{X: p.X, Z: p.Z})
	nearest := -away.Dot(way) / way.Dot(way)
	miss := away.Add(way.Scale(nearest)).Len()
	if !(miss < radius) || nearest < 0 || from.Lerp(to, nearest).Y > w.Ground.Height(p.X, p.Z)+height {
		return 1
	}
	return min(max(nearest-float32(math.Sqrt(float64(radius*radius-miss*miss)))/way.Len(), 0), 1)
}
