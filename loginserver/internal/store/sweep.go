package store

import (
	"context"
	"errors"
	"fmt"
)

// expiries say which rows of each table are of no more use.
var expiries = []struct{ table, condition string }{
	{"sessions", `expires_at < now()`},
	{"banned_sessions", `expires_at < now()`},
	{"links", `expires_at < now()`},
	{"tickets", `expires_at < now() - interval '10 minutes'`}, // so that a late use can be told why it failed
	{"throttles", `full_at < now()`},
	{"evictions", `ordered_at < now() - interval '1 day'`},
	{"spare_heartbeats", `heartbeat_at < now() - interval '1 minute'`},
	{"tile_loads", `NOT EXISTS (SELECT FROM runs WHERE id = run_id AND ended IS NULL)`},
	{"ledger", `at < now() - interval '30 days'`},
	{"announcements", `at < now() - interval '1 minute'`},
	{"address_bans", `until < now()`},
	{"visits", `started_at < now() - (SELECT visits_kept FROM settings)`},
	{"chat", `at < now() - (SELECT chat_kept FROM settings)`},
	{"reports", `closed_at < now() - interval '90 days'`},
	{"deleted_characters", `deleted_at < now() - interval '1 day'`},
	{"requests", `expires_at < now()`},
	{"progress", characterIsDeleted},
	{"belongings", characterIsDeleted},
	{"character_items", characterIsDeleted},
	{"mail", characterIsDeleted},
}

const characterIsDeleted = `NOT EXISTS (SELECT FROM characters c WHERE c.id = character_id)`

// countDays keeps the totals of days that are over, before their visits are deleted.
const countDays = `
	INSERT INTO counted_days SELECT day, players, visits FROM admin.players_by_day
	WHERE day < ((now() - interval '1 minute') AT TIME ZONE 'UTC')::date AND day NOT IN (SELECT day FROM counted_days)
	ON CONFLICT DO NOTHING`

// Sweep deletes what has expired and what deleted characters have left, and stores the waiting saves of game servers that have stopped.
// It passes over what is locked, and one table's failure does not keep it from the others.
func (s *Store) Sweep(ctx context.Context) error {
	uncounted := s.write(ctx, countDays)
	failures := uncounted
	for _, expiry := range expiries {
		if expiry.table == "visits" && uncounted != nil {
			continue
		}
		if err := s.expire(ctx, expiry.table, expiry.condition); err != nil {
			failures = errors.Join(failures, fmt.Errorf("%s: %w", expiry.table, err))
		}
	}
	return errors.Join(
		failures,
		s.write(ctx, `SELECT sweep_parties()`),
		s.write(ctx, `SELECT forget_future_heartbeats()`),
		s.write(ctx, `SELECT erase_from_games(id) FROM erased_characters WHERE erased_at > now() - interval '1 day'`),
		s.write(ctx, `SELECT store_waiting_saves(server_id) FROM (SELECT DISTINCT server_id FROM waiting_saves) s`),
	)
}

// sweepRows keeps each transaction short when much expires at once, as after a time to keep things has been shortened.
const sweepRows = 50_000

func (s *Store) expire(ctx context.Context, table, condition string) error {
	statement := fmt.Sprintf(`
		WITH gone AS (
			DELETE FROM %[1]s WHERE ctid = ANY (ARRAY(SELECT ctid FROM %[1]s WHERE %s LIMIT %d FOR UPDATE SKIP LOCKED)) RETURNING true)
		SELECT count(*) FROM gone`, table, condition, sweepRows)
	for {
		var deleted int
		err := s.writeRow(ctx, statement).Scan(&deleted)
		if err != nil || deleted < sweepRows {
			return err
		}
	}
}
