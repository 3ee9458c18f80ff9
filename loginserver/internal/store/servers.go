package store

import (
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"net/http"
	"strings"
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
		SELECT s.id, name, url, world, players, s.capacity, busy, coalesce(game, ''), coalesce(game_title, ''),
			coalesce((SELECT i.name FROM instances i WHERE i.id = r.instance_id AND r.in_realm), '')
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
	joining, _ := json.Marshal(r.Joining)
	row := s.writeRow(ctx,
		`SELECT * FROM start_run($1, $2, $3, $4, $5, $6, $7, $8::text::jsonb, $9, $10, nullif($11::text::jsonb, 'null'))`,
		r.Name, key, r.URL, r.World, r.Capacity, r.Game, r.GameTitle, string(columns), r.Instance, r.Kinds, string(joining))
	err = row.Scan(&run.ServerID, &run.Number)
	if rival, ok := errors.AsType[*pgconn.PgError](err); ok && rival.Code == objectInUse {
		return run, refuse(http.StatusConflict, loginapi.CodeInstanceTaken, whyAtOdds(r, rival.Message, rival.Detail))
	}
	return run, ifNoRows(err, refuse(http.StatusConflict, loginapi.CodeNameTaken,
		fmt.Sprintf("a live game server is already named %q; choose another --name", r.Name)))
}

// whyAtOdds words a reason from lease_instance in the migrations.
func whyAtOdds(r loginapi.Registration, rival, reason string) string {
	who := fmt.Sprintf("the live game server %q", rival)
	switch reason, number, _ := strings.Cut(reason, " "); {
	case reason == "in_realm":
		return fmt.Sprintf("%s runs the instance %q of this world as a realm; to join it, give this one --realm", who, r.Instance)
	case reason == "terrain":
		const message = "%s runs the realm %q on a different terrain; give this one the same world, or stop all the realm's servers first"
		return fmt.Sprintf(message, who, r.Instance)
	case reason == "compatibility":
		const message = "%s runs the realm %q with the compatibility number %s, and this one has %d; stop all the realm's servers first"
		return fmt.Sprintf(message, who, r.Instance, number, r.Joining.Compatibility)
	case r.Joining != nil:
		return fmt.Sprintf("%s runs the instance %q of this world alone; stop it, or give the realm another name", who, r.Instance)
	}
	return fmt.Sprintf("%s already runs the instance %q of this world; stop it, or give this one another instance", who, r.Instance)
}

// Heartbeat keeps a run alive, reads its orders off the tables, and retries the server's waiting saves.
// The member is 0 unless the run is in a realm.
func (s *Store) Heartbeat(ctx context.Context, key KeyID, h loginapi.Heartbeat) (orders loginapi.Orders, member Member, err error) {
	var savesWait bool
	const beat = `SELECT * FROM answer_heartbeat($1, $2, $3, $4, $5, $6, $7)`
	row := s.writeRow(ctx, beat, h.ServerID, h.Number, key, h.Players, h.Draining, h.Capacity, h.Busy)
	err = row.Scan(
		&orders.HandOver, &orders.Evict, &orders.Mute, &orders.Mail, &orders.Announcements, &orders.Greeting, &savesWait, &member,
	)
	if errors.Is(err, pgx.ErrNoRows) {
		return orders, 0, s.whyDisowned(ctx, key, h.Run)
	}
	if err != nil {
		return orders, 0, err
	}
	if savesWait {
		ctx, cancel := context.WithTimeout(ctx, retryTime)
		defer cancel()
		// The orders matter more. The next batch of saves, or the next sweep, reports a failure that lasts.
		_ = s.write(ctx, `SELECT store_waiting_saves($1)`, h.ServerID)
	}
	return orders, member, nil
}

// SignOff ends a run.
func (s *Store) SignOff(ctx context.Context, key KeyID, run loginapi.Run) error {
	return s.write(ctx, `
		UPDATE servers SET run = run + 1, players = 0, heartbeat_at = '-infinity'
		WHERE (id, run, key_id) = ($1, $2, $3)`, run.ServerID, run.Number, key)
}
