package store

import (
	"context"
	_ "embed"
	"encoding/json"

	"github.com/jackc/pgx/v5"

	"ridgeline/shared/loginapi"
)

//go:embed saves.sql
var savesSQL string

// Save stores every save in the batch whose lease the run still holds.
func (s *Store) Save(ctx context.Context, key KeyID, batch loginapi.SaveBatch) (result loginapi.SaveResult, err error) {
	n := len(batch.Saves)
	characters, epochs, release := make([]int64, n), make([]int64, n), make([]bool, n)
	x, y, z, yaw := make([]*float32, n), make([]*float32, n), make([]*float32, n), make([]*float32, n)
	xp, stats := make([]*int64, n), make([]string, n)
	for i, save := range batch.Saves {
		characters[i], epochs[i], release[i] = save.CharacterID, save.Epoch, save.Release
		if p := save.Position; p != nil {
			x[i], y[i], z[i], yaw[i] = &p.X, &p.Y, &p.Z, &p.Yaw
		}
		if stats[i] = "{}"; save.Progress != nil {
			xp[i] = &save.Progress.XP
			if text, _ := json.Marshal(save.Progress.Stats); save.Progress.Stats != nil { // a map of numbers always encodes
				stats[i] = string(text)
			}
		}
	}
	err = s.atomically(ctx, func(tx pgx.Tx) error {
		world, err := worldOf(ctx, tx, key, batch.Run)
		if err != nil {
			return err
		}
		rows, _ := tx.Query(ctx, savesSQL, batch.ServerID, batch.Number, batch.Seq, world, characters, epochs, release, x, y, z, yaw, xp, stats)
		result.Refused, err = pgx.CollectRows(rows, pgx.RowToStructByPos[loginapi.Lease])
		return err
	})
	return result, err
}
