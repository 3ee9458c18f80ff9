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
	"strconv"
	"strings"
	"time"

	embedded "github.com/fergusstrange/embedded-postgres/v2"
)

const (
	superuser    = "ridgeline"
	startTimeout = 2 * time.Minute // crash recovery can be slow
	pollInterval = 25 * time.Millisecond
	exitGrace    = 2 * time.Second // from removing its pid file to being seen to exit
)

// Config describes a cluster.
type Config struct {
	// Dir holds the cluster, its password and its log. Only one Server may use it
	// at a time, which is for the caller to ensure.
	Dir string
	// Download allows fetching PostgreSQL when no suitable one is installed.
	Download bool

	folders  []string                // where to look for PostgreSQL, or nil for the usual places
	provider embedded.BinaryProvider // where to download it from, or nil for its publisher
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
func Start(ctx context.Context, c Config) (*Server, error) {
	s := &Server{dir: c.Dir, exited: make(chan struct{})}
	if err := s.start(ctx, c); err != nil {
		s.release()
		return nil, s.withRemedy(err)
	}
	return s, nil
}

func (s *Server) start(ctx context.Context, c Config) error {
	major, err := s.storedMajor()
	if err != nil {
		return err
	}
	s.runner, err = newRunner(s.home())
	if err != nil {
		return err
	}
	s.install, err = s.locate(ctx, major, c)
	if err != nil {
		return err
	}
	if major == 0 {
		if err := s.create(ctx); err != nil {
			return err
		}
	}
	s.repairCopy()
	password, err := os.ReadFile(s.passwordPath())
	if err != nil {
		return fmt.Errorf("cannot read the local database's password: %w", err)
	}
	s.password = strings.TrimSpace(string(password))

	ctx, cancel := context.WithTimeout(ctx, startTimeout)
	defer cancel()
	if err := s.stopOrphan(ctx); err != nil {
		return err
	}
	return s.launch(ctx)
}

// Exists reports whether a folder may hold a cluster. If it cannot tell, Start says why.
func Exists(dir string) bool {
	_, err := os.Stat((&Server{dir: dir}).dataDir())
	return !errors.Is(err, fs.ErrNotExist)
}

// storedMajor returns the major version of PostgreSQL that made the cluster, or 0 if there is none yet.
func (s *Server) storedMajor() (int, error) {
	path := filepath.Join(s.dataDir(), "PG_VERSION")
	version, err := os.ReadFile(path)
	if err != nil && !errors.Is(err, fs.ErrNotExist) {
		return 0, err
	}
	major, _ := strconv.Atoi(strings.TrimSpace(string(version)))
	if entries, _ := os.ReadDir(s.dataDir()); major == 0 && len(entries) > 0 {
		return 0, fmt.Errorf("%s is missing or damaged; restore the data from a backup, or use another --data-dir", path)
	}
	return major, nil
}

// home is the folder that PostgreSQL's account owns.
func (s *Server) home() string    { return filepath.Join(s.dir, "postgres") }
func (s *Server) dataDir() string { return filepath.Join(s.home(), "data") }

// LogFile returns the path of PostgreSQL's log.
func (s *Server) LogFile() string { return filepath.Join(s.dir, "postgres.log") }

func (s *Server) urlAt(port string) string {
	return (&url.URL{
		Scheme:   "postgres",
		User:     url.UserPassword(superuser, s.password),
		Host:     net.JoinHostPort("127.0.0.1", port),
		Path:     "/postgres",
		RawQuery: "sslmode=disable",
	}).String()
}

func (s *Server) passwordPath() string { return filepath.Join(s.home(), "password") }

// newPassword waits for the disk, or a power cut could leave a cluster whose password nobody has.
func (s *Server) newPassword() error {
	file, err := os.OpenFile(s.passwordPath(), os.O_WRONLY|os.O_CREATE|os.O_TRUNC, 0o600)
	if err != nil {
		return err
	}
	_, err = file.WriteString(rand.Text() + "\n")
	return errors.Join(err, file.Sync(), file.Close(), s.runner.give("password"))
}

// create runs initdb in a scratch folder, so that a half-made cluster is never
// taken for a real one.
func (s *Server) create(ctx context.Context) error {
	const scratch = "data.new"
	if err := errors.Join(os.RemoveAll(filepath.Join(s.home(), scratch)), s.newPassword()); err != nil {
		return err
	}
	err := s.run(ctx, "initdb", "--pgdata", s.runner.path(scratch), "--username", superuser, "--pwfile", s.runner.path("password"),
		"--auth", "scram-sha-256", "--encoding", "UTF8", "--locale", "C")
	if err != nil {
		return err
	}
	_ = os.Remove(s.dataDir()) // in case it is there, but empty
	return os.Rename(filepath.Join(s.home(), scratch), s.dataDir())
}

func (s *Server) command(ctx context.Context, program string, args ...string) *exec.Cmd {
	return s.commandIn(ctx, s.install.bin, program, args...)
}

func (s *Server) commandIn(ctx context.Context, bin, program string, args ...string) *exec.Cmd {
	cmd := exec.CommandContext(ctx, filepath.Join(bin, program), args...)
	// On macOS postgres exits without a valid locale. This one also keeps its messages in English, for withRemedy.
	cmd.Env = append(os.Environ(), "LC_ALL=C")
	s.runner.prepare(cmd)
	return cmd
}

func (s *Server) run(ctx context.Context, program string, args ...string) error {
	if output, err := s.command(ctx, program, args...).CombinedOutput(); err != nil {
		return fmt.Errorf("PostgreSQL's %s failed: %s", program, s.reason(output, err))
	}
	return nil
}

// Exited is closed once PostgreSQL has stopped, for whatever reason.
func (s *Server) Exited() <-chan struct{} { return s.exited }

// Stop shuts PostgreSQL down cleanly and waits for it.
func (s *Server) Stop() error {
	defer s.release()
	return s.shutDown()
}

func (s *Server) shutDown() error {
	select {
	case <-s.exited:
		return nil
	default:
	}
	err := s.run(context.Background(), "pg_ctl", "stop", "-D", s.runner.path("data"), "-m", "fast", "--no-wait")
	if err != nil {
		// pg_ctl also fails if PostgreSQL is just then ending by itself.
		select {
		case <-s.exited:
			return nil
		case <-time.After(exitGrace):
			return err
		}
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
