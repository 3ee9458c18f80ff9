package loginserver_test

import (
	"fmt"
	"slices"
	"testing"
	"time"

	"ridgeline/internal/testenv"
	"ridgeline/loginserver"
	"ridgeline/shared/loginapi"
)

func (s *farm) expectMail(want ...loginapi.Mail) {
	s.f.Helper()
	if got := s.beat().Mail; !slices.Equal(got, want) {
		s.f.Errorf("the mail is %+v; want %+v", got, want)
	}
}

func TestMailReachesItsCharactersServerUntilItIsDelivered(t *testing.T) {
	f := start(t)
	m := f.market()
	f.farmer("Offline")
	f.exec("SELECT admin.give(' ANN', 'Wood', 7), admin.take('character:Ann', 'coin', 4), admin.give('Offline', 'coin', 1)")
	gift := loginapi.Mail{Lease: m.annGrant.Lease, ID: 1, Kind: "wood", Count: 7}
	order := loginapi.Mail{Lease: m.annGrant.Lease, ID: 2, Kind: "coin", Count: -4}
	m.expectMail(gift, order)
	f.expect(allItems, "character Ann coin 10, mail Ann wood 7, mail Offline coin 1")

	bag := loginapi.Belongings{CharacterID: m.ann.id, Items: append(coins(6), loginapi.Item{Slot: 1, Kind: "wood", Count: 5})}
	deliveries := []loginapi.Delivery{{ID: 1, Left: 2}, {ID: 2}}
	m.store(loginapi.Changes{Characters: []loginapi.Belongings{bag}, Deliveries: deliveries}, release(m.annGrant))
	m.expectMail()
	f.expect(allItems, "character Ann coin 6, character Ann wood 5, mail Ann wood 2, mail Offline coin 1")

	woodless := farmNamed("two", "two")
	woodless.Kinds = []string{"coin"}
	other := f.startRun(woodless)
	grant := other.join(m.ann)
	other.expectMail()
	other.store(purses(), release(grant))

	gift.Lease = m.join(m.ann).Lease
	gift.Count = 2
	m.expectMail(gift)
	f.expect(`SELECT string_agg(concat_ws(' ', action, subject, after->'count'), ', ' ORDER BY id)
		FROM admin.audit_log WHERE after ? 'kind'`, "give Ann 7, take Ann 4, give Offline 1")
}

func TestMistakesInGivingAndTakingAreErrors(t *testing.T) {
	f := start(t)
	f.farmer("Early")
	f.fails("SELECT admin.give('Early', 'coin', 1)", "no game with items has been started yet")
	f.market()
	f.exec("UPDATE characters SET name = 'Robert' WHERE name = 'Bob'")
	for call, words := range map[string]string{
		"give('Nobody', 'coin', 1)":       "no character is named 'Nobody'",
		"give(NULL, 'coin', 1)":           "no character is named NULL",
		"give('Bob', 'coin', 1)":          "that is an account, whose characters are 'Robert'",
		"give('Ann', 'coin', 0)":          "from 1 to 1000000",
		"take('Ann', 'coin', -1)":         "from 1 to 1000000",
		"give('Ann', 'coin', NULL)":       "from 1 to 1000000",
		"give('Ann', 'coin', 2147483648)": "from 1 to 1000000",
		"give('Ann', 'coins', 1)":         "did you mean 'coin'?",
		"give('Ann', 'stone axe', 1)":     "did you mean 'stone_axe'?",
		"give('Ann', NULL, 1)":            "no kind of item is named NULL",
		"give('Ann', 'coin', 1, 'fram')":  "there is 'farm'",
		"take('Ann', 'coin', 11)":         "'Ann' has 10 of 'coin', so 11 cannot be taken",
		"take('Ann', 'wood', 1)":          "'Ann' has 0 of 'wood'",

		"take('Ann', 'coin', 6), admin.take('Ann', 'coin', 6)": "'Ann' has 4 of 'coin'",
	} {
		f.fails("SELECT admin."+call, words)
	}
	f.expect("SELECT count(*) FROM mail", "0")
}

func TestAKindOfTwoGamesGoesToTheOneThatIsPlayed(t *testing.T) {
	f := start(t)
	f.market()
	f.farmer("Newcomer")
	mine := farmNamed("two", "two")
	mine.Game = "mine"
	f.startRun(mine)
	f.fails("SELECT admin.give('Newcomer', 'coin', 1)", "add 'farm' or 'mine' as a fourth argument")
	f.exec("SELECT admin.give('Ann', 'coin', 1), admin.give('Ann', 'coin', 2, 'mine')")
	f.expect("SELECT string_agg(game || count, ' ' ORDER BY count) FROM admin.items WHERE holder_kind = 'mail'", "farm1 mine2")
}

func TestNoOpenTransactionOfAnAdminHoldsUpABatch(t *testing.T) {
	for _, sql := range []string{
		"SELECT admin.give('Ann', 'coin', 1), admin.take('Ann', 'coin', 1); TABLE admin.items; TABLE admin.things; TABLE admin.ledger",
		"SELECT admin.delete_account('Ann'), admin.ban('Bob', 'why')",
		"SELECT admin.kick('Ann'), admin.set_password('Bob', 'long enough'), admin.mute('Bob', NULL)",
		"SELECT admin.revoke_server_key('test'); UPDATE servers SET capacity = 1; UPDATE progress SET xp = 0",
	} {
		t.Run(sql, func(t *testing.T) {
			f := start(t)
			m := f.market()
			f.exec("SELECT admin.give('Ann', 'wood', 1)")
			save := loginapi.Save{Lease: m.annGrant.Lease, Position: &loginapi.Position{}, Progress: &loginapi.Progress{XP: 1}}
			m.store(purses(), save)

			end := f.leaveOpen(sql)
			save.Release = true
			batch := m.trade(save, loginapi.Save{Lease: m.bobGrant.Lease, Position: &loginapi.Position{}})
			batch.Changes.Things = []loginapi.Thing{{ID: 1, Owner: loginapi.Person{ID: m.ann.id}}}
			batch.Changes.Deliveries = []loginapi.Delivery{{ID: 1}}
			batch.Changes.Ledger = []loginapi.Entry{{From: loginapi.Holder{Kind: loginapi.HolderCharacter, ID: m.ann.id}}}
			testenv.Must(t, m.send(batch))
			f.expect(allItems, "character Bob coin 10")

			end("ROLLBACK")
			if got := m.join(m.ann); got.Belongings.Items != nil || got.XP != 1 {
				t.Errorf("got %+v with %+v", got, got.Belongings)
			}
		})
	}
}

func TestADeletedCharacterBreaksNoBatchAndIsSweptUp(t *testing.T) {
	f := start(t)
	m := f.market()
	m.store(purses(), loginapi.Save{Lease: m.annGrant.Lease, Progress: &loginapi.Progress{XP: 1}})
	f.exec("SELECT admin.give('Ann', 'coin', 1), admin.delete_account('Ann')")
	changes := purses(purse(m.ann, 7), purse(m.bob, 3))
	changes.Ledger = []loginapi.Entry{{At: time.Now().AddDate(0, 0, -31).UnixMilli()}, {At: time.Now().AddDate(0, 0, -29).UnixMilli()}}
	result, err := f.game.Store(t.Context(), m.next(changes, release(m.annGrant)))
	if err != nil || !slices.Equal(result.Refused, []loginapi.Lease{m.annGrant.Lease}) {
		t.Errorf("got %v, %v", result, err)
	}
	f.expect(allItems, "character Bob coin 3")

	f.replica(loginserver.Config{}) // which sweeps as it starts
	const rows = `SELECT concat_ws(' ', (SELECT count(*) FROM character_items), (SELECT count(*) FROM belongings),
		(SELECT count(*) FROM ledger), (SELECT count(*) FROM mail), (SELECT count(*) FROM progress))`
	testenv.Eventually(t, "only what is Bob's or recent is left", func() bool { return f.query(rows) == "1 1 1 0 0" })
}

func TestAnAdminCanFollowAnItem(t *testing.T) {
	f := start(t)
	m := f.market()
	axe := loginapi.Item{Kind: "stone_axe", Count: 1, Serial: 77, Fields: loginapi.Fields{Texts: map[string]string{"maker": "Ann"}}}
	friends := []loginapi.Person{{ID: m.bob.id, Name: "Bob"}}
	box := loginapi.Holder{Kind: loginapi.HolderThing, ID: 1}
	thief := loginapi.Holder{Kind: loginapi.HolderCharacter, ID: m.bob.id}
	m.store(loginapi.Changes{
		Things: []loginapi.Thing{
			{ID: 1, Kind: "chest", Owner: loginapi.Person{ID: m.ann.id, Name: "Ann"}, Allowed: friends},
			{ID: 2, Pile: true, Items: []loginapi.Item{axe}},
		},
		Ledger: []loginapi.Entry{
			{Event: "move", Kind: axe.Kind, Count: 1, Serial: 77, From: box, To: thief},
			{Event: "drop", Kind: axe.Kind, Count: 1, Serial: 77, From: thief, To: loginapi.Holder{Kind: loginapi.HolderGround, ID: 2}},
		},
	})
	f.exec("SELECT admin.delete_account('Bob')")

	_, moderator := f.moderator()
	moderator.expect(`SELECT string_agg(concat_ws(' ', event, from_kind, from_holder, to_kind, to_holder), ', ' ORDER BY id)
		FROM admin.ledger WHERE serial = 77`, "move thing 1 character Bob, drop character Bob ground 2")
	moderator.expect("SELECT concat_ws(' ', holder_kind, holder, instance, fields->>'maker') FROM admin.items WHERE serial = 77",
		"ground 2 one Ann")
	moderator.expect("SELECT concat_ws(' ', kind, owner, allowed) FROM admin.things WHERE NOT pile", "chest Ann {Bob}")
	moderator.exec("SELECT admin.give('Ann', 'stone_axe', 1), admin.take('Ann', 'coin', 1); TABLE admin.progress")
	moderator.fails("DELETE FROM ledger", "permission denied")
	f.expect("SELECT has_function_privilege('public', 'admin.give(text, text, bigint, text)', 'EXECUTE')", "false")
}

func BenchmarkLoad200000Things(b *testing.B) {
	f := startAlone(b)
	s := f.farm("one")
	things := make([]loginapi.Thing, 200_000)
	for i := range things {
		things[i] = loginapi.Thing{
			ID:       s.Number<<42 + int64(i),
			Kind:     "wall",
			Position: loginapi.Position{X: float32(i%450) * 9.1, Y: 31.7, Z: float32(i/450) * 9.1, Yaw: 1.57},
			Owner:    loginapi.Person{ID: int64(1 + i%1000), Name: "Somebody"},
		}
		if i%5 == 0 {
			things[i].Items = fullBag()[:3]
		}
	}
	began := time.Now()
	s.store(loginapi.Changes{Things: things})
	storing := time.Since(began)
	for b.Loop() {
		if got := len(s.load().Things); got != len(things) {
			b.Fatalf("got %d", got)
		}
	}
	b.ReportMetric(storing.Seconds(), "s-to-store-all")
}

func BenchmarkStore1000Bags(b *testing.B) {
	const count = 1000
	f := populated(b, count)
	s := f.farm("one")
	f.exec("UPDATE servers SET heartbeat_at = 'infinity'")
	saves := f.joinAll(s.Run, count)
	var changes loginapi.Changes
	for _, save := range saves {
		changes.Characters = append(changes.Characters, loginapi.Belongings{CharacterID: save.CharacterID, Items: fullBag()})
	}
	for b.Loop() {
		s.store(changes, saves...)
	}
	f.expect("SELECT count(*) FROM admin.items", fmt.Sprint(count*len(fullBag())))
}

func fullBag() []loginapi.Item {
	items := make([]loginapi.Item, 20)
	for slot := range items {
		items[slot] = loginapi.Item{Slot: slot, Kind: "wood", Count: 10 + slot}
	}
	return items
}
