//go:build unix

package e2e

import (
	"errors"
	"fmt"
	"net"
	"net/http"
	"net/http/httptest"
	"net/http/httputil"
	"net/url"
	"os"
	"strings"
	"sync/atomic"
	"testing"
	"time"

	"github.com/gorilla/websocket"

	"ridgeline/client/session"
	"ridgeline/gameserver"
	"ridgeline/gameserver/rules"
	"ridgeline/internal/testenv"
	"ridgeline/shared/protocol"
)

// crampedGame starts a game server that may open 256 files, so that each lobby has room for 32. The
// files given are open in it from the start.
func (r *realm) crampedGame(files int) (game *testenv.Process, url string) {
	r.Helper()
	script := fmt.Sprintf(`ulimit -n 256; for ((i = 0; i < %d; i++)); do exec {fd}<%s; done; exec "$@"`, files, os.DevNull)
	game = testenv.Start(r, nil, "bash", "-c", script, "bash", testenv.Program(r, "ridgelined"),
		"game", "--name", "a", "--login", r.LoginURL, "--key", r.ServerKey, "--world", testenv.RidgeFile(r.T), "--warning", "0s")
	game.Await(r, "is running")
	return game, testenv.Query(r, r.db, "SELECT url FROM servers")
}

func dial(t *testing.T, url string) *websocket.Conn {
	t.Helper()
	ws, _, err := websocket.DefaultDialer.Dial(url, nil) //nolint:bodyclose // the dialer has closed it
	testenv.Must(t, err)
	t.Cleanup(func() { ws.Close() })
	testenv.Must(t, ws.SetReadDeadline(time.Now().Add(time.Minute)))
	return ws
}

func awaitGoodbye(t *testing.T, ws *websocket.Conn) protocol.Goodbye {
	t.Helper()
	for {
		_, message, err := ws.ReadMessage()
		testenv.Must(t, err)
		if goodbye, err := protocol.DecodeGoodbye(message); err == nil {
			return goodbye
		}
	}
}

func TestIdleConnectionsMakeWayForATicket(t *testing.T) {
	r := startRealm(t)
	game, url := r.crampedGame(0)
	r.account("Alice")
	first := dial(t, url)
	for range 31 {
		dial(t, url)
	}
	for range 40 {
		conn, err := net.Dial("tcp", strings.TrimPrefix(url, "ws://"))
		testenv.Must(t, err)
		defer conn.Close()
	}
	r.join("Alice", r.serverID("a")).ticks(1)
	if why := awaitGoodbye(t, first); why.Code != protocol.CodeBusy || !why.Retry {
		t.Errorf("the one that made way was told %#v", why)
	}
	game.Await(t, "silent ones are being closed")
	game.Await(t, "raise the limit on open files")
	r.await("the capacity is what the limit allows", "SELECT capacity = 160 FROM servers")
}

func TestAServerOutOfDescriptorsIsListedAsFull(t *testing.T) {
	r := startRealm(t)
	game, _ := r.crampedGame(238)
	game.Await(t, "out of file descriptors")
	r.await("it is listed as full", "SELECT capacity = players FROM servers")
	c := r.account("Alice")
	c.ServerID = r.serverID("a")
	_, err := session.Join(t.Context(), c)
	if why, _ := errors.AsType[protocol.Goodbye](err); why.Code != protocol.CodeFull {
		t.Errorf("joining gave %v", err)
	}
}

func TestWebSocketPingsCountAsMessages(t *testing.T) {
	r := startRealm(t)
	server, _ := r.game(gameserver.Config{Name: "a"})
	c := r.account("Alice")
	for _, frame := range []int{websocket.PingMessage, websocket.PongMessage} {
		ticket, err := c.Login.Ticket(t.Context(), server, c.CharacterID)
		testenv.Must(t, err)
		ws := dial(t, ticket.URL)
		if frame == websocket.PingMessage { // in play, whereas the pongs come before Hello
			testenv.Must(t, ws.WriteMessage(websocket.BinaryMessage, protocol.Hello{Credential: ticket.Ticket}.Append(nil)))
			testenv.Must(t, ws.WriteMessage(websocket.BinaryMessage, []byte{byte(protocol.KindReady)}))
		}
		for range 3000 {
			testenv.Must(t, ws.WriteMessage(frame, nil))
		}
		if why := awaitGoodbye(t, ws); why.Code != protocol.CodeFlood {
			t.Errorf("frames of type %d earned %#v", frame, why)
		}
	}
}

// slowStart holds up the first tick until it is closed.
type slowStart chan struct{}

func (s slowStart) Start(rules.Game) { <-s }
func (slowStart) Join(rules.Player)  {}
func (slowStart) Leave(rules.Player) {}
func (slowStart) Tick()              {}

func statusOf(t *testing.T, url string) int {
	t.Helper()
	response, err := http.Get(url)
	testenv.Must(t, err)
	defer response.Body.Close()
	return response.StatusCode
}

func TestAGameServerIsReadyOnlyAfterItsFirstTick(t *testing.T) {
	r := startRealm(t)
	listener := testenv.Listen(t)
	mode := make(slowStart)
	r.game(gameserver.Config{Name: "a", Listener: listener, Rules: mode})
	readyz := "http://" + listener.Addr().String() + "/readyz"
	early := statusOf(t, readyz)
	close(mode)
	if early != http.StatusServiceUnavailable {
		t.Errorf("before the first tick it answered %d", early)
	}
	testenv.Eventually(t, "it is ready", func() bool { return statusOf(t, readyz) == http.StatusOK })
}

func TestAGameServerWaitsForItsLoginServer(t *testing.T) {
	testenv.Long(t)
	r := startRealm(t)
	var back atomic.Bool
	front := httptest.NewServer(http.HandlerFunc(func(w http.ResponseWriter, request *http.Request) {
		if !back.Load() {
			w.WriteHeader(http.StatusBadGateway)
			return
		}
		proxyTo(t, r.LoginURL).ServeHTTP(w, request)
	}))
	defer front.Close()
	game := ridgelined(t, "game", "--name", "a", "--login", front.URL, "--key", r.ServerKey, "--world", testenv.RidgeFile(t))
	game.Await(t, "will keep trying")
	time.Sleep(9 * time.Second) // longer than it waits for a name
	back.Store(true)
	game.Await(t, "is running")
	interrupt(t, game)
}

func proxyTo(t *testing.T, address string) http.Handler {
	target, err := url.Parse(address)
	testenv.Must(t, err)
	return httputil.NewSingleHostReverseProxy(target)
}
