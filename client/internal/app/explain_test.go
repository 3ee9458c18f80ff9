package app

import (
	"context"
	"errors"
	"fmt"
	"io"
	"log"
	"net"
	"net/http"
	"net/http/httptest"
	"strings"
	"testing"
	"time"

	"ridgeline/client/session"
	"ridgeline/internal/plain"
	"ridgeline/internal/testenv"
	"ridgeline/shared/loginapi"
)

func serve(t *testing.T, handler http.HandlerFunc) string {
	t.Helper()
	server := httptest.NewServer(handler)
	t.Cleanup(server.Close)
	return server.URL
}

func TestEachWayOfNotReachingAServerHasAPlainSentence(t *testing.T) {
	untrusted := httptest.NewUnstartedServer(http.NotFoundHandler())
	untrusted.Config.ErrorLog = log.New(io.Discard, "", 0)
	untrusted.StartTLS()
	defer untrusted.Close()
	portal := serve(t, func(w http.ResponseWriter, _ *http.Request) { fmt.Fprint(w, "<html>Sign in") })
	hangsUp := serve(t, func(http.ResponseWriter, *http.Request) { panic(http.ErrAbortHandler) })
	silent := serve(t, func(_ http.ResponseWriter, r *http.Request) { <-r.Context().Done() })
	for _, c := range []struct {
		url, login, game string
	}{
		{hangsUp, "Cannot reach the login server", "Cannot reach the game server"},
		{silent, "No answer came from the login server", "No answer came from the game server"},
		{untrusted.URL, "certificate of the login server", "certificate of the game server"},
		{strings.Replace(portal, "http", "https", 1), "asks for encryption", "asks for encryption"},
		{portal, "not a Ridgeline login server", "Cannot reach the game server"},
		{serve(t, http.NotFound), "not a Ridgeline login server", "Cannot reach the game server"},
		{serve(t, func(w http.ResponseWriter, _ *http.Request) { badGateway(w, nil) }), "down or too busy", "Cannot reach"},
		{serve(t, http.RedirectHandler(portal, http.StatusFound).ServeHTTP), "has moved to " + portal, "Cannot reach"},
		{"ftp://127.0.0.1", "address is not valid", "Cannot reach"},
	} {
		patience := func() context.Context {
			if c.url != silent {
				return t.Context()
			}
			ctx, cancel := context.WithTimeout(t.Context(), 50*time.Millisecond)
			t.Cleanup(cancel)
			return ctx
		}
		_, err := loginapi.Client{URL: c.url}.Servers(patience())
		if got := wording(err); !strings.Contains(got, c.login) {
			t.Errorf("%v is told as %q; want %q", err, got, c.login)
		}
		_, err = session.Ping(patience(), strings.Replace(c.url, "http", "ws", 1))
		if got := wording(err); !strings.Contains(got, c.game) {
			t.Errorf("%v is told as %q; want %q", err, got, c.game)
		}
	}
	unknownName := plain.Unreachable("it", &net.OpError{Op: "dial", Err: &net.DNSError{}})
	if got := wording(unknownName); !strings.Contains(got, "not found") {
		t.Errorf("an unknown name is told as %q", got)
	}
	if got := wording(errors.New("use of closed network connection")); strings.Contains(got, "closed") {
		t.Errorf("an unforeseen error is told as %q", got)
	}
}

func TestEachScreenThatFailsCanBeTriedAgain(t *testing.T) {
	r := startRealm(t, 1)
	u := r.open()
	u.arrive("Alice")

	r.failOnce("GET /v1/characters", badGateway)
	u.do("show-characters")
	u.expect("characters.xml", "down or too busy")
	u.do("retry")
	u.expect("characters.xml", "")

	r.failOnce("GET /v1/servers", badGateway)
	u.do("choose-character")
	u.expect("servers.xml", "Next try in")
	u.do("retry")
	u.expect("servers.xml", "")

	r.failOnce("POST /v1/tickets", badGateway)
	u.do("join")
	u.expect("servers.xml", "down or too busy")
	u.do("join")
	u.expect("hud.xml", "")

	testenv.Exec(t, r.db, "SELECT admin.kick('Alice')")
	u.until("the kick comes", func() bool { return u.UI.IsOpen("removed.xml") })
	u.do("rejoin")
	u.expect("hud.xml", "")

	u.do("show-servers")
	testenv.Exec(t, r.db, "DELETE FROM characters")
	u.do("join")
	u.expect("removed.xml", "")
	u.do("acknowledge")
	u.expect("new-character.xml", "")

	testenv.Exec(t, r.db, "SELECT admin.ban('Alice', 'aimbot')")
	next := r.open()
	next.settle()
	next.expect("removed.xml", "")
	if !strings.Contains(next.removal.reason, "banned: aimbot") || next.removal.canRejoin {
		t.Errorf("a remembered session of a banned account is told %q", next.removal.reason)
	}
}
