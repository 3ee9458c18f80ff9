package terrain

import "math"

const horizonBins = 1024

// horizon is, for each compass direction from the eye, the steepest line of
// sight that nearer ground is known to block.
type horizon [horizonBins]float32

func (h *horizon) reset() {
	for i := range h {
		h[i] = -math.MaxFloat32
	}
}

// outline is a box as seen from an eye that is not above or below it.
type outline struct {
	from, to  float32 // in bins, which wrap round
	near, far float32 // level distances from the eye
}

func (b Box) outline(eye Vec3) (o outline, ok bool) {
	low, high := b.Low.Sub(eye), b.High.Sub(eye)
	o.near = Vec3{X: gap(low.X, high.X), Z: gap(low.Z, high.Z)}.Len()
	if o.near == 0 {
		return o, false
	}
	o.far = Vec3{X: abs(low.X+high.X) + high.X - low.X, Z: abs(low.Z+high.Z) + high.Z - low.Z}.Len() / 2
	middle := bearing(low.X+high.X, low.Z+high.Z)
	o.from, o.to = middle+horizonBins, middle+horizonBins
	corners := [...]float32{
		bearing(low.X, low.Z),
		bearing(low.X, high.Z),
		bearing(high.X, low.Z),
		bearing(high.X, high.Z),
	}
	for _, corner := range corners {
		if corner-middle < -horizonBins/2 {
			corner += 2 * horizonBins
		} else if corner-middle < horizonBins/2 {
			corner += horizonBins
		}
		if corner < o.from {
			o.from = corner
		} else if corner > o.to {
			o.to = corner
		}
	}
	return o, true
}

// gap returns the distance from 0 to an interval.
func gap(low, high float32) float32 {
	if low > 0 {
		return low
	}
	if high < 0 {
		return -high
	}
	return 0
}

// bearing rises from 0 to horizonBins as a direction turns from +x through +z.
// It keeps the order of true angles and needs no arctangent.
func bearing(x, z float32) float32 {
	quarter := x / (abs(x) + abs(z))
	if z < 0 {
		return (3 + quarter) * (horizonBins / 4)
	}
	return (1 - quarter) * (horizonBins / 4)
}

// hides reports whether everything in the outline, up to a height over the eye, is hidden.
func (h *horizon) hides(o outline, top float32) bool {
	steepest := top / o.far
	if top > 0 {
		steepest = top / o.near
	}
	for bin := uint(o.from); bin <= uint(o.to); bin++ {
		if h[bin%horizonBins] < steepest {
			return false
		}
	}
	return true
}

// raise records that the outline is solid up to a height over the eye.
func (h *horizon) raise(o outline, solid float32) {
	blocked := solid / o.near
	if solid > 0 {
		blocked = solid / o.far
	}
	for bin := uint(o.from) + 1; bin < uint(o.to); bin++ {
		if h[bin%horizonBins] < blocked {
			h[bin%horizonBins] = blocked
		}
	}
}
