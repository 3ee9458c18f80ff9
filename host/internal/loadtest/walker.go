package loadtest

import (
	"math"
	"math/rand/v2"

	"ridgeline/shared/movement"
	"ridgeline/shared/world"
	"ridgeline/terrain"
)

// CrowdRadius keeps any two of a crowd within 50 m of each other.
const CrowdRadius = 24

// Walker steers a character that never rests. It is asked once a tick.
type Walker struct {
	Random *rand.Rand
	// Home, if set, is the middle of a crowd that it stays in.
	Home *terrain.Vec3

	yaw       float64 // radians
	turn      float64 // radians a tick
	ticksLeft int     // until it picks another turn
	last      terrain.Vec3
	blocked   int // ticks for which it has not moved
}

// Steer returns the controls for a character that is now at feet.
func (w *Walker) Steer(feet terrain.Vec3, in *world.World) movement.Input {
	w.ticksLeft--
	if w.ticksLeft <= 0 { // straight stretches and gentle curves
		w.ticksLeft = movement.TickRate + w.Random.IntN(2*movement.TickRate)
		w.turn = float64(w.Random.IntN(2)) * (w.Random.Float64() - 0.5) * 0.12
	}
	if w.last == (terrain.Vec3{}) {
		w.yaw = w.Random.Float64() * 2 * math.Pi
	}
	w.blocked++
	if feet != w.last {
		w.blocked = 0
	} else if w.blocked%3 == 0 { // against someone
		w.yaw = w.Random.Float64() * 2 * math.Pi
	}
	w.yaw += w.turn
	w.last = feet

	for range 8 {
		if w.open(feet, in) {
			break
		}
		w.yaw = w.Random.Float64() * 2 * math.Pi
	}
	return movement.Input{Buttons: movement.Forward, Yaw: movement.AngleOf(w.yaw)}
}

// open reports whether the way ahead is on the map, walkable and not astray.
func (w *Walker) open(feet terrain.Vec3, in *world.World) bool {
	x, z := movement.AngleOf(w.yaw).Heading()
	ahead := feet.Add(terrain.Vec3{X: x, Z: z}.Scale(0.6))
	if w.Home != nil {
		fromHome := levelDistance(ahead, *w.Home)
		straying := fromHome > CrowdRadius-1 && fromHome > levelDistance(feet, *w.Home)
		if straying {
			return false
		}
	}
	if _, obstructed := in.Obstacle(ahead.X, ahead.Z); obstructed {
		return false
	}
	enteringBuilding := in.BuiltOn(ahead.X, ahead.Z, 0.5) && !in.BuiltOn(feet.X, feet.Z, 0.5)
	return !enteringBuilding && in.Contains(ahead) && in.Walkable(ahead.X, ahead.Z)
}

func levelDistance(a, b terrain.Vec3) float32 { return terrain.Vec3{X: a.X - b.X, Z: a.Z - b.Z}.Len() }

// Meadow returns the middle of an area for a crowd: of those tried, the one with
// the least rise and fall.
func Meadow(w *world.World, random *rand.Rand) terrain.Vec3 {
	_, corner := w.Ground.Bounds()
	var best terrain.Vec3
	least := float32(math.MaxFloat32)
	for range 200 {
		middle := terrain.Vec3{
			X: (0.2 + 0.6*random.Float32()) * corner.X,
			Z: (0.2 + 0.6*random.Float32()) * corner.Z,
		}
		low := float32(math.MaxFloat32)
		high := float32(-math.MaxFloat32)
		for range 30 {
			y := SpotNear(middle, w, random).Y
			low = min(low, y)
			high = max(high, y)
		}
		if high-low < least {
			best = middle
			least = high - low
		}
	}
	return best
}

// SpotNear returns a random spot on the ground within a crowd's radius of home.
func SpotNear(home terrain.Vec3, w *world.World, random *rand.Rand) terrain.Vec3 {
	x, z := movement.Angle(random.Uint32()).Heading()
	r := (CrowdRadius - 1) * float32(math.Sqrt(random.Float64()))
	return movement.Stand(home.Add(terrain.Vec3{X: x * r, Z: z * r}), w).Feet
}
