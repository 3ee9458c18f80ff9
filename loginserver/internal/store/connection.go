package store

import (
	"cmp"
	"context"
	"errors"
	"math/rand/v2"
	"time"

	"github.com/jackc/pgx/v5"
	"github.com/jackc/pgx/v5/pgconn"
)

// An admin can leave a transaction open for hours. A statement that waited for its locks would
// keep a connection from everyone else, so it gives up at once and waits outside the pool.
const (
	limitLockWait = `SELECT set_config('lock_timeout', '5ms', true)`
	firstPause    = 10 * time.Millisecond
	// usualPatience outlasts another request's hold on a row, and is short of a heartbeat's timeout.
	usualPatience = 2 * time.Second
)

// Ready returns nil only if the database can be written to.
func (s *Store) Ready(ctx context.Context) error {
	return s.onPrimary(ctx, func(conn *pgx.Conn) error { return checkWritable(ctx, conn) })
}

func checkWritable(ctx context.Context, conn *pgx.Conn) error {
	var readOnly bool
	if err := conn.QueryRow(ctx, `SELECT current_setting('transaction_read_only')::boolean`).Scan(&readOnly); err != nil {
		return err
	}
	if readOnly {
		return errReadOnly
	}
	return nil
}

// onPrimary runs work that writes. A pool keeps a connection to a standby long after the database's
// address has moved on, since nothing is wrong with it. So when one is met, all are made anew.
func (s *Store) onPrimary(ctx context.Context, work func(*pgx.Conn) error) error {
	err := s.onConnection(ctx, work)
	if errors.Is(err, errReadOnly) {
		s.db.Reset()
		err = s.onConnection(ctx, work)
	}
	return err
}

func (s *Store) onConnection(ctx context.Context, work func(*pgx.Conn) error) error {
	conn, err := s.db.Acquire(ctx)
	if err != nil {
		return err
	}
	defer conn.Release()
	err = work(conn.Conn())
	// A standby has several ways to refuse, some with codes that have other meanings too.
	_, refused := errors.AsType[*pgconn.PgError](err)
	if refused && !isLocked(err) && errors.Is(checkWritable(ctx, conn.Conn()), errReadOnly) {
		return errReadOnly
	}
	return err
}

// patiently runs work that writes, again and again for as long as it meets a lock and patience lasts.
func (s *Store) patiently(ctx context.Context, patience time.Duration, work func(*pgx.Conn) error) error {
	giveUp := time.Now().Add(patience)
	for pause := firstPause; ; pause *= 2 {
		err := s.onPrimary(ctx, work)
		left := time.Until(giveUp)
		if !isLocked(err) || left <= 0 {
			return err
		}
		select {
		case <-ctx.Done():
			return err
		case <-time.After(min(pause+rand.N(pause), left)):
		}
	}
}

// atomically runs a transaction that loses its locks if this server freezes in the middle of it.
// The work may be run more than once.
func (s *Store) atomically(ctx context.Context, work func(pgx.Tx) error) error {
	options := pgx.TxOptions{BeginQuery: `BEGIN; SET LOCAL idle_in_transaction_session_timeout = '5s'; ` + limitLockWait}
	return s.patiently(ctx, usualPatience, func(conn *pgx.Conn) error {
		return pgx.BeginTxFunc(ctx, conn, options, work)
	})
}

// write runs one statement that changes or locks rows, in one round trip.
func (s *Store) write(ctx context.Context, sql string, args ...any) error {
	return s.patiently(ctx, usualPatience, func(conn *pgx.Conn) error {
		batch, _ := limitedBatch(sql, args...)
		return conn.SendBatch(ctx, batch).Close()
	})
}

// writeRow is write for a statement that returns a row. It runs when the row is scanned.
func (s *Store) writeRow(ctx context.Context, sql string, args ...any) pgx.Row {
	return s.writeRowWithin(ctx, usualPatience, sql, args...)
}

func (s *Store) writeRowWithin(ctx context.Context, patience time.Duration, sql string, args ...any) pgx.Row {
	return rowFunc(func(dest ...any) error {
		var scanErr error // kept from pgx, which forgets a batch's statements after any error
		err := s.patiently(ctx, patience, func(conn *pgx.Conn) error {
			batch, statement := limitedBatch(sql, args...)
			statement.Query(func(rows pgx.Rows) error {
				scanErr = pgx.ErrNoRows
				if rows.Next() {
					scanErr = rows.Scan(dest...)
				}
				rows.Close()
				return rows.Err()
			})
			return conn.SendBatch(ctx, batch).Close()
		})
		return cmp.Or(err, scanErr)
	})
}

// limitedBatch puts the limit on lock waits and a statement in one transaction. A setting of the
// session would not do: the pool is the caller's, and a pooler such as PgBouncer keeps no sessions.
func limitedBatch(sql string, args ...any) (*pgx.Batch, *pgx.QueuedQuery) {
	var batch pgx.Batch
	batch.Queue(limitLockWait)
	return &batch, batch.Queue(sql, args...)
}

type rowFunc func(dest ...any) error

func (f rowFunc) Scan(dest ...any) error { return f(dest...) }
