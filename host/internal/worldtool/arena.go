package worldtool

import (
	"cmp"
	"math"
	"slices"

	"ridgeline/terrain"
)

// Metres.
const (
	hallLength, hallWidth = 82, 36 // with the ground that is levelled round it
	bank                  = 16     // beyond that, which is sloped to meet it
	baseDistance          = 80     // from the middle: near enough to meet within half a minute
	baseRadius            = 6
	// roughest is how far the ground may be from level where the Hall is to stand.
	roughest = 9
)

// arena is where a game is played. Heights are left at 0.
type arena struct {
	Hall        bool
	Middle      terrain.Vec3
	Turn        int
	Bases       [2]terrain.Vec3
	HealthPacks []terrain.Vec3

	half terrain.Vec3 // of the levelled ground
	cost float32
}

// land is ground and the sea on it.
type land struct {
	*terrain.Heightfield
	sea float32
}

// findArena looks for level ground near the middle of the map, with two bases that can be walked to from it.
func (l land) findArena(hall bool) (arena, bool) {
	const tries, apart = 60, 30
	var tried []arena
	for _, a := range l.sites(hall) {
		alike := func(t arena) bool { return t.Turn == a.Turn && t.Middle.Sub(a.Middle).Len() < apart }
		if slices.ContainsFunc(tried, alike) {
			continue
		}
		if l.placeBases(&a) {
			return a, true
		}
		tried = append(tried, a)
		if len(tried) == tries {
			break
		}
	}
	return arena{}, false
}

// sites returns possible middles. The best are level and central, with hills round them for cover.
func (l land) sites(hall bool) (sites []arena) {
	const perSide, edgeCost = 100, roughest
	_, corner := l.Bounds()
	corner.Y = 0
	shapes := []arena{{half: terrain.Vec3{X: 2, Z: 2}}}
	if hall {
		shapes = []arena{
			{Hall: true, half: terrain.Vec3{X: hallLength / 2, Z: hallWidth / 2}},
			{Hall: true, Turn: 90, half: terrain.Vec3{X: hallWidth / 2, Z: hallLength / 2}},
		}
	}
	for i := range perSide * perSide {
		for _, a := range shapes {
			a.Middle = terrain.Vec3{X: whole(corner.X * float32(i%perSide) / perSide), Z: whole(corner.Z * float32(i/perSide) / perSide)}
			if rough, ok := l.roughness(a.Middle, a.half); ok && rough < roughest {
				out := 2 * max(abs(a.Middle.X/corner.X-0.5), abs(a.Middle.Z/corner.Z-0.5))
				hills, _ := l.roughness(a.Middle, terrain.Vec3{X: baseDistance, Z: baseDistance})
				a.cost = max(rough, roughest/4) + edgeCost*out*out - min(hills, 15)/4
				sites = append(sites, a)
			}
		}
	}
	slices.SortStableFunc(sites, func(a, b arena) int { return cmp.Compare(a.cost, b.cost) })
	return sites
}

// roughness returns half the difference in height over a rectangle, if it is all dry and on the map.
func (l land) roughness(middle, half terrain.Vec3) (metres float32, ok bool) {
	const side = 7
	low := float32(math.MaxFloat32)
	high := float32(-math.MaxFloat32)
	for i := range side * side {
		p := middle.Add(terrain.Vec3{X: half.X * float32(i%side-side/2) / (side / 2), Z: half.Z * float32(i/side-side/2) / (side / 2)})
		if !l.dry(p) {
			return 0, false
		}
		low = min(low, l.Height(p.X, p.Z))
		high = max(high, l.Height(p.X, p.Z))
	}
	return (high - low) / 2, true
}

func (l land) dry(p terrain.Vec3) bool {
	_, corner := l.Bounds()
	return p.X > 0 && p.Z > 0 && p.X < corner.X && p.Z < corner.Z && l.Height(p.X, p.Z) > l.sea+0.5
}

// placeBases wants them level, on opposite sides, and an equal, fairly direct walk from the middle.
func (l land) placeBases(a *arena) bool {
	type spot struct {
		way        terrain.Vec3
		walk, cost float32
	}
	_, corner := l.Bounds()
	wanted := float32(baseDistance)
	if !a.Hall {
		wanted = min(wanted, max(corner.X, corner.Z)/3)
	}
	var spots []spot
	for way, walk := range l.walks(*a, 1.3*wanted) {
		beyondBank := !a.Hall || abs(way.X) > a.half.X+bank+baseRadius || abs(way.Z) > a.half.Z+bank+baseRadius
		off := abs(way.Len() - wanted)
		direct := walk < 1.6*way.Len()
		if !beyondBank || off >= wanted/4 || !direct {
			continue
		}
		rough, ok := l.roughness(a.Middle.Add(way), terrain.Vec3{X: baseRadius, Z: baseRadius})
		if ok && rough < baseRadius/2 {
			spots = append(spots, spot{way, walk, rough + off/20})
		}
	}

	best := float32(math.MaxFloat32)
	for i, p := range spots {
		for _, q := range spots[:i] {
			facing := p.way.Dot(q.way) / (p.way.Len() * q.way.Len())
			cost := p.cost + q.cost + abs(p.walk-q.walk)/10 + 4*facing
			if facing < -0.6 && cost < best {
				best = cost
				a.Bases = [2]terrain.Vec3{a.Middle.Add(p.way), a.Middle.Add(q.way)}
			}
		}
	}

	a.HealthPacks = []terrain.Vec3{a.Middle}
	if a.Hall { // in front of each long side
		side := terrain.Vec3{Z: hallWidth/2 - 2}
		if a.Turn != 0 {
			side.X, side.Z = side.Z, 0
		}
		a.HealthPacks = []terrain.Vec3{a.Middle.Add(side), a.Middle.Sub(side)}
	}
	return best < math.MaxFloat32
}

// walks yields the ways from an arena's middle that can be walked, with the length of each walk.
func (l land) walks(a arena, reach float32) func(func(terrain.Vec3, float32) bool) {
	const stride = 2
	return func(yield func(terrain.Vec3, float32) bool) {
		walked := map[terrain.Vec3]float32{{}: 0}
		queue := []terrain.Vec3{{}}
		for len(queue) > 0 {
			from := queue[0]
			queue = queue[1:]
			if !yield(from, walked[from]) {
				return
			}
			for _, step := range [...]terrain.Vec3{{X: stride}, {X: -stride}, {Z: stride}, {Z: -stride}} {
				way := from.Add(step)
				if _, seen := walked[way]; seen || way.Len() >= reach {
					continue
				}
				levelled := a.Hall && abs(way.X) <= a.half.X && abs(way.Z) <= a.half.Z
				end := a.Middle.Add(way)
				halfWay := end.Sub(step.Scale(0.5))
				if levelled || (l.easy(end) && l.easy(halfWay)) {
					walked[way] = walked[from] + stride
					queue = append(queue, way)
				}
			}
		}
	}
}

// easy leaves some room under the steepest slope that can be walked.
func (l land) easy(p terrain.Vec3) bool {
	_, riseX, riseZ := l.Surface(p.X+0.3, p.Z+0.6)
	return l.dry(p) && riseX*riseX+riseZ*riseZ < 0.85*0.85
}

func whole(x float32) float32 { return float32(math.Round(float64(x))) }
