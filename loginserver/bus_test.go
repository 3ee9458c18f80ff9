package loginserver_test

import (
	"context"
	"fmt"
	"log/slog"
	"net"
	"net/http"
	"strings"
	"sync"
	"testing"
	"time"

	"github.com/gorilla/websocket"

	"ridgeline/internal/bus"
	"ridgeline/internal/testenv"
	"ridgeline/loginserver"
	"ridgeline/shared/loginapi"
)

func busURL(loginURL string) string {
	return "ws" + strings.TrimPrefix(loginURL, "http") + loginapi.BusPath
}

// onBus connects to a login server's embedded bus, and subscribes to "s".
func (f *fixture) onBus(loginURL, key string) *bus.Conn {
	f.Helper()
	address := bus.Address{URLs: []string{busURL(loginURL)}, Token: key}
	conn, err := bus.Connect(f.Context(), bus.Config{Address: address, Log: slog.New(slog.DiscardHandler)})
	testenv.Must(f, err)
	f.Cleanup(conn.Close)
	conn.Subscribe("s")
	return conn
}

func (f *fixture) expectHeard(from, to *bus.Conn, text string) {
	f.Helper()
	testenv.Eventually(f, "a message crosses the bus", func() bool {
		from.Publish("s", []byte(text))
		for {
			message, ok := to.Receive()
			if !ok || string(message) == text {
				return ok
			}
		}
	})
}

// loginAt starts a login server that can be stopped, and started again at the same address.
func (f *fixture) loginAt(address string) (url string, log *testenv.Output, stop func()) {
	f.Helper()
	log = &testenv.Output{}
	server, err := loginserver.New(f.Context(), loginserver.Config{Database: f.db, Log: slog.New(slog.NewTextHandler(log, nil))})
	testenv.Must(f, err)
	listener, err := new(net.ListenConfig).Listen(f.Context(), "tcp", address)
	testenv.Must(f, err)
	ctx, cancel := context.WithCancel(f.Context())
	var serving sync.WaitGroup
	serving.Go(func() {
		if err := server.Serve(ctx, listener); err != nil {
			f.Error(err)
		}
	})
	f.Cleanup(serving.Wait)
	return "http://" + listener.Addr().String(), log, func() {
		cancel()
		serving.Wait()
	}
}

// upgradeStatus asks for a WebSocket.
func (f *fixture) upgradeStatus(url string, header http.Header) int {
	f.Helper()
	socket, reply, err := websocket.DefaultDialer.DialContext(f.Context(), url, header)
	if reply == nil {
		f.Fatal(err)
		return 0
	}
	reply.Body.Close()
	if err == nil {
		socket.Close()
	}
	return reply.StatusCode
}

func TestTheEmbeddedBusTakesOnlyThoseWhoHoldAKey(t *testing.T) {
	f := start(t)
	player, _ := f.player("Alice")
	for _, credentials := range []string{"", "Bearer ", "Bearer wrong", "Bearer " + player.Token} {
		if status := f.upgradeStatus(busURL(f.public.URL), http.Header{"Authorization": {credentials}}); status != http.StatusUnauthorized {
			t.Errorf("%q got %d", credentials, status)
		}
	}
	f.expect("SELECT count(*) FROM embedded_bus", "0")

	kept := f.onBus(f.public.URL, f.game.Key)
	revoked := f.onBus(f.public.URL, f.query("SELECT admin.create_server_key('guest')"))
	f.expectHeard(kept, revoked, strings.Repeat("x", bus.MaxMessage))
	f.exec("SELECT admin.revoke_server_key('guest')")
	testenv.Eventually(t, "the revoked key is cut off", func() bool { return !revoked.Connected() })
	if !kept.Connected() {
		t.Error("so was the good one")
	}
}

func TestTheEmbeddedBusComesBackWithItsLoginServer(t *testing.T) {
	f := start(t)
	url, _, stop := f.loginAt("127.0.0.1:0")
	a, b := f.onBus(url, f.game.Key), f.onBus(url, f.game.Key)
	f.expectHeard(a, b, "before")
	stop()
	f.expect("SELECT count(*) FROM embedded_bus", "0")

	f.exec("INSERT INTO embedded_bus (holder) VALUES ('one that was killed')")
	f.loginAt(strings.TrimPrefix(url, "http://"))
	f.expectHeard(a, b, "after")
}

func TestOnlyOneOfTwoLoginServersRunsTheEmbeddedBus(t *testing.T) {
	f := start(t)
	first, _, stopFirst := f.loginAt("127.0.0.1:0")
	second, log, _ := f.loginAt("127.0.0.1:0")
	f.onBus(first, f.game.Key)
	a, b := f.onBus(second, f.game.Key), f.onBus(second, f.game.Key)
	if a.Connected() || !strings.Contains(log.String(), "the same --bus") {
		t.Errorf("the second took a connection, or gave no remedy: %s", log)
	}
	stopFirst()
	f.expectHeard(a, b, "moved")

	f.exec("UPDATE embedded_bus SET holder = 'a rival'")
	testenv.Eventually(t, "one that has lost the right hangs up", func() bool { return !a.Connected() })
}

// BenchmarkEmbeddedBus is package bus's BenchmarkMessage, through a login server. Run it under `time` for the CPU.
func BenchmarkEmbeddedBus(b *testing.B) {
	const frames = 32
	f := startAlone(b)
	sender, hearer := f.onBus(f.public.URL, f.game.Key), f.onBus(f.public.URL, f.game.Key)
	for i := range frames {
		hearer.Subscribe(fmt.Sprint("tile.", i))
	}
	f.expectHeard(hearer, sender, "subscribed")
	frame := make([]byte, 400)
	for b.Loop() {
		for i := range frames {
			sender.Publish(fmt.Sprint("tile.", i), frame)
		}
		for heard := 0; heard < frames; {
			if _, ok := hearer.Receive(); ok {
				heard++
			} else {
				time.Sleep(time.Millisecond)
			}
		}
	}
}
