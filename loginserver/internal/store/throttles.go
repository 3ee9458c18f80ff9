package store

import (
	"context"
	"time"
)

// Allowance is attempts that come back with time. It is kept in the database, so all login
// servers share it.
type Allowance struct {
	Kind, Name string // the name is compared as an account's is
	// Each attempt uses Cost of the Window.
	Cost, Window time.Duration
}

// Take uses an attempt. If there is none left, it returns how long until there is.
// A step back of the clock forgives all, since it would otherwise be added to every wait.
func (s *Store) Take(ctx context.Context, a Allowance) (wait time.Duration, err error) {
	var seconds float64
	err = s.writeRow(ctx, `
		WITH taken AS (
			INSERT INTO throttles AS t VALUES ($1::text || ' ' || name_key($2), now() + $3::interval)
			ON CONFLICT (key) DO UPDATE
			SET full_at = CASE WHEN is_future(t.taken_at) THEN now() ELSE greatest(t.full_at, now()) END + $3, taken_at = now()
			WHERE t.full_at + $3 <= now() + $4::interval OR is_future(t.taken_at)
			RETURNING true
		)
		SELECT CASE WHEN EXISTS (SELECT FROM taken) THEN 0 ELSE
			greatest(1, (
				SELECT extract(epoch FROM full_at + $3 - $4 - now()) FROM throttles WHERE key = $1 || ' ' || name_key($2)
			)) END::float8`,
		a.Kind, a.Name, a.Cost, a.Window).Scan(&seconds)
	return time.Duration(seconds * float64(time.Second)), err
}

// Refund gives an attempt back.
func (s *Store) Refund(ctx context.Context, a Allowance) error {
	return s.write(ctx, `UPDATE throttles SET full_at = full_at - $3::interval WHERE key = $1::text || ' ' || name_key($2)`,
		a.Kind, a.Name, a.Cost)
}
