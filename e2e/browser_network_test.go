package e2e

import (
	"fmt"
	"io"
	"net/http"
	"net/http/httptest"
	"os"
	"os/exec"
	"path/filepath"
	"slices"
	"strings"
	"testing"
	"time"

	"github.com/chromedp/chromedp"
	"github.com/gorilla/websocket"

	"ridgeline/internal/testenv"
	"ridgeline/shared/protocol"
)

// goForBrowsers runs the go command for WebAssembly, and returns what it prints.
func goForBrowsers(t *testing.T, args ...string) string {
	t.Helper()
	command := exec.CommandContext(t.Context(), "go", args...)
	command.Dir = testenv.Root()
	command.Env = append(os.Environ(), "GOOS=js", "GOARCH=wasm", "CGO_ENABLED=0", "GOFLAGS=-buildvcs=false -trimpath")
	command.Stderr = os.Stderr
	output, err := command.Output()
	testenv.Must(t, err)
	return strings.TrimSpace(string(output))
}

// Merely importing one of these, even for a constant, adds up to 1.5 MB to the download.
func TestTheBrowserClientImportsNothingThatABrowserDoesForIt(t *testing.T) {
	imported := strings.Fields(goForBrowsers(t, "list", "-deps", "./client/internal/wasm"))
	for _, heavy := range []string{
		"net/http",
		"crypto/tls",
		"crypto/x509",
		"golang.org/x/text/encoding/htmlindex",
		"github.com/go-text/typesetting/shaping",
	} {
		if slices.Contains(imported, heavy) {
			t.Errorf("the browser client imports %s; keep that in a file marked //go:build !js", heavy)
		}
	}
}

// serveProbe serves a page that runs e2e/internal/probe.
func serveProbe(t *testing.T, mux *http.ServeMux) {
	t.Helper()
	program := filepath.Join(t.TempDir(), "probe.wasm")
	goForBrowsers(t, "build", "-o", program, "./e2e/internal/probe")
	script := filepath.Join(goForBrowsers(t, "env", "GOROOT"), "lib", "wasm", "wasm_exec.js")
	mux.HandleFunc("/probe.wasm", func(w http.ResponseWriter, r *http.Request) { http.ServeFile(w, r, program) })
	mux.HandleFunc("/wasm_exec.js", func(w http.ResponseWriter, r *http.Request) { http.ServeFile(w, r, script) })
	mux.HandleFunc("/{$}", func(w http.ResponseWriter, _ *http.Request) {
		fmt.Fprint(w, `<!doctype html><script src="wasm_exec.js"></script><script>
			const go = new Go();
			window.started = WebAssembly.instantiateStreaming(fetch("probe.wasm"), go.importObject)
				.then(({instance}) => { go.run(instance); });
		</script>`)
	})
}

func serveLoginFaults(mux *http.ServeMux) {
	mux.HandleFunc("POST /good/v1/accounts", func(w http.ResponseWriter, r *http.Request) {
		body, _ := io.ReadAll(r.Body) // an error leaves it short
		if r.Header.Get("Authorization") != "Bearer token" || !strings.Contains(string(body), `"Zoë"`) {
			w.WriteHeader(http.StatusBadRequest)
		}
		fmt.Fprint(w, "{}")
	})
	mux.HandleFunc("/throttled/", func(w http.ResponseWriter, _ *http.Request) {
		w.Header().Set("Retry-After", "3600")
		http.Error(w, `{"error": {"code": "throttled"}}`, http.StatusTooManyRequests)
	})
	mux.HandleFunc("/down/", func(w http.ResponseWriter, _ *http.Request) {
		w.Header().Set("Retry-After", time.Now().Add(2*time.Hour).UTC().Format(http.TimeFormat))
		http.Error(w, "<html>", http.StatusBadGateway)
	})
	mux.Handle("/moved/", http.RedirectHandler("/good/v1/accounts", http.StatusTemporaryRedirect))
	mux.HandleFunc("/hangs-up/", func(http.ResponseWriter, *http.Request) { panic(http.ErrAbortHandler) })
	mux.HandleFunc("/silent/", func(_ http.ResponseWriter, r *http.Request) {
		_, _ = io.Copy(io.Discard, r.Body) // only then does the server notice the browser go
		<-r.Context().Done()
	})
}

// answerPings is a game server that gives each message a reply. It closes after a Goodbye.
func answerPings(reply []byte) http.HandlerFunc {
	return func(w http.ResponseWriter, r *http.Request) {
		conn, err := new(websocket.Upgrader).Upgrade(w, r, nil)
		if err != nil {
			return
		}
		defer conn.Close()
		for {
			if _, _, err := conn.ReadMessage(); err != nil {
				return
			}
			err := conn.WriteMessage(websocket.BinaryMessage, reply)
			if err != nil || protocol.KindOf(reply) == protocol.KindGoodbye {
				return
			}
		}
	}
}

func TestABrowserTellsEachNetworkFailureApart(t *testing.T) {
	testenv.Long(t)
	mux := http.NewServeMux()
	serveProbe(t, mux)
	serveLoginFaults(mux)
	mux.Handle("/pong", answerPings([]byte{byte(protocol.KindPong)}))
	mux.Handle("/goodbye", answerPings(protocol.Goodbye{Code: protocol.CodeKicked}.Append(nil)))
	mux.Handle("/huge", answerPings(make([]byte, protocol.MaxServerMessage+1)))
	server := httptest.NewServer(mux)
	t.Cleanup(server.Close)
	web := byName(server.URL)
	socket := strings.Replace(web, "http", "ws", 1)

	b := openBrowser(t)
	b.do(chromedp.Navigate(web))
	for _, c := range []struct{ call, url, want string }{
		{"register", web + "/good", "success"},
		{"register", web + "/throttled", "refused: throttled, wait 1h0m0s"},
		{"register", web + "/down", "refused: unavailable, wait 2h0m0s"},
		{"register", web + "/missing", "not a Ridgeline login server"},
		{"register", web + "/moved", "has moved"},
		{"register", web + "/hangs-up", "Cannot reach the login server"},
		{"register", web + "/silent", "No answer came from the login server"},
		{"ping", socket + "/pong", "success"},
		{"ping", socket + "/goodbye", "goodbye: " + protocol.CodeKicked},
		{"ping", socket + "/huge", protocol.ErrMalformed.Error()},
		{"ping", socket + "/missing", "Cannot reach the game server"},
		{"ping", socket + "/silent/", "No answer came from the game server"},
		{"ping", "ftp://" + pageHost, "Cannot reach the game server"},
	} {
		patience := time.Minute
		if strings.Contains(c.url, "silent") {
			patience = 200 * time.Millisecond
		}
		got := b.eval(fmt.Sprintf("started.then(() => new Promise((done) => probe(%q, %q, %d, done)))",
			c.call, c.url, patience.Milliseconds()))
		if !strings.Contains(got, c.want) {
			t.Errorf("%s at %s gave %q; want %q", c.call, c.url, got, c.want)
		}
	}
}
