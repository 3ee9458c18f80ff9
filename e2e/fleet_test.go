//go:build unix

package e2e

import (
	"fmt"
	"net/url"
	"os"
	"path/filepath"
	"strconv"
	"strings"
	"sync"
	"syscall"
	"testing"

	"ridgeline/internal/testenv"
)

// fleet is a deployment of real processes, any of which can be killed. Login servers are behind
// a front and PostgreSQL is behind a relay, so that their addresses outlast them.
type fleet struct {
	*realm
	front      *front
	relay      *relay
	postgres   *testenv.Cluster
	dir        string // PostgreSQL's
	world      string
	flags      []string                    // more for each game server
	loginFlags []string                    // and for each login server
	running    map[string]*testenv.Process // by name; login servers' start with "login"
	logs       []*testenv.Output
}

func startFleet(t *testing.T, world string, names ...string) *fleet {
	t.Helper()
	f := &fleet{
		realm:   &realm{T: t},
		front:   startFront(t),
		relay:   startRelay(t, "", 0, 0),
		dir:     t.TempDir(),
		world:   world,
		running: map[string]*testenv.Process{},
	}
	database := f.startPostgres()
	t.Cleanup(func() { testenv.Must(t, f.postgres.Stop()) })
	database.Host = f.relay.address
	f.realm = realmAt(t, testenv.Addresses{LoginURL: f.front.url, DatabaseURL: database.String()})
	expectSuccess(t, ridgelined(t, "migrate", "--database-url", f.DatabaseURL))
	f.ServerKey = testenv.Query(t, f.db, "SELECT admin.create_server_key('fleet')")
	for _, name := range names {
		f.up(name)
	}
	t.Cleanup(func() {
		for _, log := range f.logs {
			for _, secret := range append(f.front.secrets(), password) {
				if strings.Contains(log.String(), secret) {
					t.Errorf("the secret %q is in a log", secret)
				}
			}
		}
	})
	return f
}

func (f *fleet) startPostgres() *url.URL {
	f.Helper()
	var started *testenv.Cluster
	testenv.Eventually(f, "PostgreSQL starts", func() bool { // after a crash, the old processes must first be gone
		started, _ = testenv.StartCluster(f.dir)
		return started != nil
	})
	u, err := url.Parse(started.URL)
	testenv.Must(f, err)
	f.postgres = started
	f.relay.aim(u.Host)
	if f.db != nil {
		f.db.Reset()
	}
	return u
}

// postmaster returns the id of PostgreSQL's first process.
func (f *fleet) postmaster() int {
	f.Helper()
	lock, err := os.ReadFile(filepath.Join(f.dir, "postgres", "data", "postmaster.pid"))
	testenv.Must(f, err)
	pid, err := strconv.Atoi(strings.Fields(string(lock))[0])
	testenv.Must(f, err)
	return pid
}

// pausePostgres stops all its processes where they are, and returns how to let them go on.
func (f *fleet) pausePostgres() (resume func()) {
	f.Helper()
	pids := []int{f.postmaster()}
	for field := range strings.FieldsSeq(testenv.Query(f, f.db, "SELECT string_agg(pid::text, ' ') FROM pg_stat_activity")) {
		pid, err := strconv.Atoi(field)
		testenv.Must(f, err)
		pids = append(pids, pid)
	}
	signalAll := func(s syscall.Signal) {
		for _, pid := range pids {
			_ = syscall.Kill(pid, s) // a connection may have just closed
		}
	}
	signalAll(syscall.SIGSTOP)
	resume = sync.OnceFunc(func() { signalAll(syscall.SIGCONT) })
	f.Cleanup(resume)
	return resume
}

// crashPostgres stops it with no checkpoint, so that it must recover.
func (f *fleet) crashPostgres() {
	f.Helper()
	pid := f.postmaster()
	testenv.Must(f, syscall.Kill(pid, syscall.SIGQUIT))
	testenv.Eventually(f, "PostgreSQL is gone", func() bool { return syscall.Kill(pid, 0) != nil })
	testenv.Must(f, f.postgres.Stop())
}

// spawn starts a server without waiting for it.
func (f *fleet) spawn(name string, more ...string) *testenv.Process {
	f.Helper()
	args := []string{"game", "--name", name, "--login", f.LoginURL, "--key", f.ServerKey, "--world", f.world}
	args = append(args, f.flags...)
	isLogin := strings.HasPrefix(name, "login")
	if isLogin {
		args = append([]string{"login", "--database-url", f.DatabaseURL}, f.loginFlags...)
	}
	args = append(args, "--listen", "127.0.0.1:0")
	p := ridgelined(f.T, append(args, more...)...)
	f.running[name] = p
	f.logs = append(f.logs, &p.Stderr)
	if isLogin {
		f.front.add(p)
	} else { // at the end the login servers go too, and it would wait for them
		f.Cleanup(func() { _ = p.Process.Kill() })
	}
	return p
}

func (f *fleet) up(name string, more ...string) {
	f.Helper()
	f.spawn(name, more...).Await(f, " is ")
}

func (f *fleet) signal(name string, s syscall.Signal) {
	f.Helper()
	p := f.running[name]
	err := p.Process.Signal(s)
	if err == nil && s == syscall.SIGKILL {
		p.Status(f)
	}
}

// stop sends SIGTERM and expects a clean exit.
func (f *fleet) stop(name string) {
	f.Helper()
	f.signal(name, syscall.SIGTERM)
	expectSuccess(f.T, f.running[name])
}

func (r *realm) awaitOnline(n int) {
	r.Helper()
	r.await(fmt.Sprint(n, " are playing"), fmt.Sprintf("SELECT count(*) = %d FROM admin.online", n))
}
