// Package backup saves and restores Ridgeline's part of a database, with PostgreSQL's own programs.
package backup

import (
	"context"
	"errors"
	"fmt"

	"github.com/jackc/pgx/v5"
	"github.com/jackc/pgx/v5/pgxpool"

	"ridgeline/internal/database"
)

// Database is one to save or restore.
type Database struct {
	URL     string
	Folders []string // where pg_dump, pg_restore and psql may be
}

// session is a connection to a Database, and what was found there.
type session struct {
	Database
	conn    *pgx.Conn
	major   int    // PostgreSQL's version
	home    string // the schema that holds Ridgeline's tables, or would
	version int64  // of Ridgeline's schema, or 0 if there is none
}

func (d Database) with(ctx context.Context, work func(*session) error) error {
	pool, err := database.OpenSized(ctx, d.URL, 1)
	if err != nil {
		return err
	}
	defer pool.Close()
	conn, err := pool.Acquire(ctx)
	if err != nil {
		return err
	}
	defer conn.Release()
	s := &session{Database: d, conn: conn.Conn()}
	if err := s.refusePooler(ctx); err != nil {
		return err
	}
	if err := s.inspect(ctx); err != nil {
		return err
	}
	return work(s)
}

func (s *session) inspect(ctx context.Context) error {
	var installed bool
	err := s.conn.QueryRow(ctx, `
		SELECT current_setting('server_version_num')::integer / 10000, coalesce(nspname, current_schema(), ''), c.oid IS NOT NULL
		FROM to_regclass($1) found LEFT JOIN pg_class c ON c.oid = found LEFT JOIN pg_namespace n ON n.oid = relnamespace`,
		versionTable).Scan(&s.major, &s.home, &installed)
	if err != nil || !installed {
		return err
	}
	if err := s.conn.QueryRow(ctx, versionQuery).Scan(&s.version); err != nil {
		return fmt.Errorf("%w; connect as the role that owns Ridgeline's tables", err)
	}
	if s.version > Latest() {
		return tooNew("the database", s.version)
	}
	return nil
}

const versionQuery = "SELECT coalesce(max(version_id), 0) FROM " + versionTable

// tooNew is for a schema whose objects this program cannot tell from other people's.
func tooNew(what string, version int64) error {
	return fmt.Errorf("%s has schema version %d and this program knows only %d; use a newer Ridgeline", what, version, Latest())
}

// IsOutdated reports whether a database has a schema that this program would upgrade. If the version cannot be read,
// the database is new, or migrating it fails with a better reason.
func IsOutdated(ctx context.Context, pool *pgxpool.Pool) bool {
	var version int64
	err := pgx.BeginFunc(ctx, pool, func(tx pgx.Tx) error {
		if _, err := tx.Exec(ctx, "SELECT pg_advisory_xact_lock($1)", database.SchemaLock); err != nil { // another may be upgrading it
			return err
		}
		return tx.QueryRow(ctx, versionQuery).Scan(&version)
	})
	return err == nil && version > 0 && version < Latest()
}

// refusePooler fails if clients take turns on the server's sessions. PostgreSQL's programs empty their session's
// search_path, which would then break the queries of whoever came next.
func (s *session) refusePooler(ctx context.Context) error {
	const (
		query = "SELECT pg_backend_pid()"
		tries = 3
	)
	var first uint32
	err := s.conn.QueryRow(ctx, query).Scan(&first)
	if err != nil || first == s.conn.PgConn().PID() { // no proxy is in between
		return err
	}
	other, err := pgx.ConnectConfig(ctx, s.conn.Config())
	if err != nil {
		return err
	}
	defer other.Close(ctx)
	for range tries {
		var ours, theirs uint32
		if err := errors.Join(other.QueryRow(ctx, query).Scan(&theirs), s.conn.QueryRow(ctx, query).Scan(&ours)); err != nil {
			return err
		}
		if ours != first || theirs == first {
			return errors.New("the database's address leads to a pooler in transaction mode, such as PgBouncer, " +
				"whose other clients pg_dump would disturb; give --database-url the address of PostgreSQL itself")
		}
	}
	return nil
}

// column returns the one column of a query.
func (s *session) column(ctx context.Context, query string, args ...any) ([]string, error) {
	rows, _ := s.conn.Query(ctx, query, args...)
	return pgx.CollectRows(rows, pgx.RowTo[string])
}
