package loginserver_test

import (
	"fmt"
	"reflect"
	"testing"

	"ridgeline/internal/testenv"
	"ridgeline/shared/loginapi"
)

func TestARunThatChangesAnothersTileIsFenced(t *testing.T) {
	for name, trespass := range map[string]func(own, foreign loginapi.Tile) loginapi.Changes{
		"a new thing": func(_, foreign loginapi.Tile) loginapi.Changes {
			return loginapi.Changes{Things: chestIn(foreign, 2, 1)}
		},
		"a removal": func(_, _ loginapi.Tile) loginapi.Changes { return loginapi.Changes{Removed: []int64{1}} },
		"a move":    func(own, _ loginapi.Tile) loginapi.Changes { return loginapi.Changes{Things: chestIn(own, 1, 9)} },
		"a gift": func(_, foreign loginapi.Tile) loginapi.Changes {
			return loginapi.Changes{Given: chestIn(foreign, 1, 9)}
		},
	} {
		t.Run(name, func(t *testing.T) {
			f := start(t)
			a, b := f.pair()
			foreign := b.tile().Tile
			b.store(loginapi.Changes{Things: chestIn(foreign, 1, 5)})
			if a.send(a.next(trespass(a.tile().Tile, foreign))) == nil {
				t.Error("it was stored")
			}
			a.expectFenced(fmt.Sprintf("the tile %d, %d, whose lease it does not hold", foreign.X, foreign.Z))
			f.expect(allItems, "thing 1 coin 5")
			f.settle("b 16", b)
		})
	}
}

func TestAGiftWaitsUntilItsTilesOwnerStoresOrRemovesIt(t *testing.T) {
	f := start(t)
	a, b := f.pair()
	there := b.tile()
	a.store(loginapi.Changes{Things: chestIn(a.tile().Tile, 1, 5)})
	moved := chestIn(there.Tile, 1, 5)
	batch := a.next(loginapi.Changes{Given: append(chestIn(there.Tile, 2, 7), moved...)})
	testenv.Must(t, a.send(batch))
	f.expect(allItems, "thing 1 coin 5, thing 2 coin 7")

	gifts := b.news().Gifts
	if len(gifts) != 2 || gifts[1].Lease != there || gifts[0].Number >= gifts[1].Number || !reflect.DeepEqual(gifts[1].Thing, moved[0]) {
		t.Fatalf("the gifts are %+v", gifts)
	}
	if !b.report().TileNews || a.report().TileNews || a.news().Gifts != nil || b.loadTiles(there.Tile) != nil {
		t.Error("gifts are not news to their tile's owner alone, or are loaded with the tile")
	}

	b.store(loginapi.Changes{Things: moved, Removed: []int64{2}})
	testenv.Must(t, a.send(batch)) // its answer was lost
	if b.report().TileNews || b.news().Gifts != nil || !reflect.DeepEqual(b.loadTiles(there.Tile), moved) {
		t.Error("what was adopted is still a gift")
	}
	f.expect(allItems, "thing 1 coin 5")
}

func TestAGiftGoesWithItsTile(t *testing.T) {
	f := start(t)
	a, b := f.pair()
	tile := a.tile().Tile
	b.store(loginapi.Changes{Given: chestIn(tile, 1, 5)})
	a.draining = true
	f.deal(a, b)
	// In one batch it stores a thing in the tile, lets the tile go, and then makes another there.
	kept := chestIn(tile, 2, 7)
	a.store(loginapi.Changes{Things: kept, Given: chestIn(tile, 3, 9), Released: a.news().Recalled})

	b.obey()
	gifts := b.news().Gifts
	if len(gifts) != 2 || gifts[0].Thing.ID != 1 || gifts[1].Thing.ID != 3 || gifts[0].Lease.Epoch != b.tiles[tile] {
		t.Errorf("the tile's new owner has the gifts %+v", gifts)
	}
	if left := a.news().Gifts; left != nil {
		t.Errorf("its last owner has the gifts %+v", left)
	}
	if got := b.loadTiles(tile, tile); !reflect.DeepEqual(got, kept) {
		t.Errorf("it loads %+v", got)
	}
	f.expect(allCoins, "21")
}

func TestARealmsServerStartsWithOnlyTheNamedThings(t *testing.T) {
	f := start(t)
	a, b := f.pair()
	shop := chestIn(a.tile().Tile, 1, 5)
	shop[0].Name = "shop"
	a.store(loginapi.Changes{Things: append(chestIn(a.tile().Tile, 2, 1), shop...)})
	if stored := b.load(); !reflect.DeepEqual(stored.Things, shop) || stored.FirstID == a.load().FirstID {
		t.Errorf("it starts with %+v", stored)
	}
	page, err := f.game.Load(t.Context(), loginapi.PageRequest{Run: a.Run, Tiles: []loginapi.Tile{a.tile().Tile}, After: new(int64(1))})
	if err != nil || len(page.Things) != 1 || page.Things[0].ID != 2 {
		t.Errorf("a tile's page after its first thing is %+v, %v", page, err)
	}
}

func TestMailAndAbsenceReachARealmsServers(t *testing.T) {
	f := start(t)
	a, b := f.pair()
	ann := f.farmer("Ann")
	b.join(ann)
	f.exec("SELECT admin.give('Ann', 'coin', 3)")
	if theirs, other := b.beat().Mail, a.beat().Mail; len(theirs) != 1 || other != nil {
		t.Errorf("her server has the mail %+v, and the other %+v", theirs, other)
	}
	hut := chestIn(a.tile().Tile, 1, 0)
	hut[0].Owner = loginapi.Person{ID: ann.id, Name: "Ann"}
	a.store(loginapi.Changes{Things: hut})
	f.exec("SELECT admin.delete_account('Ann')")
	absent, err := f.game.Absent(t.Context(), loginapi.AbsenceRequest{Run: a.Run})
	if err != nil || !reflect.DeepEqual(absent.Owners, []int64{ann.id}) {
		t.Errorf("the absent are %+v, %v", absent, err)
	}
}
