package store

import (
	"context"
	"fmt"
	"net/http"
	"slices"

	"github.com/jackc/pgx/v5"

	"ridgeline/shared/loginapi"
)

// News has at most so many of each. The rest follow when those have been dealt with.
const (
	newsTiles = 512
	newsGifts = 2000
)

// tilesPerRow is as in tile_of, in the migrations.
const tilesPerRow = 256

func numberOf(t loginapi.Tile) int32 { return int32(tilesPerRow*t.Z + t.X) }

func tileOf(number int32) loginapi.Tile {
	return loginapi.Tile{X: int(number % tilesPerRow), Z: int(number / tilesPerRow)}
}

// heldTiles returns the numbers of tiles, each once, or refuses if the run does not hold them all.
func (s *Store) heldTiles(ctx context.Context, h holding, tiles []loginapi.Tile) ([]int32, error) {
	var numbers []int32
	for _, tile := range tiles {
		numbers = append(numbers, numberOf(tile))
	}
	slices.Sort(numbers)
	numbers = slices.Compact(numbers)

	var foreign *int32
	err := s.db.QueryRow(ctx, `SELECT min(tile) FROM runs r, unnest($2::integer[]) tile WHERE r.id = $1 AND NOT holds_tile(r, tile)`,
		h.runID, numbers).Scan(&foreign)
	if err != nil || foreign == nil {
		return numbers, err
	}
	tile := tileOf(*foreign)
	message := fmt.Sprintf("this server does not hold the tile %d, %d", tile.X, tile.Z)
	return nil, refuse(http.StatusBadRequest, loginapi.CodeBadRequest, message)
}

var giftsSQL = `SELECT ` + thingColumns + `, gift, tile, epoch FROM things t, LATERAL (
		SELECT run_id, epoch FROM tiles l WHERE (l.instance_id, l.tile) = (t.instance_id, t.tile) OFFSET 0
	) lease
	WHERE instance_id = $1 AND gift IS NOT NULL AND run_id = $2 ORDER BY gift LIMIT $3`

// TileNews notes which tiles a run has loaded, and returns what it has yet to act on.
func (s *Store) TileNews(ctx context.Context, key KeyID, r loginapi.TileRequest) (news loginapi.TileNews, err error) {
	h, err := s.holdingOf(ctx, key, r.Run)
	if err != nil {
		return news, err
	}
	if err := s.noteLoaded(ctx, h, r.Loaded); err != nil {
		return news, err
	}

	var batch pgx.Batch
	batch.Queue(choosePlans)
	// This comes first, so that a tile which is released meanwhile is not missed by both questions.
	batch.Queue(`SELECT EXISTS (SELECT FROM tiles WHERE heir = $1)`, h.runID).QueryRow(func(row pgx.Row) error {
		return row.Scan(&news.Expecting)
	})
	batch.Queue(`SELECT tile, epoch FROM tiles WHERE run_id = $1 AND NOT loaded LIMIT $2`, h.runID, newsTiles).
		Query(scanLeases(&news.Dealt))
	batch.Queue(`SELECT tile, epoch FROM tiles WHERE run_id = $1 AND recalled_at IS NOT NULL`, h.runID).Query(scanLeases(&news.Recalled))
	batch.Queue(giftsSQL, h.instanceID, h.runID, newsGifts).Query(func(rows pgx.Rows) error {
		var gift loginapi.Gift
		var number int32
		return scanThings(rows, &gift.Thing, []any{&gift.Number, &number, &gift.Lease.Epoch}, func() {
			gift.Lease.Tile = tileOf(number)
			news.Gifts = append(news.Gifts, gift)
		})
	})
	err = s.db.SendBatch(ctx, &batch).Close()
	return news, err
}

func (s *Store) noteLoaded(ctx context.Context, h holding, loaded []loginapi.TileLease) error {
	if len(loaded) == 0 {
		return nil
	}
	var epochs []int64 // no two leases have the same, even of different tiles
	for _, lease := range loaded {
		epochs = append(epochs, lease.Epoch)
	}
	return s.write(ctx, `UPDATE tiles SET loaded = true WHERE run_id = $1 AND NOT loaded AND epoch = ANY ($2)`, h.runID, epochs)
}

func scanLeases(into *[]loginapi.TileLease) func(pgx.Rows) error {
	return func(rows pgx.Rows) error {
		var number int32
		var epoch int64
		_, err := pgx.ForEachRow(rows, []any{&number, &epoch}, func() error {
			*into = append(*into, loginapi.TileLease{Tile: tileOf(number), Epoch: epoch})
			return nil
		})
		return err
	}
}
