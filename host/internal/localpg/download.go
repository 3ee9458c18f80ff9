package localpg

import (
	"context"
	"errors"
	"fmt"
	"io"
	"log/slog"
	"net/http"
	"os"
	"path/filepath"
	"runtime"
	"sync"
	"time"

	embedded "github.com/fergusstrange/embedded-postgres/v2"
)

const downloadsFolder = "downloads"

// downloads are by the major version that a cluster needs, which is 0 for a new one.
var downloads = map[int]embedded.PostgresVersion{
	0:  embedded.V17,
	15: embedded.V15,
	16: embedded.V16,
	17: embedded.V17,
	18: embedded.V18,
}

// download returns a PostgreSQL that is kept in the cluster's folder, and fetches it the first time.
func (s *Server) download(ctx context.Context, version embedded.PostgresVersion, provider embedded.BinaryProvider) (installation, error) {
	cache := filepath.Join(s.dir, downloadsFolder)
	if provider == nil {
		transport := &watchedTransport{patience: time.Minute, reportEvery: 3 * time.Second, log: slog.Default()}
		provider = embedded.DownloadProvider{CacheDir: cache, Client: &http.Client{Transport: transport}}
	}
	got, err := provider.Acquire(ctx, embedded.BinaryRequest{Version: version, GOOS: runtime.GOOS, GOARCH: runtime.GOARCH})
	if err != nil {
		return installation{}, fmt.Errorf("downloading it failed: %w", err)
	}
	install := installation{bin: filepath.Join(got.Dir, "bin"), release: got.Release}

	// Under root, another account has to run these programs.
	entry := filepath.Dir(got.Dir)
	if err := errors.Join(os.Chmod(entry, 0o755), os.Chmod(filepath.Dir(entry), 0o755)); err != nil {
		return install, err
	}
	output, err := s.commandIn(ctx, install.bin, "postgres", "--version").CombinedOutput()
	switch {
	case errors.Is(err, os.ErrPermission):
		return install, fmt.Errorf("the one in %s cannot be run there by PostgreSQL's account; try another --data-dir, "+
			"outside root's home folder and on a disk that allows programs", cache)
	case err != nil && runtime.GOOS == "linux":
		return install, fmt.Errorf("the downloaded one needs glibc 2.36 or musl 1.2.4, and does not run here: %s", s.reason(output, err))
	case err != nil:
		return install, fmt.Errorf("the downloaded one does not run here: %s", s.reason(output, err))
	}
	return install, nil
}

// watchedTransport logs a download's progress. It allows a slow one any time, but gives up on one that has stalled.
type watchedTransport struct {
	patience    time.Duration
	reportEvery time.Duration
	log         *slog.Logger
	announced   sync.Once
}

func (t *watchedTransport) RoundTrip(request *http.Request) (*http.Response, error) {
	t.announced.Do(func() {
		t.log.Info("downloading PostgreSQL, since no suitable one is installed", "from", request.URL.Host)
	})
	ctx, cancel := context.WithCancelCause(request.Context())
	body := &watchedBody{transport: t, cancel: cancel, reported: time.Now()}
	body.stall = time.AfterFunc(t.patience, func() { cancel(fmt.Errorf("nothing arrived for %s", t.patience)) })
	response, err := http.DefaultTransport.RoundTrip(request.WithContext(ctx))
	if err != nil {
		body.stopWatching()
		return nil, err
	}
	body.from = response.Body
	body.total = response.ContentLength
	response.Body = body
	return response, nil
}

type watchedBody struct {
	transport   *watchedTransport
	from        io.ReadCloser
	cancel      context.CancelCauseFunc
	stall       *time.Timer
	done, total int64 // bytes; the total is -1 if it is not known
	reported    time.Time
}

func (b *watchedBody) Read(into []byte) (int, error) {
	n, err := b.from.Read(into)
	b.stall.Reset(b.transport.patience)
	b.done += int64(n)
	if n > 0 && time.Since(b.reported) >= b.transport.reportEvery {
		b.reported = time.Now()
		progress := fmt.Sprintf("%.1f MB", float64(b.done)/1e6)
		if b.total > 0 {
			progress += fmt.Sprintf(" of %.1f MB", float64(b.total)/1e6)
		}
		b.transport.log.Info("downloading PostgreSQL", "done", progress)
	}
	return n, err
}

func (b *watchedBody) Close() error {
	defer b.stopWatching()
	return b.from.Close()
}

func (b *watchedBody) stopWatching() {
	b.stall.Stop()
	b.cancel(nil)
}
