package webclient

import (
	"bytes"
	"compress/gzip"
	"io"
	"log/slog"
	"net/http"
	"net/http/httptest"
	"os"
	"path/filepath"
	"regexp"
	"strings"
	"testing"

	"github.com/andybalholm/brotli"

	"ridgeline/internal/testenv"
)

func get(s *Site, path string, header ...string) *httptest.ResponseRecorder {
	w := httptest.NewRecorder()
	r := httptest.NewRequest(http.MethodGet, path, nil)
	r.Host = "<b>host"
	if header != nil {
		r.Header.Set(header[0], header[1])
	}
	s.ServeHTTP(w, r)
	return w
}

func gzipped(t *testing.T, text string) []byte {
	t.Helper()
	var compressed bytes.Buffer
	compressor := gzip.NewWriter(&compressed)
	_, err := compressor.Write([]byte(text))
	testenv.Must(t, err)
	testenv.Must(t, compressor.Close())
	return compressed.Bytes()
}

func programPath(page string) string {
	return "/" + regexp.MustCompile(`client/\w+/ridgeline.wasm`).FindString(page)
}

func TestTheClientIsCompressedAndCachedByItsContent(t *testing.T) {
	program := gzipped(t, "program")
	s := New(&Client{Program: program, Runtime: []byte("script")}, "", slog.Default())
	page := get(s, "/").Body.String()
	path := programPath(page)
	small := get(s, path, "Accept-Encoding", "br, gzip")
	plain := get(s, path)
	if !strings.Contains(page, `max="7"`) || plain.Body.String() != "program" || !bytes.Equal(small.Body.Bytes(), program) {
		t.Errorf("the page is %s, and %s is %q or %q", page, path, plain.Body, small.Body)
	}
	h := small.Header()
	compressedWasm := h.Get("Content-Encoding") == "gzip" && h.Get("Content-Type") == "application/wasm"
	if !compressedWasm || !strings.Contains(h.Get("Cache-Control"), "immutable") {
		t.Errorf("the headers are %v", h)
	}
	other := New(&Client{Program: program, Runtime: []byte("newer")}, "", slog.Default())
	if get(other, path).Code != http.StatusNotFound {
		t.Error("another client is served at the same path")
	}
}

func TestASavedClientIsSentInTheSmallestFormThatTheVisitorTakes(t *testing.T) {
	client := &Client{Program: gzipped(t, "program"), Runtime: []byte("script")}
	dir := t.TempDir()
	testenv.Must(t, client.Save(dir))
	var err error
	client.Brotli, err = os.ReadFile(filepath.Join(dir, brotliFile))
	testenv.Must(t, err)
	program, err := io.ReadAll(brotli.NewReader(bytes.NewReader(client.Brotli)))
	if err != nil || string(program) != "program" {
		t.Fatalf("%s holds %q: %v", brotliFile, program, err)
	}

	s := New(client, "", slog.Default())
	path := programPath(get(s, "/").Body.String())
	bodies := map[string][]byte{"br": client.Brotli, "gzip": client.Program, "": program}
	for accepted, want := range map[string]string{
		"gzip, deflate, br, zstd": "br",
		"gzip;q=0.5, BR; q=1":     "br",
		"gzip, deflate":           "gzip",
		"br;q=0, gzip":            "gzip",
		"gzip;q=0":                "",
		"identity":                "",
	} {
		w := get(s, path, "Accept-Encoding", accepted)
		if got := w.Header().Get("Content-Encoding"); got != want || !bytes.Equal(w.Body.Bytes(), bodies[want]) {
			t.Errorf("%q got %q, encoded as %q; want %q", accepted, w.Body, got, want)
		}
	}
}

func TestWithoutAClientThePageSaysHowToGetOne(t *testing.T) {
	page := get(New(nil, "", slog.Default()), "/").Body.String()
	if !strings.Contains(page, "go generate") || !strings.Contains(page, "&lt;b&gt;host") {
		t.Errorf("the page is %s", page)
	}
	s := New(nil, t.TempDir(), slog.New(slog.DiscardHandler))
	defer s.Close()
	testenv.Eventually(t, "the page says that the build failed", func() bool {
		return strings.Contains(get(s, "/").Body.String(), "could not be built")
	})
}
