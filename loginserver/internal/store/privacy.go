package store

import (
	"context"
	"encoding/json"
	"net/http"
	"net/netip"

	"github.com/jackc/pgx/v5"

	"ridgeline/shared/loginapi"
)

// AccountData returns all that is stored about an account, as of one moment.
func (s *Store) AccountData(ctx context.Context, account AccountID) (data json.RawMessage, err error) {
	err = s.db.QueryRow(ctx, `SELECT account_data($1)`, account).Scan(&data)
	return data, ifNoRows(err, errNoSession)
}

// EraseAccount deletes an account and what names it, if its password is still as it was read.
func (s *Store) EraseAccount(ctx context.Context, a Account, from netip.Addr) error {
	return s.whileUnchanged(ctx, a, func(tx pgx.Tx) error {
		_, err := tx.Exec(ctx, `SELECT erase_account($1, $2)`, a.ID, from)
		return err
	})
}

// DeleteCharacter deletes one of an account's, if its password is still as it was read.
func (s *Store) DeleteCharacter(ctx context.Context, a Account, character int64) error {
	return s.whileUnchanged(ctx, a, func(tx pgx.Tx) error {
		err := tx.QueryRow(ctx, `DELETE FROM characters WHERE id = $1 AND account_id = $2 RETURNING true`, character, a.ID).Scan(new(bool))
		return ifNoRows(err, refuse(http.StatusNotFound, loginapi.CodeNoCharacter, "this account has no such character"))
	})
}
