package store

import (
	"context"
	"crypto/rand"
	"encoding/json"
	"fmt"
	"net/http"
	"net/netip"

	"ridgeline/shared/loginapi"
)

// IssueTicket admits one of an account's characters to a live server. For a server of a realm, that is whichever of
// the realm's suits it best: see route_ticket in the migrations. It also reports whether even that one is busy.
func (s *Store) IssueTicket(
	ctx context.Context, account AccountID, from netip.Addr, r loginapi.TicketRequest,
) (loginapi.Ticket, bool, error) {
	ticket := loginapi.Ticket{Ticket: rand.Text()}
	var owned, busy bool
	row := s.writeRow(ctx, `SELECT url, owned, realm, busy FROM route_ticket($2, $3) route, issue_ticket($1, route.server, $3, $4, $5)`,
		secretHash(ticket.Ticket), r.ServerID, r.CharacterID, account, from)
	err := row.Scan(&ticket.URL, &owned, &ticket.Realm, &busy)
	if err == nil && !owned {
		err = refuse(http.StatusNotFound, loginapi.CodeNoCharacter, "this account has no such character")
	}
	offline := refuse(http.StatusNotFound, loginapi.CodeServerOffline, "that game server is not running; choose another")
	return ticket, busy, ifRefused(ifNoRows(err, offline))
}

// Redeem trades a ticket for a lease and the character: see redeem_ticket in the migrations.
func (s *Store) Redeem(ctx context.Context, key KeyID, r loginapi.Redemption) (grant loginapi.Grant, err error) {
	var refusal, detail string
	// A game server redeems only a few tickets at a time, so one that is held up must not keep its turn.
	err = s.writeRowWithin(ctx, firstPause, `SELECT coalesce(refusal, ''), coalesce(detail, '') FROM redeem_ticket($1, $2, $3, $4)`,
		secretHash(r.Ticket), r.ServerID, r.Number, key).Scan(&refusal, &detail)
	if isLocked(err) {
		return grant, refuse(http.StatusConflict, loginapi.CodeHandoverPending, "this account is being changed; try again in a moment")
	}
	if err != nil {
		return grant, err
	}
	switch refusal {
	case "":
		err = json.Unmarshal([]byte(detail), &grant)
		return grant, err
	case loginapi.CodeStaleRun:
		return grant, errStaleRun
	case loginapi.CodeBanned:
		return grant, refuse(http.StatusForbidden, refusal, detail)
	case loginapi.CodeHandoverPending:
		const message = "this account is still being saved by the server it was on; try again in a moment"
		return grant, refuse(http.StatusConflict, refusal, message)
	}
	why := map[string]string{
		loginapi.CodeTicketUnknown:   "is not known to the login server",
		loginapi.CodeTicketUsed:      "has already been used",
		loginapi.CodeTicketExpired:   "has expired",
		loginapi.CodeTicketElsewhere: fmt.Sprintf("is for another server, %q", detail),
	}
	return grant, refuse(http.StatusForbidden, refusal, "the ticket "+why[refusal]+"; join again to get a new one")
}
