package loginserver_test

import (
	"bytes"
	"encoding/json"
	"fmt"
	"net/http"
	"slices"
	"strings"
	"testing"

	"ridgeline/internal/social"
	"ridgeline/internal/testenv"
	"ridgeline/loginserver/internal/store"
	"ridgeline/shared/loginapi"
)

// resident is a character whose lease a game server holds.
type resident struct {
	f   *fixture
	run loginapi.Run
	loginapi.Lease
}

// resident makes the account if need be, and gives the character its lease.
func (f *fixture) resident(run loginapi.Run, account, name string) resident {
	f.Helper()
	r := resident{f: f, run: run, Lease: loginapi.Lease{Epoch: 1}}
	f.exec(fmt.Sprintf("INSERT INTO accounts (name) SELECT '%s' EXCEPT SELECT name FROM accounts", account))
	testenv.Must(f, f.db.QueryRow(f.Context(), `
		WITH c AS (INSERT INTO characters (account_id, name) SELECT id, $2 FROM accounts WHERE name = $1 RETURNING *)
		INSERT INTO leases (account_id, epoch, character_id, server_id, run) SELECT account_id, 1, id, $3, $4 FROM c
		ON CONFLICT (account_id) DO UPDATE SET character_id = excluded.character_id
		RETURNING character_id`, account, name, run.ServerID, run.Number).Scan(&r.CharacterID))
	return r
}

// liveServer stays live without heartbeats.
func (f *fixture) liveServer(name string) loginapi.Run {
	run := f.server(name, "w")
	f.exec("UPDATE servers SET heartbeat_at = 'infinity'")
	return run
}

func postSocial[Out, In social.Body](f *fixture, key, path string, in In) (out Out, status int) {
	f.Helper()
	body, err := json.Marshal(in)
	testenv.Must(f, err)
	request, err := http.NewRequestWithContext(f.Context(), http.MethodPost, f.game.URL+path, bytes.NewReader(body))
	testenv.Must(f, err)
	request.Header.Set("Authorization", "Bearer "+key)
	response, err := http.DefaultClient.Do(request)
	testenv.Must(f, err)
	defer response.Body.Close()
	if response.StatusCode == http.StatusOK {
		testenv.Must(f, json.NewDecoder(response.Body).Decode(&out))
	}
	return out, response.StatusCode
}

// types gives a command whose reply must have some words, or be empty if they are.
func (r resident) types(text, words string) {
	r.f.Helper()
	reply, status := postSocial[social.Reply](r.f, r.f.game.Key, social.CommandPath, social.Command{Run: r.run, Lease: r.Lease, Text: text})
	got := strings.Join(reply.Lines, "\n")
	if status != http.StatusOK || !strings.Contains(got, words) || (words == "") != (got == "") {
		r.f.Errorf("%s: got %d %q; want %q", text, status, got, words)
	}
}

func (r resident) circle() *social.Circle {
	r.f.Helper()
	roll := social.Roll{Run: r.run, Characters: []int64{r.CharacterID}}
	reply, _ := postSocial[social.Circles](r.f, r.f.game.Key, social.CirclesPath, roll)
	return &reply.Circles[0]
}

func (r resident) sees(other resident, want social.Contact) {
	r.f.Helper()
	got := r.circle().Contact(other.CharacterID)
	got.ID = 0
	if got != want {
		r.f.Errorf("got %+v; want %+v", got, want)
	}
}

// records stores a line. A whisper is to its first hearer.
func (r resident) records(number int64, channel, text string, hearers ...resident) {
	r.f.Helper()
	line := social.Line{Number: number, Speaker: r.CharacterID, Channel: channel, Text: text}
	for _, hearer := range hearers {
		line.Hearers = append(line.Hearers, hearer.CharacterID)
	}
	if channel == "whisper" {
		line.Recipient = line.Hearers[0]
	}
	_, status := postSocial[social.Reply](r.f, r.f.game.Key, social.ChatPath, social.Transcript{Run: r.run, Lines: []social.Line{line}})
	if status != http.StatusNoContent {
		r.f.Errorf("recording got %d", status)
	}
}

func TestAGameServerActsOnlyForThoseWhomItHolds(t *testing.T) {
	f := start(t)
	east := f.server("east", "w")
	west := f.server("west", "w")
	ann := f.resident(east, "Ann", "Ann")
	otherKey := f.query("SELECT admin.create_server_key('other')")
	for _, c := range []struct {
		key   string
		run   loginapi.Run
		epoch int64
	}{{f.game.Key, west, 1}, {f.game.Key, east, 2}, {otherKey, east, 1}} {
		command := social.Command{Run: c.run, Lease: loginapi.Lease{CharacterID: ann.CharacterID, Epoch: c.epoch}, Text: "/help"}
		if _, status := postSocial[social.Reply](f, c.key, social.CommandPath, command); status != http.StatusConflict {
			t.Errorf("%+v got %d", command, status)
		}
		got, _ := postSocial[social.Circles](f, c.key, social.CirclesPath, social.Roll{Run: c.run, Characters: []int64{ann.CharacterID}})
		if c.epoch == 1 && len(got.Circles) > 0 {
			t.Errorf("%+v was given %v", c.run, got)
		}
	}
	ann.types("/HELP", "/report NAME")
	ann.types("/frend Bob", "no command /frend")
	ann.types("/friend Nobody", "Nobody is named Nobody.")
	ann.types("/ignore ann", "your own character")
}

func TestFriendshipNeedsConsentAndCannotBeUsedToPester(t *testing.T) {
	f := start(t)
	east := f.liveServer("east")
	ann := f.resident(east, "Ann", "Ann")
	bob := f.resident(f.liveServer("west"), "Bob", "Bob")
	cy := f.resident(east, "Cy", "Cy")

	ann.types("/friend accept", "Nobody is waiting")
	ann.types("/friend accept Bob", "has not asked")
	ann.types("/friend @BOB", "You have asked Bob")
	ann.sees(bob, social.Contact{Name: "Bob", Asked: true})
	bob.types("/friend accept", "")
	f.exec("UPDATE characters SET name = 'Anna' WHERE name = 'Ann'")
	bob.sees(ann, social.Contact{Name: "Anna", Friend: true, Server: east.ServerID, Place: "east"})
	ann.types("/friends", "Online: Bob (on west)")
	bob.types("/friend remove Anna", "off your list")
	ann.sees(bob, social.Contact{})

	cy.types("/friend Bob", "You have asked")
	bob.types("/friend decline Cy", "not told")
	cy.sees(bob, social.Contact{Name: "Bob", Asked: true})
	cy.types("/friend remove Bob", "off your list")
	cy.types("/friend Bob", "asked Bob already")
	alias := f.resident(east, "Cy", "Alias")
	alias.types("/friend Bob", "asked Bob already")
	for range 17 {
		alias.types("/friend Bob", "already")
	}
	alias.types("/party invite Bob", "too many requests")
	if contacts := bob.circle().Contacts; len(contacts) > 0 {
		t.Errorf("Bob is shown %v", contacts)
	}
	f.exec("SELECT admin.mute('Ann', NULL)")
	ann.types("/friend Bob", "You are muted")
}

func TestIgnoringIsBetweenAccountsAndOutlastsACharacter(t *testing.T) {
	f := start(t)
	run := f.liveServer("east")
	ann := f.resident(run, "Ann", "Ann")
	old := f.resident(run, "Pest", "Old")
	old.types("/friend Ann", "You have asked")
	ann.types("/friend Old", "")
	pest := f.resident(run, "Pest", "Pest")
	pest.types("/friend Ann", "You have asked")
	ann.types("/friend Pest", "")
	ann.types("/ignore old", "You are ignoring Old")
	ann.sees(old, social.Contact{Name: "Old", Ignored: true})
	pest.sees(ann, social.Contact{Name: "Ann", Friend: true}) // and not where she is
	ann.types("/friend Old", "You are ignoring Old")
	ann.types("/party invite Pest", "You have invited") // and does not learn that they are one player
	pest.types("/party accept Ann", "You have no invitation")

	f.exec("DELETE FROM characters WHERE name = 'Old'")
	second := f.resident(run, "Ann", "Second")
	pest.types("/friend Second", "You have asked")
	pest.types("/party invite Second", "You have invited")
	second.sees(pest, social.Contact{})
	if !second.circle().Ignores(pest.circle().Account) {
		t.Error("her other character would hear him")
	}
	second.types("/ignore", fmt.Sprint("Ignoring: #", old.CharacterID))
	second.types(fmt.Sprint("/unignore #", old.CharacterID), "no longer")
	second.types("/ignore", "ignoring nobody")
}

func TestAPartyIsBoundedLedAndOffTheMapAtFirst(t *testing.T) {
	f := start(t)
	run := f.liveServer("east")
	var all []resident
	for i := range social.MaxParty + 1 {
		all = append(all, f.resident(run, fmt.Sprint("P", i), fmt.Sprint("P", i)))
	}
	all[1].types("/party accept P0", "no invitation")
	for i := range all[1:] {
		all[0].types(fmt.Sprint("/party invite P", i+1), "You have invited")
	}
	for _, member := range all[1:social.MaxParty] {
		member.types("/party accept", "")
	}
	all[social.MaxParty].types("/party accept P0", "full")
	all[1].types("/party remove P2", "Only the party's leader")
	all[1].types("/party map on", "sees you")
	all[2].sees(all[1], social.Contact{Name: "P1", Member: true, OnMap: true, Server: run.ServerID, Place: "east"})
	all[0].types("/party remove P1", "")
	all[0].types("/party leave", "")
	all[social.MaxParty].types("/party accept P0", "no invitation")
	all[2].types("/party", "Leader: P2")
	all[2].types("/party invite P1", "You have invited")
	all[1].types("/party accept", "")
	all[2].sees(all[1], social.Contact{Name: "P1", Member: true, Server: run.ServerID, Place: "east"})

	f.exec("UPDATE party_members SET seen_at = now() - interval '1 hour'")
	f.exec(fmt.Sprint("UPDATE leases SET server_id = NULL WHERE character_id > ", all[2].CharacterID))
	testenv.Must(t, store.New(f.db).Sweep(t.Context()))
	if members := all[1].circle().Members(); !slices.Equal(members, []int64{all[1].CharacterID, all[2].CharacterID}) {
		t.Errorf("after the rest have long been offline, the members are %v", members)
	}
	all[2].types("/party leave", "")
	all[1].types("/party map on", "in no party")
}

const evidence = `SELECT string_agg(concat(line->>'from', '>', line->>'to', ' ', line->>'text'), ', ')
	FROM admin.reports, jsonb_array_elements(lines) line WHERE id = 1`

func TestAReportHasOnlyWhatPassedBetweenTheTwoAndOutlastsTheChat(t *testing.T) {
	f := start(t)
	east := f.server("east", "w")
	ann := f.resident(east, "Ann", "Ann")
	bob := f.resident(f.server("west", "w"), "Bob", "Bob")
	cy := f.resident(east, "Cy", "Cy")
	bob.records(1, "global", "loud")
	bob.records(1, "global", "loud") // a batch that is sent again
	bob.records(2, "whisper", "private", cy)
	bob.records(3, "party", "private", bob, cy)
	bob.records(4, "say", "near", bob, ann)
	cy.records(1, "whisper", "private", ann)
	ann.records(2, "whisper", "private", cy)
	ann.records(3, "whisper", "stop", bob)
	ann.types("/report Bob", "Say who, and why")
	ann.types("/report bob rude to ann.", "has gone to the moderators")
	bob.records(5, "whisper", "late, ANN!", ann)
	f.expect(evidence, "Bob> loud, Bob> near, Ann>Bob stop, Bob>Ann late, ANN!")
	for range 4 {
		ann.types("/report Cy again", "has gone")
	}
	ann.types("/report Cy again", "too many reports")

	f.expect("SELECT count(*) FROM admin.chat WHERE account = 'Bob'", "5")
	f.exec("UPDATE chat SET at = at - interval '8 days' WHERE channel <> 'global'")
	testenv.Must(t, store.New(f.db).Sweep(t.Context()))
	f.expect("SELECT string_agg(text, ', ') FROM chat", "loud")
	f.exec("SELECT admin.keep_chat('0')")
	bob.records(6, "global", "unrecorded")
	f.expect("SELECT count(*) FROM chat", "1")

	f.exec("SELECT admin.close_report(1, 'thanked Ann')")
	f.fails("SELECT admin.close_report(1)", "closed already")
	f.fails("SELECT admin.close_report(99)", "no report 99")
	f.expect("SELECT subject FROM admin.audit_log WHERE action = 'close report'", "Bob")

	f.exec("UPDATE characters SET name = 'Rob' WHERE name = 'Bob'; SELECT admin.delete_account('Ann')")
	f.expect(evidence, "Rob> loud, Rob> near, Rob> late, […]!")
	f.expect("SELECT concat(reporter, reason, ' ', note) FROM admin.reports WHERE id = 1", "rude to […]. thanked […]")
	f.exec("SELECT admin.delete_account('Bob')")
	f.expect("SELECT (SELECT count(*) FROM chat) + (SELECT count(*) FROM evidence WHERE report_id = 1)", "0")
}

func TestDeletingACharacterHidesNoneOfItsAccountsWords(t *testing.T) {
	f := start(t)
	run := f.server("east", "w")
	ann := f.resident(run, "Ann", "Ann")
	f.resident(run, "Bob", "Fool")
	bob := f.resident(run, "Bob", "Bob")
	bob.records(1, "whisper", "you fool", ann)
	ann.types("/report Bob rude", "has gone")
	f.exec("DELETE FROM characters WHERE name IN ('Fool', 'Bob')")
	f.expect(evidence, ">Ann you fool")
	f.expect("SELECT account FROM admin.reports", "Bob")
}

func TestACharacterThatIsDeletedAtOnceCanStillBeReportedAndIgnored(t *testing.T) {
	f := start(t)
	run := f.server("east", "w")
	ann := f.resident(run, "Ann", "Ann")
	mask := f.resident(run, "Bob", "Mask")
	mask.records(1, "whisper", "insult", ann)
	ann.records(2, "whisper", "stop", mask)
	f.exec("SELECT admin.delete_character('Mask')")
	mask.records(3, "whisper", "still on its way", ann)

	ann.types("/friend Mask", "Nobody is named")
	ann.types("/report mask rude", "has gone")
	f.expect(evidence, ">Ann insult, Ann> stop, >Ann still on its way")
	f.expect("SELECT account FROM admin.reports", "Bob")
	ann.types("/ignore Mask", "You are ignoring Mask")
	if !ann.circle().Ignores(f.resident(run, "Bob", "Bob").circle().Account) {
		t.Error("she would hear his other characters")
	}
	ann.types("/unignore Mask", "no longer")

	f.exec("UPDATE deleted_characters SET deleted_at = now() - interval '25 hours'")
	testenv.Must(t, store.New(f.db).Sweep(t.Context()))
	ann.types("/report Mask rude", "Nobody is named")
}
