package loginserver_test

import (
	"fmt"
	"math/rand/v2"
	"net/http"
	"reflect"
	"sync"
	"testing"

	"ridgeline/internal/testenv"
	"ridgeline/loginserver"
	"ridgeline/shared/loginapi"
)

func TestARecalledTileMovesOnlyWhenItsOwnerReleasesIt(t *testing.T) {
	f := start(t)
	a := f.joinRealm(joining("a"))
	f.settle("a 16", a)
	if a.report().TileNews {
		t.Error("there is news when all is loaded")
	}
	b := f.joinRealm(joining("b"))
	f.deal(b, a)
	f.deal(b, a)
	recalled := a.news().Recalled
	if news := b.news(); len(recalled) != 8 || !news.Expecting || news.Dealt != nil || !a.report().TileNews || !b.report().TileNews {
		t.Fatalf("%d tiles are recalled, and their heir is told %+v", len(recalled), news)
	}
	f.expect("SELECT count(*) FROM admin.tiles WHERE (server, state, next_server) = ('a', 'recalled', 'b')", "8")
	lease := recalled[0]
	_, err := f.game.Load(t.Context(), loginapi.PageRequest{Run: b.Run, Tiles: []loginapi.Tile{lease.Tile}})
	f.refused(err, http.StatusBadRequest, loginapi.CodeBadRequest, "does not hold the tile")

	b.store(loginapi.Changes{Released: recalled})
	a.store(loginapi.Changes{Released: []loginapi.TileLease{{Tile: lease.Tile, Epoch: lease.Epoch - 1}}})
	f.expect(owners, "a 16")

	last := chestIn(lease.Tile, 1, 5)
	batch := a.next(loginapi.Changes{Things: last, Released: []loginapi.TileLease{lease}})
	testenv.Must(t, a.send(batch))
	dealt := b.news().Dealt
	if len(dealt) != 1 || dealt[0].Tile != lease.Tile || dealt[0].Epoch <= lease.Epoch {
		t.Fatalf("after the release of %+v, its heir is dealt %+v", lease, dealt)
	}
	if got := b.loadTiles(lease.Tile); !reflect.DeepEqual(got, last) {
		t.Errorf("its heir loads %+v", got)
	}
	b.store(loginapi.Changes{Things: chestIn(lease.Tile, 1, 4)})
	testenv.Must(t, a.send(batch)) // its answer was lost
	f.expect(allCoins, "4")
	f.expect(owners, "a 15, b 1")
}

func TestTilesFollowThePlayers(t *testing.T) {
	f := start(t)
	a, b := f.pair()
	for tile := range a.tiles {
		b.loads = append(b.loads, loginapi.TileLoad{Tile: tile, Players: 50}) // whoever has them
	}
	f.settle("a 4, b 12", a, b)
	f.expect("SELECT string_agg(n::text, ' ') FROM (SELECT sum(players) AS n FROM admin.tiles GROUP BY server) t", "200 200")
}

func TestAStoppingServersTilesAreRecalledUnlessItIsTheLast(t *testing.T) {
	f := start(t)
	a, b := f.pair()
	a.draining = true
	f.deal(a, b)
	if got := len(a.news().Recalled); got != 8 {
		t.Errorf("one deal recalled %d of its 8 tiles", got)
	}
	f.settle("b 16", a, b)
	b.draining = true
	f.deal(b)
	f.expect(isSettled, "true")
}

func TestAPausedServerIsFencedBeforeItsTilesAreDealt(t *testing.T) {
	f := start(t)
	a, b := f.pair()
	tile := a.tile().Tile
	a.store(loginapi.Changes{Things: chestIn(tile, 1, 5)})
	a.fallSilent()

	// As if a login server had frozen in the middle of a batch of a's.
	end := f.leaveOpen(`SELECT accept_changes(id, run, key_id, 1, '{}', '{}') FROM servers WHERE name = 'a'`)
	f.steady()
	f.deal(b)
	f.expect(owners, "a 8, b 8")
	end("COMMIT")

	f.dealUntilEnded(a, b)
	f.expect(owners, "b 16")
	if got := b.loadTiles(tile); !reflect.DeepEqual(got, chestIn(tile, 1, 5)) {
		t.Errorf("its tile has %+v", got)
	}
	a.expectFenced("it was silent, so its tiles")
	_, err := f.game.Tiles(t.Context(), loginapi.TileRequest{Run: a.Run})
	f.refused(err, http.StatusConflict, loginapi.CodeFenced, "it was silent")
	f.expect(allCoins, "5")
}

func TestARestartedServersTilesAreDealtAgainAtOnce(t *testing.T) {
	f := start(t)
	a, b := f.pair()
	again := f.joinRealm(joining("a"))
	f.settle("a 8, b 8", again, b)
	if before, after := a.tile(), again.tile(); after.Tile != before.Tile || after.Epoch <= before.Epoch {
		t.Errorf("it had %+v, and now has %+v", before, after)
	}
}

func TestNobodyIsTakenForDeadAfterAnOutage(t *testing.T) {
	for name, shift := range map[string]string{"an outage": "- interval '1 minute'", "the clock put back": "+ interval '1 hour'"} {
		t.Run(name, func(t *testing.T) {
			f := start(t)
			a, b := f.pair()
			f.steady()
			f.exec(fmt.Sprintf("UPDATE servers SET heartbeat_at = now() %[1]s; UPDATE realms SET dealt_at = now() %[1]s", shift))
			f.deal(f.joinRealm(joining("c")), a)
			f.expect("SELECT count(*) FROM admin.tiles WHERE server = 'b' AND state = 'running'", "8")
			b.report()
		})
	}
}

func TestAServerThatNeverReleasesIsFenced(t *testing.T) {
	f := start(t)
	a, b := f.pair()
	a.draining = true
	f.steady()
	f.deal(a, b)
	f.deal(a, b)
	f.expect(owners, "a 8, b 8")
	f.exec("UPDATE tiles SET recalled_at = recalled_at - interval '61 seconds'")
	f.dealUntilEnded(a, b)
	a.expectFenced("it kept a tile")
	f.expect(owners, "b 16")
}

// Each server stores a chest in every tile that it believes is its own, while the load jumps about.
func TestTwoLoginServersDealingAtOnceNeverGiveATileTwoOwners(t *testing.T) {
	testenv.Long(t)
	f := start(t)
	second := loginapi.GameClient{URL: f.replica(loginserver.Config{}).URL, Key: f.game.Key}
	var members []*member
	for i := range 4 {
		members = append(members, f.joinRealm(joining(fmt.Sprint("s", i))))
		if i%2 == 1 {
			members[i].game = second
		}
	}
	var mu sync.Mutex
	holders := map[loginapi.Tile]*member{}
	moves := 0
	play := func(m *member, random *rand.Rand) {
		m.loads = []loginapi.TileLoad{{Tile: loginapi.Tile{X: random.IntN(4), Z: random.IntN(4)}, Players: 100}}
		f.exec("UPDATE realms SET dealt_at = now() - interval '1 second', steady_since = now()")
		m.report()
		news := m.news()
		m.news(news.Dealt...)
		mu.Lock()
		for _, lease := range news.Dealt {
			if holders[lease.Tile] != nil {
				t.Errorf("%+v is dealt to run %d while run %d has it", lease, m.RunID, holders[lease.Tile].RunID)
			}
			holders[lease.Tile] = m
			m.tiles[lease.Tile] = lease.Epoch
		}
		var changes loginapi.Changes
		for tile := range m.tiles {
			changes.Things = append(changes.Things, chestIn(tile, int64(1+4*tile.Z+tile.X), 1)...)
		}
		for _, lease := range news.Recalled {
			if m.tiles[lease.Tile] == lease.Epoch {
				changes.Released = append(changes.Released, lease)
				delete(holders, lease.Tile)
				delete(m.tiles, lease.Tile)
				moves++
			}
		}
		mu.Unlock()
		m.store(changes) // which is fenced unless it holds them all
	}
	var playing sync.WaitGroup
	for i, m := range members {
		playing.Go(func() {
			random := rand.New(rand.NewPCG(1, uint64(i)))
			for range 30 {
				play(m, random)
			}
		})
	}
	playing.Wait()
	if moves < 20 {
		t.Errorf("only %d tiles moved", moves)
	}
	f.expect(allCoins, "16")
	f.expect("SELECT count(*) FROM admin.tiles WHERE server IS NULL", "0")
}
