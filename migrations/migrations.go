// Package migrations holds the database schema. Files are only ever added: a
// released one is never edited.
package migrations

import (
	"context"
	"embed"
	"fmt"

	"github.com/jackc/pgx/v5/pgxpool"
	"github.com/jackc/pgx/v5/stdlib"
	"github.com/pressly/goose/v3"
	"github.com/pressly/goose/v3/lock"
)

//go:embed *.sql
var files embed.FS

// Apply brings a database up to date and returns its schema version. Several
// programs may call it at once. A database newer than the program is refused
// untouched.
func Apply(ctx context.Context, pool *pgxpool.Pool) (version int64, err error) {
	const retrySeconds, retries = 1, 300
	locker, err := lock.NewPostgresSessionLocker(lock.WithLockTimeout(retrySeconds, retries))
	if err != nil {
		return 0, err
	}
	provider, err := goose.NewProvider(goose.DialectPostgres, stdlib.OpenDBFromPool(pool), files, goose.WithSessionLocker(locker))
	if err != nil {
		return 0, err
	}
	defer provider.Close()
	current, target, err := provider.GetVersions(ctx)
	if err != nil {
		return 0, fmt.Errorf("cannot read the schema version: %w", err)
	}
	if current > target {
		return 0, fmt.Errorf("the database has schema version %d and this program knows only %d; run a newer Ridgeline", current, target)
	}
	if _, err := provider.Up(ctx); err != nil {
		return 0, fmt.Errorf("cannot migrate the database, which must be PostgreSQL 14 or newer in UTF-8: %w", err)
	}
	return target, nil
}
