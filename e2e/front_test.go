//go:build unix

package e2e

import (
	"bytes"
	"context"
	"encoding/json"
	"io"
	"maps"
	"math/rand/v2"
	"net/http"
	"net/http/httptest"
	"slices"
	"strings"
	"sync"
	"testing"
	"time"

	"ridgeline/internal/testenv"
	"ridgeline/shared/loginapi"
)

// front is a load balancer for login servers, which keeps a ledger of what passes.
type front struct {
	url string

	mu        sync.Mutex
	logins    []*testenv.Process
	saveDelay time.Duration
	batches   []exchange // of changes to things
	ledger    ledger
	tickets   map[string]int // requests, by session
	seen      map[string]bool
}

func startFront(t *testing.T) *front {
	t.Helper()
	f := &front{ledger: ledger{}, tickets: map[string]int{}, seen: map[string]bool{}}
	server := httptest.NewServer(f)
	t.Cleanup(server.Close)
	f.url = server.URL
	return f
}

func (f *front) do(work func()) {
	f.mu.Lock()
	defer f.mu.Unlock()
	work()
}

func (f *front) add(login *testenv.Process) { f.do(func() { f.logins = append(f.logins, login) }) }

// secrets returns every token, key and ticket that has passed.
func (f *front) secrets() (all []string) {
	f.do(func() { all = slices.Collect(maps.Keys(f.seen)) })
	return slices.DeleteFunc(all, func(s string) bool { return s == "" })
}

func (f *front) ServeHTTP(w http.ResponseWriter, r *http.Request) {
	request, _ := io.ReadAll(r.Body)
	e := exchange{route: r.URL.Path, request: request, sent: time.Now()}
	var to string
	var delay time.Duration
	var echo *exchange
	f.do(func() {
		f.logins = slices.DeleteFunc(f.logins, (*testenv.Process).Ended)
		if len(f.logins) > 0 {
			to = printedURL(f.logins[rand.N(len(f.logins))], "server is at")
		}
		var redemption loginapi.Redemption
		_ = json.Unmarshal(request, &redemption) // other bodies have no ticket
		bearer := strings.TrimPrefix(r.Header.Get("Authorization"), "Bearer ")
		f.seen[bearer] = true
		f.seen[redemption.Ticket] = true
		switch e.route {
		case "/v1/tickets":
			f.tickets[bearer]++
		case savesRoute:
			delay = f.saveDelay
		case changesRoute:
			echo = f.echoOf(e)
		}
	})
	time.Sleep(delay)
	if echo != nil {
		echo.forward(r, to)
	}
	e.forward(r, to)
	f.do(func() { f.ledger.note(e) })
	w.WriteHeader(e.status)
	_, _ = w.Write(e.reply) // the caller may have been killed
}

const changesRoute = "/v1/game/things/saves"

// echoOf notes a batch of changes. Now and then it returns an old one to send again first, as a
// login server might that had been frozen with it.
func (f *front) echoOf(e exchange) *exchange {
	const every, age = 4, 9
	f.batches = append(f.batches, e)
	count := len(f.batches)
	if count <= age || count%every != 0 {
		return nil
	}
	return new(f.batches[count-age])
}

// exchange is a request and its answer.
type exchange struct {
	route          string
	request, reply []byte
	status         int
	sent, answered time.Time
}

// forward gives up on a frozen server, which may still carry the request out when it thaws.
func (e *exchange) forward(r *http.Request, to string) {
	ctx, cancel := context.WithTimeout(context.WithoutCancel(r.Context()), 5*time.Second)
	defer cancel()
	e.status = http.StatusBadGateway
	out, _ := http.NewRequestWithContext(ctx, r.Method, to+e.route, bytes.NewReader(e.request))
	out.Header = r.Header
	reply, err := http.DefaultClient.Do(out)
	if err != nil {
		return
	}
	defer reply.Body.Close()
	e.reply, err = io.ReadAll(reply.Body)
	if err == nil {
		e.status = reply.StatusCode
		e.answered = time.Now()
	}
}
