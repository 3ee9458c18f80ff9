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
	"time"
)

func get(s *Site, path string, header ...string) *httptest.ResponseRecorder {
	w, r := httptest.NewRecorder(), httptest.NewRequest(http.MethodGet, path, nil)
	if r.Host = "<b>host"; header != nil {
		r.Header.Set(header[0], header[1])
	}
	s.ServeHTTP(w, r)
	return w
}

func TestTheClientIsCompressedAndCachedByItsContent(t *testing.T) {
	var packed bytes.Buffer
	packer := gzip.NewWriter(&packed)
	if _, err := packer.Write([]byte("program")); err != nil || packer.Close() != nil {
		t.Fatal(err)
	}
	s := New(&Client{packed.Bytes(), []byte("script")}, "", slog.Default())
	page := get(s, "/").Body.String()
	path := "/" + regexp.MustCompile(`client/\w+/ridgeline.wasm`).FindString(page)
	small, plain := get(s, path, "Accept-Encoding", "br, gzip"), get(s, path)
	if !strings.Contains(page, `max="7"`) || plain.Body.String() != "program" || !bytes.Equal(small.Body.Bytes(), packed.Bytes()) {
		t.Errorf("the page is %s, and %s is %q or %q", page, path, plain.Body, small.Body)
	}
	if h := small.Header(); h.Get("Content-Encoding") != "gzip" || h.Get("Content-Type") != "application/wasm" || !strings.Contains(h.Get("Cache-Control"), "immutable") {
		t.Errorf("the headers are %v", h)
	}
	if other := New(&Client{packed.Bytes(), []byte("newer")}, "", slog.Default()); get(other, path).Code != http.StatusNotFound {
		t.Error("another client is served at the same path")
	}
}

func TestWithoutAClientThePageSaysHowToGetOne(t *testing.T) {
	if page := get(New(nil, "", slog.Default()), "/").Body.String(); !strings.Contains(page, "go generate") || !strings.Contains(page, "&lt;b&gt;host") {
		t.Errorf("the page is %s", page)
	}
	s := New(nil, t.TempDir(), slog.New(slog.DiscardHandler))
	defer s.Close()
	for giveUp := time.Now().Add(time.Minute); !strings.Contains(get(s, "/").Body.String(), "could not be built"); time.Sleep(10 * time.Millisecond) {
		if time.Now().After(giveUp) {
			t.Fatalf("a failed build shows %s", get(s, "/").Body)
		}
	}
}
