package loginserver_test

import (
	"fmt"
	"net/http"
	"testing"

	"ridgeline/internal/testenv"
	"ridgeline/shared/loginapi"
)

// market is a server on which Ann has ten coins and Bob has none.
type market struct {
	*farm
	ann, bob           farmer
	annGrant, bobGrant loginapi.Grant
}

func (f *fixture) market() market {
	f.Helper()
	m := market{ann: f.farmer("Ann"), bob: f.farmer("Bob"), farm: f.farm("one")}
	m.annGrant = m.join(m.ann)
	m.bobGrant = m.join(m.bob)
	m.store(purses(purse(m.ann, 10), purse(m.bob, 0)))
	return m
}

// trade is the batch in which Ann gives Bob all her coins.
func (m market) trade(saves ...loginapi.Save) loginapi.ChangeBatch {
	return m.next(purses(purse(m.ann, 0), purse(m.bob, 10)), saves...)
}

func TestTakingACharacterFromASilentServerEndsItsWholeRun(t *testing.T) {
	takers := map[string]func(*fixture) loginapi.Run{
		"another instance":    func(f *fixture) loginapi.Run { return f.farm("two").Run },
		"a game of no things": func(f *fixture) loginapi.Run { return f.server("arena", "valley") },
	}
	for name, newTaker := range takers {
		t.Run(name, func(t *testing.T) {
			f := start(t)
			m := f.market()
			taker := newTaker(f)
			m.beat()
			_, err := f.game.Redeem(t.Context(), f.ticket(m.ann.Client, m.ann.id, taker))
			f.refused(err, http.StatusConflict, loginapi.CodeHandoverPending, "")
			lateTicket := f.ticket(m.bob.Client, m.bob.id, m.Run)

			m.fallSilent()
			f.joinLive(m.ann.Client, m.ann.id, taker)
			f.refused(m.send(m.trade()), http.StatusConflict, loginapi.CodeFenced, "it was silent")
			m.expectFenced("it was silent")
			_, err = f.game.RedeemWithBelongings(t.Context(), lateTicket)
			f.refused(err, http.StatusConflict, loginapi.CodeStaleRun, "")
			f.expect(allItems, "character Ann coin 10")

			f.exec("UPDATE leases SET handover_asked_at = NULL")
			f.joinLive(m.bob.Client, m.bob.id, taker) // with no wait
		})
	}
}

func TestNothingIsTakenFromARunWhileItsBatchIsBeingStored(t *testing.T) {
	f := start(t)
	m := f.market()
	other := f.farm("two")
	m.fallSilent()
	// As if a login server had frozen in the middle of it. It has no saves, so it locks no lease.
	trade := fmt.Sprintf(`{"characters": [{"character_id": %d, "health": 0, "held": 0},
		{"character_id": %d, "health": 0, "held": 0, "items": [{"slot": 0, "kind": "coin", "count": 10}]}]}`, m.ann.id, m.bob.id)
	end := f.leaveOpen(fmt.Sprintf(`SELECT accept_changes(id, run, key_id, 2, '{}', '%s') FROM servers WHERE name = 'one'`, trade))

	_, err := other.tryJoin(m.ann)
	f.refused(err, http.StatusConflict, loginapi.CodeHandoverPending, "")
	_, err = f.game.Start(t.Context(), farmNamed("three", "one"))
	f.refused(err, http.StatusServiceUnavailable, loginapi.CodeUnavailable, "")

	end("COMMIT")
	if items := other.join(m.ann).Belongings.Items; items != nil {
		t.Errorf("she still has %+v", items)
	}
	f.expect(allItems, "character Bob coin 10")
}

func TestABatchThatComesAgainIsIgnored(t *testing.T) {
	f := start(t)
	m := f.market()
	trade := m.trade(release(m.bobGrant))
	trade.Changes.Ledger = []loginapi.Entry{{Event: "trade", Kind: "coin", Count: 10}}
	testenv.Must(t, m.send(trade))

	other := f.farm("two")
	other.join(m.bob)
	other.store(loginapi.Changes{Characters: []loginapi.Belongings{purse(m.bob, 0)}, Things: []loginapi.Thing{chest(1, 10)}})
	testenv.Must(t, m.send(trade))
	f.expect(allItems, "thing 1 coin 10")
	f.expect("SELECT count(*) FROM admin.ledger", "1")
	m.store(purses(purse(m.ann, 0)))
}

func TestARunIsFencedIfTheDatabaseHasLostABatch(t *testing.T) {
	f := start(t)
	m := f.market()
	m.trade() // never arrives
	f.refused(m.send(m.next(purses(purse(m.bob, 10)))), http.StatusConflict, loginapi.CodeFenced, "has lost some of its saves")
	m.expectFenced("has lost some of its saves")
	f.expect(allItems, "character Ann coin 10")
}

func TestARunIsFencedIfItSendsACharacterThatItHasLetGo(t *testing.T) {
	f := start(t)
	m := f.market()
	m.store(purses(), release(m.annGrant))
	f.refused(m.send(m.trade()), http.StatusConflict, loginapi.CodeFenced, "the items of 'Ann'")
	f.expect(allItems, "character Ann coin 10")
}

func TestARunIsNotFencedByItsOwnJoins(t *testing.T) {
	f := start(t)
	m := f.market()
	ticket := f.ticket(m.ann.Client, m.ann.id, m.Run)
	m.fallSilent()
	_, err := f.game.RedeemWithBelongings(t.Context(), ticket)
	f.refused(err, http.StatusConflict, loginapi.CodeHandoverPending, "")
	testenv.Must(t, m.send(m.trade(release(m.annGrant))))
	if items := f.redeem(ticket).Belongings.Items; items != nil {
		t.Errorf("she still has %+v", items)
	}
}

func TestOnlyOneLiveServerHasAnInstance(t *testing.T) {
	f := start(t)
	m := f.market()
	m.store(loginapi.Changes{Things: []loginapi.Thing{chest(1, 5)}})
	m.beat()
	_, err := f.game.Start(t.Context(), farmNamed("two", "one"))
	f.refused(err, http.StatusConflict, loginapi.CodeInstanceTaken, `game server "one" already runs the instance "one"`)
	f.expect("SELECT count(*) FROM servers", "1")

	m.fallSilent()
	heir := f.startRun(farmNamed("two", "one"))
	m.expectFenced("its world was given to another server")
	_, err = f.game.Load(t.Context(), loginapi.PageRequest{Run: m.Run})
	f.refused(err, http.StatusConflict, loginapi.CodeFenced, "")
	if things := heir.load().Things; len(things) != 1 {
		t.Errorf("got %+v", things)
	}
}

func TestARunThatIsOverStoresNothing(t *testing.T) {
	endings := map[string]func(*fixture, market){
		"a restart":  func(f *fixture, _ market) { f.farm("one") },
		"a sign-off": func(f *fixture, m market) { testenv.Must(f, f.game.SignOff(f.Context(), m.Run)) },
		"a restart through a login server of the release before": func(f *fixture, _ market) { f.exec("UPDATE servers SET run = run + 1") },
	}
	for name, end := range endings {
		t.Run(name, func(t *testing.T) {
			f := start(t)
			m := f.market()
			end(f, m)
			f.refused(m.send(m.trade()), http.StatusConflict, loginapi.CodeStaleRun, "")
			f.expect(allItems, "character Ann coin 10")
		})
	}
}

func TestAnotherKeyCannotUseARun(t *testing.T) {
	f := start(t)
	m := f.market()
	f.game.Key = f.query("SELECT admin.create_server_key('other')")
	f.refused(m.send(m.trade()), http.StatusConflict, loginapi.CodeStaleRun, "")
	_, err := f.game.Load(t.Context(), loginapi.PageRequest{Run: m.Run})
	f.refused(err, http.StatusConflict, loginapi.CodeStaleRun, "")
}

func TestBatchesAreDurableWhateverTheDatabasesSetting(t *testing.T) {
	f := start(t)
	f.market()
	tx, err := f.db.Begin(t.Context())
	testenv.Must(t, err)
	defer func() { _ = tx.Rollback(t.Context()) }()
	_, err = tx.Exec(t.Context(), `SET LOCAL synchronous_commit = off; SELECT accept_changes(id, run, key_id, 2, '{}', '{}') FROM servers`)
	testenv.Must(t, err)
	var setting string
	testenv.Must(t, tx.QueryRow(t.Context(), "SHOW synchronous_commit").Scan(&setting))
	if setting != "on" {
		t.Errorf("it would commit with synchronous_commit = %s", setting)
	}
}
