package loginserver_test

import (
	"cmp"
	"context"
	"io"
	"math/rand/v2"
	"net"
	"net/http"
	"slices"
	"strings"
	"sync"
	"sync/atomic"
	"testing"
	"time"

	"ridgeline/internal/testenv"
	"ridgeline/shared/loginapi"
)

// overPlaces is more connections than a login server has places for.
const overPlaces = 2200

// waiter is a client on the server-list screen, with a connection of its own that it would keep.
type waiter struct{ http.Client }

func newWaiter(t testing.TB) *waiter {
	w := &waiter{http.Client{Transport: &http.Transport{}, Timeout: time.Minute}}
	t.Cleanup(w.CloseIdleConnections)
	return w
}

// get returns the status, or 0 if there was no answer.
func (w *waiter) get(url string) int {
	response, err := w.Get(url)
	if err != nil {
		return 0
	}
	defer response.Body.Close()
	_, _ = io.Copy(io.Discard, response.Body) // the status is what counts
	return response.StatusCode
}

// expectOpen checks that a probe, a new game server and a new player all get in.
func (f *fixture) expectOpen() {
	f.Helper()
	if status := newWaiter(f).get(f.public.URL + "/healthz"); status != http.StatusOK {
		f.Errorf("/healthz gave %d", status)
	}
	alice, character := f.player("Alice")
	f.redeem(f.ticket(alice, character, f.server("restarted", "w")))
}

func TestWaitingPlayersLockNobodyOut(t *testing.T) {
	testenv.Long(t)
	f := startAlone(t)
	waiters := make([]*waiter, overPlaces)
	for i := range waiters {
		waiters[i] = newWaiter(t)
	}
	for range 2 {
		for i, w := range waiters {
			if status := w.get(f.public.URL + "/v1/servers"); status != http.StatusOK {
				t.Fatalf("player %d got %d", i, status)
			}
		}
	}
	f.expectOpen()
}

func TestConnectionsThatFallSilentLockNobodyOut(t *testing.T) {
	const withheld = " HTTP/1.1\r\nHost: a\r\nContent-Length: 100\r\n\r\n"
	starts := []string{"", "GET /v1/ser", "POST /v1/sessions" + withheld, "POST /v1/accounts" + withheld, "GET /healthz" + withheld}
	f := startAlone(t)
	var first net.Conn
	for i := range overPlaces + 500 {
		conn, err := net.Dial("tcp", strings.TrimPrefix(f.public.URL, "http://"))
		testenv.Must(t, err)
		defer conn.Close()
		_, err = io.WriteString(conn, starts[(i+2)%len(starts)])
		testenv.Must(t, err)
		first = cmp.Or(first, conn)
	}
	f.expectOpen()
	if answer, _ := io.ReadAll(first); len(answer) > 0 {
		t.Errorf("a request that never came whole was answered %q", answer)
	}
}

func TestGameServersDoNotWaitForThePlayersPool(t *testing.T) {
	f := start(t)
	alice, character := f.player("Alice")
	run := f.server("a", "w")
	ticket := f.ticket(alice, character, run)
	for range f.db.Config().MaxConns {
		conn, err := f.db.Acquire(t.Context())
		testenv.Must(t, err)
		defer conn.Release()
	}
	_, err := f.game.Heartbeat(t.Context(), loginapi.Heartbeat{Run: run})
	testenv.Must(t, err)
	if !f.save(run, 1, f.redeem(ticket).Lease, 1, false) {
		t.Error("the save was refused")
	}
}

func TestAHeartbeatCanChangeTheListedCapacity(t *testing.T) {
	f := start(t)
	run := f.server("a", "w")
	for _, capacity := range []*int{new(3), nil} {
		_, err := f.game.Heartbeat(t.Context(), loginapi.Heartbeat{Run: run, Players: 3, Capacity: capacity})
		testenv.Must(t, err)
		f.expect("SELECT capacity FROM servers", "3")
	}
}

// BenchmarkWaitingPlayers has 10,000 clients ask for the list every two seconds, and times a newcomer meanwhile.
func BenchmarkWaitingPlayers(b *testing.B) {
	const players, interval = 10000, 2 * time.Second
	f := startAlone(b)
	ctx, stop := context.WithTimeout(b.Context(), time.Minute)
	defer stop()
	var answered, refused atomic.Int64
	var crowd sync.WaitGroup
	for range players {
		w := newWaiter(b)
		crowd.Go(func() {
			time.Sleep(rand.N(interval))
			for ctx.Err() == nil {
				if w.get(f.public.URL+"/v1/servers") == http.StatusOK {
					answered.Add(1)
				} else {
					refused.Add(1)
				}
				time.Sleep(interval)
			}
		})
	}
	time.Sleep(2 * interval)
	f.expectOpen()
	var waits []time.Duration
	for b.Loop() {
		began := time.Now()
		newcomer := newWaiter(b)
		if status := newcomer.get(f.public.URL + "/readyz"); status != http.StatusOK {
			b.Fatalf("/readyz gave %d", status)
		}
		newcomer.CloseIdleConnections()
		waits = append(waits, time.Since(began))
	}
	stop()
	crowd.Wait()
	b.ReportMetric(float64(slices.Max(waits).Milliseconds()), "worst-ms")
	b.ReportMetric(float64(answered.Load()), "answered")
	b.ReportMetric(float64(refused.Load()), "refused")
}
