package e2e

import (
	"net/http"
	"net/http/httptest"
	"net/http/httputil"
	"net/url"
	"slices"
	"strings"
	"testing"

	"ridgeline/gameserver"
	"ridgeline/internal/testenv"
	"ridgeline/shared/protocol"
)

func (p *player) says(channel protocol.Channel, to, text string) {
	p.t.Helper()
	p.do(func() { testenv.Must(p.t, p.session.Chat(protocol.Chat{Channel: channel, To: to, Text: text})) })
}

// types gives a command, and waits for a line with some words.
func (p *player) types(command, answer string) {
	p.t.Helper()
	p.says(protocol.Say, "", command)
	p.hears(answer)
}

func (p *player) neverHeard(words string) {
	p.t.Helper()
	p.do(func() {
		if slices.ContainsFunc(p.heard, func(line protocol.Chat) bool { return strings.Contains(line.Text, words) }) {
			p.t.Errorf("%q was heard, in %v", words, p.heard)
		}
	})
}

func (p *player) awaitContact(what string, other *player, holds func(protocol.Contact) bool) {
	p.t.Helper()
	p.until(what, func() bool {
		return slices.ContainsFunc(p.session.Contacts(), func(c protocol.Contact) bool { return c.ID == other.id && holds(c) })
	})
}

func TestPlayersOnTwoLoneServersTalkBefriendAndReport(t *testing.T) {
	r := startRealm(t)
	east, _ := r.game(gameserver.Config{Name: "east"})
	west, _ := r.game(gameserver.Config{Name: "west"})
	ann := r.join("Ann", east)
	cy := r.join("Cy", west)
	zoe := r.join("Zoë", west)

	ann.says(protocol.Whisper, "ZOE\u0308:", "secret plan")
	zoe.hears("secret plan")
	ann.hears("secret plan")
	zoe.says(protocol.Whisper, "cy", "between us")
	cy.hears("between us")

	ann.types("/friend zoë", "You have asked Zoë")
	zoe.hears("Ann asks to be your friend")
	zoe.types("/friend accept", "Ann is now your friend")
	ann.awaitContact("she is shown where Zoë is", zoe, func(c protocol.Contact) bool { return c.Server == west && c.Place == "west" })
	ann.types("/party invite Zoë", "You have invited")
	zoe.hears("Ann invites you")
	zoe.types("/party accept Ann", "You are in a party with Ann")
	ann.hears("You are in a party with Zoë")
	zoe.says(protocol.Party, "", "party line")
	ann.hears("party line")

	zoe.says(protocol.Whisper, "Ann", "an insult")
	ann.hears("an insult")
	ann.types("/report Zoë she is rude", "has gone to the moderators")
	r.await("the report has both sides' lines, and no others", `
		SELECT array_agg(line->>'text') = '{secret plan, party line, an insult}' FROM admin.reports, jsonb_array_elements(lines) line`)

	ann.types("/ignore Zoë", "You are ignoring Zoë")
	zoe.says(protocol.Whisper, "Ann", "unwanted")
	zoe.hears("unwanted")
	cy.says(protocol.Global, "", "to all")
	ann.hears("to all") // which came after it, from the same server
	ann.says(protocol.Global, "", "the end")
	cy.hears("the end")
	ann.neverHeard("unwanted")
	ann.neverHeard("between us")
	for _, words := range []string{"secret plan", "party line", "an insult", "unwanted", "/"} {
		cy.neverHeard(words)
	}
	r.await("all the chat is recorded, and no command", `SELECT count(*) = 7 AND bool_and(text NOT LIKE '/%') FROM admin.chat`)
}

func TestALoneServerOfAnOldLoginServerHasChatOfItsOwn(t *testing.T) {
	r := startRealm(t)
	target, err := url.Parse(r.LoginURL)
	testenv.Must(t, err)
	old := http.NewServeMux()
	old.Handle("/", httputil.NewSingleHostReverseProxy(target))
	old.Handle("/v1/game/social/", http.NotFoundHandler())
	front := httptest.NewServer(old)
	t.Cleanup(front.Close)
	server, _ := r.game(gameserver.Config{Name: "lone", LoginURL: front.URL})
	ann := r.join("Ann", server)
	bob := r.join("Bob", server)
	ann.says(protocol.Whisper, "bob", "psst")
	ann.says(protocol.Global, "", "hello")
	ann.says(protocol.Whisper, "Cy", "lost")
	bob.hears("psst")
	bob.hears("hello")
	ann.hears("no other can be reached")
	ann.types("/friend Bob", "older release")
}
