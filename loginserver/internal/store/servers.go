package store

import (
	"context"
	_ "embed"
	"fmt"
	"net/http"
	"time"

	"github.com/jackc/pgx/v5"

	"ridgeline/shared/loginapi"
)

// retryTime is the most that a heartbeat spends on waiting saves.
const retryTime = time.Second

// KeyID identifies a server key.
type KeyID int64

var errStaleRun = refuse(http.StatusConflict, loginapi.CodeStaleRun,
	"another game server has registered under this name; give each its own --name")

// Key checks a server key.
func (s *Store) Key(ctx context.Context, secret string) (key KeyID, err error) {
	err = s.db.QueryRow(ctx, `SELECT id FROM server_keys WHERE key_hash = $1 AND revoked_at IS NULL`, secretHash(secret)).Scan(&key)
	return key, ifNoRows(err, refuse(http.StatusUnauthorized, loginapi.CodeBadKey,
		"the server key is unknown or revoked; make one with `ridgelined key create`"))
}

// Servers lists those that can be joined.
func (s *Store) Servers(ctx context.Context) ([]loginapi.Server, error) {
	if err := s.write(ctx, `SELECT forget_future_heartbeats()`); err != nil {
		return nil, err
	}
	rows, _ := s.db.Query(ctx, `SELECT id, name, url, world, players, capacity, busy FROM listed_servers ORDER BY name`)
	return pgx.CollectRows(rows, pgx.RowToStructByPos[loginapi.Server])
}

// Register starts a run. A name that is live is given up only to the same key at
// the same address, which is that server restarting.
func (s *Store) Register(ctx context.Context, key KeyID, server loginapi.Server) (run loginapi.Run, err error) {
	err = s.writeRow(ctx, `
		INSERT INTO servers AS s (name, key_id, url, world, capacity) VALUES ($1, $2, $3, $4, $5)
		ON CONFLICT (name) DO UPDATE
		SET run = s.run + 1, key_id = $2, url = $3, world = $4, capacity = $5,
			players = 0, draining = false, busy = false, heartbeat_at = now()
		WHERE (s.key_id, s.url) = ($2, $3) OR NOT EXISTS (SELECT FROM live_servers l WHERE l.id = s.id)
		RETURNING id, run`, server.Name, key, server.URL, server.World, server.Capacity).Scan(&run.ServerID, &run.Number)
	return run, ifNoRows(err, refuse(http.StatusConflict, loginapi.CodeNameTaken,
		fmt.Sprintf("a live game server is already named %q; choose another --name", server.Name)))
}

//go:embed heartbeat.sql
var heartbeatSQL string

// Heartbeat keeps a run alive, reads its orders off the tables, and retries the server's waiting saves.
func (s *Store) Heartbeat(ctx context.Context, key KeyID, h loginapi.Heartbeat) (loginapi.Orders, error) {
	var orders loginapi.Orders
	var savesWait bool
	row := s.writeRow(ctx, heartbeatSQL, h.ServerID, h.Number, key, h.Players, h.Draining, h.Capacity, h.Busy)
	if err := row.Scan(&orders.HandOver, &orders.Evict, &orders.Mute, &savesWait); err != nil {
		return orders, ifNoRows(err, errStaleRun)
	}
	if savesWait {
		ctx, cancel := context.WithTimeout(ctx, retryTime)
		defer cancel()
		// The orders matter more. The next batch of saves, or the next sweep, reports a failure that lasts.
		_ = s.write(ctx, `SELECT store_waiting_saves($1)`, h.ServerID)
	}
	return orders, nil
}

// SignOff ends a run.
func (s *Store) SignOff(ctx context.Context, key KeyID, run loginapi.Run) error {
	return s.write(ctx, `
		UPDATE servers SET run = run + 1, players = 0, heartbeat_at = '-infinity'
		WHERE (id, run, key_id) = ($1, $2, $3)`, run.ServerID, run.Number, key)
}
