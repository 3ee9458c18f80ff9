package localpg_test

import (
	"context"
	"log/slog"
	"net/http"
	"net/http/httptest"
	"os"
	"path/filepath"
	"strings"
	"testing"
	"time"

	embedded "github.com/fergusstrange/embedded-postgres/v2"

	"ridgeline/host/internal/localpg"
	"ridgeline/internal/testenv"
)

// openFolder can be reached by the account that PostgreSQL gets under root.
func openFolder(t *testing.T) string {
	t.Helper()
	dir := t.TempDir()
	testenv.Must(t, os.Chmod(filepath.Dir(dir), 0o755))
	return dir
}

// scripted makes an installation, in cache/entry/postgres, whose programs all run one script.
func scripted(t *testing.T, cache, script string) (dir string) {
	t.Helper()
	dir = filepath.Join(cache, "entry", "postgres")
	testenv.Must(t, os.MkdirAll(filepath.Join(dir, "bin"), 0o755))
	for _, program := range []string{"postgres", "initdb", "pg_ctl"} {
		testenv.Must(t, os.WriteFile(filepath.Join(dir, "bin", program), []byte("#!/bin/sh\n"+script), 0o755))
	}
	return dir
}

func providing(dir string) embedded.BinaryProvider {
	return embedded.ProviderFunc(func(context.Context, embedded.BinaryRequest) (*embedded.Installation, error) {
		return &embedded.Installation{Dir: dir}, nil
	})
}

func TestASlowDownloadShowsProgressAndOnlyAStalledOneIsGivenUp(t *testing.T) {
	t.Parallel()
	const patience, pieces = 2 * time.Second, 30
	mirror := httptest.NewServer(http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
		w.Header().Set("Content-Length", "4000000")
		for range pieces {
			_, _ = w.Write(make([]byte, 100_000)) // the client's log shows what arrived
			_ = http.NewResponseController(w).Flush()
			time.Sleep(patience / 20)
		}
		<-r.Context().Done()
	}))
	defer mirror.Close()
	var log testenv.Output
	client := localpg.WatchedClient(patience, slog.New(slog.NewTextHandler(&log, nil)))
	provider := embedded.DownloadProvider{CacheDir: t.TempDir(), BaseURL: mirror.URL, Client: client}
	expectRefusal(t, localpg.Isolated(t.TempDir(), provider), "apt install postgresql", "nothing arrived for 2s")
	if !strings.Contains(log.String(), "3.0 MB of 4.0 MB") {
		t.Error(log.String())
	}
}

func TestADownloadThatCannotRunSaysToInstall(t *testing.T) {
	old := scripted(t, openFolder(t), `echo "postgres: libc.so.6: version GLIBC_2.36 not found" >&2; exit 1`)
	expectRefusal(t, localpg.Isolated(t.TempDir(), providing(old)), "apt install postgresql", "needs glibc 2.36", "GLIBC_2.36 not found")

	testenv.Must(t, os.Chmod(filepath.Join(old, "bin", "postgres"), 0o644))
	expectRefusal(t, localpg.Isolated(t.TempDir(), providing(old)), "try another --data-dir")
}

func TestAnInstallationWithoutPgcryptoIsPassedOver(t *testing.T) {
	testenv.Long(t)
	whole := start(t, t.TempDir()).Bin()

	// PostgreSQL finds its other files relative to its programs, so a copy of them can go without some.
	root := openFolder(t)
	shell(t, `bin=$(dirname "$(realpath "$1/postgres")"); share=$("$bin/pg_config" --sharedir)
		mkdir -p "$2$bin" "$2$share"; cp "$bin/postgres" "$bin/initdb" "$bin/pg_ctl" "$2$bin"; ln -s "$2$bin" "$2/programs"
		cp -r "$share/." "$2$share"; rm "$2$share"/extension/pgcrypto*`, whole, root)
	bare := filepath.Join(root, "programs")
	expectRefusal(t, localpg.Isolated(t.TempDir(), nil, bare), "lacks the extension pgcrypto", "postgresql-contrib")

	// The download stands in for it, and shows the locale that it is given.
	t.Setenv("LC_ALL", "no_SUCH.locale")
	downloaded := scripted(t, openFolder(t), `[ "$LC_ALL" = C ] && exec "`+whole+`/$(basename "$0")" "$@"`)
	server, err := localpg.Start(t.Context(), localpg.Isolated(t.TempDir(), providing(downloaded), bare))
	testenv.Must(t, err)
	defer func() { testenv.Must(t, server.Stop()) }()
	testenv.Exec(t, testenv.Connect(t, server.URL), "CREATE EXTENSION pgcrypto")
}
