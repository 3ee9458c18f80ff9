// Package localpg runs a private PostgreSQL as a child process.
package localpg

import (
	"context"
	"crypto/rand"
	"errors"
	"fmt"
	"io/fs"
	"net"
	"net/url"
	"os"
	"os/exec"
	"path/filepath"
	"runtime"
	"strconv"
	"strings"
	"time"

	"github.com/jackc/pgx/v5/pgconn"
)

const (
	superuser    = "ridgeline"
	startTimeout = 2 * time.Minute // crash recovery can be slow
	pollInterval = 25 * time.Millisecond
)

// Config describes a cluster.
type Config struct {
	// Dir holds the cluster, its password and its log. Only one Server may use it
	// at a time, which is for the caller to ensure.
	Dir string
	// Download allows fetching PostgreSQL when no suitable one is installed.
	Download bool
}

// Server is a running PostgreSQL that listens on loopback.
type Server struct {
	// URL connects as a superuser.
	URL string

	dir      string
	password string
	install  installation
	runner   *runner
	exited   chan struct{}
}

// Start starts the cluster, creating it if need be. It never erases data.
func Start(ctx context.Context, c Config) (_ *Server, err error) {
	s := &Server{dir: c.Dir, exited: make(chan struct{})}
	version, err := os.ReadFile(filepath.Join(s.dataDir(), "PG_VERSION"))
	if err != nil && !errors.Is(err, fs.ErrNotExist) {
		return nil, err
	}
	major, _ := strconv.Atoi(strings.TrimSpace(string(version))) // 0 for a new cluster
	if s.install, err = locate(ctx, major, c); err != nil {
		return nil, err
	}
	defer func() {
		if err != nil {
			s.release()
		}
	}()
	if s.runner, err = newRunner(s.home()); err != nil {
		return nil, err
	}
	if s.password, err = loadPassword(filepath.Join(s.home(), "password"), major == 0); err != nil {
		return nil, err
	}
	if major == 0 {
		if err := s.create(ctx); err != nil {
			return nil, err
		}
	}
	ctx, cancel := context.WithTimeout(ctx, startTimeout)
	defer cancel()
	if err := s.stopOrphan(ctx); err != nil {
		return nil, err
	}
	if err := s.launch(ctx); err != nil {
		return nil, err
	}
	return s, nil
}

// home is the folder that PostgreSQL's account owns.
func (s *Server) home() string    { return filepath.Join(s.dir, "postgres") }
func (s *Server) dataDir() string { return filepath.Join(s.home(), "data") }

// LogFile returns the path of PostgreSQL's log.
func (s *Server) LogFile() string { return filepath.Join(s.dir, "postgres.log") }

func (s *Server) urlAt(port string) string {
	return (&url.URL{
		Scheme: "postgres", User: url.UserPassword(superuser, s.password),
		Host: net.JoinHostPort("127.0.0.1", port), Path: "/postgres", RawQuery: "sslmode=disable",
	}).String()
}

func loadPassword(path string, fresh bool) (string, error) {
	if fresh {
		password := rand.Text()
		return password, os.WriteFile(path, []byte(password+"\n"), 0o600)
	}
	password, err := os.ReadFile(path)
	if err != nil {
		return "", fmt.Errorf("cannot read the local database's password: %w", err)
	}
	return strings.TrimSpace(string(password)), nil
}

// create runs initdb in a scratch folder, so that a half-made cluster is never
// taken for a real one.
func (s *Server) create(ctx context.Context) error {
	const scratch = "data.new"
	if err := errors.Join(os.RemoveAll(filepath.Join(s.home(), scratch)), s.runner.give("password")); err != nil {
		return err
	}
	if err := s.run(ctx, "initdb", "--pgdata", s.runner.path(scratch), "--username", superuser, "--pwfile", s.runner.path("password"),
		"--auth", "scram-sha-256", "--encoding", "UTF8", "--locale", "C"); err != nil {
		return err
	}
	return os.Rename(filepath.Join(s.home(), scratch), s.dataDir())
}

func (s *Server) command(ctx context.Context, program string, args ...string) *exec.Cmd {
	cmd := exec.CommandContext(ctx, filepath.Join(s.install.bin, program), args...)
	s.runner.prepare(cmd)
	return cmd
}

func (s *Server) run(ctx context.Context, program string, args ...string) error {
	if output, err := s.command(ctx, program, args...).CombinedOutput(); err != nil {
		return fmt.Errorf("PostgreSQL's %s failed (%w): %s", program, err, lastLines(output))
	}
	return nil
}

func (s *Server) launch(ctx context.Context) error {
	port, err := freePort(ctx)
	if err != nil {
		return err
	}
	log, err := os.OpenFile(s.LogFile(), os.O_WRONLY|os.O_CREATE|os.O_TRUNC, 0o600)
	if err != nil {
		return err
	}
	defer log.Close()
	cmd := s.command(context.WithoutCancel(ctx), "postgres", "-D", s.runner.path("data"), "-p", port,
		"-c", "listen_addresses=127.0.0.1", "-c", "unix_socket_directories=")
	cmd.Stdout, cmd.Stderr = log, log
	started := make(chan error)
	go func() {
		runtime.LockOSThread() // Linux ties the child's life to the thread that started it
		defer close(s.exited)
		err := cmd.Start()
		started <- err
		if err == nil {
			_ = cmd.Wait() // the log has the reason
		}
	}()
	if err := <-started; err != nil {
		return fmt.Errorf("cannot start PostgreSQL: %w", err)
	}
	for s.URL = s.urlAt(port); ping(ctx, s.URL) != nil; {
		select {
		case <-s.exited:
			output, _ := os.ReadFile(s.LogFile())
			return fmt.Errorf("PostgreSQL stopped while starting: %s", lastLines(output))
		case <-ctx.Done():
			_ = cmd.Process.Kill() // it recovers from this at its next start
			<-s.exited
			return fmt.Errorf("PostgreSQL did not become ready (see %s): %w", s.LogFile(), ctx.Err())
		case <-time.After(pollInterval):
		}
	}
	return nil
}

// Exited is closed once PostgreSQL has stopped, for whatever reason.
func (s *Server) Exited() <-chan struct{} { return s.exited }

// Stop shuts PostgreSQL down cleanly and waits for it.
func (s *Server) Stop() error {
	defer s.release()
	select {
	case <-s.exited:
		return nil
	default:
	}
	if err := s.run(context.Background(), "pg_ctl", "stop", "-D", s.runner.path("data"), "-m", "fast", "--no-wait"); err != nil {
		return err
	}
	<-s.exited
	return nil
}

func (s *Server) release() {
	if s.runner != nil {
		s.runner.close()
	}
	if s.install.release != nil {
		_ = s.install.release() // only a lock, which ends with the process anyway
	}
}

func ping(ctx context.Context, url string) error {
	ctx, cancel := context.WithTimeout(ctx, 2*time.Second)
	defer cancel()
	conn, err := pgconn.Connect(ctx, url)
	if err != nil {
		return err
	}
	return conn.Close(ctx)
}

func freePort(ctx context.Context) (string, error) {
	listener, err := new(net.ListenConfig).Listen(ctx, "tcp", "127.0.0.1:0")
	if err != nil {
		return "", err
	}
	return strconv.Itoa(listener.Addr().(*net.TCPAddr).Port), listener.Close()
}

// lastLines returns the end of a program's output as one line.
func lastLines(output []byte) string {
	lines := strings.Split(strings.TrimSpace(string(output)), "\n")
	return strings.Join(lines[max(len(lines)-3, 0):], "; ")
}
