package store

import (
	"context"
	"errors"
	"time"

	"github.com/jackc/pgx/v5"

	"ridgeline/internal/dealer"
	"ridgeline/shared/loginapi"
)

// Member identifies a run that is in a realm.
type Member int64

// Standing is how things are with a member.
type Standing struct {
	loginapi.RealmOrders
	RealmID int64
	// DealDue says that the realm's tiles should be dealt now.
	DealDue bool
}

// MemberOf returns the member that a run has just become.
func (s *Store) MemberOf(ctx context.Context, key KeyID, run loginapi.Run) (Member, error) {
	h, err := s.holdingOf(ctx, key, run)
	return Member(h.runID), err
}

// Report notes where a member's players are, unless the report is nil. The standing is zero if its run has just ended.
func (s *Store) Report(ctx context.Context, member Member, report *loginapi.RealmReport) (standing Standing, err error) {
	var tiles, players []int32
	if report != nil {
		tiles = make([]int32, len(report.Loads))
		players = make([]int32, len(report.Loads))
		for i, load := range report.Loads {
			tiles[i] = numberOf(load.Tile)
			players[i] = int32(load.Players)
		}
	}
	var now time.Time
	row := s.writeRow(ctx, `SELECT *, clock_timestamp() FROM report_loads($1, $2, $3)`, member, tiles, players)
	err = row.Scan(&standing.RealmID, &standing.AgeMicros, &standing.TileNews, &standing.DealDue, &now)
	if err == nil {
		standing.NowMicros = now.UnixMicro()
	}
	return standing, ifNoRows(err, nil)
}

// FailedRun is one that a deal has ended.
type FailedRun struct {
	Server string `json:"server"`
	Why    string `json:"why"`
}

// Deal ends a realm's failed runs, and moves the tiles that the dealer says should move. It does nothing while
// another login server is dealing that realm.
func (s *Store) Deal(ctx context.Context, realmID int64) (failed []FailedRun, err error) {
	err = s.atomically(ctx, func(tx pgx.Tx) error {
		var realm dealer.Realm
		failed = nil
		if err := tx.QueryRow(ctx, `SELECT * FROM begin_deal($1)`, realmID).Scan(&realm.Cols, &realm.Rows, &failed); err != nil {
			return err
		}
		epochs, err := readRealm(ctx, tx, realmID, &realm)
		if err != nil {
			return err
		}
		return moveTiles(ctx, tx, realmID, realm, epochs)
	})
	if errors.Is(err, pgx.ErrNoRows) {
		return nil, nil
	}
	if err != nil {
		return nil, err
	}
	return failed, nil
}

// readRealm fills in a realm that has its size, and returns the epoch of each tile.
func readRealm(ctx context.Context, tx pgx.Tx, realmID int64, realm *dealer.Realm) (epochs []int64, err error) {
	realm.Tiles = make([]dealer.Tile, realm.Cols*realm.Rows)
	epochs = make([]int64, len(realm.Tiles))

	var batch pgx.Batch
	batch.Queue(`SELECT set_config('jit', 'off', true)`)
	batch.Queue(`SELECT tile, epoch, coalesce(heir, run_id, 0), heir IS NOT NULL OR NOT loaded FROM tiles WHERE instance_id = $1`, realmID).
		Query(func(rows pgx.Rows) error {
			var number int32
			var epoch int64
			var tile dealer.Tile
			_, err := pgx.ForEachRow(rows, []any{&number, &epoch, &tile.Owner, &tile.Moving}, func() error {
				i, _ := realm.Index(tileOf(number))
				realm.Tiles[i] = tile
				epochs[i] = epoch
				return nil
			})
			return err
		})
	batch.Queue(`
		SELECT id, capacity, NOT is_recent(heard_at, '3 seconds'), draining, l.tiles, l.players
		FROM members JOIN tile_loads l ON run_id = id WHERE instance_id = $1 ORDER BY id`, realmID).
		Query(func(rows pgx.Rows) error { return scanMembers(rows, realm) })
	return epochs, tx.SendBatch(ctx, &batch).Close()
}

func scanMembers(rows pgx.Rows, realm *dealer.Realm) error {
	var server dealer.Server
	var draining bool
	var tiles, players []int32
	_, err := pgx.ForEachRow(rows, []any{&server.Run, &server.Capacity, &server.Silent, &draining, &tiles, &players}, func() error {
		if !draining {
			realm.Servers = append(realm.Servers, server)
		}
		for n, number := range tiles {
			if i, onMap := realm.Index(tileOf(number)); onMap {
				realm.Tiles[i].Players += int(players[n])
			}
		}
		return nil
	})
	return err
}

func moveTiles(ctx context.Context, tx pgx.Tx, realmID int64, realm dealer.Realm, epochs []int64) error {
	var tiles []int32
	var movedEpochs, takers []int64
	for _, move := range dealer.Deal(realm) {
		i, _ := realm.Index(move.Tile)
		tiles = append(tiles, numberOf(move.Tile))
		movedEpochs = append(movedEpochs, epochs[i])
		takers = append(takers, move.To)
	}
	if len(tiles) == 0 {
		return nil
	}
	_, err := tx.Exec(ctx, `SELECT move_tiles($1, $2, $3, $4)`, realmID, tiles, movedEpochs, takers)
	return err
}
