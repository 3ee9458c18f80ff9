// Package store is the login server's state, all of which is in PostgreSQL.
// Methods refuse a request with a *loginapi.Error; any other error is the
// database's. Secrets are hashed here and never reach the database or its logs.
package store

import (
	"crypto/sha256"
	"errors"

	"github.com/jackc/pgx/v5"
	"github.com/jackc/pgx/v5/pgxpool"

	"ridgeline/shared/loginapi"
)

// Store is safe for concurrent use.
type Store struct{ db *pgxpool.Pool }

// New returns a store on a migrated database.
func New(db *pgxpool.Pool) *Store { return &Store{db} }

// secretHash matches secret_hash in SQL.
func secretHash(secret string) []byte {
	sum := sha256.Sum256([]byte(secret))
	return sum[:]
}

func refuse(status int, code, message string) error {
	return &loginapi.Error{Status: status, Code: code, Message: message}
}

// ifNoRows turns an empty result into a refusal.
func ifNoRows(err, refusal error) error {
	if errors.Is(err, pgx.ErrNoRows) {
		return refusal
	}
	return err
}
