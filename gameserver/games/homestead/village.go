package homestead

import (
	"cmp"
	"fmt"
	"maps"
	"slices"

	"ridgeline/shared/movement"
	"ridgeline/terrain"
)

const (
	// strayMetres is how far from its planned spot an optional thing may stand.
	strayMetres = 3
	// spacingMetres is the least distance between the things of a place, which leaves a way between two rocks.
	spacingMetres = 3
	// mostTried is how many spots are tried for one thing, before it is put where it does not fit.
	mostTried = 600
)

// village is where the plan's things came to stand.
type village struct {
	middle    terrain.Vec3
	landmarks map[string]landmark // by their names in the plan
}

// landmark is somewhere that the tracker can point to.
type landmark struct {
	title string
	at    terrain.Vec3
}

// founder puts up whatever of the plan the stored world lacks.
type founder struct {
	*game
	spots []spot         // those that can be walked to from the middle; nil until they are needed
	taken []terrain.Vec3 // where the plan's things stand
}

func (g *game) found() {
	f := founder{game: g}
	g.village = village{middle: f.findMiddle(), landmarks: map[string]landmark{}}
	for _, thing := range g.plan.Things {
		f.build(thing)
	}
	for _, place := range g.plan.Places {
		f.stock(place)
	}
	start := g.village.middle.Add(g.plan.Start.vec())
	if !dry(g.World(), start) {
		start = g.village.middle
	}
	g.SetSpawn(f.onGround(start), g.plan.Radius)
}

// findMiddle returns the middle of the stored village, or else founds one by putting up its first thing.
func (f *founder) findMiddle() terrain.Vec3 {
	first := f.plan.Things[0]
	if stored := f.Named(first.Name); stored != nil {
		return stored.Feet()
	}
	var site terrain.Vec3
	if f.plan.At != nil && open(f.World(), f.plan.At.vec()) {
		site = f.plan.At.vec()
	} else {
		site = findSite(f.World(), f.plan.Radius)
	}
	return f.Ensure(first.Name, first.Kind, f.onGround(site), facings[first.Faces]).Feet()
}

func (f *founder) onGround(at terrain.Vec3) terrain.Vec3 {
	at.Y = f.World().Ground.Height(at.X, at.Z)
	return at
}

func (f *founder) build(p plannedThing) {
	thing := f.Named(p.Name)
	if thing == nil {
		facing := facings[p.Faces]
		wanted := f.village.middle.Add(p.At.vec())
		near := f.spotsNear(wanted)
		if apart(near[0], wanted) < 1 && dry(f.World(), wanted) {
			near = slices.Insert(near, 0, f.onGround(wanted))
		}
		at, fits := f.choose(near, p.Kind, facing, 1.25)
		if p.Optional && (!fits || apart(at, wanted) > strayMetres) {
			return
		}
		thing = f.Ensure(p.Name, p.Kind, at, facing)
	}
	f.taken = append(f.taken, thing.Feet())
	f.village.landmarks[p.Name] = landmark{thing.Name(), thing.Feet()}
}

func (f *founder) stock(p plannedPlace) {
	var near []terrain.Vec3
	var sum terrain.Vec3
	count := 0
	for round := range 50 { // one of each kind in turn, so that they are mixed
		for _, kind := range slices.Sorted(maps.Keys(p.Has)) {
			if round >= p.Has[kind] {
				continue
			}
			name := fmt.Sprint(p.Name, "/", kind, "/", round+1)
			thing := f.Named(name)
			if thing == nil {
				if near == nil {
					near = f.spotsOutside(f.village.middle.Add(p.At.vec()))
				}
				facing := movement.Angle(f.Random().Uint32())
				at, _ := f.choose(near, kind, facing, spacingMetres+1.5*f.Random().Float32())
				thing = f.Ensure(name, kind, at, facing)
			}
			f.taken = append(f.taken, thing.Feet())
			sum = sum.Add(thing.Feet())
			count++
		}
	}
	if count > 0 {
		f.village.landmarks[p.Name] = landmark{cmp.Or(p.Title, p.Name), sum.Scale(1 / float32(count))}
	}
}

// choose returns the first spot where a kind fits, at a distance from the plan's other things. If there is none, as on a
// tiny or a steep map, it returns the one with the most room, since the quests cannot do without it.
func (f *founder) choose(spots []terrain.Vec3, kind string, facing movement.Angle, spacing float32) (at terrain.Vec3, fits bool) {
	mostRoom := float32(-1)
	for _, candidate := range spots {
		room := spacing
		for _, other := range f.taken {
			room = min(room, apart(candidate, other))
		}
		if room == spacing && f.Fits(kind, candidate, facing) {
			return candidate, true
		}
		if _, inProp := f.World().Obstacle(candidate.X, candidate.Z); inProp {
			room = 0
		}
		if room > mostRoom {
			mostRoom = room
			at = candidate
		}
	}
	return at, false
}

// spotsNear returns the best few spots for something that is wanted at a point, the best first. There is at least one.
func (f *founder) spotsNear(wanted terrain.Vec3) []terrain.Vec3 { return f.bestSpots(wanted, 0) }

// spotsOutside is spotsNear for what should be outside the village.
func (f *founder) spotsOutside(wanted terrain.Vec3) []terrain.Vec3 {
	return f.bestSpots(wanted, f.plan.Radius+2)
}

func (f *founder) bestSpots(wanted terrain.Vec3, leastMetres float32) []terrain.Vec3 {
	middle := f.village.middle
	if f.spots == nil {
		f.spots = f.walkableSpots()
	}
	// A spot that is much nearer to the village than was wanted is worse than one to the side, so that a lake in the way does
	// not bring the wolves to the door.
	wantedMetres := max(apart(wanted, middle), leastMetres)
	type rated struct {
		at   terrain.Vec3
		cost float32
	}
	var best []rated
	worst := float32(terrain.MaxExtent)
	keepBest := func() {
		slices.SortStableFunc(best, func(a, b rated) int { return cmp.Compare(a.cost, b.cost) })
		best = best[:min(len(best), mostTried)]
	}
	for _, s := range f.spots {
		way := s.at.Sub(middle)
		metres := apart(s.at, middle)
		detour := s.metres - max(way.X, -way.X) - max(way.Z, -way.Z)
		cost := apart(s.at, wanted) + max(detour, 0) + 3*max(0.85*wantedMetres-metres, 0) + 10*max(leastMetres-metres, 0)
		if cost >= worst {
			continue
		}
		best = append(best, rated{s.at, cost})
		if len(best) == 4*mostTried {
			keepBest()
			worst = best[len(best)-1].cost
		}
	}
	keepBest()
	spots := make([]terrain.Vec3, len(best))
	for i, r := range best {
		spots[i] = f.onGround(r.at)
	}
	return spots
}

// walkableSpots returns the dry spots that can be walked or swum to from the village, or the wet ones if none is dry.
func (f *founder) walkableSpots() []spot {
	reach := f.plan.Radius
	for _, place := range f.plan.Places {
		reach = max(reach, place.At.vec().Len())
	}
	s := newSurvey(f.World(), f.village.middle, 1, int(reach)+10)
	all := s.walk(s.middle(), open)
	onLand := slices.DeleteFunc(slices.Clone(all), func(s spot) bool { return !dry(f.World(), s.at) })
	if len(onLand) == 0 {
		return all
	}
	return onLand
}
