package store

import (
	"context"
	"fmt"
	"net/http"

	"github.com/jackc/pgx/v5"

	"ridgeline/shared/loginapi"
)

const maxCharacters = 16

// hasOwnProgress matches has_own_progress in SQL.
func hasOwnProgress(game string) bool { return game != "" && game != loginapi.LaserTag }

// Characters lists an account's characters, with their progress in a game.
func (s *Store) Characters(ctx context.Context, account AccountID, game string) ([]loginapi.Character, error) {
	if !hasOwnProgress(game) {
		rows, _ := s.db.Query(ctx, `SELECT id, name, xp, whole_numbers(stats) FROM characters WHERE account_id = $1 ORDER BY id`, account)
		return pgx.CollectRows(rows, scanCharacter)
	}
	rows, _ := s.db.Query(ctx, `
		SELECT id, name, coalesce(p.xp, 0), whole_numbers(p.stats)
		FROM characters LEFT JOIN progress p ON (character_id, game) = (id, $2) WHERE account_id = $1 ORDER BY id`, account, game)
	return pgx.CollectRows(rows, scanCharacter)
}

// Leaders lists the characters with the most experience in a game.
func (s *Store) Leaders(ctx context.Context, game string) ([]loginapi.Character, error) {
	if !hasOwnProgress(game) {
		rows, _ := s.db.Query(ctx, `SELECT id, name, xp, whole_numbers(stats) FROM characters WHERE xp > 0 ORDER BY xp DESC, id LIMIT 100`)
		return pgx.CollectRows(rows, scanCharacter)
	}
	rows, _ := s.db.Query(ctx, `
		SELECT id, name, p.xp, whole_numbers(p.stats) FROM progress p JOIN characters ON id = character_id
		WHERE game = $1 AND p.xp > 0 ORDER BY p.xp DESC, character_id LIMIT 100`, game)
	return pgx.CollectRows(rows, scanCharacter)
}

func scanCharacter(row pgx.CollectableRow) (c loginapi.Character, err error) {
	err = row.Scan(&c.ID, &c.Name, &c.XP, &c.Stats)
	c.Level = loginapi.Level(c.XP)
	return c, err
}

// CreateCharacter adds a character to an account.
func (s *Store) CreateCharacter(ctx context.Context, account AccountID, name string) (loginapi.Character, error) {
	character := loginapi.Character{Name: name, Level: loginapi.Level(0)}
	err := s.atomically(ctx, func(tx pgx.Tx) error {
		// The lock keeps the count true until the insert commits.
		if _, err := tx.Exec(ctx, `SELECT FROM accounts WHERE id = $1 FOR NO KEY UPDATE`, account); err != nil {
			return err
		}
		if _, err := tx.Exec(ctx, `SELECT check_not_reserved($1, $2)`, name, account); err != nil {
			return err
		}
		return tx.QueryRow(ctx, `
			INSERT INTO characters (account_id, name)
			SELECT $1, $2 WHERE (SELECT count(*) FROM characters WHERE account_id = $1) < $3
			RETURNING id`, account, name, maxCharacters).Scan(&character.ID)
	})
	full := refuse(http.StatusConflict, loginapi.CodeTooMany, fmt.Sprintf("an account may have at most %d characters", maxCharacters))
	return character, ifBadName(ifNoRows(err, full), name)
}
