package store

import (
	"context"
	"fmt"
	"net/http"

	"github.com/jackc/pgx/v5"

	"ridgeline/shared/loginapi"
)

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
	rows, _ := s.db.Query(ctx, `SELECT id, name, url, world, players, capacity FROM listed_servers ORDER BY name`)
	return pgx.CollectRows(rows, pgx.RowToStructByPos[loginapi.Server])
}

// Register starts a run. A name that is live is given up only to the same key at
// the same address, which is that server restarting.
func (s *Store) Register(ctx context.Context, key KeyID, server loginapi.Server) (run loginapi.Run, err error) {
	err = s.writeRow(ctx, `
		INSERT INTO servers AS s (name, key_id, url, world, capacity) VALUES ($1, $2, $3, $4, $5)
		ON CONFLICT (name) DO UPDATE
		SET run = s.run + 1, key_id = $2, url = $3, world = $4, capacity = $5, players = 0, draining = false, heartbeat_at = now()
		WHERE (s.key_id, s.url) = ($2, $3) OR NOT EXISTS (SELECT FROM live_servers l WHERE l.id = s.id)
		RETURNING id, run`, server.Name, key, server.URL, server.World, server.Capacity).Scan(&run.ServerID, &run.Number)
	return run, ifNoRows(err, refuse(http.StatusConflict, loginapi.CodeNameTaken,
		fmt.Sprintf("a live game server is already named %q; choose another --name", server.Name)))
}

// Heartbeat keeps a run alive and reads its orders off the tables.
func (s *Store) Heartbeat(ctx context.Context, key KeyID, h loginapi.Heartbeat) (orders loginapi.Orders, err error) {
	err = s.writeRow(ctx, `
		UPDATE servers SET heartbeat_at = now(), players = $4, draining = draining OR $5 WHERE (id, run, key_id) = ($1, $2, $3)
		RETURNING (
			SELECT coalesce(json_agg(l), '[]') FROM (
				SELECT character_id, epoch FROM leases
				WHERE server_id = $1 AND run = $2 AND handover_asked_at IS NOT NULL
			) l
		), (
			SELECT json_agg(e) FROM (SELECT character_id, epoch, code, message FROM evictions WHERE server_id = $1 AND run = $2) e
		), (
			SELECT json_agg(m) FROM (
				SELECT character_id, epoch, sanction('you are muted', muted_until, mute_reason) AS message
				FROM accounts a JOIN leases l ON l.account_id = a.id WHERE muted_until > now() AND server_id = $1 AND run = $2
			) m
		)`, h.ServerID, h.Number, key, h.Players, h.Draining).Scan(&orders.HandOver, &orders.Evict, &orders.Mute)
	return orders, ifNoRows(err, errStaleRun)
}

// SignOff ends a run.
func (s *Store) SignOff(ctx context.Context, key KeyID, run loginapi.Run) error {
	return s.write(ctx, `
		UPDATE servers SET run = run + 1, players = 0, heartbeat_at = '-infinity'
		WHERE (id, run, key_id) = ($1, $2, $3)`, run.ServerID, run.Number, key)
}

// worldOf checks that a run is current and is this key's, and returns its world. It marks
// the transaction as play, which the audit log leaves out.
func worldOf(ctx context.Context, tx pgx.Tx, key KeyID, run loginapi.Run) (world string, err error) {
	err = tx.QueryRow(ctx, `SELECT world, set_config('ridgeline.task', 'save', true) FROM servers WHERE (id, run, key_id) = ($1, $2, $3)`,
		run.ServerID, run.Number, key).Scan(&world, nil)
	return world, ifNoRows(err, errStaleRun)
}
