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
	inRealm           bool
}

// holdingOf refuses a run that is not current, not this key's or ended, and one that stores no things.
func (s *Store) holdingOf(ctx context.Context, key KeyID, run loginapi.Run) (h holding, err error) {
	err = s.db.QueryRow(ctx, `
		SELECT r.id, instance_id, game, in_realm FROM runs r JOIN servers s ON (s.id, s.run) = (r.server_id, r.run)
		WHERE (s.id, s.run, s.key_id) = ($1, $2, $3) AND instance_id IS NOT NULL AND ended IS NULL`,
		run.ServerID, run.Number, key).Scan(&h.runID, &h.instanceID, &h.game, &h.inRealm)
	if errors.Is(err, pgx.ErrNoRows) {
		return h, s.whyDisowned(ctx, key, run)
	}
	return h, err
}

// thingColumns are what scanThings reads, from things t.
//
//go:embed thing_columns.sql
var thingColumns string

// Each of these gives up to $3 things of the instance $1, from the id $2 on.
var (
	allThingsSQL   = `SELECT ` + thingColumns + ` FROM things t WHERE instance_id = $1 AND id >= $2 ORDER BY id LIMIT $3`
	namedThingsSQL = `SELECT ` + thingColumns + ` FROM things t
		WHERE instance_id = $1 AND id >= $2 AND name IS NOT NULL ORDER BY id LIMIT $3`
	// Each of the tiles $4 is read by itself, or the plan could be to go through the whole realm's things in order.
	tileThingsSQL = `SELECT ` + thingColumns + ` FROM (
		SELECT part.* FROM unnest($4::integer[]) wanted, LATERAL (
			SELECT * FROM things WHERE (instance_id, tile) = ($1, wanted) AND gift IS NULL AND id + 0 >= $2 OFFSET 0
		) part ORDER BY id LIMIT $3
	) t ORDER BY id`
)

// choosePlans is for the start of a batch. Just after a restore there are no statistics, and the plan could be to
// sort all the things for each page.
const choosePlans = `SELECT set_config(setting, 'off', true) FROM unnest('{jit, enable_seqscan, enable_bitmapscan}'::text[]) setting`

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

	sql := allThingsSQL
	arguments := []any{h.instanceID, from, pageThings}
	switch {
	case len(r.Tiles) > 0:
		tiles, err := s.heldTiles(ctx, h, r.Tiles)
		if err != nil {
			return page, err
		}
		sql = tileThingsSQL
		arguments = append(arguments, tiles)
	case h.inRealm:
		sql = namedThingsSQL
	}

	var batch pgx.Batch
	batch.Queue(choosePlans)
	batch.Queue(sql, arguments...).Query(func(rows pgx.Rows) error {
		var t loginapi.Thing
		return scanThings(rows, &t, nil, func() { page.Things = append(page.Things, t) })
	})
	err = s.db.SendBatch(ctx, &batch).Close()
	return page, err
}

// scanThings reads rows into t, and any columns that follow into more, until it has read a page's worth of bytes.
func scanThings(rows pgx.Rows, t *loginapi.Thing, more []any, keep func()) error {
	columns := []any{
		&t.ID, &t.Kind, &t.Name, &t.X, &t.Y, &t.Z, &t.Yaw, &t.Pile, &t.Owner.ID, &t.Owner.Name, &t.Access,
		&t.Allowed, &t.Gathered, &t.Spent, &t.Timers, &t.Numbers, &t.Texts, &t.Items,
	}
	columns = append(columns, more...)
	bytes := 0
	for bytes < pageBytes && rows.Next() {
		*t = loginapi.Thing{}
		if err := rows.Scan(columns...); err != nil {
			return err
		}
		keep()
		for _, value := range rows.RawValues() {
			bytes += len(value)
		}
	}
	return rows.Err()
}

//go:embed absent.sql
var absentSQL string

//go:embed renamed.sql
var renamedSQL string

// Absent lists the owners of a run's placed things who are deleted, have been away too long, or have been renamed.
func (s *Store) Absent(ctx context.Context, key KeyID, r loginapi.AbsenceRequest) (found loginapi.Absentees, err error) {
	h, err := s.holdingOf(ctx, key, r.Run)
	if err != nil {
		return found, err
	}
	rows, _ := s.db.Query(ctx, absentSQL, h.instanceID, h.game, min(max(r.Days, 0), math.MaxInt32))
	found.Owners, err = pgx.CollectRows(rows, pgx.RowTo[int64])
	if err != nil {
		return found, err
	}
	rows, _ = s.db.Query(ctx, renamedSQL, h.instanceID)
	found.Renamed, err = pgx.CollectRows(rows, pgx.RowToStructByPos[loginapi.Person])
	return found, err
}
