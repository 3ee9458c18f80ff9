package loginserver_test

import (
	"fmt"
	"maps"
	"slices"

	"ridgeline/internal/testenv"
	"ridgeline/shared/loginapi"
)

const (
	owners = `SELECT string_agg(concat(server, ' ', tiles), ', ' ORDER BY server)
		FROM (SELECT server, count(*) AS tiles FROM admin.tiles GROUP BY server) t`
	isSettled = `SELECT bool_and(state = 'running')::text FROM admin.tiles`
)

// member is a run in a realm, which does what the news of its tiles says when it is told to obey.
type member struct {
	*farm
	loginapi.Membership
	game     loginapi.GameClient
	tiles    map[loginapi.Tile]int64 // their epochs
	loads    []loginapi.TileLoad
	draining bool
}

// joining is a server of a realm of four tiles each way.
func joining(name string) loginapi.Registration {
	r := farmNamed(name, "")
	r.Capacity = 1000
	r.Joining = &loginapi.RealmRequest{Name: "home", Terrain: "abc", Compatibility: 1, Cols: 4, Rows: 4}
	return r
}

func (f *fixture) joinRealm(r loginapi.Registration) *member {
	f.Helper()
	joined, err := f.game.Join(f.Context(), r)
	testenv.Must(f, err)
	return &member{farm: &farm{Run: joined.Run, f: f}, Membership: joined.Membership, game: f.game, tiles: map[loginapi.Tile]int64{}}
}

// pair returns the two servers of a realm, with half of it each.
func (f *fixture) pair() (a, b *member) {
	f.Helper()
	a = f.joinRealm(joining("a"))
	b = f.joinRealm(joining("b"))
	f.settle("a 8, b 8", a, b)
	return a, b
}

func (m *member) heartbeat() loginapi.Heartbeat {
	h := loginapi.Heartbeat{Run: m.Run, Draining: m.draining, Realm: &loginapi.RealmReport{Loads: m.loads}}
	for _, load := range m.loads {
		h.Players += load.Players
	}
	return h
}

func (m *member) report() loginapi.RealmOrders {
	m.f.Helper()
	orders, err := m.game.Heartbeat(m.f.Context(), m.heartbeat())
	testenv.Must(m.f, err)
	return *orders.Realm
}

func (m *member) news(loaded ...loginapi.TileLease) loginapi.TileNews {
	m.f.Helper()
	news, err := m.game.Tiles(m.f.Context(), loginapi.TileRequest{Run: m.Run, Loaded: loaded})
	testenv.Must(m.f, err)
	return news
}

// obey takes the tiles that are dealt, and releases those that are recalled.
func (m *member) obey() {
	m.f.Helper()
	news := m.news()
	for len(news.Dealt) > 0 {
		for _, lease := range news.Dealt {
			m.tiles[lease.Tile] = lease.Epoch
		}
		news = m.news(news.Dealt...)
	}
	for _, lease := range news.Recalled {
		delete(m.tiles, lease.Tile)
	}
	if len(news.Recalled) > 0 {
		m.store(loginapi.Changes{Released: news.Recalled})
	}
}

// deal has a second pass for the dealer, and servers report. It returns when a deal has been done.
func (f *fixture) deal(members ...*member) {
	f.Helper()
	since := f.query("SELECT now()::text")
	f.exec("UPDATE realms SET dealt_at = dealt_at - interval '1 second'")
	testenv.Eventually(f, "a deal", func() bool {
		for _, m := range members {
			m.report()
		}
		return f.query(fmt.Sprintf("SELECT bool_or(dealt_at BETWEEN '%s' AND now())::text FROM realms", since)) == "true"
	})
}

// settle deals until the tiles are at rest with these owners.
func (f *fixture) settle(want string, members ...*member) {
	f.Helper()
	for range 20 {
		f.deal(members...)
		for _, m := range slices.Concat(members, members) {
			m.obey()
		}
		if f.query(owners) == want && f.query(isSettled) == "true" {
			return
		}
	}
	f.Fatalf("the tiles are with %s, want %s", f.query(owners), want)
}

// steady makes it look as if heartbeats had been getting through for long.
func (f *fixture) steady() {
	f.Helper()
	f.exec("UPDATE realms SET steady_since = now() - interval '1 hour', dealt_at = now()")
}

// dealUntilEnded deals in a steady realm until a run has been ended. A busy machine can make one deal look like an outage.
func (f *fixture) dealUntilEnded(failed *member, others ...*member) {
	f.Helper()
	for range 5 {
		f.steady()
		f.deal(others...)
		if f.query(fmt.Sprint("SELECT (ended IS NOT NULL)::text FROM runs WHERE id = ", failed.RunID)) == "true" {
			return
		}
	}
	f.Fatal("the run has not been ended")
}

// tile returns one that it holds, the same each time.
func (m *member) tile() loginapi.TileLease {
	first := slices.MinFunc(slices.Collect(maps.Keys(m.tiles)), func(a, b loginapi.Tile) int { return (a.Z-b.Z)*1000 + a.X - b.X })
	return loginapi.TileLease{Tile: first, Epoch: m.tiles[first]}
}

func (m *member) loadTiles(tiles ...loginapi.Tile) []loginapi.Thing {
	m.f.Helper()
	page, err := m.game.Load(m.f.Context(), loginapi.PageRequest{Run: m.Run, Tiles: tiles})
	testenv.Must(m.f, err)
	return page.Things
}

func middleOf(t loginapi.Tile) loginapi.Position {
	return loginapi.Position{X: (float32(t.X) + 0.5) * loginapi.TileMetres, Z: (float32(t.Z) + 0.5) * loginapi.TileMetres}
}

func chestIn(t loginapi.Tile, id int64, count int) []loginapi.Thing {
	thing := chest(id, count)
	thing.Position = middleOf(t)
	return []loginapi.Thing{thing}
}
