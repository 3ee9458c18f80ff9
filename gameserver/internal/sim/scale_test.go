package sim

import (
	"fmt"
	"math"
	"math/rand/v2"
	"slices"
	"strings"
	"testing"
	"text/tabwriter"

	"ridgeline/gameserver/internal/realm"
	"ridgeline/internal/dealer"
	"ridgeline/shared/loginapi"
	"ridgeline/shared/movement"
	"ridgeline/shared/protocol"
	"ridgeline/shared/world"
	"ridgeline/terrain"
)

// A realm of any size has the same land and players for each server, so 64 servers have 100,000 players on a map 8 km across.
const (
	scaleTilesAcross = 8 // for each server
	scalePlayers     = 100_000.0 / 64
	scaleCreatures   = 7 // in each tile, all awake
	scaleViewMetres  = 100
	// A part of the players start in towns, of which there are as many as servers.
	scaleTownPart   = 0.3
	scaleTownMetres = 150
	// Walking is simulated for so many seconds, and counted in the second half.
	scaleSeconds = 40
	// These are BenchmarkMessage's, in internal/bus. The first is for both ends together, and is charged in full to each.
	messageNanos = 9500
	brokerNanos  = 7900
)

// Players run about in steps of a second, while the real dealer moves tiles and they are handed over. Then each server in turn
// is given its tiles and players, and the real code says what it listens to, what it publishes, and how many bytes that is.
func TestAServersLoadAndTrafficDoNotGrowWithTheRealm(t *testing.T) {
	t.Parallel()
	var text strings.Builder
	table := tabwriter.NewWriter(&text, 0, 0, 2, ' ', tabwriter.AlignRight)
	fmt.Fprintln(table, "servers\tof which\tplayers\tghosts\thand-overs/s\tframes/s\tkB/s\tbus CPU\tNATS CPU, in all\t")
	var usual, most scaleLoad // of the smallest realm that has servers with neighbours on all sides
	for _, across := range []int{2, 4, 8, 16} {
		r := newScaleRealm(across)
		for second := range scaleSeconds {
			r.step(second >= scaleSeconds/2)
		}
		all, inland := r.measure()
		mean := meanLoad(all)
		fmt.Fprintf(table, "%d\tmean\t%v\t%.0f%%\t\n", len(all), mean, mean.frames*float64(len(all))/2*brokerNanos/1e7)
		if len(inland) > 0 {
			fmt.Fprintf(table, "\tinland\t%v\t\t\n", meanLoad(inland))
		}
		fmt.Fprintf(table, "\tmost\t%v\t\t\n", mostLoad(all))

		if across == 4 {
			usual = meanLoad(inland)
			most = mostLoad(all)
		}
		if across > 4 && !(mean.isWithin(usual, 1.2) && meanLoad(inland).isWithin(usual, 1.2)) {
			t.Errorf("a usual server of %d has far more to do than an inland one of 16", len(all))
		}
		if across > 4 && !mostLoad(all).isWithin(most, 2) { // the most of more draws is higher
			t.Errorf("the busiest server of %d has far more to do than the busiest of 16", len(all))
		}
		if mostLoad(all).players > 1.25*scalePlayers || mean.ghosts == 0 || mean.handOvers == 0 {
			t.Errorf("%d servers do not share one world evenly", len(all))
		}
	}
	_ = table.Flush() // a Builder never fails
	t.Log("for each server, with frames and bytes both sent and heard:\n" + text.String())
}

// scaleLoad is a server's. All but players and ghosts are for each second.
type scaleLoad struct{ players, ghosts, handOvers, frames, bytes float64 }

func (l scaleLoad) String() string {
	const columns = "%.0f\t%.0f\t%.1f\t%.0f\t%.0f\t%.1f%%"
	return fmt.Sprintf(columns, l.players, l.ghosts, l.handOvers, l.frames, l.bytes/1000, l.frames*messageNanos/1e7)
}

func (l scaleLoad) with(o scaleLoad, f func(a, b float64) float64) scaleLoad {
	return scaleLoad{
		players:   f(l.players, o.players),
		ghosts:    f(l.ghosts, o.ghosts),
		handOvers: f(l.handOvers, o.handOvers),
		frames:    f(l.frames, o.frames),
		bytes:     f(l.bytes, o.bytes),
	}
}

func (l scaleLoad) isWithin(o scaleLoad, times float64) bool {
	return l.with(o, func(a, b float64) float64 { return max(a-times*b, 0) }) == scaleLoad{}
}

func meanLoad(loads []scaleLoad) (mean scaleLoad) {
	for _, l := range loads {
		mean = mean.with(l, func(sum, b float64) float64 { return sum + b/float64(len(loads)) })
	}
	return mean
}

func mostLoad(loads []scaleLoad) (most scaleLoad) {
	for _, l := range loads {
		most = most.with(l, math.Max)
	}
	return most
}

type scaleRealm struct {
	dealer.Realm
	metres  float32
	random  *rand.Rand
	runners []scaleRunner
	loads   []scaleLoad // by run, less 1
}

type scaleRunner struct {
	at, velocity terrain.Vec3
	run          int64
}

func newScaleRealm(across int) *scaleRealm {
	servers := across * across
	r := &scaleRealm{random: rand.New(rand.NewPCG(1, uint64(across))), loads: make([]scaleLoad, servers)}
	r.Cols = across * scaleTilesAcross
	r.Rows = r.Cols
	r.Tiles = make([]dealer.Tile, r.Cols*r.Rows)
	r.metres = float32(r.Cols * loginapi.TileMetres)
	var towns []terrain.Vec3
	for run := range int64(servers) {
		r.Servers = append(r.Servers, dealer.Server{Run: run + 1, Capacity: 5000})
		towns = append(towns, r.anywhere())
	}
	for range int(scalePlayers * float64(servers)) {
		at := r.anywhere()
		offset := terrain.Vec3{X: float32(r.random.NormFloat64()), Z: float32(r.random.NormFloat64())}.Scale(scaleTownMetres)
		inTown := towns[r.random.IntN(servers)].Add(offset)
		if r.random.Float64() < scaleTownPart && r.contains(inTown) {
			at = inTown
		}
		r.runners = append(r.runners, scaleRunner{at: at, velocity: r.anyVelocity()})
	}
	return r
}

func (r *scaleRealm) anywhere() terrain.Vec3 {
	return terrain.Vec3{X: (r.metres - 1) * r.random.Float32(), Z: (r.metres - 1) * r.random.Float32()}
}

func (r *scaleRealm) anyVelocity() terrain.Vec3 {
	x, z := math.Sincos(2 * math.Pi * r.random.Float64())
	return terrain.Vec3{X: float32(x), Z: float32(z)}.Scale(movement.RunSpeed)
}

func (r *scaleRealm) contains(at terrain.Vec3) bool {
	return min(at.X, at.Z) >= 0 && max(at.X, at.Z) < r.metres
}

func (r *scaleRealm) tileUnder(at terrain.Vec3) *dealer.Tile {
	i, _ := r.Index(realm.Grid{Cols: r.Cols, Rows: r.Rows}.TileAt(at))
	return &r.Tiles[i]
}

func (r *scaleRealm) step(counted bool) {
	for i := range r.Tiles {
		r.Tiles[i].Players = 0
	}
	for i := range r.runners {
		p := &r.runners[i]
		for !r.contains(p.at.Add(p.velocity)) {
			p.velocity = r.anyVelocity()
		}
		p.at = p.at.Add(p.velocity)
		r.tileUnder(p.at).Players++
	}
	for _, move := range dealer.Deal(r.Realm) {
		i, _ := r.Index(move.Tile)
		r.Tiles[i].Owner = move.To
	}
	for i := range r.runners {
		p := &r.runners[i]
		owner := r.tileUnder(p.at).Owner
		if owner == p.run || r.nearOwnTile(p) {
			continue
		}
		p.run = owner
		if counted {
			r.loads[owner-1].handOvers += 2.0 / scaleSeconds
		}
	}
}

func (r *scaleRealm) nearOwnTile(p *scaleRunner) bool {
	return slices.ContainsFunc([]terrain.Vec3{{X: 1, Z: 1}, {X: 1, Z: -1}, {X: -1, Z: 1}, {X: -1, Z: -1}}, func(way terrain.Vec3) bool {
		near := p.at.Add(way.Scale(depthMetres))
		return r.contains(near) && r.tileUnder(near).Owner == p.run
	})
}

// measure returns the load of each server, and of each that has no tile at the edge of the map.
func (r *scaleRealm) measure() (all, inland []scaleLoad) {
	players := map[int64][]terrain.Vec3{}
	for _, p := range r.runners {
		players[p.run] = append(players[p.run], p.at)
		r.loads[p.run-1].players++
	}
	bus := &scaleBus{loads: r.loads, listeners: map[string][]int64{}, watched: map[loginapi.Tile]bool{}}
	m := &member{sim: &Sim{world: &world.World{ViewRadius: scaleViewMetres}}, grid: realm.Grid{Cols: r.Cols, Rows: r.Rows}}
	m.Bus = bus
	m.URL = "wss://play.example.com/game/game-10-7771"
	m.tiles = make([]tile, len(r.Tiles))
	for _, s := range r.Servers {
		r.become(m, s.Run)
		bus.from = s.Run
		for _, at := range players[s.Run] {
			m.want(terrain.Box{Low: at, High: at}.Grown(scaleViewMetres + watchMarginMetres))
		}
		m.watchTiles()
	}
	for _, s := range r.Servers {
		r.become(m, s.Run)
		bus.from = s.Run
		for at := range bus.watched {
			m.hearWatch(0, realm.Watch{Tile: at})
		}
		r.publish(m, players[s.Run])
	}

	coastal := map[int64]bool{}
	for i, t := range r.Tiles {
		x := i % r.Cols
		z := i / r.Cols
		coastal[t.Owner] = coastal[t.Owner] || min(x, z) == 0 || max(x, z) == r.Cols-1
	}
	for i, load := range r.loads {
		if !coastal[int64(i+1)] {
			inland = append(inland, load)
		}
	}
	return r.loads, inland
}

// become makes the one member that there is into a server that has just been dealt its tiles.
func (r *scaleRealm) become(m *member, run int64) {
	m.Run = run
	m.sim.tick = 10_000 * surveyTicks
	clear(m.tiles)
	for i := range m.tiles {
		t := &m.tiles[i]
		t.Tile = loginapi.Tile{X: i % r.Cols, Z: i / r.Cols}
		t.owned = r.Tiles[i].Owner == run
		t.epoch = 100_000
	}
}

// publish sends the frames of one tick.
func (r *scaleRealm) publish(m *member, players []terrain.Vec3) {
	body := func(id int64, name string, at terrain.Vec3) realm.Body {
		look := protocol.Look{ID: id, Health: 100, MaxHealth: 100, Held: 9, Worn: []protocol.KindNumber{3, 0}}
		return realm.Body{ID: id, Epoch: 1000, Feet: at, Name: []byte(name), Look: protocol.News(nil).AddLook(look)}
	}
	for _, at := range players {
		draft := &m.tileUnder(at).draft
		draft.Bodies = append(draft.Bodies, body(1_000_000, "Wanderer42", at))
	}
	for i := range m.tiles {
		t := &m.tiles[i]
		if t.owned {
			creature := body(1<<62, "boar", realm.Corner(t.Tile))
			t.draft.Bodies = append(t.draft.Bodies, slices.Repeat([]realm.Body{creature}, scaleCreatures)...)
		}
		if m.worthPublishing(t) {
			m.publishFrame(t, realm.Sender{URL: m.URL, Players: len(players), Capacity: 5000})
		}
	}
}

// scaleBus adds up what one tick would send, as if every tick did.
type scaleBus struct {
	from      int64
	loads     []scaleLoad
	listeners map[string][]int64
	watched   map[loginapi.Tile]bool
	frame     realm.Frame
}

func (b *scaleBus) Subscribe(subject string) {
	b.listeners[subject] = append(b.listeners[subject], b.from)
}
func (b *scaleBus) Unsubscribe(string)      {}
func (b *scaleBus) Receive() ([]byte, bool) { return nil, false }

func (b *scaleBus) Publish(subject string, message []byte) {
	if !realm.IsFrame(message) {
		if note, _ := realm.DecodeNote(message); note.Watch != nil {
			b.watched[note.Watch.Tile] = true
		}
		return
	}
	carry := func(run int64) {
		b.loads[run-1].frames += movement.TickRate
		b.loads[run-1].bytes += movement.TickRate * float64(len(message))
	}
	carry(b.from)
	_ = b.frame.Decode(message) // it has just been encoded
	for _, run := range b.listeners[subject] {
		if run != b.from {
			carry(run)
			b.loads[run-1].ghosts += float64(len(b.frame.Bodies))
		}
	}
}
