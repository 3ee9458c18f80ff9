package loadtest

import (
	"context"
	"fmt"
	"time"

	"github.com/jackc/pgx/v5"
	"github.com/jackc/pgx/v5/pgxpool"

	"ridgeline/terrain"
)

type account struct {
	ID          int64
	CharacterID int64
	Token       string
}

// deletePatience is enough for the most bots, and ends the wait for a database that has gone.
const deletePatience = time.Minute

// unaudited starts a batch whose changes the audit log leaves out.
func unaudited() *pgx.Batch {
	var batch pgx.Batch
	batch.Queue(`SELECT set_config('ridgeline.task', 'loadtest', true)`)
	return &batch
}

// createAccounts goes straight to the database, so that password hashing need
// not be weakened for a test. The accounts have no password and cannot log in.
// One row of the audit log stands for them all.
func createAccounts(ctx context.Context, db *pgxpool.Pool, prefix string, n int) ([]account, error) {
	var accounts []account
	batch := unaudited()
	batch.Queue(`
		INSERT INTO audit (action, subject, after)
		VALUES ('loadtest', $1::text || '*', jsonb_build_object('accounts', $2::int))`, prefix, n)
	batch.Queue(`
		WITH a AS (
			INSERT INTO accounts (name) SELECT $1::text || n FROM generate_series(1, $2::int) n
			RETURNING id, name, gen_random_uuid()::text AS token
		), s AS (
			INSERT INTO sessions (token_hash, account_id, expires_at)
			SELECT secret_hash(token), id, now() + interval '7 days' FROM a
		), c AS (
			INSERT INTO characters (account_id, name) SELECT id, name FROM a RETURNING id, account_id
		)
		SELECT a.id, c.id, a.token FROM a JOIN c ON c.account_id = a.id ORDER BY a.id`, prefix, n,
	).Query(func(rows pgx.Rows) (err error) {
		accounts, err = pgx.CollectRows(rows, pgx.RowToStructByPos[account])
		return err
	})
	err := db.SendBatch(ctx, batch).Close()
	return accounts, err
}

// storePositions stores where characters will be when they next join a world.
func storePositions(ctx context.Context, db *pgxpool.Pool, world string, characters []int64, at []terrain.Vec3) error {
	batch := unaudited()
	for i, p := range at {
		batch.Queue(`INSERT INTO positions (character_id, world, x, y, z, yaw) VALUES ($1, $2, $3, $4, $5, 0)`,
			characters[i], world, p.X, p.Y, p.Z)
	}
	return db.SendBatch(ctx, batch).Close()
}

// giveCoins mails coins to characters, as an admin would.
func giveCoins(ctx context.Context, db *pgxpool.Pool, characters []int64, game string, count int) error {
	const give = `SELECT admin.give(name, $2, $3, $4) FROM characters WHERE id = ANY($1)`
	if _, err := db.Exec(ctx, give, characters, coin, count, game); err != nil {
		return fmt.Errorf("cannot give the bots their coins: %w", err)
	}
	return nil
}

// awaitRelease gives the game server a moment to let go of the accounts' characters. Deleting an account
// that is still in the game would make the login server order it out.
func awaitRelease(ctx context.Context, db *pgxpool.Pool, accountIDs []int64) {
	const anyHeld = `SELECT EXISTS (SELECT FROM leases WHERE account_id = ANY($1) AND server_id IS NOT NULL)`
	giveUp := time.Now().Add(3 * time.Second)
	for time.Now().Before(giveUp) {
		var held bool
		err := db.QueryRow(ctx, anyHeld, accountIDs).Scan(&held)
		if err != nil || !held {
			return
		}
		time.Sleep(50 * time.Millisecond)
	}
}

func deleteAccounts(ctx context.Context, db *pgxpool.Pool, prefix string, accounts []account) error {
	ctx, cancel := context.WithTimeout(ctx, deletePatience)
	defer cancel()
	ids := make([]int64, len(accounts))
	for i, a := range accounts {
		ids[i] = a.ID
	}
	awaitRelease(ctx, db, ids)

	batch := unaudited()
	batch.Queue(`SELECT set_config('lock_timeout', '10s', true)`)
	batch.Queue(`DELETE FROM accounts WHERE id = ANY($1)`, ids)
	if err := db.SendBatch(ctx, batch).Close(); err != nil {
		return fmt.Errorf("the bots' accounts could not be deleted: %w; to delete them, run: "+
			"SET ridgeline.task = 'loadtest'; DELETE FROM accounts WHERE name LIKE '%s%%' AND password_hash IS NULL", err, prefix)
	}
	return nil
}
