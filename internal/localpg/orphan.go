package localpg

import (
	"context"
	"errors"
	"fmt"
	"os"
	"path/filepath"
	"strings"
	"time"

	"github.com/jackc/pgx/v5/pgconn"
)

// stopOrphan stops a PostgreSQL that outlived a killed launcher. The process id
// in postmaster.pid may by now be another program's, so it is trusted only once
// the port beside it accepts this cluster's password.
func (s *Server) stopOrphan(ctx context.Context) error {
	const portLine, cannotConnectNow = 3, "57P03"
	for {
		content, _ := os.ReadFile(filepath.Join(s.dataDir(), "postmaster.pid"))
		lines := strings.Split(string(content), "\n")
		if len(lines) <= portLine {
			return nil
		}
		err := ping(ctx, s.urlAt(strings.TrimSpace(lines[portLine])))
		if err == nil {
			return s.run(ctx, "pg_ctl", "stop", "-D", s.runner.path("data"), "-m", "fast")
		}
		if refusal, ok := errors.AsType[*pgconn.PgError](err); !ok || refusal.Code != cannotConnectNow {
			return nil // nothing of ours is there; PostgreSQL clears a stale file itself
		}
		select { // it is starting or stopping
		case <-ctx.Done():
			return fmt.Errorf("an earlier PostgreSQL in %s will not stop: %w", s.dataDir(), ctx.Err())
		case <-time.After(10 * pollInterval):
		}
	}
}
