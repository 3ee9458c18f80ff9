package localpg

import (
	"context"
	"crypto/rand"
	"errors"
	"fmt"
	"io/fs"
	"os"
	"path/filepath"
	"strconv"
	"strings"
	"time"

	"github.com/jackc/pgx/v5/pgconn"
)

// pidFile is how PostgreSQL marks a cluster as in use.
const pidFile = "postmaster.pid"

func (s *Server) pidPath() string { return filepath.Join(s.dataDir(), pidFile) }

// holder is the PostgreSQL that a pidFile names. What the file does not give is left empty.
type holder struct {
	pid  int
	port string
}

func (s *Server) readHolder() (holder, error) {
	const portLine = 3
	content, err := os.ReadFile(s.pidPath())
	lines := strings.Split(string(content), "\n")
	var h holder
	h.pid, _ = strconv.Atoi(strings.TrimSpace(lines[0]))
	h.pid = max(h.pid, -h.pid) // it is negative in single-user mode
	if len(lines) > portLine {
		h.port = strings.TrimSpace(lines[portLine])
	}
	return h, err
}

// stopOrphan stops a PostgreSQL that outlived a killed launcher, or removes the pidFile of one that
// is not using this folder. Should that be mistaken, PostgreSQL still refuses to run twice on a
// cluster, since it also looks for the other's shared memory.
func (s *Server) stopOrphan(ctx context.Context) error {
	const cannotConnectNow = "57P03"
	for {
		h, err := s.readHolder()
		if errors.Is(err, fs.ErrNotExist) {
			return nil
		}
		if err != nil {
			return err
		}
		// A power cut can leave the file empty or zeroed, and a restart gives its id to another program.
		if h.pid == 0 || isStranger(h.pid, s.dataDir()) {
			return os.Remove(s.pidPath())
		}
		if h.port == "" {
			return nil
		}

		ours, err := s.servesThisFolder(ctx, h.port)
		refusal, refused := errors.AsType[*pgconn.PgError](err)
		switch {
		case ours:
			return s.run(ctx, "pg_ctl", "stop", "-D", s.runner.path("data"), "-m", "fast")
		case err == nil: // this folder was copied from under that server
			return os.Remove(s.pidPath())
		case !refused || refusal.Code != cannotConnectNow:
			return nil // nothing of ours is there; PostgreSQL clears a stale file itself
		}
		select { // it is starting or stopping
		case <-ctx.Done():
			return fmt.Errorf("an earlier PostgreSQL in %s will not stop: %w", s.dataDir(), ctx.Err())
		case <-time.After(10 * pollInterval):
		}
	}
}

// servesThisFolder asks a server whether it sees a file that has just been made here. A copy of a
// cluster has the same password as its original and, under root, even the same path.
func (s *Server) servesThisFolder(ctx context.Context, port string) (bool, error) {
	ctx, cancel := context.WithTimeout(ctx, 10*time.Second)
	defer cancel()
	conn, err := pgconn.Connect(ctx, s.urlAt(port))
	if err != nil {
		return false, err
	}
	defer conn.Close(ctx)
	name := "probe-" + rand.Text()
	probe := filepath.Join(s.dataDir(), name)
	if err := os.WriteFile(probe, nil, 0o600); err != nil {
		return false, err
	}
	defer os.Remove(probe)
	result := conn.ExecParams(ctx, "SELECT FROM pg_ls_dir('.') AS name WHERE name = $1", [][]byte{[]byte(name)}, nil, nil, nil).Read()
	return result.CommandTag.RowsAffected() == 1, result.Err
}
