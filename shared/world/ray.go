package world

import (
	"math"

	"ridgeline/shared/building"
	"ridgeline/terrain"
)

// Raycast returns the share of a segment that light gets along before it meets the
// ground, a building, a trunk or a boulder.
func (w *World) Raycast(from, to terrain.Vec3, m *building.Machines, tick building.Tick) float32 {
	share := w.Site.Raycast(from, to, m, tick)
	metres := to.Sub(from).Len()
	if hit, ok := w.Ground.Raycast(from, from.Lerp(to, share)); ok && metres > 0 {
		share = hit.Sub(from).Len() / metres
	}
	if len(w.solids) == 0 {
		return share
	}

	// A prop keeps this far from its square's edge, so none is stepped over.
	const stride = 2 * bodyRadius
	last := int32(-1)
	for along := float32(0); along < share*metres; along += stride {
		p := from.Lerp(to, along/metres)
		square := squareOf(p.X, p.Z)
		if square == last {
			continue
		}
		last = square
		if i, ok := w.solids[square]; ok {
			share = min(share, w.Props[i].stops(from, to, w))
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
	way := flatten(to.Sub(from))
	away := flatten(from).Sub(terrain.Vec3{X: p.X, Z: p.Z})
	nearest := -away.Dot(way) / way.Dot(way)
	miss := away.Add(way.Scale(nearest)).Len()
	meets := miss < radius && nearest >= 0 // false too for a vertical segment, where both are NaN
	if !meets || from.Lerp(to, nearest).Y > w.Ground.Height(p.X, p.Z)+height {
		return 1
	}
	halfChord := float32(math.Sqrt(float64(radius*radius - miss*miss)))
	return min(max(nearest-halfChord/way.Len(), 0), 1)
}
