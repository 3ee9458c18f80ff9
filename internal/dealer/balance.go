package dealer

import (
	"cmp"
	"math"
	"slices"
)

const (
	// tolerance is how far a server's load may be from its share, as a part of that, before anything is moved.
	tolerance = 0.15
	// leastGain is the part of a share that is just worth moving from one server to another.
	leastGain = 0.1
	// In one deal a cut shifts by stepPart of a share, or by stepLoad if that is more.
	stepPart = 0.25
	stepLoad = 50
	// A server with so many times its share is relieved in one deal.
	swamped = 2
)

// group is the seats from first up to end.
type group struct{ first, end int }

// balance evens out the load around each server that is far from its share, the farthest first.
func (l *line) balance() {
	var uneven []int
	for i := range l.seats {
		if math.Abs(l.excess(group{i, i + 1})) > tolerance {
			uneven = append(uneven, i)
		}
	}
	slices.SortStableFunc(uneven, func(a, b int) int {
		return cmp.Compare(math.Abs(l.excess(group{b, b + 1})), math.Abs(l.excess(group{a, a + 1})))
	})
	for _, i := range uneven {
		if !l.seats[i].fixed {
			l.evenOut(l.groupAround(i))
		}
	}
}

func (l *line) shareOf(g group) (share float64) {
	for _, s := range l.seats[g.first:g.end] {
		share += s.share
	}
	return share
}

// excess is the part by which a group's load is over its share. It is below 0 for one that has less.
func (l *line) excess(g group) float64 {
	return (l.upTo[l.cuts[g.end]]-l.upTo[l.cuts[g.first]])/l.shareOf(g) - 1
}

func (l *line) lacksTiles(g group) bool { return l.cuts[g.end]-l.cuts[g.first] < g.end-g.first }

// groupAround returns a seat and as few of its neighbours as have about their share between them, and a tile for each.
func (l *line) groupAround(i int) group {
	g := group{i, i + 1}
	for math.Abs(l.excess(g)) > tolerance/2 || l.lacksTiles(g) {
		earlier := group{g.first - 1, g.end}
		later := group{g.first, g.end + 1}
		hasEarlier := g.first > 0 && !l.seats[g.first-1].Silent
		hasLater := g.end < len(l.seats) && !l.seats[g.end].Silent
		switch {
		case hasEarlier && (!hasLater || math.Abs(l.excess(earlier)) < math.Abs(l.excess(later))):
			g = earlier
		case hasLater:
			g = later
		default:
			return g
		}
	}
	return g
}

// evenOut shifts the cuts within a group, if that is a real gain and no tile of the group is on the move.
func (l *line) evenOut(g group) {
	seats := l.seats[g.first:g.end]
	cuts := l.cuts[g.first : g.end+1]
	if slices.ContainsFunc(seats, func(s seat) bool { return s.fixed }) || l.lacksTiles(g) {
		return
	}
	share := l.shareOf(g) / float64(len(seats))
	next := l.evenCuts(g)
	before := l.unevenness(seats, cuts)
	gain := before - l.unevenness(seats, next)
	if !leavesOut(cuts) && gain < leastGain*leastGain*share*max(2, float64(len(seats))/2) {
		return
	}
	part := l.stepTowards(cuts, next, max(stepPart*share, stepLoad))
	if !l.isSwamped(g) && !leavesOut(part) && l.unevenness(seats, part) < before {
		next = part
	}
	copy(cuts, next)
	for i := range seats {
		seats[i].fixed = true
	}
}

// leavesOut reports whether cuts leave a seat with no tile.
func leavesOut(cuts []int) bool { return len(slices.Compact(slices.Clone(cuts))) < len(cuts) }

func (l *line) isSwamped(g group) bool {
	for i := g.first; i < g.end; i++ {
		if l.loadOf(i) > swamped*l.seats[i].share {
			return true
		}
	}
	return false
}

// evenCuts gives each seat of a group in turn its part of what is left, and at least one tile.
func (l *line) evenCuts(g group) []int {
	end := l.cuts[g.end]
	cuts := []int{l.cuts[g.first]}
	for i := g.first; i < g.end-1; i++ {
		from := cuts[len(cuts)-1]
		due := (l.upTo[end] - l.upTo[from]) * l.seats[i].share / l.shareOf(group{i, g.end})
		seatsLeft := g.end - 1 - i
		cuts = append(cuts, min(max(l.placeAt(l.upTo[from]+due), from+1), end-seatsLeft))
	}
	return append(cuts, end)
}

// unevenness is what each shift must lower, which is why dealing comes to rest.
func (l *line) unevenness(seats []seat, cuts []int) (sum float64) {
	for i, s := range seats {
		over := l.upTo[cuts[i+1]] - l.upTo[cuts[i]] - s.share
		sum += over * over / s.share
	}
	return sum
}

// stepTowards returns cuts that have each shifted by no more than about so much load.
func (l *line) stepTowards(cuts, goals []int, step float64) []int {
	next := make([]int, len(cuts))
	for i, cut := range cuts {
		next[i] = min(max(goals[i], l.placeAt(l.upTo[cut]-step)), l.placeAt(l.upTo[cut]+step))
	}
	return next
}
