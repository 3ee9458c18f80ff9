package store

import (
	"context"
	"fmt"
	"net/http"
	"net/netip"

	"github.com/jackc/pgx/v5"

	"ridgeline/shared/loginapi"
)

// AccountID identifies an account.
type AccountID int64

// Account is what logging in needs of one. For an unknown name, it is all zero.
type Account struct {
	ID   AccountID
	Name string
	Hash string // "" if it has no password
	Ban  string // as the player should read it; "" if there is none
}

// ifBadName turns the database's objection to a name into a refusal.
func ifBadName(err error, name string) error {
	switch codeOf(err) {
	case uniqueViolation:
		return refuse(http.StatusConflict, loginapi.CodeNameTaken, fmt.Sprintf("the name %q is taken; choose another", name))
	case checkViolation:
		return refuse(http.StatusBadRequest, loginapi.CodeBadName, "that name has characters that are invisible or are not letters")
	}
	return ifRefused(err)
}

// CreateAccount adds a player's own account: see register_account in the migrations.
func (s *Store) CreateAccount(ctx context.Context, name, passwordHash, invite string, from netip.Addr) error {
	err := s.write(ctx, `SELECT register_account($1, $2, $3, $4)`, name, passwordHash, from, invite)
	return ifBadName(err, name)
}

const selectAccount = `
	SELECT id, name, coalesce(password_hash, ''), coalesce(sanction('this account is banned', banned_until, ban_reason), '')
	FROM accounts `

// AccountNamed finds an account by any spelling of its name. Of namesakes, it finds the one that is spelt so, or else the oldest.
func (s *Store) AccountNamed(ctx context.Context, name string) (Account, error) {
	rows, _ := s.db.Query(ctx, selectAccount+`
		WHERE name_key(name) = name_key($1) ORDER BY narrow_name_key(name) = narrow_name_key($1) DESC, id LIMIT 1`, name)
	a, err := pgx.CollectOneRow(rows, pgx.RowToStructByPos[Account])
	return a, ifNoRows(err, nil)
}

// Account returns an account that had a session a moment ago.
func (s *Store) Account(ctx context.Context, id AccountID) (Account, error) {
	rows, _ := s.db.Query(ctx, selectAccount+`WHERE id = $1`, id)
	a, err := pgx.CollectOneRow(rows, pgx.RowToStructByPos[Account])
	return a, ifNoRows(err, errNoSession)
}

// SetHash replaces the hash that the account was read with. Unless the password is the same,
// that logs it out everywhere.
func (s *Store) SetHash(ctx context.Context, a Account, hash string, samePassword bool) error {
	return s.atomically(ctx, func(tx pgx.Tx) error {
		if samePassword {
			if _, err := tx.Exec(ctx, `SET LOCAL ridgeline.task = 'rehash'`); err != nil {
				return err
			}
		}
		const update = `UPDATE accounts SET password_hash = $3 WHERE id = $1 AND password_hash = $2 RETURNING true`
		err := tx.QueryRow(ctx, update, a.ID, a.Hash, hash).Scan(new(bool))
		return ifNoRows(err, ErrChanged)
	})
}
