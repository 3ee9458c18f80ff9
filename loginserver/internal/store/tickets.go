package store

import (
	"context"
	"crypto/rand"
	"fmt"
	"net/http"

	"github.com/jackc/pgx/v5"

	"ridgeline/shared/loginapi"
)

// IssueTicket admits one of an account's characters to a live server.
func (s *Store) IssueTicket(ctx context.Context, account AccountID, r loginapi.TicketRequest) (loginapi.Ticket, error) {
	ticket := loginapi.Ticket{Ticket: rand.Text()}
	var owned bool
	err := s.db.QueryRow(ctx, `
		WITH server AS (SELECT id, url FROM live_servers WHERE id = $2),
		issued AS (
			INSERT INTO tickets (ticket_hash, character_id, server_id, expires_at)
			SELECT $1, c.id, server.id, now() + interval '30 seconds'
			FROM server, characters c WHERE c.id = $3 AND c.account_id = $4
			RETURNING 1
		)
		SELECT url, EXISTS (SELECT FROM issued) FROM server`,
		secretHash(ticket.Ticket), r.ServerID, r.CharacterID, account).Scan(&ticket.URL, &owned)
	if err == nil && !owned {
		err = refuse(http.StatusNotFound, loginapi.CodeNoCharacter, "this account has no such character")
	}
	return ticket, ifNoRows(err, refuse(http.StatusNotFound, loginapi.CodeServerOffline, "that game server is not running; choose another"))
}

// bearer is who a ticket admits.
type bearer struct {
	account   AccountID
	character int64
	name      string
}

// lockTicket locks a ticket that is good for the server.
func lockTicket(ctx context.Context, tx pgx.Tx, r loginapi.Redemption) (b bearer, err error) {
	var used, expired bool
	var serverID int64
	var serverName string
	err = tx.QueryRow(ctx, `
		SELECT c.account_id, c.id, c.name, t.used, t.expires_at <= now(), s.id, s.name
		FROM tickets t JOIN characters c ON c.id = t.character_id JOIN servers s ON s.id = t.server_id
		WHERE t.ticket_hash = $1 FOR UPDATE OF t`, secretHash(r.Ticket)).
		Scan(&b.account, &b.character, &b.name, &used, &expired, &serverID, &serverName)
	bad := func(code, why string) error {
		return refuse(http.StatusForbidden, code, "the ticket "+why+"; join again to get a new one")
	}
	switch {
	case err != nil:
		return b, ifNoRows(err, bad(loginapi.CodeTicketUnknown, "is not known to the login server"))
	case used:
		return b, bad(loginapi.CodeTicketUsed, "has already been used")
	case expired:
		return b, bad(loginapi.CodeTicketExpired, "has expired")
	case serverID != r.ServerID:
		return b, bad(loginapi.CodeTicketElsewhere, fmt.Sprintf("is for another server, %q", serverName))
	}
	return b, nil
}
