package store

import (
	"context"
	"errors"
	"time"

	"github.com/jackc/pgx/v5"
)

// ClaimBus takes or renews the sole right to run the embedded bus, for a term. It reports false if another has it.
func (s *Store) ClaimBus(ctx context.Context, holder string, term time.Duration) (bool, error) {
	// A renewal that is far in the future means that the database's clock was put back.
	err := s.writeRow(ctx, `
		INSERT INTO embedded_bus AS b (holder) VALUES ($1)
		ON CONFLICT (only_row) DO UPDATE SET holder = $1, renewed_at = now()
		WHERE b.holder = $1 OR abs(extract(epoch FROM now() - b.renewed_at)) > $2::float8
		RETURNING holder`, holder, term.Seconds()).Scan(&holder)
	if errors.Is(err, pgx.ErrNoRows) {
		return false, nil
	}
	return err == nil, err
}

// ReleaseBus gives up that right, if the holder has it.
func (s *Store) ReleaseBus(ctx context.Context, holder string) error {
	return s.write(ctx, `DELETE FROM embedded_bus WHERE holder = $1`, holder)
}
