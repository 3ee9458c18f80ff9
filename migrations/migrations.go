// Package migrations holds the database schema. Files are only ever added: a
// released one is never edited.
package migrations

import (
	"context"
	"embed"
	"fmt"
	"io/fs"
	"time"

	"github.com/jackc/pgx/v5"
	"github.com/jackc/pgx/v5/pgxpool"
	"github.com/jackc/pgx/v5/stdlib"
	"github.com/pressly/goose/v3"

	"ridgeline/internal/database"
)

//go:embed *.sql
var files embed.FS

// Files returns the migrations, each of which is named after its version.
func Files() fs.FS { return files }

const maxAttempts = 10

// Apply brings a database up to date and returns its schema version. Several
// programs may call it at once. A database newer than the program is refused
// untouched.
func Apply(ctx context.Context, pool *pgxpool.Pool) (version int64, err error) {
	provider, err := goose.NewProvider(goose.DialectPostgres, stdlib.OpenDBFromPool(pool), files)
	if err != nil {
		return 0, err
	}
	defer provider.Close()
	// The lock belongs to a transaction, since a pooler such as PgBouncer does not keep sessions.
	// Its connection is not the pool's, which may have room for only one.
	guard, err := pgx.ConnectConfig(ctx, pool.Config().ConnConfig)
	if err != nil {
		return 0, err
	}
	defer guard.Close(context.WithoutCancel(ctx))
	if _, err := guard.Exec(ctx, fmt.Sprintf("BEGIN; SELECT pg_advisory_xact_lock(%d)", database.SchemaLock)); err != nil {
		return 0, fmt.Errorf("cannot lock the schema: %w", err)
	}
	current, target, err := provider.GetVersions(ctx)
	if err != nil {
		return 0, explain(err, pool.Config().ConnConfig)
	}
	if current > target {
		return 0, fmt.Errorf("the database has schema version %d and this program knows only %d; run a newer Ridgeline", current, target)
	}
	if err := upgrade(ctx, provider); err != nil {
		return 0, explain(err, pool.Config().ConnConfig)
	}
	return target, nil
}

// upgrade applies what is missing. While a migration waits to lock a table, everyone else waits behind it.
// So each gives up after a second, and is tried again after play has had a turn.
func upgrade(ctx context.Context, provider *goose.Provider) error {
	for attempt := 1; ; attempt++ {
		_, err := provider.Up(ctx)
		if !metLock(err) || attempt == maxAttempts {
			return err
		}
		select {
		case <-ctx.Done():
			return err
		case <-time.After(time.Second):
		}
	}
}
