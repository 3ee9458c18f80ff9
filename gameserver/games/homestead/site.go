package homestead

import (
	"math"

	"ridgeline/shared/movement"
	"ridgeline/shared/world"
	"ridgeline/terrain"
)

// siteSpots is how many spots are tried each way from the map's middle: one every 6 m or so of a map of a kilometre.
const siteSpots = 80

// findSite returns the best place for a village: the least awkward of the largest stretch of dry ground that can be walked
// over. On a map that has none, it is the middle.
func findSite(w *world.World, radius float32) terrain.Vec3 {
	_, high := w.Ground.Bounds()
	middle := terrain.Vec3{X: high.X / 2, Z: high.Z / 2}
	extent := max(high.X, high.Z)
	s := newSurvey(w, middle, extent/2/siteSpots, siteSpots)
	var largest []spot
	for i := range s.walked {
		if s.walked[i] || !dry(w, s.at(i)) {
			continue
		}
		if stretch := s.walk(i, dry); len(stretch) > len(largest) {
			largest = stretch
		}
	}

	props := newPropCounts(w, radius)
	best := middle
	least := float32(math.Inf(1))
	for _, candidate := range largest {
		// The weights are in metres of unevenness: so a tree in the village is as bad as a bump of 30 cm.
		cost := 0.3*props.near(candidate.at) + 2*apart(candidate.at, middle)/extent
		if cost >= least {
			continue
		}
		cost += awkwardness(w, candidate.at, radius)
		if cost < least {
			least = cost
			best = candidate.at
		}
	}
	return best
}

// awkwardness is how uneven a village's ground would be, in metres, with more for bad ground in and round it.
func awkwardness(w *world.World, at terrain.Vec3, radius float32) float32 {
	const directions = 12
	level := w.Ground.Height(at.X, at.Z)
	var uneven, blocked float32
	waterInView := false
	for i := range directions {
		x, z := movement.AngleOf(2 * math.Pi * float64(i) / directions).Heading()
		out := func(radii float32) terrain.Vec3 { return at.Add(terrain.Vec3{X: x, Z: z}.Scale(radii * radius)) }
		for _, within := range []terrain.Vec3{out(0.2), out(0.5), out(0.9)} {
			if !dry(w, within) {
				blocked += 2
				continue
			}
			rise := w.Ground.Height(within.X, within.Z) - level
			uneven = max(uneven, rise, -rise)
		}
		for _, round := range []terrain.Vec3{out(1.4), out(2)} {
			if !dry(w, round) {
				blocked += 0.5
			}
		}
		waterInView = waterInView || (open(w, out(3.5)) && !dry(w, out(3.5)))
	}
	if !waterInView {
		blocked++
	}
	return uneven + blocked
}

// propCounts has the trees and boulders of a world, by the squares of a grid.
type propCounts struct {
	radius  float32
	squares map[[2]int][]terrain.Vec3
}

func newPropCounts(w *world.World, radius float32) propCounts {
	c := propCounts{radius: radius, squares: map[[2]int][]terrain.Vec3{}}
	for _, p := range w.Props {
		if p.Kind != world.Stone {
			square := [2]int{int(p.X / radius), int(p.Z / radius)}
			c.squares[square] = append(c.squares[square], terrain.Vec3{X: p.X, Z: p.Z})
		}
	}
	return c
}

// near counts those within the radius of a point. One at the edge, where nothing is built, counts for less.
func (c propCounts) near(at terrain.Vec3) (count float32) {
	col := int(at.X / c.radius)
	row := int(at.Z / c.radius)
	for i := range 9 {
		for _, prop := range c.squares[[2]int{col + i%3 - 1, row + i/3 - 1}] {
			count += min(max(3-3*apart(at, prop)/c.radius, 0), 1)
		}
	}
	return count
}
