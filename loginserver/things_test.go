package loginserver_test

import (
	"fmt"
	"math"
	"net/http"
	"reflect"
	"slices"
	"strings"
	"testing"

	"ridgeline/internal/testenv"
	"ridgeline/shared/loginapi"
)

func TestThingsAndBelongingsComeBackAsTheyWereStored(t *testing.T) {
	f := start(t)
	ann := f.farmer("Ann")
	s := f.farm("one")
	grant := s.join(ann)
	if grant.Belongings != nil {
		t.Errorf("a newcomer has %+v", grant.Belongings)
	}
	fields := loginapi.Fields{Numbers: map[string]int64{"low": math.MinInt64}, Texts: map[string]string{"sign": `"'); \u0000 é<`}}
	items := []loginapi.Item{
		{Slot: 0, Kind: "coin", Count: math.MaxInt32},
		{Slot: 7, Kind: "forgotten", Count: 1, Serial: 1<<62 - 1, Wear: 3, Fields: fields},
	}
	belongings := loginapi.Belongings{CharacterID: ann.id, Health: 42, Held: 7, Fields: fields, Items: items}
	things := []loginapi.Thing{
		{ID: -5, Kind: "tree", Position: loginapi.Position{X: math.MaxFloat32, Y: math.SmallestNonzeroFloat32}, Gathered: 2, Spent: true},
		{ID: 0, Kind: "pile", Pile: true, Items: coins(3)},
		{
			ID: math.MaxInt64, Kind: "chest", Name: "bank", Position: loginapi.Position{X: 300.1, Y: -2, Z: -0.5, Yaw: 3.14},
			Owner: loginapi.Person{ID: ann.id, Name: "Ann"}, Access: "list", Allowed: []loginapi.Person{{ID: 9, Name: "Bob"}},
			Timers: map[string]int64{"grow": 1_800_000_000_000}, Fields: fields, Items: items,
		},
	}
	s.store(loginapi.Changes{Characters: []loginapi.Belongings{purse(ann, 9)}, Things: []loginapi.Thing{chest(0, 1), chest(8, 1)}})
	s.store(loginapi.Changes{Characters: []loginapi.Belongings{belongings}, Things: things, Removed: []int64{8}}, release(grant))
	firstID := s.load().FirstID

	again := f.farm("one")
	stored := again.load()
	if !reflect.DeepEqual(stored.Things, things) {
		t.Errorf("got %+v\nwant %+v", stored.Things, things)
	}
	if firstID < 1<<42 || stored.FirstID < firstID+loginapi.IDsPerRun {
		t.Errorf("the runs' ids start at %d and %d", firstID, stored.FirstID)
	}
	f.expect("SELECT count(*) FROM thing_items WHERE thing_id = 8", "0")
	f.expect("SELECT string_agg(DISTINCT tile::text, ' ') FROM things", "0 2 255")

	// Another copy of the world has things of its own, and the same bags.
	other := f.farm("two")
	if got := other.load().Things; got != nil {
		t.Errorf("another instance has %+v", got)
	}
	if got := other.join(ann).Belongings; !reflect.DeepEqual(got, &belongings) {
		t.Errorf("got %+v\nwant %+v", got, belongings)
	}
}

func TestTextThatPostgreSQLCannotHoldIsMended(t *testing.T) {
	f := start(t)
	s := f.farm("one")
	const bad, mended = "a\x00b\xff\\\x00", "a\ufffdb\ufffd\\\ufffd"
	progress := &loginapi.Progress{Stats: map[string]int64{bad: 1}}
	s.store(loginapi.Changes{
		Things: []loginapi.Thing{{ID: 1, Kind: bad, Fields: loginapi.Fields{Texts: map[string]string{bad: bad}}}},
		Ledger: []loginapi.Entry{{At: math.MaxInt64, Event: bad}, {At: math.MinInt64}},
	}, loginapi.Save{Lease: s.join(f.farmer("Ann")).Lease, Progress: progress})
	if got := s.load().Things[0]; got.Kind != mended || got.Texts[mended] != mended {
		t.Errorf("got %+v", got)
	}
}

func TestABatchThatCannotBeStoredIsRefusedWhole(t *testing.T) {
	f := start(t)
	ann := f.farmer("Ann")
	s := f.farm("one")
	s.join(ann)
	twice := loginapi.Changes{Characters: []loginapi.Belongings{purse(ann, 1)}, Things: []loginapi.Thing{chest(1, 1), chest(1, 2)}}
	f.refused(s.send(s.next(twice)), http.StatusBadRequest, loginapi.CodeBadRequest, "cannot store this batch")
	f.expect(allCoins, "0")
}

func TestThingsWithLongTextsAreLoadedInSeveralPages(t *testing.T) {
	f := start(t)
	s := f.farm("one")
	var books []loginapi.Thing
	for id := range int64(10) {
		books = append(books, loginapi.Thing{ID: id, Fields: loginapi.Fields{Texts: map[string]string{"text": strings.Repeat("x", 1<<20)}}})
	}
	s.store(loginapi.Changes{Things: books})
	page, err := f.game.Load(t.Context(), loginapi.PageRequest{Run: s.Run})
	testenv.Must(t, err)
	if all := s.load().Things; len(page.Things) == len(books) || !reflect.DeepEqual(all, books) {
		t.Errorf("the first page has %d, and all have %d", len(page.Things), len(all))
	}
}

func TestProgressAndLeaderboardsAreKeptForEachGame(t *testing.T) {
	f := start(t)
	ann := f.farmer("Ann")
	f.exec("UPDATE characters SET xp = 70")
	s := f.farm("one")
	grant := s.join(ann)
	if grant.XP != 0 {
		t.Errorf("she brings %d from laser tag", grant.XP)
	}
	// The save has to wait, and is stored only after its run has ended.
	end := f.leaveOpen("SELECT admin.kick('Ann')")
	s.store(purses(), loginapi.Save{Lease: grant.Lease, Progress: &loginapi.Progress{XP: 5, Stats: map[string]int64{"felled": 2}}})
	f.expect("SELECT count(*) FROM waiting_saves", "1")
	released := f.server("one", "vale")
	end("COMMIT")
	if got := f.redeem(f.ticket(ann.Client, ann.id, released)); got.XP != 70 || got.Belongings != nil {
		t.Errorf("a server that names no game gets %+v", got)
	}
	f.expect("SELECT string_agg(concat_ws(' ', game, xp, stats), ', ' ORDER BY game) FROM admin.progress",
		`farm 5 {"felled": 2}, lasertag 70 {}`)

	for game, xp := range map[string]int64{"": 70, loginapi.LaserTag: 70, "farm": 5} {
		board, err := f.public.LeaderboardOf(t.Context(), game)
		testenv.Must(t, err)
		own, err := ann.CharactersIn(t.Context(), game)
		testenv.Must(t, err)
		if board.Game.Name != game || board.Leaders[0].XP != xp || own[0].XP != xp {
			t.Errorf("%q has %+v and %+v", game, board, own)
		}
		if game == "farm" && (board.Game.Title != "The Farm" || !slices.Equal(board.Game.Columns, farmNamed("", "").Columns)) {
			t.Errorf("got %+v", board.Game)
		}
	}
	_, err := f.public.LeaderboardOf(t.Context(), "a&b\x00")
	f.refused(err, http.StatusNotFound, loginapi.CodeNotFound, `no game named "a&b\x00"`)
}

func TestTheListSaysWhatEachServerPlays(t *testing.T) {
	f := start(t)
	f.startRun(farmNamed("a", ""))
	f.server("b", "vale")
	f.exec("UPDATE servers SET heartbeat_at = now()")
	list, err := f.public.Servers(t.Context())
	testenv.Must(t, err)
	if list[0].Game != "farm" || list[0].GameTitle != "The Farm" || list[1].Game != "" {
		t.Errorf("got %+v", list)
	}
	_, err = f.game.Start(t.Context(), farmNamed("c", "a\nb"))
	f.refused(err, http.StatusBadRequest, loginapi.CodeBadRequest, "instance must be one line")
}

func TestThoseWhomAThingKnowsByAnOldNameAreListedUntilItIsStoredAnew(t *testing.T) {
	f := start(t)
	s := f.farm("one")
	owner := loginapi.Person{ID: f.farmer("Ann").id, Name: "Anna"}
	guest := loginapi.Person{ID: f.farmer("Bob").id, Name: "Robert"}
	f.farmer("Cat")
	hut := loginapi.Thing{ID: 1, Owner: loginapi.Person{ID: owner.ID, Name: "Ann"}, Allowed: []loginapi.Person{{ID: guest.ID, Name: "Bob"}}}
	s.store(loginapi.Changes{Things: []loginapi.Thing{hut}})
	f.exec("SELECT admin.rename_character(old, new) FROM unnest('{Ann, Bob, Cat}'::text[], '{Anna, Robert, Kate}'::text[]) n (old, new)")
	found, err := f.game.Absent(t.Context(), loginapi.AbsenceRequest{Run: s.Run})
	testenv.Must(t, err)
	if len(found.Renamed) != 2 || !slices.Contains(found.Renamed, owner) || !slices.Contains(found.Renamed, guest) {
		t.Errorf("got %+v", found)
	}

	hut.Owner = owner
	hut.Allowed = []loginapi.Person{guest}
	s.store(loginapi.Changes{Things: []loginapi.Thing{hut}})
	found, err = f.game.Absent(t.Context(), loginapi.AbsenceRequest{Run: s.Run})
	if err != nil || found.Renamed != nil {
		t.Errorf("got %+v, %v", found, err)
	}
}

func TestOwnersWhoAreDeletedOrLongAwayAreAbsent(t *testing.T) {
	f := start(t)
	s := f.farm("one")
	ids := map[string]int64{}
	for _, name := range []string{"Away", "Deleted", "Lately", "Playing", "Dropper"} {
		who := f.farmer(name)
		ids[name] = who.id
		grant := s.join(who)
		hut := loginapi.Thing{ID: who.id, Owner: loginapi.Person{ID: who.id}, Pile: name == "Dropper"}
		s.store(loginapi.Changes{Characters: []loginapi.Belongings{purse(who, 1)}, Things: []loginapi.Thing{hut}})
		f.exec(fmt.Sprint("UPDATE belongings SET played_at = now() - interval '31 days' WHERE character_id = ", who.id))
		if name != "Playing" {
			s.store(purses(), release(grant))
		}
	}
	f.exec(fmt.Sprintf("UPDATE belongings SET played_at = now() - interval '31 days' WHERE character_id IN (%d, %d)",
		ids["Away"], ids["Dropper"]))
	f.exec("SELECT admin.delete_account('Deleted')")
	for days, want := range map[int][]int64{30: {ids["Away"], ids["Deleted"]}, 32: {ids["Deleted"]}, 0: {ids["Deleted"]}} {
		s.beat()
		got, err := f.game.Absent(t.Context(), loginapi.AbsenceRequest{Run: s.Run, Days: days})
		if err != nil || !slices.Equal(got.Owners, want) {
			t.Errorf("after %d days: got %v, %v; want %v", days, got, err, want)
		}
	}
}
