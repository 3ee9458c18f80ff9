package loadtest

import (
	"context"
	"crypto/rand"
	"fmt"
	"strings"
	"time"

	"github.com/jackc/pgx/v5"
	"github.com/jackc/pgx/v5/pgxpool"

	"ridgeline/terrain"
)

type account struct {
	ID, CharacterID int64
	Token           string
}

// createAccounts goes straight to the database, so that password hashing need
// not be weakened for a test. The accounts have no password and cannot log in.
func createAccounts(ctx context.Context, db *pgxpool.Pool, n int) ([]account, error) {
	prefix := "bot-" + strings.ToLower(rand.Text()[:4]) + "-" // tests can run side by side
	rows, _ := db.Query(ctx, `
		WITH a AS (
			INSERT INTO accounts (name) SELECT $1::text || n FROM generate_series(1, $2::int) n
			RETURNING id, name, gen_random_uuid()::text AS token
		), s AS (
			INSERT INTO sessions (token_hash, account_id, expires_at) SELECT secret_hash(token), id, now() + interval '7 days' FROM a
		), c AS (
			INSERT INTO characters (account_id, name) SELECT id, name FROM a RETURNING id, account_id
		)
		SELECT a.id, c.id, a.token FROM a JOIN c ON c.account_id = a.id ORDER BY a.id`, prefix, n)
	return pgx.CollectRows(rows, pgx.RowToStructByPos[account])
}

// place stores where characters will be when they next join a world.
func place(ctx context.Context, db *pgxpool.Pool, world string, characters []int64, at []terrain.Vec3) error {
	var batch pgx.Batch
	for i, p := range at {
		batch.Queue(`INSERT INTO positions (character_id, world, x, y, z, yaw) VALUES ($1, $2, $3, $4, $5, 0)`, characters[i], world, p.X, p.Y, p.Z)
	}
	return db.SendBatch(ctx, &batch).Close()
}

// deleteAccounts gives the game server a moment to release the leases first,
// since a delete and a batch of saves lock the same rows in different orders.
func deleteAccounts(ctx context.Context, db *pgxpool.Pool, accounts []account) error {
	ids := make([]int64, len(accounts))
	for i, a := range accounts {
		ids[i] = a.ID
	}
	for giveUp := time.Now().Add(3 * time.Second); time.Now().Before(giveUp); time.Sleep(50 * time.Millisecond) {
		var held bool
		err := db.QueryRow(ctx, `SELECT EXISTS (SELECT FROM leases WHERE account_id = ANY($1) AND server_id IS NOT NULL)`, ids).Scan(&held)
		if err != nil || !held {
			break
		}
	}
	if _, err := db.Exec(ctx, `DELETE FROM accounts WHERE id = ANY($1)`, ids); err != nil {
		return fmt.Errorf("cannot delete the bots' accounts: %w", err)
	}
	return nil
}
