package dealer

import (
	"fmt"
	"math"
	"math/rand/v2"
	"slices"
	"testing"
)

func TestTheCurveVisitsEachTileOnceAndNeverJumpsInASquare(t *testing.T) {
	for _, size := range []point{{1, 1}, {1, 7}, {9, 9}, {16, 16}, {129, 40}} {
		order := curve(size.x, size.z)
		for i, index := range slices.Sorted(slices.Values(order)) {
			if i != index || len(order) != size.x*size.z {
				t.Fatalf("the curve of %v is %v", size, order)
			}
		}
	}
	order := curve(16, 16)
	for i := 1; i < len(order); i++ {
		x := order[i]%16 - order[i-1]%16
		z := order[i]/16 - order[i-1]/16
		if x*x+z*z != 1 {
			t.Errorf("it jumps from tile %d to %d", order[i-1], order[i])
		}
	}
}

func newRealm(side, servers, playersPerTile int) Realm {
	r := Realm{Cols: side, Rows: side, Tiles: slices.Repeat([]Tile{{Players: playersPerTile}}, side*side)}
	for i := range servers {
		r.Servers = append(r.Servers, Server{Run: int64(i + 1), Capacity: 1000})
	}
	return r
}

// settle deals until nothing moves, and returns how many deals moved something and how many players' tiles they moved.
func settle(t testing.TB, r Realm) (deals, players int) {
	t.Helper()
	for moves := Deal(r); len(moves) > 0; moves = Deal(r) {
		for _, move := range moves {
			i, _ := r.Index(move.Tile)
			r.Tiles[i].Owner = move.To
			players += r.Tiles[i].Players
		}
		deals++
		if deals > 100 {
			t.Fatal("dealing does not come to rest")
		}
	}
	return deals, players
}

func holdings(r Realm) (tiles, players map[int64]int) {
	tiles = map[int64]int{}
	players = map[int64]int{}
	for _, t := range r.Tiles {
		tiles[t.Owner]++
		players[t.Owner] += t.Players
	}
	return tiles, players
}

func TestWhateverHappensDealingComesToRestWithOneStretchForEachServer(t *testing.T) {
	for seed := range uint64(60) {
		t.Run(fmt.Sprint(seed), func(t *testing.T) {
			random := rand.New(rand.NewPCG(seed, 0))
			r := Realm{Cols: 1 + random.IntN(20), Rows: 1 + random.IntN(20), Servers: []Server{{Run: 1, Capacity: 1000}}}
			r.Tiles = make([]Tile, r.Cols*r.Rows)
			for step := range int64(40) {
				disturb(&r, step+2, random)
				settle(t, r)
				checkStretches(t, r)
			}
		})
	}
}

func disturb(r *Realm, nextRun int64, random *rand.Rand) {
	tile := &r.Tiles[random.IntN(len(r.Tiles))]
	server := random.IntN(len(r.Servers))
	switch random.IntN(6) {
	case 0, 1:
		r.Servers = append(r.Servers, Server{Run: nextRun, Capacity: 500 * random.IntN(4)})
	case 2:
		if len(r.Servers) > 1 {
			r.Servers = slices.Delete(r.Servers, server, server+1)
		}
	case 3:
		tile.Players = random.IntN(2000)
	case 4:
		for i := range r.Tiles {
			r.Tiles[i].Players = random.IntN(20)
		}
	case 5: // as when only a part of a deal is carried out
		tile.Owner = r.Servers[server].Run
	}
}

func checkStretches(t *testing.T, r Realm) {
	t.Helper()
	var line []int64
	for _, index := range curve(r.Cols, r.Rows) {
		line = append(line, r.Tiles[index].Owner)
	}
	line = slices.Compact(line)
	tiles, _ := holdings(r)
	if len(line) != len(tiles) || len(line) != min(len(r.Servers), len(r.Tiles)) {
		t.Fatalf("%d tiles and %d servers come to rest in the stretches %v", len(r.Tiles), len(r.Servers), line)
	}
	for _, run := range line {
		if !slices.ContainsFunc(r.Servers, func(s Server) bool { return s.Run == run }) {
			t.Fatalf("run %d has tiles, and is not one of %v", run, r.Servers)
		}
	}
}

func TestLoadIsSharedByCapacity(t *testing.T) {
	for seed := range uint64(40) {
		random := rand.New(rand.NewPCG(seed, 1))
		r := newRealm(32, 2+random.IntN(10), 0)
		settle(t, r)
		capacity := 0
		for i := range r.Servers {
			r.Servers[i].Capacity = 1000 * (1 + random.IntN(2))
			capacity += r.Servers[i].Capacity
		}
		total := 0
		for i := range r.Tiles {
			r.Tiles[i].Players = random.IntN(2 + i/50) // most are in the south
			total += r.Tiles[i].Players
		}
		settle(t, r)
		_, players := holdings(r)
		for _, s := range r.Servers {
			share := float64(total*s.Capacity) / float64(capacity)
			if math.Abs(float64(players[s.Run])/share-1) > 0.25 {
				t.Errorf("seed %d: a server has %d players, and its share is %.0f", seed, players[s.Run], share)
			}
		}
	}
}

func TestSixHundredWalkersLeaveEachOfThreeServersAFifth(t *testing.T) {
	for seed := range uint64(100) {
		random := rand.New(rand.NewPCG(seed, 2))
		r := newRealm(9, 3, 0)
		settle(t, r)
		for range 600 {
			x := min(max(4.5+1.5*random.NormFloat64(), 0), 8)
			z := min(max(3+1.5*random.NormFloat64(), 0), 8)
			r.Tiles[9*int(z)+int(x)].Players++
		}
		settle(t, r)
		if _, players := holdings(r); min(players[1], players[2], players[3]) < 120 {
			t.Errorf("seed %d: they are shared as %v", seed, players)
		}
	}
}

func TestNothingMovesWithoutARealGain(t *testing.T) {
	random := rand.New(rand.NewPCG(1, 3))
	for name, c := range map[string]struct{ usual, extra int }{"a few in an idle realm": {0, 5}, "a few more in a full one": {20, 40}} {
		r := newRealm(9, 3, c.usual)
		settle(t, r)
		for range 100 {
			tile := &r.Tiles[random.IntN(len(r.Tiles))]
			tile.Players += c.extra
			if moves := Deal(r); moves != nil {
				t.Fatalf("%s moved %v", name, moves)
			}
			tile.Players -= c.extra
		}
	}
}

func TestAServerComingOrGoingDisturbsOnlyItsNeighbours(t *testing.T) {
	r := newRealm(64, 64, 24)
	settle(t, r)
	const share = 64 * 24
	r.Servers = append(r.Servers, Server{Run: 65, Capacity: 1000})
	deals, moved := settle(t, r)
	if _, players := holdings(r); deals > 6 || moved > 6*share || players[65] < share*3/4 {
		t.Errorf("a newcomer has %d players, after %d deals that moved %d", players[65], deals, moved)
	}
	r.Servers = slices.Delete(r.Servers, 30, 31)
	if deals, moved := settle(t, r); deals > 6 || moved > 6*share {
		t.Errorf("losing a server took %d deals that moved %d players", deals, moved)
	}
}

func TestAFullRealmMovesAPartOfAShareAtATime(t *testing.T) {
	r := newRealm(32, 2, 3)
	settle(t, r)
	r.Servers = append(r.Servers, Server{Run: 3, Capacity: 1000})
	if moves := Deal(r); len(moves) == 0 || len(moves) > 32*32/3/2+2 { // a quarter of a share at each of two cuts
		t.Errorf("the first deal moves %d tiles", len(moves))
	}
}

func TestServersThatAreSilentOrLoadingAreLeftAlone(t *testing.T) {
	for name, hinder := range map[string]func(Realm){
		"silent":  func(r Realm) { r.Servers[0].Silent = true },
		"loading": func(r Realm) { r.Tiles[0].Moving = true },
	} {
		r := newRealm(8, 1, 10)
		settle(t, r)
		r.Servers = append(r.Servers, Server{Run: 2, Capacity: 1000})
		hinder(r)
		if moves := Deal(r); moves != nil {
			t.Errorf("one that is %s loses %v", name, moves)
		}
	}
}

func BenchmarkDeal(b *testing.B) {
	for _, c := range []struct{ side, servers int }{{16, 4}, {32, 16}, {64, 64}, {129, 256}} {
		b.Run(fmt.Sprint(c.servers, " servers"), func(b *testing.B) {
			r := newRealm(c.side, c.servers, 24)
			settle(b, r)
			r.Servers = r.Servers[1:]
			for b.Loop() {
				Deal(r)
			}
		})
	}
}
