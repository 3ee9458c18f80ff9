package commands

import (
	"context"
	"errors"
	"fmt"

	"github.com/jackc/pgx/v5/pgconn"
	"github.com/jackc/pgx/v5/pgxpool"

	"ridgeline/internal/staff"
)

// admin runs a query on the admin schema and prints each row's one column. The query can
// read its arguments as given[1] and so on, from given.
func (f databaseFlags) admin(ctx context.Context, query string, given ...string) error {
	return f.with(ctx, func(pool *pgxpool.Pool) error {
		rows, _ := pool.Query(ctx, staff.Given+query, given)
		defer rows.Close()
		for rows.Next() {
			fmt.Printf("%s\n", rows.RawValues()[0])
		}
		return explainRefusal(rows.Err())
	})
}

// obey carries out an order with the rights of the database login, and prints what was done.
func (f databaseFlags) obey(ctx context.Context, order staff.Order) error {
	return f.admin(ctx, order.SQL, order.Given...)
}

// explainRefusal words the database's objection to an admin's query.
func explainRefusal(err error) error {
	refusal, refused := errors.AsType[*pgconn.PgError](err)
	if !refused {
		return err
	}
	const (
		noSchema   = "3F000"
		noTable    = "42P01"
		noFunction = "42883"
		notAllowed = "42501"
	)
	switch refusal.Code {
	case noSchema, noTable, noFunction:
		return errors.New("the database has no Ridgeline schema, or an old one; run `ridgelined migrate` first")
	case notAllowed:
		return fmt.Errorf("%s; connect as the database's owner, who can also let other roles manage accounts with admin.grant_to",
			refusal.Message)
	}
	return errors.New(refusal.Message)
}
