package app

import (
	"context"
	"net/http"
	"net/http/httptest"
	"net/http/httputil"
	"net/url"
	"slices"
	"strconv"
	"strings"
	"sync"
	"testing"
	"time"

	"github.com/jackc/pgx/v5/pgxpool"

	"ridgeline/client/internal/gui"
	"ridgeline/internal/testenv"
)

func TestMain(m *testing.M) { testenv.Main(m) }

const password = "secret123"

// realm is real servers, behind a proxy that a test can make fail.
type realm struct {
	t   *testing.T
	url string
	db  *pgxpool.Pool

	mu     sync.Mutex
	faults map[string]fault // by method and path; each happens once
}

// fault answers a request. It may first pass it on to the login server.
type fault func(w http.ResponseWriter, passOn func())

func loseAnswer(_ http.ResponseWriter, passOn func()) {
	passOn()
	panic(http.ErrAbortHandler)
}

func badGateway(w http.ResponseWriter, _ func()) { http.Error(w, "<html>", http.StatusBadGateway) }

func startRealm(t *testing.T, gameServers int) *realm {
	t.Helper()
	s := testenv.Up(t, nil, testenv.Program(t, "ridgelined"), "--game-servers", strconv.Itoa(gameServers))
	target, err := url.Parse(s.LoginURL)
	testenv.Must(t, err)
	r := &realm{t: t, db: testenv.Connect(t, s.DatabaseURL), faults: map[string]fault{}}
	proxy := &httputil.ReverseProxy{Rewrite: func(p *httputil.ProxyRequest) { p.SetURL(target) }}
	front := httptest.NewServer(http.HandlerFunc(func(w http.ResponseWriter, request *http.Request) {
		if f := r.takeFault(request.Method + " " + request.URL.Path); f != nil {
			f(w, func() { proxy.ServeHTTP(httptest.NewRecorder(), request) })
			return
		}
		proxy.ServeHTTP(w, request)
	}))
	t.Cleanup(front.Close)
	r.url = front.URL
	freshUser(t)
	return r
}

func (r *realm) failOnce(route string, f fault) {
	r.mu.Lock()
	defer r.mu.Unlock()
	r.faults[route] = f
}

func (r *realm) takeFault(route string) fault {
	r.mu.Lock()
	defer r.mu.Unlock()
	defer delete(r.faults, route)
	return r.faults[route]
}

// user works an app through its layouts' handlers, with no window.
type user struct {
	*App
	t *testing.T
}

func (r *realm) open() user { return openApp(r.t, Config{LoginURL: r.url}) }

func openApp(t *testing.T, c Config) user {
	t.Helper()
	u := user{anotherWindow(t, c), t}
	u.Settings.Controls.Seen = true
	t.Cleanup(func() {
		u.ctx = context.Background()
		u.show()
	})
	u.entrance.start()
	return u
}

func (u user) frame(now time.Time) {
	u.Now = now
	u.work.deliver()
	u.updateScreens(true)
}

func (u user) until(what string, happened func() bool) {
	u.t.Helper()
	testenv.Eventually(u.t, what, func() bool {
		u.frame(time.Now())
		return happened()
	})
}

// do runs a handler, and waits for the requests that it leads to.
func (u user) do(handler string) {
	u.t.Helper()
	u.Scope.Handlers[handler]()
	u.settle()
}

func (u user) settle() {
	u.t.Helper()
	u.until("the requests are done", func() bool {
		return !u.status.busy && !u.servers.poll.busy() && !u.UI.IsOpen("loading.xml")
	})
}

// expect checks the screen, and words of its status line.
func (u user) expect(layout, words string) {
	u.t.Helper()
	says := strings.Contains(u.status.text, words) && (words == "") == (u.status.text == "")
	if !u.UI.IsOpen(layout) || !says {
		open := slices.DeleteFunc(slices.Clone(screens), func(name string) bool { return !u.UI.IsOpen(name) })
		u.t.Fatalf("%v says %q; want %s with %q", open, u.status.text, layout, words)
	}
}

func (u user) enter(handler, name string) {
	u.t.Helper()
	u.entrance.name = name
	u.entrance.password = password
	u.entrance.again = password
	u.do(handler)
}

// arrive registers, and plays on the first server.
func (u user) arrive(name string) {
	u.t.Helper()
	u.enter("register", name)
	u.do("create-character")
	u.do("join")
	u.expect("hud.xml", "")
}

func (u user) say(text string) {
	u.chat.begin(false)
	u.chat.text = text
	u.Scope.Handlers["send-chat"]()
}

func (u user) reads(words string) {
	u.t.Helper()
	u.until("the chat shows "+words, func() bool {
		return slices.ContainsFunc(u.chat.lines.Rows(), func(row gui.Row) bool {
			return strings.Contains(row.Cells[0].Text+" "+row.Cells[1].Text, words)
		})
	})
}
