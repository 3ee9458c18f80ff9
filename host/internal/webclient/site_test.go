package webclient

import (
	"bytes"
	"compress/gzip"
	"log/slog"
	"net/http"
	"net/http/httptest"
	"regexp"
	"strings"
	"testing"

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

func TestTheClientIsCompressedAndCachedByItsContent(t *testing.T) {
	var compressed bytes.Buffer
	compressor := gzip.NewWriter(&compressed)
	_, err := compressor.Write([]byte("program"))
	testenv.Must(t, err)
	testenv.Must(t, compressor.Close())
	s := New(&Client{compressed.Bytes(), []byte("script")}, "", slog.Default())
	page := get(s, "/").Body.String()
	path := "/" + regexp.MustCompile(`client/\w+/ridgeline.wasm`).FindString(page)
	small := get(s, path, "Accept-Encoding", "br, gzip")
	plain := get(s, path)
	if !strings.Contains(page, `max="7"`) || plain.Body.String() != "program" || !bytes.Equal(small.Body.Bytes(), compressed.Bytes()) {
		t.Errorf("the page is %s, and %s is %q or %q", page, path, plain.Body, small.Body)
	}
	h := small.Header()
	compressedWasm := h.Get("Content-Encoding") == "gzip" && h.Get("Content-Type") == "application/wasm"
	if !compressedWasm || !strings.Contains(h.Get("Cache-Control"), "immutable") {
		t.Errorf("the headers are %v", h)
	}
	if other := New(&Client{compressed.Bytes(), []byte("newer")}, "", slog.Default()); get(other, path).Code != http.StatusNotFound {
		t.Error("another client is served at the same path")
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
