package main

import (
	"context"
	"errors"
	"fmt"

	"github.com/jackc/pgx/v5"
	"github.com/jackc/pgx/v5/pgconn"
	"github.com/jackc/pgx/v5/pgxpool"
)

type keyCommand struct {
	Database databaseFlags `embed:""`

	Create keyCreate `cmd:"" help:"Print a new key. It cannot be shown again."`
	List   keyList   `cmd:"" help:"List the keys in force."`
	Revoke keyRevoke `cmd:"" help:"Revoke a key, which stops the game servers that use it."`
}

// print runs a query and prints each row's one column.
func (c *keyCommand) print(ctx context.Context, query func(*pgxpool.Pool) (pgx.Rows, error)) error {
	return c.Database.with(ctx, func(pool *pgxpool.Pool) error {
		rows, _ := query(pool)
		lines, err := pgx.CollectRows(rows, pgx.RowTo[string])
		for _, line := range lines {
			fmt.Println(line)
		}
		if refusal, ok := errors.AsType[*pgconn.PgError](err); ok {
			const noSchema, noTable = "3F000", "42P01"
			if refusal.Code == noSchema || refusal.Code == noTable {
				return errors.New("the database has no Ridgeline schema; run `ridgelined migrate` first")
			}
			return errors.New(refusal.Message)
		}
		return err
	})
}

type keyCreate struct {
	Name string `arg:"" help:"A name to revoke it by."`
}

func (c keyCreate) Run(ctx context.Context, key *keyCommand) error {
	return key.print(ctx, func(pool *pgxpool.Pool) (pgx.Rows, error) {
		return pool.Query(ctx, `SELECT admin.create_server_key($1)`, c.Name)
	})
}

type keyList struct{}

func (keyList) Run(ctx context.Context, key *keyCommand) error {
	return key.print(ctx, func(pool *pgxpool.Pool) (pgx.Rows, error) {
		return pool.Query(ctx, `SELECT created_at::date || '  ' || name FROM server_keys WHERE revoked_at IS NULL ORDER BY id`)
	})
}

type keyRevoke struct {
	Name string `arg:"" help:"The key's name."`
}

func (c keyRevoke) Run(ctx context.Context, key *keyCommand) error {
	return key.print(ctx, func(pool *pgxpool.Pool) (pgx.Rows, error) {
		return pool.Query(ctx, `SELECT 'Revoked ' || $1::text FROM admin.revoke_server_key($1)`, c.Name)
	})
}
