package store

import (
	"context"
	_ "embed"
	"time"
)

// Allowance is attempts that come back with time. It is kept in the database, so all login
// servers share it.
type Allowance struct {
	Kind, Name string // the name is compared as an account's is
	// Each attempt uses Cost of the Window.
	Cost, Window time.Duration
}

//go:embed take.sql
var takeSQL string

// Take uses an attempt. If there is none left, it returns how long until there is.
// A step back of the clock forgives all, since it would otherwise be added to every wait.
func (s *Store) Take(ctx context.Context, a Allowance) (wait time.Duration, err error) {
	var seconds float64
	err = s.writeRow(ctx, takeSQL, a.Kind, a.Name, a.Cost, a.Window).Scan(&seconds)
	return time.Duration(seconds * float64(time.Second)), err
}

// Refund gives an attempt back.
func (s *Store) Refund(ctx context.Context, a Allowance) error {
	return s.write(ctx, `UPDATE throttles SET full_at = full_at - $3::interval WHERE key = $1::text || ' ' || name_key($2)`,
		a.Kind, a.Name, a.Cost)
}
