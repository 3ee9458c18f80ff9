package bake

import (
	"math"

	"ridgeline/internal/affine"
	"ridgeline/terrain"
)

const (
	// The model is looked at from so many directions, each as a square picture of so many pixels a side.
	exposureViews, exposurePixels = 24, 96
	// leastExposure is what a face counts for if it is never seen, since a move or a doorway may still show it.
	leastExposure = 0.05
)

// exposures returns how much each face matters from outside, from leastExposure to 1. What is under a helmet or behind a
// shield can then be simplified first.
func (s *soup) exposures() []float32 {
	bounds := terrain.Box{Low: s.resting[0], High: s.resting[0]}
	for _, p := range s.resting {
		bounds = bounds.Union(terrain.Box{Low: p, High: p})
	}
	pixelsPerMetre := (exposurePixels - 1) / max(bounds.High.Sub(bounds.Low).Len(), 1e-6)
	facing := make([]float32, len(s.faces))
	seen := make([]float32, len(s.faces))
	points := make([]terrain.Vec3, len(s.resting))
	for view := range exposureViews {
		const goldenAngle = 137.508
		// They are spread evenly over a globe, but for the part that is well below the ground.
		rise := math.Asin(1.5*(float64(view)+0.5)/exposureViews - 0.5)
		round := affine.Turning(terrain.Vec3{Y: goldenAngle * float32(view)})
		tilt := affine.Turning(terrain.Vec3{X: float32(rise * 180 / math.Pi)})
		turn := tilt.After(&round)
		for i, p := range s.resting {
			const middle = exposurePixels / 2
			points[i] = turn.Direct(p.Sub(bounds.Centre())).Scale(pixelsPerMetre).Add(terrain.Vec3{X: middle, Y: middle, Z: exposurePixels})
		}
		s.look(points, facing, seen)
	}
	for i := range seen {
		seen[i] = min(leastExposure+2*seen[i]/max(facing[i], 1), 1)
	}
	return seen
}

// depthBuffer has the greatest z at each pixel, which is the nearest.
type depthBuffer [exposurePixels][exposurePixels]float32

// look counts the faces that face one view, and those of them whose middles are not covered.
func (s *soup) look(points []terrain.Vec3, facing, seen []float32) {
	const slack = 1.5 // pixels of depth
	var depths depthBuffer
	for i := range s.faces {
		c := &s.faces[i].corners
		if !s.faces[i].holed {
			depths.fill(points[c[0].point], points[c[1].point], points[c[2].point])
		}
	}
	for i := range s.faces {
		f := &s.faces[i]
		p, q, r := points[f.corners[0].point], points[f.corners[1].point], points[f.corners[2].point]
		if q.Sub(p).Cross(r.Sub(p)).Z <= 0 && !f.surface.TwoSided {
			continue
		}
		facing[i]++
		middle := p.Add(q).Add(r).Scale(1.0 / 3)
		if middle.Z+slack >= depths[pixelAt(middle.Y)][pixelAt(middle.X)] {
			seen[i]++
		}
	}
}

func pixelAt(at float32) int { return min(max(int(at), 0), exposurePixels-1) }

func (d *depthBuffer) fill(p, q, r terrain.Vec3) {
	normal := q.Sub(p).Cross(r.Sub(p))
	if normal.Z == 0 {
		return
	}
	for row := pixelAt(min(p.Y, q.Y, r.Y)); row <= pixelAt(max(p.Y, q.Y, r.Y)); row++ {
		for col := pixelAt(min(p.X, q.X, r.X)); col <= pixelAt(max(p.X, q.X, r.X)); col++ {
			x, y := float32(col)+0.5, float32(row)+0.5
			ofP := ((q.X-x)*(r.Y-y) - (r.X-x)*(q.Y-y)) / normal.Z
			ofQ := ((r.X-x)*(p.Y-y) - (p.X-x)*(r.Y-y)) / normal.Z
			if ofR := 1 - ofP - ofQ; ofP >= 0 && ofQ >= 0 && ofR >= 0 {
				d[row][col] = max(d[row][col], ofP*p.Z+ofQ*q.Z+ofR*r.Z)
			}
		}
	}
}
