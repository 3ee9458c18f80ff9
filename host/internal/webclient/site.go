package webclient

import (
	"bytes"
	"compress/gzip"
	"context"
	"crypto/sha256"
	_ "embed"
	"encoding/binary"
	"fmt"
	"html/template"
	"io"
	"log/slog"
	"net/http"
	"path"
	"sync"
	"sync/atomic"
	"time"
)

var (
	//go:embed page.html
	pageSource string
	//go:embed loader.js
	loader []byte

	page = template.Must(template.New("page").Parse(pageSource))
)

const (
	// policy lets the page reach game servers anywhere, and load nothing from elsewhere.
	policy = "default-src 'none'; script-src 'self' 'wasm-unsafe-eval' blob:; style-src 'unsafe-inline'; img-src data:; " +
		"connect-src 'self' ws: wss:; frame-ancestors 'self'"

		// downloadTime is how long the client may take to arrive over a slow line.
	downloadTime = 10 * time.Minute
)

// Site serves the page at / and its files under /client/.
type Site struct {
	state    atomic.Pointer[state]
	build    func()
	stop     context.CancelFunc
	building sync.WaitGroup
}

type state struct {
	client           *Client
	Version          string // in its files' paths, so that they can be cached for ever
	Bytes            uint32 // of the program, uncompressed
	Building, Failed bool
	Host             string
}

// New serves a client. If that is nil, it builds one from the checkout when the page
// is first asked for, since that takes a minute of processor that most runs have a
// better use for. With no checkout either, the page says how to get a client.
func New(client *Client, checkout string, log *slog.Logger) *Site {
	ctx, stop := context.WithCancel(context.Background())
	s := &Site{stop: stop, build: func() {}}
	s.state.Store(stateOf(client))
	if client == nil && checkout != "" {
		s.state.Store(&state{Building: true})
		s.build = sync.OnceFunc(func() {
			log.Info("building the browser client")
			s.building.Go(func() {
				client, err := Build(ctx, checkout)
				built := stateOf(client)
				built.Failed = err != nil
				if built.Failed && ctx.Err() == nil {
					log.Error("cannot build the browser client", "error", err)
				}
				s.state.Store(built)
			})
		})
	}
	return s
}

func stateOf(c *Client) *state {
	if c == nil {
		return &state{}
	}
	hash := sha256.Sum256(bytes.Join([][]byte{c.Program, c.Runtime, loader}, nil))
	return &state{
		client:  c,
		Version: fmt.Sprintf("%x", hash[:8]),
		Bytes:   binary.LittleEndian.Uint32(c.Program[len(c.Program)-4:]), // gzip ends with the uncompressed size
	}
}

// Close ends a build that is under way. Nothing may be served after it.
func (s *Site) Close() error {
	s.stop()
	s.building.Wait()
	return nil
}

func (s *Site) ServeHTTP(w http.ResponseWriter, r *http.Request) {
	w.Header().Set("X-Content-Type-Options", "nosniff")
	now := *s.state.Load()
	if r.URL.Path != "/" {
		now.serveFile(w, r)
		return
	}
	s.build()
	now.Host = r.Host
	w.Header().Set("Content-Type", "text/html; charset=utf-8")
	w.Header().Set("Content-Security-Policy", policy)
	w.Header().Set("Cache-Control", "no-cache")
	_ = page.Execute(w, now) // fails only if the visitor has gone
}

func (s *state) serveFile(w http.ResponseWriter, r *http.Request) {
	dir, name := path.Split(r.URL.Path)
	var content []byte
	if s.client != nil && dir == "/client/"+s.Version+"/" {
		files := map[string][]byte{
			"ridgeline.wasm": s.client.Program,
			runtimeFile:      s.client.Runtime,
			"loader.js":      loader,
		}
		content = files[name]
	}
	if content == nil {
		http.Error(w, "this is not a file of the current client; reload the page", http.StatusNotFound)
		return
	}

	header := w.Header()
	header.Set("Cache-Control", "public, max-age=31536000, immutable")
	header.Set("ETag", `W/"`+s.Version+`"`)
	if name == "ridgeline.wasm" {
		s.serveProgram(w, r)
		return
	}
	header.Set("Content-Type", "text/javascript; charset=utf-8")
	http.ServeContent(w, r, name, time.Time{}, bytes.NewReader(content))
}

// serveProgram sends the smallest form of the program that the visitor takes.
func (s *state) serveProgram(w http.ResponseWriter, r *http.Request) {
	_ = http.NewResponseController(w).SetWriteDeadline(time.Now().Add(downloadTime)) // if it cannot, the server's own holds
	header := w.Header()
	header.Set("Content-Type", "application/wasm")
	header.Set("Vary", "Accept-Encoding")
	switch {
	case s.client.Brotli != nil && accepts(r, "br"):
		header.Set("Content-Encoding", "br")
		http.ServeContent(w, r, "", time.Time{}, bytes.NewReader(s.client.Brotli))
	case accepts(r, "gzip"):
		header.Set("Content-Encoding", "gzip")
		http.ServeContent(w, r, "", time.Time{}, bytes.NewReader(s.client.Program))
	default:
		if plain, err := gzip.NewReader(bytes.NewReader(s.client.Program)); err == nil {
			_, _ = io.Copy(w, plain) // fails only if the visitor has gone
		}
	}
}
