package store

import (
	"context"
	"errors"
	"net/http"

	"github.com/jackc/pgx/v5"
	"github.com/jackc/pgx/v5/pgconn"

	"ridgeline/internal/staff"
	"ridgeline/shared/loginapi"
)

// Official is an account that may have a role.
type Official struct {
	ID   AccountID
	Name string
	Role staff.Role
}

// Official returns an account with the role that it has now.
func (s *Store) Official(ctx context.Context, id AccountID) (Official, error) {
	rows, _ := s.db.Query(ctx, `SELECT id, name, coalesce(role, '') FROM accounts WHERE id = $1`, id)
	official, err := pgx.CollectOneRow(rows, pgx.RowToStructByPos[Official])
	return official, ifNoRows(err, errNoSession)
}

// Obey carries out an order that a member of staff has given in a place, and returns what was done. The
// database decides whether they may: see act_as in the migrations.
func (s *Store) Obey(ctx context.Context, who AccountID, place string, order staff.Order) (done string, err error) {
	err = s.atomically(ctx, func(tx pgx.Tx) error {
		actAs := staff.Given + `SELECT act_as($2, $3, $4, ` + order.Target + `) FROM given`
		if _, err := tx.Exec(ctx, actAs, order.Given, who, place, string(order.Role)); err != nil {
			return err
		}
		return tx.QueryRow(ctx, staff.Given+order.SQL, order.Given).Scan(&done)
	})
	return done, ifMistaken(err)
}

// AccountBehind returns the name of the account that has a name, or that has a character of that name.
func (s *Store) AccountBehind(ctx context.Context, name string) (account string, err error) {
	err = s.db.QueryRow(ctx, `SELECT name FROM accounts WHERE id = (SELECT account_behind($1))`, name).Scan(&account)
	return account, ifMistaken(err)
}

// Survey runs a query of the admin schema that returns one JSON document.
func (s *Store) Survey(ctx context.Context, query string, args pgx.NamedArgs) (document []byte, err error) {
	// Compiling would take longer than any of these queries.
	const begin = `BEGIN READ ONLY; SET LOCAL jit = off; SET LOCAL plan_cache_mode = force_custom_plan`
	options := pgx.TxOptions{BeginQuery: begin}
	err = pgx.BeginTxFunc(ctx, s.db, options, func(tx pgx.Tx) error {
		return tx.QueryRow(ctx, query, args).Scan(&document)
	})
	missing := refuse(http.StatusNotFound, loginapi.CodeNotFound, "that does not exist, or is not for your role to see")
	return document, ifMistaken(ifNoRows(err, missing))
}

// ifMistaken turns the admin schema's objection to what was typed into a refusal.
func ifMistaken(err error) error {
	failure, ok := errors.AsType[*pgconn.PgError](err)
	switch {
	case ok && failure.Code == noDataFound:
		return refuse(http.StatusNotFound, loginapi.CodeNotFound, failure.Message)
	case ok && isBadData(err):
		return refuse(http.StatusBadRequest, loginapi.CodeBadRequest, failure.Message)
	}
	return ifRefused(err)
}
