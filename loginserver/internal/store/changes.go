package store

import (
	"context"
	_ "embed"
	"encoding/json"
	"net/http"
	"strings"

	"ridgeline/shared/loginapi"
)

//go:embed changes.sql
var changesSQL string

// SaveChanges stores the next batch of a run that has an instance: its changes and its saves, or neither.
func (s *Store) SaveChanges(ctx context.Context, key KeyID, batch loginapi.ChangeBatch) (loginapi.SaveResult, error) {
	var result loginapi.SaveResult
	changes, err := json.Marshal(batch.Changes)
	if err != nil {
		return result, err
	}
	var fenced string
	arguments := append(saveArguments(key, batch.SaveBatch), withoutNUL.Replace(string(changes)), passesJSON(batch.Saves))
	err = s.writeRow(ctx, changesSQL, arguments...).Scan(&fenced, &result.Refused)
	switch {
	case isBadData(err):
		return result, refuse(http.StatusBadRequest, loginapi.CodeBadRequest, "the database cannot store this batch: "+err.Error())
	case fenced != "":
		return result, refuseAsFenced(fenced)
	}
	return result, ifNoRows(err, errStaleRun)
}

// pass is the ticket of a character that is being handed over.
type pass struct {
	loginapi.Lease
	Hash []byte `json:"hash"`
}

func passesJSON(saves []loginapi.Save) string {
	var passes []pass
	for _, save := range saves {
		if save.Release && save.Ticket != "" {
			passes = append(passes, pass{Lease: save.Lease, Hash: secretHash(save.Ticket)})
		}
	}
	text, _ := json.Marshal(passes) // numbers and bytes always encode
	return string(text)
}

// withoutNUL mends JSON for PostgreSQL, which stores no NUL. Encoding has already done the same for bad UTF-8.
// The first pair keeps an escaped backslash from being taken for the start of an escape.
var withoutNUL = strings.NewReplacer(`\\`, `\\`, `\u0000`, `\ufffd`)

func refuseAsFenced(why string) error {
	return refuse(http.StatusConflict, loginapi.CodeFenced, why+"; it must start afresh from the database")
}

// whyDisowned explains the refusal of a run. One that has lost its name too must not come back.
func (s *Store) whyDisowned(ctx context.Context, key KeyID, run loginapi.Run) error {
	var why string
	err := s.db.QueryRow(ctx, `
		SELECT ended FROM runs r JOIN servers s ON (s.id, s.run) = (r.server_id, r.run)
		WHERE (s.id, s.run, s.key_id) = ($1, $2, $3) AND ended IS NOT NULL`, run.ServerID, run.Number, key).Scan(&why)
	if err != nil {
		return ifNoRows(err, errStaleRun)
	}
	return refuseAsFenced(why)
}
