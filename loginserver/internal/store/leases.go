package store

import (
	"context"
	"net/http"

	"github.com/jackc/pgx/v5"

	"ridgeline/shared/loginapi"
)

// Redeem uses up a ticket, takes the account's lease and returns the character,
// in one transaction. While another run holds the lease, it leaves an order to
// hand over instead, and the ticket stays good.
func (s *Store) Redeem(ctx context.Context, key KeyID, r loginapi.Redemption) (grant loginapi.Grant, err error) {
	var held bool
	err = pgx.BeginFunc(ctx, s.db, func(tx pgx.Tx) error {
		world, err := worldOf(ctx, tx, key, r.Run)
		if err != nil {
			return err
		}
		b, err := lockTicket(ctx, tx, r)
		if err != nil {
			return err
		}
		if held, err = askForLease(ctx, tx, b.account); held || err != nil {
			return err
		}
		grant, err = takeLease(ctx, tx, b, r, world)
		return err
	})
	if err == nil && held {
		err = refuse(http.StatusConflict, loginapi.CodeHandoverPending, "this account is still being saved by the server it was on; try again in a moment")
	}
	return grant, err
}

// askForLease locks an account's lease, marks it as wanted, and reports whether
// its holder must be waited for. A silent holder is given three seconds from the
// first asking: after an outage of the database every server looks silent, and
// one that is alive needs that long to save.
func askForLease(ctx context.Context, tx pgx.Tx, account AccountID) (held bool, err error) {
	err = tx.QueryRow(ctx, `
		INSERT INTO leases AS l (account_id) VALUES ($1)
		ON CONFLICT (account_id) DO UPDATE SET handover_asked_at = coalesce(l.handover_asked_at, now())
		RETURNING l.character_id IS NOT NULL AND EXISTS (
			SELECT FROM servers s WHERE (s.id, s.run) = (l.server_id, l.run)
			AND (s.id IN (SELECT id FROM live_servers) OR l.handover_asked_at > now() - interval '3 seconds')
		)`, account).Scan(&held)
	return held, err
}

func takeLease(ctx context.Context, tx pgx.Tx, b bearer, r loginapi.Redemption, world string) (loginapi.Grant, error) {
	grant := loginapi.Grant{Lease: loginapi.Lease{CharacterID: b.character}, Name: b.name}
	// A position that is not finite has no JSON, and is as good as none.
	err := tx.QueryRow(ctx, `
		WITH spent AS (UPDATE tickets SET used = true WHERE ticket_hash = $1)
		UPDATE leases SET epoch = epoch + 1, character_id = $3, server_id = $4, run = $5, save_seq = 0, handover_asked_at = NULL
		WHERE account_id = $2
		RETURNING epoch, (
			SELECT json_build_object('x', x, 'y', y, 'z', z, 'yaw', yaw) FROM positions
			WHERE character_id = $3 AND world = $6 AND greatest(abs(x), abs(y), abs(z), abs(yaw)) < 'Infinity'
		), (SELECT json_build_object('xp', xp, 'stats', stats) FROM characters WHERE id = $3)`,
		secretHash(r.Ticket), b.account, b.character, r.ServerID, r.Number, world).Scan(&grant.Epoch, &grant.Position, &grant.Progress)
	return grant, err
}
