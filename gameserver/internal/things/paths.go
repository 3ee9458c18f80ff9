package things

import (
	"ridgeline/gameserver/internal/priority"
	"ridgeline/terrain"
)

const (
	// A search is over a square of pathSide by pathSide spots, a metre apart, with the creature in its middle.
	pathSide = 97
	// maxVisits and searchesPerTick hold path finding to about two milliseconds of a tick.
	maxVisits       = 1500
	searchesPerTick = 2
	// A foe is reached within pathNear, since it may be standing where no creature can.
	pathNear = 1
)

// pathfinder is the working memory of A*, kept between searches.
type pathfinder struct {
	searches int // in this tick
	number   uint32
	spots    []spot
	open     priority.Queue[float32, int32]
}

type spot struct {
	number uint32 // of the search that has reached it
	closed bool
	cost   float32
	from   int32
}

var neighbours = [...][2]int32{{1, 0}, {-1, 0}, {0, 1}, {0, -1}, {1, 1}, {1, -1}, {-1, 1}, {-1, -1}}

// find appends the way to a goal, last spot first. If that is too far or cut off, it is the way to the nearest spot found.
func (p *pathfinder) find(dst []terrain.Vec3, t *Thing, goal terrain.Vec3) []terrain.Vec3 {
	if p.spots == nil {
		p.spots = make([]spot, pathSide*pathSide)
	}
	p.searches++
	p.number++
	const start = pathSide * pathSide / 2
	p.spots[start] = spot{number: p.number}
	p.open.Clear()
	p.open.Push(0, start)

	best, nearest := int32(start), apart(t.at, goal)
	for visits := 0; visits < maxVisits && p.open.Len() > 0 && nearest > pathNear; {
		current := p.open.Pop()
		if p.spots[current].closed {
			continue
		}
		visits++
		p.spots[current].closed = true
		if metres := apart(t.spotAt(current), goal); metres < nearest {
			best, nearest = current, metres
		}
		p.expand(t, current, goal)
	}
	for at := best; at != start; at = p.spots[at].from {
		dst = append(dst, t.spotAt(at))
	}
	return dst
}

func (p *pathfinder) expand(t *Thing, current int32, goal terrain.Vec3) {
	// Trusting the straight line a little too much finds a path sooner, and hardly a longer one.
	const greed = 1.2
	here := t.spotAt(current)
	for _, step := range neighbours {
		col, row := current%pathSide+step[0], current/pathSide+step[1]
		if col < 0 || col >= pathSide || row < 0 || row >= pathSide {
			continue
		}
		index := row*pathSide + col
		next := &p.spots[index]
		reached := next.number == p.number
		if reached && next.closed {
			continue
		}
		there := t.spotAt(index)
		cost := p.spots[current].cost + there.Sub(here).Len()
		if (reached && next.cost <= cost) || !t.canCross(here, there) {
			continue
		}
		*next = spot{number: p.number, cost: cost, from: current}
		p.open.Push(cost+greed*apart(there, goal), index)
	}
}

// canCross tries the ground along a step too, which may cut the edge of a trunk or the corner of a cliff.
func (t *Thing) canCross(from, to terrain.Vec3) bool {
	land := t.world.land
	for _, share := range [...]float32{0.1, 0.3, 0.5, 0.7, 0.9} {
		at := from.Lerp(to, share)
		if !land.Walkable(at.X, at.Z) {
			return false
		}
	}
	middle := from.Lerp(to, 0.5)
	_, inProp := land.Obstacle(middle.X, middle.Z)
	return !inProp && t.canPass(from, to)
}

func (t *Thing) spotAt(index int32) terrain.Vec3 {
	x := t.at.X + float32(index%pathSide-pathSide/2)
	z := t.at.Z + float32(index/pathSide-pathSide/2)
	return terrain.Vec3{X: x, Y: t.world.land.Ground.Height(x, z), Z: z}
}
