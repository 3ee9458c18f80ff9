package loginserver_test

import (
	"fmt"
	"net/http"
	"slices"
	"strings"
	"testing"

	"ridgeline/internal/testenv"
	"ridgeline/shared/loginapi"
)

func TestAnInviteMakesOnlySoManyAccounts(t *testing.T) {
	f := start(t)
	f.quickPlayer("Taken")
	f.exec("SELECT admin.set_registration(false)")
	code := f.query("SELECT admin.create_invite(2)")
	register := func(name, code string) error { return f.public.RegisterInvited(t.Context(), name, goodPassword, code) }

	f.refused(register("Ann", "nonsense\x00"), http.StatusForbidden, loginapi.CodeBadInvite, "not known")
	f.refused(register("Taken", code), http.StatusConflict, loginapi.CodeNameTaken, "")
	asTyped := strings.NewReplacer("-", " ", "0", "o", "1", "l").Replace(strings.ToLower(code)) + "\r\n"
	made := atOnce(3, func(i int) int {
		if loginapi.CodeOf(register(fmt.Sprint("Ann", i), asTyped)) == loginapi.CodeBadInvite {
			return http.StatusForbidden
		}
		return http.StatusCreated
	})
	if made[http.StatusForbidden] != 1 {
		t.Errorf("got %v", made)
	}
	f.expect("SELECT count(*) FROM admin.audit_log WHERE action = 'use invite' AND after->>'code' = '"+code+"'", "2")

	code = f.query("SELECT admin.create_invite()")
	f.exec("SELECT admin.revoke_invite(lower('" + code + "'))")
	f.refused(register("Bob", code), http.StatusForbidden, loginapi.CodeBadInvite, "expired")
	f.expect("SELECT count(*) FROM admin.invites WHERE usable", "0")
}

func TestPlayersCannotChooseAReservedName(t *testing.T) {
	f := start(t)
	ann, _ := f.quickPlayer("Ann")
	early, _ := f.quickPlayer("GM_Early")
	mona, _ := f.quickPlayer("Mona")
	f.exec(`SELECT admin.reserve_name('King'), admin.reserve_name('gm_*'), admin.reserve_name('*admin*');
		SELECT admin.set_role('Mona', 'moderator'); DELETE FROM characters`)
	f.fails("SELECT admin.reserve_name('*')", "2 to 24")
	create := func(who loginapi.Client, name string) error {
		_, err := who.CreateCharacter(t.Context(), name)
		return err
	}

	f.refused(f.public.Register(t.Context(), "KING", goodPassword), http.StatusConflict, loginapi.CodeNameTaken, "reserved")
	for _, name := range []string{"king", "Кing", "GM_Ann", "TheAdmin7"} {
		f.refused(create(ann, name), http.StatusConflict, loginapi.CodeNameTaken, "reserved")
	}
	for _, name := range []string{"Kingfisher", "GMxAnn"} {
		testenv.Must(t, create(ann, name))
	}
	testenv.Must(t, create(early, "GM_Early"))
	testenv.Must(t, create(mona, "GM_Mona"))
	f.exec("SELECT admin.release_name('KING')")
	testenv.Must(t, create(ann, "King"))
}

func TestARenameReachesTheGameAndCanBarTheOldName(t *testing.T) {
	f := start(t)
	run := f.server("a", "w")
	rude, character := f.quickPlayer("Rude")
	f.quickPlayer("Other")
	f.joinLive(rude, character, run)
	f.fails("SELECT admin.rename_character('rude', 'OTHER', true)", "is taken")
	f.fails("SELECT admin.rename_character('rude', 'a b', true)", "2 to 24")

	f.exec("SELECT admin.rename_character('rude', 'Polite', true)")
	if evicted := f.beat(run).Evict; len(evicted) != 1 || evicted[0].Code != "renamed" || !strings.HasSuffix(evicted[0].Message, "Polite") {
		t.Errorf("the orders are %+v", evicted)
	}
	_, err := rude.CreateCharacter(t.Context(), "Rude")
	f.refused(err, http.StatusConflict, loginapi.CodeNameTaken, "reserved")
	f.exec("SELECT admin.rename_account('Rude', 'Polite'), admin.rename_character('Other', 'Another')")
	f.expect("SELECT string_agg(concat(name, ' ', taken_from), ', ') FROM admin.reserved_names", "Rude Polite")
}

func TestANameStaysBarredThoughItIsAlsoReserved(t *testing.T) {
	f := start(t)
	before, _ := f.quickPlayer("Before")
	after, _ := f.quickPlayer("After")
	f.exec(`SELECT admin.reserve_name('Before'), admin.rename_character('Before', 'One', true);
		SELECT admin.rename_character('After', 'Two', true), admin.reserve_name('After')`)
	for name, player := range map[string]loginapi.Client{"Before": before, "After": after} {
		_, err := player.CreateCharacter(t.Context(), name)
		f.refused(err, http.StatusConflict, loginapi.CodeNameTaken, "reserved")
	}
}

func announced(orders loginapi.Orders) (lines []string) {
	for _, announcement := range orders.Announcements {
		lines = append(lines, announcement.Message)
	}
	return lines
}

func TestMaintenanceCountsDownCanBeCancelledAndLetsStaffIn(t *testing.T) {
	f := start(t)
	run := f.server("a", "w")
	ann, annsCharacter := f.quickPlayer("Ann")
	mona, monasCharacter := f.quickPlayer("Mona")
	annsLease := f.joinLive(ann, annsCharacter, run).Lease
	f.joinLive(mona, monasCharacter, run)
	f.exec(`SELECT admin.set_role('Mona', 'moderator'), admin.set_motd(E' Be\nkind '), admin.start_maintenance('7 minutes', 'a new map')`)

	const warning = "The game closes for maintenance in 7 minutes: a new map"
	list, err := f.public.ServerList(t.Context())
	testenv.Must(t, err)
	orders := f.beat(run)
	if list.Message != warning+"\nBe kind" || !slices.Equal(announced(orders), []string{warning}) || len(orders.Evict) > 0 {
		t.Errorf("the list says %q, and the orders are %+v", list.Message, orders)
	}
	f.expect(`SELECT string_agg(substring(message FROM 'in (.*):'), ', ' ORDER BY at) FROM announcements WHERE at > now()`,
		"5 minutes, 2 minutes, 1 minute, 30 seconds, 10 seconds")
	f.ticket(ann, annsCharacter, run)

	f.exec("SELECT admin.end_maintenance()")
	f.expect("SELECT count(*) FROM announcements WHERE at > now()", "0")
	if orders := f.beat(run); !slices.Contains(announced(orders), "The maintenance is cancelled.") || len(orders.Greeting) != 1 {
		t.Errorf("the orders are %+v", orders)
	}

	f.exec("SELECT admin.start_maintenance()")
	if evicted := f.beat(run).Evict; len(evicted) != 1 || evicted[0].Lease != annsLease || evicted[0].Code != loginapi.CodeMaintenance {
		t.Errorf("the orders are %+v", evicted)
	}
	_, err = ann.Ticket(t.Context(), run.ServerID, annsCharacter)
	f.refused(err, http.StatusServiceUnavailable, loginapi.CodeMaintenance, "closed for maintenance")
	f.ticket(mona, monasCharacter, run)
	f.exec("SELECT admin.end_maintenance()")
	f.ticket(ann, annsCharacter, run)
}
