package loginserver_test

import (
	"net/http"
	"reflect"
	"testing"

	"ridgeline/internal/testenv"
	"ridgeline/shared/loginapi"
)

func pass(grant loginapi.Grant, ticket string) loginapi.Save {
	return loginapi.Save{Lease: grant.Lease, Release: true, Ticket: ticket}
}

func (s *farm) take(ticket string) (loginapi.Grant, error) {
	return s.f.game.RedeemWithBelongings(s.f.Context(), loginapi.Redemption{Run: s.Run, Ticket: ticket})
}

func TestAHandOverCarriesACharacterOnceAndOnlyWithinItsRealm(t *testing.T) {
	f := start(t)
	a, b := f.pair()
	ann := f.farmer("Ann")
	grant := a.join(ann)
	hut := chestIn(a.tile().Tile, 1, 0)
	hut[0].Owner = loginapi.Person{ID: ann.id, Name: "Ann"}
	batch := a.next(loginapi.Changes{Characters: []loginapi.Belongings{purse(ann, 10)}, Things: hut}, pass(grant, "secret"))
	testenv.Must(t, a.send(batch))

	elsewhere := joining("c")
	elsewhere.Joining.Name = "away"
	for _, stranger := range []*farm{f.farm("lone"), f.joinRealm(elsewhere).farm} {
		_, err := stranger.take("secret")
		f.refused(err, http.StatusForbidden, loginapi.CodeTicketElsewhere, `"a"`)
	}
	taken, err := b.take("secret")
	testenv.Must(t, err)
	if taken.Epoch != grant.Epoch+1 || taken.Placed != 1 || !reflect.DeepEqual(taken.Belongings.Items, coins(10)) {
		t.Errorf("the next server is granted %+v", taken)
	}
	testenv.Must(t, a.send(batch)) // its answer was lost
	_, err = a.take("secret")
	f.refused(err, http.StatusForbidden, loginapi.CodeTicketUsed, "")

	a.store(loginapi.Changes{}, pass(grant, "forged"))
	_, err = a.take("forged")
	f.refused(err, http.StatusForbidden, loginapi.CodeTicketUnknown, "")

	b.store(loginapi.Changes{}, pass(taken, "parting"))
	testenv.Must(t, f.game.SignOff(t.Context(), b.Run))
	_, err = a.take("parting")
	testenv.Must(t, err)
}

func TestAHandOversTicketIsVoidOnceTheLeaseHasBeenTakenAgain(t *testing.T) {
	f := start(t)
	a, b := f.pair()
	ann := f.farmer("Ann")
	a.store(loginapi.Changes{}, pass(a.join(ann), "secret"))
	b.store(loginapi.Changes{}, release(b.join(ann)))
	_, err := b.take("secret")
	f.refused(err, http.StatusForbidden, loginapi.CodeTicketUsed, "")
}

func TestBeingHandedOverEscapesNoKick(t *testing.T) {
	f := start(t)
	a, b := f.pair()
	ann := f.farmer("Ann")
	const kick = "SELECT admin.kick('Ann')"
	for ticket, race := range map[string]func(handOver func()){
		"before": func(handOver func()) {
			f.exec(kick)
			handOver()
		},
		"after": func(handOver func()) {
			handOver()
			f.exec(kick)
		},
		"around": func(handOver func()) {
			end := f.leaveOpen(kick)
			handOver()
			end("COMMIT")
		},
	} {
		grant := a.join(ann)
		race(func() { a.store(loginapi.Changes{}, pass(grant, ticket)) })
		for range 2 { // with any waiting save, and then without
			_, err := b.take(ticket)
			f.refused(err, http.StatusForbidden, loginapi.CodeTicketUnknown, "")
			a.beat()
		}
	}
}

func TestATicketLeadsToTheRightServerOfARealm(t *testing.T) {
	f := start(t)
	a, b := f.pair()
	ann := f.farmer("Ann")
	save := release(a.join(ann))
	save.Position = new(middleOf(b.tile().Tile))
	a.store(loginapi.Changes{}, save)

	const reset = `UPDATE servers SET heartbeat_at = 'infinity', players = 0, capacity = 1000, busy = false, draining = false; `
	for _, c := range []struct{ change, want string }{
		{"players = 30", "b"},
		{"players = 300", "a"},
		{"capacity = 0", "a"},
		{"busy = true", "a"},
		{"draining = true", "a"},
		{"heartbeat_at = now() - interval '3 seconds'", "a"},
		{"heartbeat_at = now() - interval '1 minute'", "a"},
		{"heartbeat_at = '-infinity', run = run + 1", "a"},
	} {
		f.exec(reset + "UPDATE servers SET " + c.change + " WHERE name = 'b'")
		for _, asked := range []*member{a, b} {
			ticket, err := ann.Ticket(t.Context(), asked.ServerID, ann.id)
			if err != nil || ticket.URL != "ws://"+c.want+".invalid" || ticket.Realm != "home" {
				t.Errorf("with %s on her tile's owner, she gets %+v, %v; want %s", c.change, ticket, err, c.want)
			}
		}
	}
	f.exec("UPDATE servers SET busy = true")
	_, err := ann.Ticket(t.Context(), a.ServerID, ann.id)
	f.refused(err, http.StatusServiceUnavailable, loginapi.CodeBusy, "")
	f.exec("UPDATE servers SET draining = true")
	_, err = ann.Ticket(t.Context(), a.ServerID, ann.id)
	f.refused(err, http.StatusNotFound, loginapi.CodeServerOffline, "")
}

func TestNewcomersAreSpreadOverTheEmptiestServers(t *testing.T) {
	f := start(t)
	a := f.joinRealm(joining("a"))
	f.joinRealm(joining("b"))
	f.joinRealm(joining("c"))
	f.exec("UPDATE servers SET heartbeat_at = 'infinity', players = CASE name WHEN 'a' THEN 100 ELSE 10 END")
	ann := f.farmer("Ann")
	sent := map[string]int{}
	for range 40 { // that all go one way by chance is one in 2^39
		ticket, err := ann.Ticket(t.Context(), a.ServerID, ann.id)
		testenv.Must(t, err)
		sent[ticket.URL]++
	}
	if len(sent) != 2 || sent["ws://a.invalid"] > 0 {
		t.Errorf("they were sent to %v", sent)
	}
}

func TestACharacterOfAFencedServerRejoinsAtOnce(t *testing.T) {
	f := start(t)
	a, b := f.pair()
	ann := f.farmer("Ann")
	a.join(ann)
	a.store(purses(purse(ann, 10)))
	f.exec("UPDATE servers SET heartbeat_at = now() - interval '7 seconds' WHERE name = 'a'")
	f.dealUntilEnded(a, b)
	ticket, err := ann.Ticket(t.Context(), a.ServerID, ann.id)
	testenv.Must(t, err)
	grant, err := b.take(ticket.Ticket)
	if err != nil || ticket.URL != "ws://b.invalid" || !reflect.DeepEqual(grant.Belongings.Items, coins(10)) {
		t.Errorf("she is sent to %s, which is granted %+v, %v", ticket.URL, grant, err)
	}
}
