package store

import (
	"context"
	_ "embed"
	"encoding/json"
	"errors"
	"fmt"
	"net/http"
	"time"

	"github.com/jackc/pgx/v5"
	"github.com/jackc/pgx/v5/pgconn"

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
	rows, _ := s.db.Query(ctx, `
		SELECT s.id, name, url, world, players, capacity, busy, coalesce(game, ''), coalesce(game_title, ''), ''
		FROM listed_servers s LEFT JOIN runs r ON (r.server_id, r.run) = (s.id, s.run) WHERE ended IS NULL ORDER BY name`)
	return pgx.CollectRows(rows, pgx.RowToStructByPos[loginapi.Server])
}

// Games lists all that have ever been registered.
func (s *Store) Games(ctx context.Context) ([]loginapi.Game, error) {
	rows, _ := s.db.Query(ctx, `SELECT name, title, columns FROM games`)
	return pgx.CollectRows(rows, pgx.RowToStructByPos[loginapi.Game])
}

// Register starts a run: see start_run in the migrations.
func (s *Store) Register(ctx context.Context, key KeyID, r loginapi.Registration) (run loginapi.Run, err error) {
	columns, _ := json.Marshal(r.Columns) // texts always encode
	err = s.writeRow(ctx, `SELECT * FROM start_run($1, $2, $3, $4, $5, $6, $7, $8::text::jsonb, $9, $10)`,
		r.Name, key, r.URL, r.World, r.Capacity, r.Game, r.GameTitle, string(columns), r.Instance, r.Kinds).Scan(&run.ServerID, &run.Number)
	if rival, ok := errors.AsType[*pgconn.PgError](err); ok && rival.Code == objectInUse {
		const message = "the live game server %q already runs the instance %q of this world; stop it, or give this one another instance"
		return run, refuse(http.StatusConflict, loginapi.CodeInstanceTaken, fmt.Sprintf(message, rival.Message, r.Instance))
	}
	return run, ifNoRows(err, refuse(http.StatusConflict, loginapi.CodeNameTaken,
		fmt.Sprintf("a live game server is already named %q; choose another --name", r.Name)))
}

//go:embed heartbeat.sql
var heartbeatSQL string

// Heartbeat keeps a run alive, reads its orders off the tables, and retries the server's waiting saves.
func (s *Store) Heartbeat(ctx context.Context, key KeyID, h loginapi.Heartbeat) (loginapi.Orders, error) {
	var orders loginapi.Orders
	var savesWait bool
	row := s.writeRow(ctx, heartbeatSQL, h.ServerID, h.Number, key, h.Players, h.Draining, h.Capacity, h.Busy)
	err := row.Scan(&orders.HandOver, &orders.Evict, &orders.Mute, &orders.Mail, &savesWait)
	if errors.Is(err, pgx.ErrNoRows) {
		return orders, s.whyDisowned(ctx, key, h.Run)
	}
	if err != nil {
		return orders, err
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
