package loginserver_test

import (
	"context"
	"net/http"
	"sync"
	"testing"

	"ridgeline/internal/testenv"
	"ridgeline/shared/loginapi"
)

// leaveOpen runs SQL in a transaction on a pool of its own, and returns how to end it.
func (f *fixture) leaveOpen(sql string) (end func(how string)) {
	f.Helper()
	conn, err := testenv.Connect(f, f.url).Acquire(f.Context())
	testenv.Must(f, err)
	f.Cleanup(conn.Release)
	_, err = conn.Exec(f.Context(), "BEGIN; "+sql)
	testenv.Must(f, err)
	return func(how string) {
		f.Helper()
		_, err := conn.Exec(f.Context(), how)
		testenv.Must(f, err)
		conn.Release()
	}
}

// quickPlayer is player without the cost of a password.
func (f *fixture) quickPlayer(name string) (loginapi.Client, int64) {
	f.Helper()
	f.exec(`WITH a AS (INSERT INTO accounts (name) VALUES ('` + name + `') RETURNING id, name)
		INSERT INTO sessions SELECT secret_hash(name), id, 'infinity' FROM a`)
	client := loginapi.Client{URL: f.public.URL, Token: name}
	character, err := client.CreateCharacter(f.Context(), name)
	testenv.Must(f, err)
	return client, character.ID
}

func (f *fixture) beat(run loginapi.Run) loginapi.Orders {
	f.Helper()
	orders, err := f.game.Heartbeat(f.Context(), loginapi.Heartbeat{Run: run})
	testenv.Must(f, err)
	return orders
}

func (f *fixture) saveAll(run loginapi.Run, seq int64, saves ...loginapi.Save) {
	f.Helper()
	result, err := f.game.Save(f.Context(), loginapi.SaveBatch{Run: run, Seq: seq, Saves: saves})
	if err != nil || len(result.Refused) > 0 {
		f.Fatalf("saving: %v, %v", result, err)
	}
}

// joinLive gets a character into a server that has just been heard from.
func (f *fixture) joinLive(player loginapi.Client, character int64, run loginapi.Run) loginapi.Grant {
	f.Helper()
	f.beat(run)
	return f.redeem(f.ticket(player, character, run))
}

func stateOf(name string) string {
	return "SELECT concat_ws(' ', xp, x) FROM characters LEFT JOIN positions ON character_id = id WHERE name = '" + name + "'"
}

func TestNoOpenTransactionHoldsUpAnyoneElseOrLosesASave(t *testing.T) {
	testenv.Long(t)
	const bob = "(SELECT id FROM characters WHERE name = 'Bob')"
	f := start(t)
	run := f.server("a", "w")
	alice, aliceID := f.quickPlayer("Alice")
	bobPlayer, bobID := f.quickPlayer("Bob")
	var seq int64
	for _, sql := range []string{
		"INSERT INTO positions VALUES (" + bob + ", 'w', 0, 0, 0, 0)",
		"SELECT admin.kick('Bob')",
		"SELECT admin.ban('Bob', 'why')",
		"SELECT admin.mute('Bob', NULL), admin.unmute('Bob'), admin.unban('Bob')",
		"SELECT admin.set_password('Bob', 'a new password')",
		"SELECT admin.delete_account('Bob')",
		"SELECT admin.create_account('Carol', 'a password'), admin.set_registration(false)",
		"SELECT admin.revoke_server_key('test'), admin.create_server_key('test')",
		"UPDATE admin.characters SET xp = 1 WHERE name = 'Bob'",
		"UPDATE characters SET name = 'Robert' WHERE name = 'Bob'",
		"DELETE FROM characters WHERE name = 'Bob'",
		"UPDATE positions SET x = 0 WHERE character_id = " + bob,
		"DELETE FROM positions WHERE character_id = " + bob,
		"DELETE FROM leases WHERE character_id = " + bob,
		"DELETE FROM sessions; DELETE FROM tickets; DELETE FROM evictions; DELETE FROM audit",
		"UPDATE servers SET name = 'b', capacity = 5",
		"DELETE FROM servers",
	} {
		t.Log(sql)
		aliceLease := f.joinLive(alice, aliceID, run).Lease
		bobLease := f.joinLive(bobPlayer, bobID, run).Lease
		f.exec("UPDATE servers SET heartbeat_at = '-infinity'; DELETE FROM spare_heartbeats")
		end := f.leaveOpen(sql)

		seq += 2
		at := &loginapi.Position{X: float32(seq)}
		earned := &loginapi.Progress{XP: seq}
		f.saveAll(run, seq-1,
			loginapi.Save{Lease: bobLease, Position: &loginapi.Position{X: -1}, Progress: earned},
			loginapi.Save{Lease: aliceLease, Position: at, Progress: earned, Release: true})
		f.saveAll(run, seq, loginapi.Save{Lease: bobLease, Position: at, Release: true})
		again := f.joinLive(alice, aliceID, run)
		if again.XP != seq || *again.Position != *at {
			t.Errorf("Alice came back as %+v", again)
		}
		f.saveAll(run, seq, loginapi.Save{Lease: again.Lease, Release: true})

		end("ROLLBACK")
		f.beat(run)
		f.expect(stateOf("Bob"), f.query(stateOf("Alice")))
		f.expect("SELECT (SELECT count(*) FROM waiting_saves) + (SELECT count(*) FROM admin.online)", "0")
	}
	f.expect("SELECT count(*) FROM audit WHERE action LIKE '%positions' OR action = 'update characters'", "0")
}

func TestAWaitingSaveOutlivesItsServerAndComesBeforeTheNextJoin(t *testing.T) {
	f := start(t)
	a, b := f.server("a", "w"), f.server("b", "w")
	bob, character := f.quickPlayer("Bob")
	lease := f.joinLive(bob, character, a).Lease
	end := f.leaveOpen("UPDATE characters SET name = 'Robert'")
	f.saveAll(a, 2, loginapi.Save{Lease: lease, Progress: &loginapi.Progress{XP: 7}, Release: true})
	f.saveAll(a, 1, loginapi.Save{Lease: lease, Progress: &loginapi.Progress{XP: 3}})
	stranger := loginapi.Lease{CharacterID: character, Epoch: lease.Epoch + 1}
	if f.save(a, 3, stranger, 1, false) {
		t.Error("a save with no lease was accepted")
	}
	testenv.Must(t, f.game.SignOff(t.Context(), a))

	f.beat(b)
	ticket := f.ticket(bob, character, b)
	_, err := f.game.Redeem(t.Context(), ticket)
	f.refused(err, http.StatusConflict, loginapi.CodeHandoverPending, "being changed")
	end("COMMIT")
	if grant := f.redeem(ticket); grant.XP != 7 || grant.Name != "Robert" {
		t.Errorf("got %+v", grant)
	}
}

func TestAKickThatIsCommittedLateLeavesNoOrderBehind(t *testing.T) {
	f := start(t)
	run := f.server("a", "w")
	bob, character := f.quickPlayer("Bob")
	lease := f.joinLive(bob, character, run).Lease
	end := f.leaveOpen("SELECT admin.kick('Bob')")
	f.save(run, 1, lease, 5, true)
	end("COMMIT")
	f.beat(run)
	if orders := f.beat(run); len(orders.Evict) > 0 {
		t.Errorf("got %+v", orders)
	}
	f.expect(stateOf("Bob"), "0 5")
}

func TestRequestsThatAreHeldUpDoNotUseUpThePool(t *testing.T) {
	f := start(t)
	run := f.server("a", "w")
	bob, _ := f.quickPlayer("Bob")
	alice, character := f.quickPlayer("Alice")
	f.leaveOpen("SELECT admin.kick('Bob')")

	ctx, stop := context.WithCancel(t.Context())
	var asking, answered sync.WaitGroup
	for range 4 * f.db.Config().MaxConns {
		answered.Add(1)
		asking.Go(func() {
			f.refused(bob.LogOutEverywhere(ctx), http.StatusServiceUnavailable, loginapi.CodeUnavailable, "an admin is changing")
			answered.Done()
			for ctx.Err() == nil {
				_ = bob.LogOutEverywhere(ctx)
			}
		})
	}
	defer asking.Wait()
	defer stop()
	answered.Wait()
	f.save(run, 1, f.joinLive(alice, character, run).Lease, 5, true)
	f.expect(stateOf("Alice"), "0 5")
}

func BenchmarkSave5000BesideAnOpenTransaction(b *testing.B) {
	f := populated(b, 5000)
	run := f.lastingServer()
	saves := f.joinAll(run, 5000)
	f.leaveOpen("SELECT admin.kick('player2500')")
	var seq int64
	for b.Loop() {
		seq++
		for i := range saves {
			saves[i].Position = &loginapi.Position{X: float32(seq)}
		}
		f.saveAll(run, seq, saves...)
	}
}
