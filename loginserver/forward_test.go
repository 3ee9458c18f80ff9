package loginserver_test

import (
	"fmt"
	"net/http"
	"net/http/httptest"
	"net/netip"
	"strings"
	"testing"

	"github.com/gorilla/websocket"

	"ridgeline/internal/testenv"
	"ridgeline/loginserver"
	"ridgeline/shared/loginapi"
)

// greeter stands for a game server. It tells each WebSocket whom it was said to be from, and returns its own port.
func greeter(t *testing.T) (port uint16) {
	server := httptest.NewServer(http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
		socket, err := new(websocket.Upgrader).Upgrade(w, r, nil)
		if err != nil {
			t.Errorf("%s %s was passed on", r.Method, r.URL)
			return
		}
		defer socket.Close()
		_, said, _ := socket.ReadMessage()
		_ = socket.WriteMessage(websocket.TextMessage, fmt.Appendf(nil, "%s from %s", said, r.Header.Get("X-Forwarded-For")))
	}))
	t.Cleanup(server.Close)
	return netip.MustParseAddrPort(server.Listener.Addr().String()).Port()
}

func (f *fixture) registerAt(name, url string) (loginapi.Run, error) {
	return f.game.Register(f.Context(), loginapi.Server{Name: name, URL: url, World: "vale", Capacity: 10})
}

func (f *fixture) greet(url string) string {
	f.Helper()
	socket, reply, err := websocket.DefaultDialer.DialContext(f.Context(), url, http.Header{"X-Forwarded-For": {"127.0.0.9"}})
	testenv.Must(f, err)
	defer reply.Body.Close()
	defer socket.Close()
	testenv.Must(f, socket.WriteMessage(websocket.TextMessage, []byte("hello")))
	_, answer, err := socket.ReadMessage()
	testenv.Must(f, err)
	return string(answer)
}

func TestPlayersArePassedOnToAServerThatAsks(t *testing.T) {
	f := start(t)
	run, err := f.registerAt("Eu 1?", fmt.Sprintf("ws://0.0.0.0:%d/?%s", greeter(t), loginapi.ViaLogin))
	testenv.Must(t, err)
	behindProxy := f.replica(loginserver.Config{
		TrustedProxies: []netip.Prefix{netip.MustParsePrefix("127.0.0.1/32")},
		Games:          http.NewServeMux(),
	})
	for login, from := range map[loginapi.Client]string{f.public: "127.0.0.1", behindProxy: "127.0.0.9"} {
		servers, err := login.Servers(t.Context())
		testenv.Must(t, err)
		if want := "ws" + strings.TrimPrefix(login.URL, "http") + "/game/Eu%201%3F"; servers[0].URL != want {
			t.Fatalf("players are offered %s; want %s", servers[0].URL, want)
		}
		if got := f.greet(servers[0].URL); got != "hello from "+from {
			t.Errorf("got %q", got)
		}
	}

	_, err = f.game.Heartbeat(t.Context(), loginapi.Heartbeat{Run: run, Draining: true})
	testenv.Must(t, err)
	url := "ws" + strings.TrimPrefix(f.public.URL, "http") + "/game/Eu%201%3F"
	f.greet(url) // a player of a draining server can still resume
	f.exec("ALTER VIEW live_servers RENAME TO hidden")
	f.greet(url) // and so can one while the database fails
}

func TestNothingElseIsPassedOn(t *testing.T) {
	f := start(t)
	port := greeter(t)
	forwarded := fmt.Sprintf("ws://127.0.0.1:%d/?%s", port, loginapi.ViaLogin)
	_, err := f.registerAt("live", forwarded)
	testenv.Must(t, err)
	_, err = f.registerAt("direct", fmt.Sprintf("ws://127.0.0.1:%d/game/direct", port))
	testenv.Must(t, err)
	gone, err := f.registerAt("gone", forwarded)
	testenv.Must(t, err)
	testenv.Must(t, f.game.SignOff(t.Context(), gone))

	for _, name := range []string{"direct", "gone", "unknown", "", "live/healthz"} {
		if status := f.upgradeStatus("ws"+strings.TrimPrefix(f.public.URL, "http")+"/game/"+name, nil); status != http.StatusNotFound {
			t.Errorf("%q got %d", name, status)
		}
	}
	reply, err := http.Get(f.public.URL + "/game/live")
	testenv.Must(t, err)
	reply.Body.Close()
	if reply.StatusCode != http.StatusBadRequest {
		t.Errorf("a plain request got %d", reply.StatusCode)
	}

	_, err = f.registerAt("elsewhere", strings.Replace(forwarded, "127.0.0.1", "127.0.0.2", 1))
	f.refused(err, http.StatusBadRequest, loginapi.CodeBadRequest, "--listen 0.0.0.0")
	_, err = f.registerAt("named", strings.Replace(forwarded, "127.0.0.1", "localhost", 1))
	f.refused(err, http.StatusBadRequest, loginapi.CodeBadRequest, "ws://ADDRESS:PORT")
	_, err = f.registerAt("a/b", forwarded)
	f.refused(err, http.StatusBadRequest, loginapi.CodeBadRequest, "slash")
}
