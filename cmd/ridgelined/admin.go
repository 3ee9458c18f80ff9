package main

import (
	"context"
	"errors"
	"fmt"

	"github.com/jackc/pgx/v5/pgconn"
	"github.com/jackc/pgx/v5/pgxpool"
)

// admin runs a query on the admin schema and prints each row's one column. The query can
// read its arguments as given[1] and so on, from given.
func (f databaseFlags) admin(ctx context.Context, query string, given ...string) error {
	return f.with(ctx, func(pool *pgxpool.Pool) error {
		rows, _ := pool.Query(ctx, `WITH given (given) AS (SELECT $1::text[]) `+query, given)
		defer rows.Close()
		for rows.Next() {
			fmt.Printf("%s\n", rows.RawValues()[0])
		}
		refusal, refused := errors.AsType[*pgconn.PgError](rows.Err())
		const noSchema, noTable, noFunction = "3F000", "42P01", "42883"
		switch {
		case !refused:
			return rows.Err()
		case refusal.Code == noSchema || refusal.Code == noTable || refusal.Code == noFunction:
			return errors.New("the database has no Ridgeline schema, or an old one; run `ridgelined migrate` first")
		}
		return errors.New(refusal.Message)
	})
}
