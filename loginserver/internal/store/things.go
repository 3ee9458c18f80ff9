package store

import (
	"context"
	_ "embed"
	"errors"
	"math"

	"github.com/jackc/pgx/v5"

	"ridgeline/shared/loginapi"
)

// A page ends at whichever of these comes first. JSON can take six times the bytes of the text in it.
const (
	pageThings = 20_000
	pageBytes  = loginapi.MaxChangeBytes / 8
)

// lowestID is where the first run's ids start.
const lowestID = 1 << 42

// holding is a run that has an instance.
type holding struct {
	runID, instanceID int64
	game              string
}

// holdingOf refuses a run that is not current, not this key's or ended, and one that stores no things.
func (s *Store) holdingOf(ctx context.Context, key KeyID, run loginapi.Run) (h holding, err error) {
	err = s.db.QueryRow(ctx, `
		SELECT r.id, instance_id, game FROM runs r JOIN servers s ON (s.id, s.run) = (r.server_id, r.run)
		WHERE (s.id, s.run, s.key_id) = ($1, $2, $3) AND instance_id IS NOT NULL AND ended IS NULL`,
		run.ServerID, run.Number, key).Scan(&h.runID, &h.instanceID, &h.game)
	if errors.Is(err, pgx.ErrNoRows) {
		return h, s.whyDisowned(ctx, key, run)
	}
	return h, err
}

//go:embed things.sql
var thingsSQL string

// Things returns a page of a run's things. The pages agree, since only that run can change them, and it is still loading.
func (s *Store) Things(ctx context.Context, key KeyID, r loginapi.PageRequest) (page loginapi.Page, err error) {
	h, err := s.holdingOf(ctx, key, r.Run)
	if err != nil {
		return page, err
	}
	page.FirstID = lowestID + h.runID*loginapi.IDsPerRun
	from := int64(math.MinInt64)
	if r.After != nil {
		if *r.After == math.MaxInt64 {
			return page, nil
		}
		from = *r.After + 1
	}

	// Just after a restore there are no statistics, and the plan could be to sort all the things for each page.
	var batch pgx.Batch
	batch.Queue(`SELECT set_config(setting, 'off', true) FROM unnest('{jit, enable_seqscan, enable_bitmapscan}'::text[]) setting`)
	batch.Queue(thingsSQL, h.instanceID, from, pageThings).Query(func(rows pgx.Rows) (err error) {
		page.Things, err = scanThings(rows)
		return err
	})
	err = s.db.SendBatch(ctx, &batch).Close()
	return page, err
}

func scanThings(rows pgx.Rows) (things []loginapi.Thing, err error) {
	var t loginapi.Thing
	columns := []any{
		&t.ID, &t.Kind, &t.Name, &t.X, &t.Y, &t.Z, &t.Yaw, &t.Pile, &t.Owner.ID, &t.Owner.Name, &t.Access,
		&t.Allowed, &t.Gathered, &t.Spent, &t.Timers, &t.Numbers, &t.Texts, &t.Items,
	}
	bytes := 0
	for bytes < pageBytes && rows.Next() {
		t = loginapi.Thing{}
		if err := rows.Scan(columns...); err != nil {
			return nil, err
		}
		things = append(things, t)
		for _, value := range rows.RawValues() {
			bytes += len(value)
		}
	}
	return things, rows.Err()
}

//go:embed absent.sql
var absentSQL string

// Absent lists the owners of a run's placed things who are deleted or have been away too long.
func (s *Store) Absent(ctx context.Context, key KeyID, r loginapi.AbsenceRequest) ([]int64, error) {
	h, err := s.holdingOf(ctx, key, r.Run)
	if err != nil {
		return nil, err
	}
	rows, _ := s.db.Query(ctx, absentSQL, h.instanceID, h.game, min(max(r.Days, 0), math.MaxInt32))
	return pgx.CollectRows(rows, pgx.RowTo[int64])
}
