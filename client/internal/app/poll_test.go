package app

import (
	"fmt"
	"net/http"
	"slices"
	"sync/atomic"
	"testing"
	"time"
)

// waits runs the server list on a clock of its own, and returns the time between its requests.
func (u user) waits(count int) (waits []time.Duration) {
	for range count {
		asked := u.servers.poll.dueAt
		if asked.IsZero() {
			asked = u.Now
		}
		u.frame(asked)
		for u.servers.poll.busy() {
			(<-u.work.results)()
		}
		waits = append(waits, u.servers.poll.dueAt.Sub(asked))
	}
	return waits
}

func TestTheServerListAsksGently(t *testing.T) {
	var refusing, holding atomic.Bool
	var requests atomic.Int32
	url := serve(t, func(w http.ResponseWriter, _ *http.Request) {
		requests.Add(1)
		if holding.Load() {
			w.Header().Set("Retry-After", "200")
		}
		if refusing.Load() {
			w.WriteHeader(http.StatusServiceUnavailable)
		}
		fmt.Fprint(w, "{}")
	})
	freshUser(t)
	u := openApp(t, Config{LoginURL: url})
	expectWithin := func(what string, waits []time.Duration, least, most time.Duration) {
		t.Helper()
		if slices.Min(waits) < least || slices.Max(waits) > most || slices.Min(waits) == slices.Max(waits) {
			t.Errorf("%s it waits %v; want different waits from %v to %v", what, waits, least, most)
		}
	}
	u.servers.show()
	expectWithin("at first", u.waits(8), 2*time.Second, 6*time.Second)
	expectWithin("left open", u.waits(40)[30:], 7*time.Second, 23*time.Second)
	refusing.Store(true)
	expectWithin("refused", u.waits(10)[2:], 30*time.Second, 90*time.Second)
	holding.Store(true)
	expectWithin("told to wait", u.waits(5), 200*time.Second, 400*time.Second)

	before := requests.Load()
	for _, handler := range []string{"retry", "show-servers"} {
		u.Scope.Handlers[handler]()
		u.frame(u.Now.Add(time.Second))
		if u.servers.poll.busy() || requests.Load() != before {
			t.Errorf("%s asked again before the time was up", handler)
		}
	}
	refusing.Store(false)
	expectWithin("answered again", u.waits(5), 2*time.Second, 23*time.Second)
	u.expect("servers.xml", "")
}
