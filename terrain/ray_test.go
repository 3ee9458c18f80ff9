package terrain_test

import (
	"math"
	"math/rand/v2"
	"testing"

	"ridgeline/terrain"
)

// lowestClearance marches densely along the part of a segment that is over the map.
func lowestClearance(f *terrain.Heightfield, from, to terrain.Vec3) float32 {
	_, high := f.Bounds()
	lowest := float32(math.MaxFloat32)
	steps := int(to.Sub(from).Len()*50) + 1
	for i := range steps + 1 {
		p := from.Lerp(to, float32(i)/float32(steps))
		onMap := p.X >= 0 && p.X <= high.X && p.Z >= 0 && p.Z <= high.Z
		if onMap {
			lowest = min(lowest, p.Y-f.Height(p.X, p.Z))
		}
	}
	return lowest
}

func TestRaysAgreeWithADenseMarch(t *testing.T) {
	spikes := rand.New(rand.NewPCG(1, 1))
	for name, f := range map[string]*terrain.Heightfield{
		"mountains":    mountains(t, 150, 131, 0.8),
		"checkerboard": checkerboard(t, 20, 27),
		"spikes":       field(t, 60, 60, 1, func(int, int) float32 { return 8 * float32(spikes.IntN(60)/59) }),
	} {
		random := rand.New(rand.NewPCG(2, 2))
		hits := 0
		const rays = 1200
		for i := range rays {
			from, to := above(f, random, 6), above(f, random, 6)
			switch i % 6 { // along a row, along a grid line, straight down, and leaving the map
			case 0:
				to.Z = from.Z
			case 1:
				from.X, to.X = 8*f.CellSize(), 8*f.CellSize()
			case 2:
				to = from.Sub(terrain.Vec3{Y: 3})
			case 3:
				to = from.Lerp(to, 2.5)
			}
			hit, blocked := f.Raycast(from, to)
			if f.Clear(from, to) == blocked {
				t.Fatalf("%s: Clear and Raycast disagree from %v to %v", name, from, to)
			}
			if p, _ := f.Obstacle(from, to); blocked && p.Y > f.Height(p.X, p.Z)+0.01 {
				t.Fatalf("%s: the obstacle from %v to %v is in the air", name, from, to)
			}
			if f.Buried(to) != (to.Y < f.Height(to.X, to.Z)) {
				t.Fatalf("%s: Buried and Height disagree at %v", name, to)
			}
			if blocked {
				hits++
				if over := hit.Y - f.Height(hit.X, hit.Z); over > 0.01 {
					t.Fatalf("%s: the hit from %v to %v is %g m in the air", name, from, to, over)
				}
				to = hit
			}
			if under := -lowestClearance(f, from, to); under > 0.01 && to != from {
				t.Fatalf("%s: the ray from %v goes %g m underground before %v", name, from, under, to)
			}
		}
		if hits < rays/10 || hits > rays*9/10 {
			t.Errorf("%s: %d of %d rays hit, so one outcome was hardly tested", name, hits, rays)
		}
	}
}

func TestRaysOffTheMapHitNothing(t *testing.T) {
	f := checkerboard(t, 9, 9)
	nan, inf := float32(math.NaN()), float32(math.Inf(1))
	for _, to := range []terrain.Vec3{{X: -5, Y: -9, Z: 40}, {X: nan}, {X: -inf, Z: inf}, {X: -1e38}} {
		if !f.Clear(terrain.Vec3{X: -5, Y: -9, Z: -5}, to) {
			t.Errorf("the ray to %v hit something", to)
		}
	}
}

func BenchmarkClearWithin100m(b *testing.B) {
	f := mountains(b, 1025, 1025, 1)
	random := rand.New(rand.NewPCG(3, 3))
	var rays [][2]terrain.Vec3
	for len(rays) < 1<<14 {
		from, to := above(f, random, 0), above(f, random, 0)
		if to.Sub(from).Len() < 100 {
			rays = append(rays, [2]terrain.Vec3{from.Add(terrain.Vec3{Y: 3}), to.Add(terrain.Vec3{Y: 3})})
		}
	}
	for i := 0; b.Loop(); i++ {
		f.Clear(rays[i%len(rays)][0], rays[i%len(rays)][1])
	}
}
