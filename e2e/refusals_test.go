package e2e

import (
	"errors"
	"net/http"
	"slices"
	"strings"
	"testing"
	"time"

	"github.com/gorilla/websocket"

	"ridgeline/client/session"
	"ridgeline/gameserver"
	"ridgeline/internal/testenv"
	"ridgeline/shared/loginapi"
	"ridgeline/shared/protocol"
)

// say sends raw messages and returns the Goodbye that they earn.
func say(t *testing.T, url string, messages ...[]byte) protocol.Goodbye {
	t.Helper()
	ws, _, err := websocket.DefaultDialer.Dial(url, nil) //nolint:bodyclose // the dialer has closed it
	testenv.Must(t, err)
	defer ws.Close()
	testenv.Must(t, ws.SetReadDeadline(time.Now().Add(time.Minute)))
	for _, m := range messages {
		testenv.Must(t, ws.WriteMessage(websocket.BinaryMessage, m))
	}
	for {
		_, m, err := ws.ReadMessage()
		testenv.Must(t, err)
		if goodbye, err := protocol.DecodeGoodbye(m); err == nil {
			return goodbye
		}
	}
}

func TestBadClientsAreToldWhyAndOthersPlayOn(t *testing.T) {
	r := startRealm(t)
	a, _ := r.game(gameserver.Config{Name: "a"})
	b, _ := r.game(gameserver.Config{Name: "elsewhere"})
	bystander := r.join("Bob", a)
	c := r.account("Alice")
	var url string
	hello := func(server int64) []byte {
		ticket, err := c.Login.Ticket(t.Context(), server, c.CharacterID)
		testenv.Must(t, err)
		if server == a {
			url = ticket.URL
		}
		return protocol.Hello{Credential: ticket.Ticket}.Append(nil)
	}
	expired := hello(a)
	testenv.Exec(t, r.db, "UPDATE tickets SET expires_at = now()")
	used := hello(a)
	fetch := []byte{byte(protocol.KindFetchWorld)}
	ready := []byte{byte(protocol.KindReady)}
	leave := []byte{byte(protocol.KindLeave)}
	flood := slices.Repeat([][]byte{protocol.Input{}.Append(nil)}, 3000)
	for _, bad := range []struct {
		messages    [][]byte
		code, words string
	}{
		{[][]byte{used, ready, leave}, protocol.CodeLeft, "left"},
		{[][]byte{used}, loginapi.CodeTicketUsed, "already been used"},
		{[][]byte{expired}, loginapi.CodeTicketExpired, "expired"},
		{[][]byte{hello(b)}, loginapi.CodeTicketElsewhere, `another server, "elsewhere"`},
		{[][]byte{protocol.Hello{Credential: "made\x00up"}.Append(nil)}, loginapi.CodeTicketUnknown, "not known"},
		{[][]byte{protocol.Hello{Resume: true, Credential: "made up"}.Append(nil)}, protocol.CodeResumeExpired, "new ticket"},
		{[][]byte{{1, 0, 2, 9, 9}}, protocol.CodeVersion, "version 1 and the client speaks version 2"},
		{[][]byte{{}}, protocol.CodeMalformed, "expected Hello"},
		{[][]byte{make([]byte, 1<<20)}, protocol.CodeOversized, "1024 bytes"},
		{[][]byte{hello(a), fetch, fetch}, protocol.CodeMalformed, "expected Ready"},
		{[][]byte{hello(a), ready, {byte(protocol.KindInput), 1}}, protocol.CodeMalformed, "Input has 2 bytes"},
		{[][]byte{hello(a), ready, {0x77}}, protocol.CodeMalformed, "kind 0x77"},
		{[][]byte{hello(a), ready, make([]byte, 1025)}, protocol.CodeOversized, "1024 bytes"},
		{append([][]byte{hello(a), ready}, flood...), protocol.CodeFlood, "420 messages"},
	} {
		if got := say(t, url, bad.messages...); got.Code != bad.code || !strings.Contains(got.Message, bad.words) {
			t.Errorf("got %#v; want %s with %q", got, bad.code, bad.words)
		}
	}
	bystander.walkEast(1)
}

func TestOnlyKnownPagesMayConnect(t *testing.T) {
	r := startRealm(t)
	listener := testenv.Listen(t)
	r.game(gameserver.Config{Name: "a", Listener: listener, Origins: []string{"https://Friend.example/"}})
	url := "ws://" + listener.Addr().String()
	for origin, allowed := range map[string]bool{
		"http://localhost:1":     true,
		"https://friend.example": true,
		"http://friend.example":  false,
		"null":                   false,
	} {
		ws, reply, err := websocket.DefaultDialer.Dial(url, http.Header{"Origin": {origin}}) //nolint:bodyclose // the dialer has closed it
		if err == nil {
			ws.Close()
		}
		connected := err == nil
		forbidden := reply.StatusCode == http.StatusForbidden
		if connected != allowed || forbidden == allowed {
			t.Errorf("%s: %v", origin, err)
		}
	}
}

func TestAFullOrUnreachableServerIsNamed(t *testing.T) {
	r := startRealm(t)
	c := r.account("Alice")
	c.ServerID, _ = r.game(gameserver.Config{Name: "small", Capacity: 1})
	r.join("Bob", c.ServerID)
	_, err := session.Join(t.Context(), c)
	if why, _ := errors.AsType[protocol.Goodbye](err); why.Code != protocol.CodeFull {
		t.Errorf("got %v", err)
	}

	closed := startRelay(t, "127.0.0.1:0", 0, 0)
	c.ServerID, _ = r.game(gameserver.Config{Name: "hidden", PublicURL: "ws://" + closed.address})
	if _, err := session.Join(t.Context(), c); err == nil || !strings.Contains(err.Error(), closed.address) {
		t.Errorf("got %v", err)
	}
}
