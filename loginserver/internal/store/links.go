package store

import (
	"context"
	"crypto/rand"
	"errors"

	"github.com/jackc/pgx/v5"

	"ridgeline/shared/loginapi"
)

// The purposes of a Link, which are also the first parts of their paths.
const (
	PurposeReset   = "reset"
	PurposeConfirm = "confirm"
)

const (
	// maxEmailedResets is how many links an account can have in force, and so how many a stranger can have it sent in an hour.
	maxEmailedResets = 3
	// maxAccountsByEmail is how many of the accounts that share an address are found by it.
	maxAccountsByEmail = 5
)

// ErrDeadLink says that a link is unknown, used or expired.
var ErrDeadLink = errors.New("the link is not in force")

// Link lets whoever has its token do one thing to an account, once.
type Link struct {
	Token   string
	Purpose string
	Account string
	Email   string // that it is sent to, or "" if an admin made it
}

// Link returns one that is in force, and leaves it so.
func (s *Store) Link(ctx context.Context, purpose, token string) (Link, error) {
	l := Link{Token: token, Purpose: purpose}
	err := s.db.QueryRow(ctx, `
		SELECT a.name, coalesce(l.address, '') FROM links l JOIN accounts a ON a.id = l.account_id
		WHERE token_hash = $1 AND purpose = $2 AND expires_at > now()`, secretHash(token), purpose).Scan(&l.Account, &l.Email)
	return l, ifNoRows(err, ErrDeadLink)
}

// EndLink is for one that could not be sent.
func (s *Store) EndLink(ctx context.Context, l Link) error {
	return s.write(ctx, `DELETE FROM links WHERE token_hash = $1`, secretHash(l.Token))
}

// ResetPassword uses up a link.
func (s *Store) ResetPassword(ctx context.Context, l Link, passwordHash string) error {
	err := s.writeRow(ctx, `SELECT true WHERE reset_password($1, $2)`, secretHash(l.Token), passwordHash).Scan(new(bool))
	return ifNoRows(err, ErrDeadLink)
}

// ConfirmEmail uses up a link.
func (s *Store) ConfirmEmail(ctx context.Context, l Link) error {
	return ifNoRows(s.writeRow(ctx, `SELECT true WHERE confirm_email($1)`, secretHash(l.Token)).Scan(new(bool)), ErrDeadLink)
}

// AccountsWithEmail returns the oldest few that have confirmed an address.
func (s *Store) AccountsWithEmail(ctx context.Context, address string) ([]AccountID, error) {
	rows, _ := s.db.Query(ctx, `
		SELECT account_id FROM emails WHERE lower(address COLLATE "C") = lower($1::text COLLATE "C") ORDER BY account_id LIMIT $2`,
		address, maxAccountsByEmail)
	return pgx.CollectRows(rows, pgx.RowTo[AccountID])
}

// CreateResetLink makes one to send to an account's confirmed address. It reports false if the account has no address,
// or enough links already. Those stay in force, or a stranger could keep ending the one that the owner is about to use.
func (s *Store) CreateResetLink(ctx context.Context, account AccountID) (l Link, made bool, err error) {
	l = Link{Token: rand.Text(), Purpose: PurposeReset}
	err = s.atomically(ctx, func(tx pgx.Tx) error {
		// The lock keeps the address and the count true until the insert commits.
		if err := tx.QueryRow(ctx, `SELECT name FROM accounts WHERE id = $1 FOR NO KEY UPDATE`, account).Scan(&l.Account); err != nil {
			return err
		}
		return tx.QueryRow(ctx, `
			INSERT INTO links (token_hash, account_id, purpose, address, expires_at)
			SELECT $1, account_id, 'reset', address, now() + interval '1 hour' FROM emails WHERE account_id = $2 AND $3 > (
				SELECT count(*) FROM links WHERE account_id = $2 AND purpose = 'reset' AND address IS NOT NULL AND expires_at > now())
			RETURNING address`, secretHash(l.Token), account, maxEmailedResets).Scan(&l.Email)
	})
	return l, err == nil, ifNoRows(err, nil)
}

// CreateConfirmLink makes one for a new address, if the account's password is still as it was read. It ends all others.
func (s *Store) CreateConfirmLink(ctx context.Context, a Account, address string) (Link, error) {
	l := Link{Token: rand.Text(), Purpose: PurposeConfirm, Account: a.Name, Email: address}
	return l, s.whileUnchanged(ctx, a, func(tx pgx.Tx) error {
		_, err := tx.Exec(ctx, `
			WITH ended AS (DELETE FROM links WHERE account_id = $1)
			INSERT INTO links (token_hash, account_id, purpose, address, expires_at) VALUES ($2, $1, 'confirm', $3, now() + '24 hours')`,
			a.ID, secretHash(l.Token), address)
		return err
	})
}

// RemoveEmail forgets an account's addresses, if its password is still as it was read.
func (s *Store) RemoveEmail(ctx context.Context, a Account) error {
	return s.whileUnchanged(ctx, a, func(tx pgx.Tx) error {
		_, err := tx.Exec(ctx, `SELECT remove_email($1)`, a.ID)
		return err
	})
}

// Profile returns an account's name and addresses.
func (s *Store) Profile(ctx context.Context, account AccountID) (p loginapi.Profile, err error) {
	err = s.db.QueryRow(ctx, `
		SELECT name, coalesce((SELECT address FROM emails WHERE account_id = id), ''),
			coalesce((SELECT min(address) FROM links WHERE account_id = id AND purpose = 'confirm' AND expires_at > now()), '')
		FROM accounts WHERE id = $1`, account).Scan(&p.Name, &p.Email, &p.UnconfirmedEmail)
	return p, ifNoRows(err, errNoSession)
}

// whileUnchanged does work that the account's password has allowed, unless that has been changed since it was read.
func (s *Store) whileUnchanged(ctx context.Context, a Account, work func(pgx.Tx) error) error {
	return s.atomically(ctx, func(tx pgx.Tx) error {
		const lock = `SELECT true FROM accounts WHERE id = $1 AND password_hash = $2 FOR NO KEY UPDATE`
		if err := tx.QueryRow(ctx, lock, a.ID, a.Hash).Scan(new(bool)); err != nil {
			return ifNoRows(err, ErrChanged)
		}
		return work(tx)
	})
}
