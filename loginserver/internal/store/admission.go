package store

import (
	"context"
	"errors"
	"net/http"
	"net/netip"

	"github.com/jackc/pgx/v5/pgconn"

	"ridgeline/shared/loginapi"
)

// ownRefusal is the code with which refuse, in the migrations, fails.
const ownRefusal = "RL001"

// ifRefused turns the failure of the database's refuse into a refusal.
func ifRefused(err error) error {
	failure, ok := errors.AsType[*pgconn.PgError](err)
	if !ok || failure.Code != ownRefusal {
		return err
	}
	status := http.StatusForbidden
	switch failure.Detail {
	case loginapi.CodeNameTaken:
		status = http.StatusConflict
	case loginapi.CodeMaintenance:
		status = http.StatusServiceUnavailable
	}
	return refuse(status, failure.Detail, failure.Message)
}

// CheckAddress refuses an address that is banned, unless the account is staff.
func (s *Store) CheckAddress(ctx context.Context, from netip.Addr, account AccountID) error {
	_, err := s.db.Exec(ctx, `SELECT check_address($1, $2)`, from, account)
	return ifRefused(err)
}

// Greeting returns the notice of any maintenance, and the message of the day if there is one.
func (s *Store) Greeting(ctx context.Context) (lines []string, err error) {
	err = s.db.QueryRow(ctx, `SELECT greeting()`).Scan(&lines)
	return lines, err
}
