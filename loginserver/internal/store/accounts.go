package store

import (
	"context"
	"crypto/rand"
	"fmt"
	"net/http"

	"ridgeline/shared/loginapi"
)

// AccountID identifies an account.
type AccountID int64

func nameTaken(name string) error {
	return refuse(http.StatusConflict, loginapi.CodeNameTaken, fmt.Sprintf("the name %q is taken; choose another", name))
}

// CreateAccount adds an account.
func (s *Store) CreateAccount(ctx context.Context, name, passwordHash string) error {
	_, err := s.db.Exec(ctx, `INSERT INTO accounts (name, password_hash) VALUES ($1, $2)`, name, passwordHash)
	return ifDuplicate(err, nameTaken(name))
}

// PasswordHash finds an account by any spelling of its name. The hash is empty
// if there is none.
func (s *Store) PasswordHash(ctx context.Context, name string) (account AccountID, hash string, err error) {
	err = s.db.QueryRow(ctx, `SELECT id, coalesce(password_hash, '') FROM accounts WHERE name_key(name) = name_key($1)`, name).
		Scan(&account, &hash)
	return account, hash, ifNoRows(err, nil)
}

// OpenSession returns a new session's token.
func (s *Store) OpenSession(ctx context.Context, account AccountID) (string, error) {
	token := rand.Text()
	_, err := s.db.Exec(ctx, `INSERT INTO sessions (token_hash, account_id, expires_at) VALUES ($1, $2, now() + interval '30 days')`,
		secretHash(token), account)
	return token, err
}

// Session returns the account that a token belongs to.
func (s *Store) Session(ctx context.Context, token string) (account AccountID, err error) {
	err = s.db.QueryRow(ctx, `SELECT account_id FROM sessions WHERE token_hash = $1 AND expires_at > now()`, secretHash(token)).Scan(&account)
	return account, ifNoRows(err, refuse(http.StatusUnauthorized, loginapi.CodeNoSession, "the session is missing or has ended; log in again"))
}

// CloseSession ends a session.
func (s *Store) CloseSession(ctx context.Context, token string) error {
	_, err := s.db.Exec(ctx, `DELETE FROM sessions WHERE token_hash = $1`, secretHash(token))
	return err
}

// Sweep deletes expired sessions and long-expired tickets.
func (s *Store) Sweep(ctx context.Context) error {
	_, err := s.db.Exec(ctx, `
		WITH old AS (DELETE FROM tickets WHERE expires_at < now() - interval '10 minutes')
		DELETE FROM sessions WHERE expires_at < now()`)
	return err
}
