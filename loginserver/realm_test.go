package loginserver_test

import (
	"errors"
	"net/http"
	"reflect"
	"testing"

	"ridgeline/internal/testenv"
	"ridgeline/loginserver"
	"ridgeline/shared/loginapi"
)

func TestServersOfARealmShareItsClockAndAreListedWithIt(t *testing.T) {
	f := start(t)
	a := f.joinRealm(joining("a"))
	f.exec("UPDATE realms SET started_at = now() - interval '1 hour'")
	r := joining("b")
	r.URL = "ws://0.0.0.0:7001?" + loginapi.ViaLogin
	b, err := f.game.Join(t.Context(), r)
	testenv.Must(t, err)
	f.farm("lone")

	if b.Membership.RealmID != a.RealmID || b.Membership.RunID == a.RunID || len(b.Membership.Bus.URLs) != 1 {
		t.Errorf("they joined as %+v and %+v", a.Membership, b.Membership)
	}
	if got := b.Membership.URL; got != "ws://0.0.0.0/game/b" {
		t.Errorf("players would be handed over to %s", got)
	}
	for _, age := range []int64{b.AgeMicros, a.report().AgeMicros, f.beat(b.Run).Realm.AgeMicros} {
		if age < 3600e6 || age > 3900e6 {
			t.Errorf("a realm that is an hour old has the age %d µs", age)
		}
	}
	servers, err := f.public.Servers(t.Context())
	testenv.Must(t, err)
	if len(servers) != 3 || !servers[0].SharesRealm(servers[1]) || servers[0].Realm != "home" || servers[2].Realm != "" {
		t.Errorf("the list is %+v", servers)
	}
	f.expect("SELECT string_agg(concat(name, ':', realm), ' ' ORDER BY name) FROM admin.servers", "a:home b:home lone:")
	f.expect(owners, "a 16") // b has not reported

	testenv.Must(t, errors.Join(f.game.SignOff(t.Context(), a.Run), f.game.SignOff(t.Context(), b.Run)))
	if age := f.joinRealm(joining("a")).report().AgeMicros; age > 300e6 {
		t.Errorf("with nobody left to count, the ticks go on from %d µs", age)
	}
}

func TestAServerAtOddsWithALiveOneIsRefusedWithTheReason(t *testing.T) {
	f := start(t)
	for words, change := range map[string]func(*loginapi.RealmRequest){
		"on a different terrain":                       func(r *loginapi.RealmRequest) { r.Terrain = "other" },
		"give this one the same world":                 func(r *loginapi.RealmRequest) { r.Cols = 5 },
		"compatibility number 1, and this one has 2; ": func(r *loginapi.RealmRequest) { r.Compatibility = 2 },
	} {
		old := f.joinRealm(joining("old"))
		r := joining("new")
		change(r.Joining)
		_, err := f.game.Join(t.Context(), r)
		f.refused(err, http.StatusConflict, loginapi.CodeInstanceTaken, words)

		old.fallSilent()
		changed := f.joinRealm(r)
		old.expectFenced("it was silent")
		testenv.Must(t, f.game.SignOff(t.Context(), changed.Run))
	}
}

func TestAnInstanceBecomesARealmAndBackWithAllItsThings(t *testing.T) {
	f := start(t)
	lone := f.startRun(farmNamed("lone", "home"))
	offTheMap := chestIn(loginapi.Tile{X: 40, Z: -3}, 1, 5)
	lone.store(loginapi.Changes{Things: offTheMap})
	_, err := f.game.Join(t.Context(), joining("a"))
	f.refused(err, http.StatusConflict, loginapi.CodeInstanceTaken, `"lone" runs the instance "home" of this world alone`)

	testenv.Must(t, f.game.SignOff(t.Context(), lone.Run))
	a := f.joinRealm(joining("a"))
	f.settle("a 16", a)
	if got := a.loadTiles(loginapi.Tile{X: 3}); !reflect.DeepEqual(got, offTheMap) {
		t.Errorf("the nearest tile has %+v", got)
	}
	gift := chestIn(loginapi.Tile{}, 2, 7)
	a.store(loginapi.Changes{Given: gift})
	_, err = f.game.Start(t.Context(), farmNamed("lone", "home"))
	f.refused(err, http.StatusConflict, loginapi.CodeInstanceTaken, "as a realm")

	a.fallSilent()
	lone = f.startRun(farmNamed("lone", "home"))
	a.expectFenced("it was silent")
	if got := lone.load().Things; !reflect.DeepEqual(got, append(offTheMap, gift...)) {
		t.Errorf("the instance has %+v", got)
	}
	f.expect("SELECT count(*) FROM admin.tiles", "0")
}

func TestBadRequestsOfARealmAreRefused(t *testing.T) {
	f := start(t)
	for words, request := range map[string]*loginapi.RealmRequest{
		"which realm":    nil,
		"not 0 by 1":     {Name: "home", Terrain: "abc", Rows: 1},
		"not 1 by 130":   {Name: "home", Terrain: "abc", Cols: 1, Rows: 130},
		"realm must be":  {Terrain: "abc", Cols: 1, Rows: 1},
		"terrain's hash": {Name: "home", Cols: 1, Rows: 1},
	} {
		r := joining("a")
		r.Joining = request
		_, err := f.game.Join(t.Context(), r)
		f.refused(err, http.StatusBadRequest, loginapi.CodeBadRequest, words)
	}

	a := f.joinRealm(joining("a"))
	nowhere := loginapi.Tile{X: 256}
	a.loads = []loginapi.TileLoad{{Tile: nowhere}}
	_, beatErr := f.game.Heartbeat(t.Context(), a.heartbeat())
	_, loadErr := f.game.Load(t.Context(), loginapi.PageRequest{Run: a.Run, Tiles: []loginapi.Tile{nowhere}})
	releaseErr := a.send(a.next(loginapi.Changes{Released: []loginapi.TileLease{{Tile: nowhere}}}))
	for _, err := range []error{beatErr, loadErr, releaseErr} {
		f.refused(err, http.StatusBadRequest, loginapi.CodeBadRequest, "no realm has a tile 256, 0")
	}

	noBus := func(*http.Request) (loginapi.Bus, error) { return loginapi.Bus{}, errors.New("the bus is not ready") }
	game := loginapi.GameClient{URL: f.replica(loginserver.Config{Bus: noBus}).URL, Key: f.game.Key}
	_, err := game.Join(t.Context(), joining("b"))
	f.refused(err, http.StatusConflict, loginapi.CodeNoBus, "the bus is not ready")
	f.expect("SELECT count(*) FROM servers", "1")
}
