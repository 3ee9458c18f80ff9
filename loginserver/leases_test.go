package loginserver_test

import (
	"net/http"
	"slices"
	"sync"
	"sync/atomic"
	"testing"

	"ridgeline/internal/testenv"
	"ridgeline/shared/loginapi"
)

func TestTheListHoldsOnlyLiveServers(t *testing.T) {
	f := start(t)
	alice, character := f.player("Alice")
	a, b := f.server("a", "w"), f.server("b", "w")
	_, err := f.game.Register(t.Context(), loginapi.Server{Name: "a", URL: "ws://other.invalid", World: "w"})
	f.refused(err, http.StatusConflict, loginapi.CodeNameTaken, `named "a"`)

	testenv.Exec(t, f.db, "UPDATE servers SET heartbeat_at = now() - interval '6 seconds'")
	_, err = f.game.Heartbeat(t.Context(), loginapi.Heartbeat{Run: a, Players: 3})
	testenv.Must(t, err)
	want := []loginapi.Server{{ID: a.ServerID, Name: "a", URL: "ws://a.invalid", World: "w", Players: 3, Capacity: 10}}
	if list, err := f.public.Servers(t.Context()); err != nil || !slices.Equal(list, want) {
		t.Errorf("got %v, %v; want %v", list, err, want)
	}
	_, err = alice.Ticket(t.Context(), b.ServerID, character)
	f.refused(err, http.StatusNotFound, loginapi.CodeServerOffline, "not running")

	restarted := f.server("a", "w")
	_, err = f.game.Heartbeat(t.Context(), loginapi.Heartbeat{Run: a})
	f.refused(err, http.StatusConflict, loginapi.CodeStaleRun, "")
	testenv.Must(t, f.game.SignOff(t.Context(), restarted))
	if list, err := f.public.Servers(t.Context()); err != nil || list == nil || len(list) > 0 || restarted.ServerID != a.ServerID {
		t.Errorf("after signing off: %#v, %v", list, err)
	}
}

func TestAWildcardAddressIsNeverOffered(t *testing.T) {
	f := start(t)
	alice, character := f.player("Alice")
	for _, wildcard := range []string{"ws://0.0.0.0:9000", "ws://[::]:9000"} {
		run, err := f.game.Register(t.Context(), loginapi.Server{Name: wildcard, URL: wildcard, World: "w"})
		testenv.Must(t, err)
		list, _ := f.public.Servers(t.Context())
		ticket, _ := alice.Ticket(t.Context(), run.ServerID, character)
		if want := "ws://127.0.0.1:9000"; list[len(list)-1].URL != want || ticket.URL != want {
			t.Errorf("%s is offered as %v and %q", wildcard, list, ticket.URL)
		}
	}
	_, err := f.game.Register(t.Context(), loginapi.Server{Name: "x", URL: "game.invalid:9000", World: "w"})
	f.refused(err, http.StatusBadRequest, loginapi.CodeBadRequest, "ws://host:port")
}

func TestATicketWorksOnceUnderARace(t *testing.T) {
	f := start(t)
	alice, character := f.player("Alice")
	ticket := f.ticket(alice, character, f.server("a", "w"))
	var granted atomic.Int32
	var racing sync.WaitGroup
	for range 8 {
		racing.Go(func() {
			_, err := f.game.Redeem(t.Context(), ticket)
			for loginapi.CodeOf(err) == loginapi.CodeHandoverPending { // as a game server does
				_, err = f.game.Redeem(t.Context(), ticket)
			}
			if err == nil {
				granted.Add(1)
			} else {
				f.refused(err, http.StatusForbidden, loginapi.CodeTicketUsed, "already been used")
			}
		})
	}
	racing.Wait()
	if granted.Load() != 1 {
		t.Errorf("granted %d times", granted.Load())
	}
}

func TestHandoverCarriesTheNewestStateAndFencesTheOldOwner(t *testing.T) {
	f := start(t)
	alice, character := f.player("Alice")
	a, b := f.server("a", "w"), f.server("b", "w")
	old := f.redeem(f.ticket(alice, character, a))
	if old.Position != nil || !f.save(a, 2, old.Lease, 20, false) || f.save(a, 1, old.Lease, 10, false) {
		t.Fatal("a new character has no position, and only the later of two batches is stored")
	}

	ticket := f.ticket(alice, character, b)
	_, err := f.game.Redeem(t.Context(), ticket)
	f.refused(err, http.StatusConflict, loginapi.CodeHandoverPending, "")
	orders, err := f.game.Heartbeat(t.Context(), loginapi.Heartbeat{Run: a})
	if err != nil || !slices.Equal(orders.HandOver, []loginapi.Lease{old.Lease}) {
		t.Fatalf("orders: %v, %v", orders, err)
	}
	f.save(a, 3, old.Lease, 30.125, true)
	next := f.redeem(ticket)
	if next.Epoch <= old.Epoch || next.Position.X != 30.125 {
		t.Errorf("after %+v came %+v at %+v", old, next, next.Position)
	}
	accepted := f.save(a, 4, old.Lease, 40, false) || f.save(a, 4, next.Lease, 40, false)
	if accepted || f.query("SELECT x FROM positions") != "30.125" {
		t.Error("the old owner could still save")
	}
}

func TestASilentOrRestartedOwnerLosesTheLease(t *testing.T) {
	f := start(t)
	alice, character := f.player("Alice")
	a, b := f.server("a", "w"), f.server("b", "w")
	old := f.redeem(f.ticket(alice, character, a))

	alt, err := alice.CreateCharacter(t.Context(), "Alt")
	testenv.Must(t, err)
	ticket := f.ticket(alice, alt.ID, b)
	testenv.Exec(t, f.db, "UPDATE servers SET heartbeat_at = now() - interval '1 minute' WHERE name = 'a'")
	_, err = f.game.Redeem(t.Context(), ticket)
	f.refused(err, http.StatusConflict, loginapi.CodeHandoverPending, "") // it may only have been cut off
	testenv.Exec(t, f.db, "UPDATE leases SET handover_asked_at = now() - interval '4 seconds'")
	f.redeem(ticket)
	if f.save(a, 1, old.Lease, 1, false) {
		t.Error("one account has two owners")
	}
	f.redeem(f.ticket(alice, character, f.server("b", "w")))
}

func TestPositionsBelongToAWorldAndMustBeFinite(t *testing.T) {
	f := start(t)
	alice, character := f.player("Alice")
	a, b := f.server("a", "one"), f.server("b", "two")
	visit := func(run loginapi.Run, leaveAt float32) *loginapi.Position {
		grant := f.redeem(f.ticket(alice, character, run))
		f.save(run, 1, grant.Lease, leaveAt, true)
		return grant.Position
	}
	if visit(a, 1) != nil || visit(b, 2) != nil || visit(a, 1).X != 1 || visit(b, 2).X != 2 {
		t.Error("the two worlds' positions are mixed up")
	}
	for _, bad := range []string{"NaN", "Infinity", "-Infinity"} {
		testenv.Exec(t, f.db, "UPDATE positions SET z = '"+bad+"'")
		if visit(a, 1) != nil {
			t.Errorf("%s was handed out", bad)
		}
	}
}

func TestAKeyReachesOnlyItsOwnServers(t *testing.T) {
	f := start(t)
	a := f.server("a", "w")
	other := loginapi.GameClient{URL: f.public.URL, Key: testenv.Query(t, f.db, "SELECT admin.create_server_key('other')")}
	_, err := other.Save(t.Context(), loginapi.SaveBatch{Run: a})
	f.refused(err, http.StatusConflict, loginapi.CodeStaleRun, "")
	testenv.Exec(t, f.db, "SELECT admin.revoke_server_key('test')")
	_, err = f.game.Heartbeat(t.Context(), loginapi.Heartbeat{Run: a})
	f.refused(err, http.StatusUnauthorized, loginapi.CodeBadKey, "revoked")
}

func TestASaveThatBreaksHalfWayStoresNeitherSide(t *testing.T) {
	f := start(t)
	batch := loginapi.SaveBatch{Run: f.server("a", "w"), Seq: 1}
	for _, name := range []string{"Alice", "Bob"} {
		player, character := f.player(name)
		grant := f.redeem(f.ticket(player, character, batch.Run))
		batch.Saves = append(batch.Saves, loginapi.Save{Lease: grant.Lease, Progress: &loginapi.Progress{XP: 5}})
	}
	f.exec(`
		CREATE SEQUENCE written;
		CREATE FUNCTION crash() RETURNS trigger LANGUAGE plpgsql AS $$ BEGIN
			IF nextval('written') = 2 THEN PERFORM pg_terminate_backend(pg_backend_pid()), pg_sleep(5); END IF;
			RETURN NEW;
		END $$;
		CREATE TRIGGER crash BEFORE UPDATE ON characters FOR EACH ROW EXECUTE FUNCTION crash()`)
	_, err := f.game.Save(t.Context(), batch)
	f.refused(err, http.StatusServiceUnavailable, loginapi.CodeUnavailable, "")
	f.expect("SELECT sum(xp) FROM characters", "0")
	_, err = f.game.Save(t.Context(), batch)
	testenv.Must(t, err)
	f.expect("SELECT sum(xp) FROM characters", "10")
	f.expect("SELECT count(*) FROM admin.audit_log WHERE action LIKE 'update%'", "0")
}
