package store

import (
	"context"
	"encoding/json"
	"fmt"
	"net/http"

	"ridgeline/internal/social"
	"ridgeline/internal/staff"
	"ridgeline/shared/loginapi"
)

// Typist is the player who has typed a command.
type Typist struct {
	Account   AccountID
	Character int64
	Role      staff.Role
	Mute      string // why they may not chat, or ""
}

// Typist checks that a run of this key holds a lease.
func (s *Store) Typist(ctx context.Context, key KeyID, run loginapi.Run, lease loginapi.Lease) (t Typist, err error) {
	row := s.db.QueryRow(ctx, `
		SELECT a.id, l.character_id, coalesce(a.role, ''), coalesce(sanction('you are muted', muted_until, mute_reason), '')
		FROM leases l JOIN accounts a ON a.id = l.account_id JOIN servers s ON (s.id, s.run) = (l.server_id, l.run)
		WHERE l.character_id = $1 AND l.epoch = $2 AND s.id = $3 AND s.run = $4 AND s.key_id = $5 AND (banned_until > now()) IS NOT TRUE`,
		lease.CharacterID, lease.Epoch, run.ServerID, run.Number, key)
	err = row.Scan(&t.Account, &t.Character, &t.Role, &t.Mute)
	return t, ifNoRows(err, refuse(http.StatusConflict, loginapi.CodeStaleRun, "this game server does not hold that character"))
}

// Person is a character, as another player names it.
type Person struct {
	ID      int64
	Account AccountID
	Name    string
}

// PersonNamed finds a character by any spelling of its name. The spelling chooses between namesakes. If nobody has
// the name, orDeleted finds whoever had it when they were deleted lately.
func (s *Store) PersonNamed(ctx context.Context, name string, orDeleted bool) (p Person, err error) {
	row := s.db.QueryRow(ctx, `
		SELECT id, account_id, name FROM known_characters WHERE name_key(name) = name_key($1) AND (deleted_at IS NULL OR $2)
		ORDER BY deleted_at DESC NULLS FIRST, narrow_name_key(name) = narrow_name_key($1) DESC, id LIMIT 1`, name, orDeleted)
	err = row.Scan(&p.ID, &p.Account, &p.Name)
	return p, ifNoRows(err, refuse(http.StatusNotFound, loginapi.CodeNoCharacter, fmt.Sprintf("nobody is named %.32s", name)))
}

// RecordChat stores lines, even those of a run that has just ended. See record_chat in the migrations.
func (s *Store) RecordChat(ctx context.Context, key KeyID, t social.Transcript) error {
	lines, _ := json.Marshal(t.Lines) // texts and numbers always encode
	return s.write(ctx, `SELECT record_chat(id, $2, $4::text::jsonb) FROM servers WHERE id = $1 AND run >= $2 AND key_id = $3`,
		t.ServerID, t.Number, key, string(lines))
}

// FileReport stores one character's report of another, with the lines that are recorded between them.
func (s *Store) FileReport(ctx context.Context, reporter, reported int64, reason string, server int64) error {
	return s.write(ctx, `SELECT file_report($1, $2, $3, $4)`, reporter, reported, reason, server)
}
