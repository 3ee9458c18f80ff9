package loginserver_test

import (
	"context"
	"net"
	"net/http"
	"net/url"
	"os"
	"os/exec"
	"path/filepath"
	"sync/atomic"
	"testing"

	"github.com/jackc/pgx/v5/pgxpool"

	"ridgeline/internal/testenv"
	"ridgeline/loginserver"
	"ridgeline/loginserver/internal/store"
	"ridgeline/migrations"
	"ridgeline/shared/loginapi"
)

// primaryAndStandby starts a PostgreSQL with one account, and a copy of it that is in recovery.
func primaryAndStandby(t *testing.T) (primaryURL, standbyURL string) {
	t.Helper()
	primaryDir, standbyDir := t.TempDir(), t.TempDir()
	first, err := testenv.StartCluster(primaryDir)
	testenv.Must(t, err)
	pool := testenv.Connect(t, first.URL)
	_, err = migrations.Apply(t.Context(), pool)
	testenv.Must(t, err)
	testenv.Exec(t, pool, "SELECT admin.create_account('Alice', '"+goodPassword+"')")
	pool.Close()
	testenv.Must(t, first.Stop())

	cp := exec.CommandContext(t.Context(), testenv.Need(t, "cp"), "-a", filepath.Join(primaryDir, "postgres"), standbyDir)
	testenv.Must(t, cp.Run())
	signal := filepath.Join(standbyDir, "postgres", "data", "standby.signal")
	testenv.Must(t, os.WriteFile(signal, nil, 0o600))
	testenv.Must(t, os.Chmod(signal, 0o666)) // PostgreSQL may run as another user
	run := func(dir string) string {
		server, err := testenv.StartCluster(dir)
		testenv.Must(t, err)
		t.Cleanup(func() { testenv.Must(t, server.Stop()) })
		return server.URL
	}
	return run(primaryDir), run(standbyDir)
}

func hostOf(t *testing.T, databaseURL string) string {
	t.Helper()
	parsed, err := url.Parse(databaseURL)
	testenv.Must(t, err)
	return parsed.Host
}

func TestAnyPoolLeavesAStandbyOnceTheAddressHasMovedOn(t *testing.T) {
	testenv.Long(t)
	t.Parallel()
	primaryURL, standbyURL := primaryAndStandby(t)
	primary := hostOf(t, primaryURL)
	standby := hostOf(t, standbyURL)
	var address atomic.Pointer[string]
	address.Store(&primary)
	config, err := pgxpool.ParseConfig(primaryURL)
	testenv.Must(t, err)
	config.ConnConfig.DialFunc = func(ctx context.Context, network, _ string) (net.Conn, error) {
		return new(net.Dialer).DialContext(ctx, network, *address.Load())
	}
	pool, err := pgxpool.NewWithConfig(t.Context(), config)
	testenv.Must(t, err)
	t.Cleanup(pool.Close)
	f := &fixture{TB: t, url: primaryURL, db: pool}
	f.public = f.replica(loginserver.Config{})

	logIn := func() error {
		_, err := f.public.LogIn(t.Context(), "Alice", goodPassword)
		return err
	}
	ready := func() error { return store.New(pool).Ready(t.Context()) }
	for _, firstAfterwards := range []func() error{logIn, ready} {
		address.Store(&standby)
		pool.Reset() // a failover ends the connections
		f.refused(logIn(), http.StatusServiceUnavailable, loginapi.CodeUnavailable, "")
		if ready() == nil {
			t.Error("a standby counts as ready")
		}
		f.expect("SELECT pg_is_in_recovery()", "true")
		address.Store(&primary)
		testenv.Must(t, firstAfterwards())
	}

	both, err := url.Parse(primaryURL)
	testenv.Must(t, err)
	both.Host = standby + "," + primary
	if testenv.Query(t, testenv.Connect(t, both.String()), "SELECT pg_is_in_recovery()") != "false" {
		t.Error("of two hosts, the standby was chosen")
	}
}
