package store

import (
	"context"
	"crypto/rand"
	"errors"
	"net/http"
	"time"

	"github.com/jackc/pgx/v5"

	"ridgeline/shared/loginapi"
)

// SessionKind says what a session is for. A token starts with its kind's prefix.
type SessionKind struct {
	Prefix string
	lasts  time.Duration
}

// The kinds of session. A game client remembers its token in a file, so that must not open the console.
var (
	PlayerSession  = SessionKind{lasts: 30 * 24 * time.Hour}
	ConsoleSession = SessionKind{Prefix: "console-", lasts: 12 * time.Hour}
)

var (
	errNoSession = refuse(http.StatusUnauthorized, loginapi.CodeNoSession, "the session is missing or has ended; log in again")
	// ErrChanged is the refusal of a login that raced with a ban or a new password.
	ErrChanged = refuse(http.StatusUnauthorized, loginapi.CodeWrongLogin, "the account has just been changed; try again")
)

// OpenSession returns a new session's token, if the account is still as it was read.
func (s *Store) OpenSession(ctx context.Context, a Account, kind SessionKind) (string, error) {
	token := kind.Prefix + rand.Text()
	err := s.writeRow(ctx, `
		INSERT INTO sessions (token_hash, account_id, expires_at)
		SELECT $1, id, now() + $4::interval FROM accounts
		WHERE id = $2 AND password_hash = $3 AND (banned_until > now()) IS NOT TRUE FOR SHARE
		RETURNING true`, secretHash(token), a.ID, a.Hash, kind.lasts).Scan(new(bool))
	return token, ifNoRows(err, ErrChanged)
}

// Session returns the account that a token belongs to.
func (s *Store) Session(ctx context.Context, token string) (account AccountID, err error) {
	const query = `SELECT account_id FROM sessions WHERE token_hash = $1 AND expires_at > now()`
	err = s.db.QueryRow(ctx, query, secretHash(token)).Scan(&account)
	if errors.Is(err, pgx.ErrNoRows) {
		return 0, s.whyNoSession(ctx, token)
	}
	return account, err
}

// whyNoSession tells of a ban, if that is what ended the session and it is still in force.
func (s *Store) whyNoSession(ctx context.Context, token string) error {
	var ban string
	err := s.db.QueryRow(ctx, `
		SELECT sanction('this account is banned', banned_until, ban_reason)
		FROM banned_sessions b JOIN accounts a ON a.id = b.account_id
		WHERE token_hash = $1 AND expires_at > now() AND banned_until > now()`, secretHash(token)).Scan(&ban)
	if err != nil {
		return ifNoRows(err, errNoSession)
	}
	return refuse(http.StatusForbidden, loginapi.CodeBanned, ban)
}

// CloseSession ends a session.
func (s *Store) CloseSession(ctx context.Context, token string) error {
	return s.write(ctx, `DELETE FROM sessions WHERE token_hash = $1`, secretHash(token))
}

// CloseSessions ends all of an account's, and its play.
func (s *Store) CloseSessions(ctx context.Context, account AccountID) error {
	return s.write(ctx, `SELECT evict($1, 'signed_out', 'this account has been logged out everywhere')`, account)
}
