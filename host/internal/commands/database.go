package commands

import (
	"context"
	"fmt"

	"github.com/jackc/pgx/v5/pgxpool"

	"ridgeline/host/internal/cli"
	"ridgeline/host/internal/stack"
	"ridgeline/internal/database"
	"ridgeline/migrations"
)

type databaseFlags struct {
	DatabaseURL string `env:"RIDGELINE_DATABASE_URL,DATABASE_URL" placeholder:"URL" help:"${database_help}"`
	PoolSize    uint16 `placeholder:"N" help:"The most database connections in a pool (default: one a core, and at least 4)."`
	cli.Local
}

// with runs a command's work on the database.
func (f databaseFlags) with(ctx context.Context, work func(*pgxpool.Pool) error) error {
	if err := f.Fill("--database-url", &f.DatabaseURL, func(a stack.Addresses) string { return a.DatabaseURL }); err != nil {
		return err
	}
	pool, err := database.OpenSized(ctx, f.DatabaseURL, int32(f.PoolSize))
	if err != nil {
		return err
	}
	defer pool.Close()
	return work(pool)
}

type migrateCommand struct {
	Database databaseFlags `embed:""`
}

func (c migrateCommand) Run(ctx context.Context) error {
	return c.Database.with(ctx, func(pool *pgxpool.Pool) error {
		version, err := migrations.Apply(ctx, pool)
		if err == nil {
			fmt.Println("The schema is at version", version)
		}
		return err
	})
}
