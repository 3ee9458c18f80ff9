package store

import (
	"context"
	_ "embed"
	"encoding/json"

	"ridgeline/shared/loginapi"
)

//go:embed saves.sql
var savesSQL string

// Save stores every save in the batch whose lease the run still holds. One whose character is locked
// by another transaction is kept in the database, and takes effect when the lock has gone.
func (s *Store) Save(ctx context.Context, key KeyID, batch loginapi.SaveBatch) (loginapi.SaveResult, error) {
	var result loginapi.SaveResult
	err := s.writeRow(ctx, savesSQL, saveArguments(key, batch)...).Scan(&result.Refused)
	return result, ifNoRows(err, errStaleRun)
}

// saveArguments are the parameters of saves.sql.
func saveArguments(key KeyID, batch loginapi.SaveBatch) []any {
	n := len(batch.Saves)
	characters := make([]int64, n)
	epochs := make([]int64, n)
	release := make([]bool, n)
	x := make([]*float32, n)
	y := make([]*float32, n)
	z := make([]*float32, n)
	yaw := make([]*float32, n)
	xp := make([]*int64, n)
	stats := make([]*string, n)
	for i, save := range batch.Saves {
		characters[i] = save.CharacterID
		epochs[i] = save.Epoch
		release[i] = save.Release
		if p := save.Position; p != nil {
			x[i] = &p.X
			y[i] = &p.Y
			z[i] = &p.Z
			yaw[i] = &p.Yaw
		}
		if p := save.Progress; p != nil {
			xp[i] = &p.XP
			stats[i] = new(statsJSON(p.Stats))
		}
	}
	return []any{batch.ServerID, batch.Number, key, batch.Seq, characters, epochs, release, x, y, z, yaw, xp, stats}
}

func statsJSON(stats map[string]int64) string {
	if stats == nil {
		return "{}"
	}
	text, _ := json.Marshal(stats) // a map of numbers always encodes
	return withoutNUL.Replace(string(text))
}
