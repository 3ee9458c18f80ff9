package dealer

import (
	"cmp"
	"slices"
)

// Load is counted in players, and land has some too.
const (
	// In a quiet realm, land makes each server's load up to idleLoad. It is then shared out by area, and a few players move nothing.
	idleLoad = 50
	// In a full one, all the land is this part of the players.
	landPart = 0.05
)

// line is a realm's tiles along the curve, and how they are cut up.
type line struct {
	order []int     // the index of the tile at each place
	tiles []Tile    // by place
	upTo  []float64 // the load of all the places before each, and of the whole
	seats []seat
	cuts  []int // seat i has the places from cuts[i] up to cuts[i+1]
}

// seat is a server's place in the line.
type seat struct {
	Server
	share float64 // the load that it should have
	// fixed says that its stretch is to be left as it is, for this deal.
	fixed bool
}

func newLine(r Realm) *line {
	l := &line{order: curve(r.Cols, r.Rows), tiles: make([]Tile, len(r.Tiles)), upTo: make([]float64, len(r.Tiles)+1)}
	players := 0.0
	for _, t := range r.Tiles {
		players += float64(t.Players)
	}
	land := max(idleLoad*float64(len(r.Servers))-players, landPart*players) / float64(len(r.Tiles))
	for place, index := range l.order {
		l.tiles[place] = r.Tiles[index]
		l.upTo[place+1] = l.upTo[place] + land + float64(l.tiles[place].Players)
	}
	return l
}

func (l *line) loadOf(i int) float64 { return l.upTo[l.cuts[i+1]] - l.upTo[l.cuts[i]] }

// placeAt returns the cut that has nearest to so much load before it.
func (l *line) placeAt(load float64) int {
	place, _ := slices.BinarySearch(l.upTo, load)
	if place == len(l.upTo) || (place > 0 && load-l.upTo[place-1] < l.upTo[place]-load) {
		return place - 1
	}
	return place
}

// estate is what a server owns, as a deal begins.
type estate struct {
	Server
	places []int
	moving bool
}

func (e *estate) middle() int { return e.places[len(e.places)/2] }

// seat cuts the line as nearly as it can to how the tiles are owned, with a seat for each server that there is a tile for.
// It reports false if there is nobody to deal to.
func (l *line) seat(servers []Server) bool {
	if !slices.ContainsFunc(servers, func(s Server) bool { return !s.Silent }) {
		return false
	}
	estates := map[int64]*estate{}
	for _, s := range servers {
		estates[s.Run] = &estate{Server: s}
	}
	for place, t := range l.tiles {
		if e := estates[t.Owner]; e != nil {
			e.places = append(e.places, place)
			e.moving = e.moving || t.Moving
		}
	}

	var owners, newcomers []*estate
	for _, s := range servers {
		switch e := estates[s.Run]; {
		case len(e.places) > 0:
			owners = append(owners, e)
		case !s.Silent:
			newcomers = append(newcomers, e)
		}
	}
	for from := 0; from < len(l.tiles); from++ {
		to := from
		for to < len(l.tiles) && estates[l.tiles[to].Owner] == nil {
			to++
		}
		switch {
		case to == from:
		case len(newcomers) > 0: // it takes the place of one that has gone
			newcomers[0].inherit(from, to)
			owners = append(owners, newcomers[0])
			newcomers = newcomers[1:]
		default:
			l.bequeath(from, to, estates)
		}
		from = to
	}

	slices.SortFunc(owners, func(a, b *estate) int { return cmp.Compare(a.middle(), b.middle()) })
	l.cuts = []int{0}
	for i, e := range owners {
		l.seats = append(l.seats, seat{Server: e.Server, fixed: e.moving || e.Silent})
		l.cuts = append(l.cuts, l.cuts[i]+len(e.places))
	}
	l.squeezeIn(newcomers[:min(len(newcomers), len(l.tiles)-len(owners))])
	l.setShares()
	return true
}

func (e *estate) inherit(from, to int) {
	for place := from; place < to; place++ {
		e.places = append(e.places, place)
	}
	slices.Sort(e.places)
}

// bequeath divides a stretch that has no owner between those on either side of it.
func (l *line) bequeath(from, to int, estates map[int64]*estate) {
	var before, after *estate
	if from > 0 {
		before = estates[l.tiles[from-1].Owner]
	}
	if to < len(l.tiles) {
		after = estates[l.tiles[to].Owner]
	}
	switch {
	case before == nil || (after != nil && before.Silent):
		after.inherit(from, to)
	case after == nil || after.Silent:
		before.inherit(from, to)
	default:
		middle := l.placeAt((l.upTo[from] + l.upTo[to]) / 2)
		before.inherit(from, middle)
		after.inherit(middle, to)
	}
}

// squeezeIn gives each newcomer an empty stretch, beside the owner that most needs help.
func (l *line) squeezeIn(newcomers []*estate) {
	helpers := make([][]seat, len(l.seats))
	capacities := make([]float64, len(l.seats))
	for i, s := range l.seats {
		capacities[i] = s.weight()
	}
	for _, e := range newcomers {
		neediest := 0
		for i := range l.seats {
			if l.loadOf(i)/capacities[i] > l.loadOf(neediest)/capacities[neediest] {
				neediest = i
			}
		}
		helpers[neediest] = append(helpers[neediest], seat{Server: e.Server})
		capacities[neediest] += e.weight()
	}
	for i, added := range slices.Backward(helpers) {
		l.seats = slices.Insert(l.seats, i+1, added...)
		l.cuts = slices.Insert(l.cuts, i+1, slices.Repeat([]int{l.cuts[i+1]}, len(added))...)
	}
}

func (s Server) weight() float64 { return float64(max(s.Capacity, 1)) }

func (l *line) setShares() {
	capacity := 0.0
	for _, s := range l.seats {
		capacity += s.weight()
	}
	for i := range l.seats {
		l.seats[i].share = l.upTo[len(l.tiles)] * l.seats[i].weight() / capacity
	}
}
