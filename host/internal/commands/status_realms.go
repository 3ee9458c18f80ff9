package commands

import (
	"cmp"
	"context"
	"fmt"
	"maps"
	"slices"
	"strings"
	"text/tabwriter"

	"github.com/jackc/pgx/v5"
	"github.com/jackc/pgx/v5/pgxpool"

	"ridgeline/shared/loginapi"
)

const (
	// serverMarks stand for servers on a realm's map, in order of name.
	serverMarks = "abcdefghijklmnopqrstuvwxyz"
	// widestMap is the most tiles across that fit a terminal.
	widestMap = 40
)

// ownedTile is a row of admin.tiles.
type ownedTile struct {
	X, Z    int
	Server  string // "" for none
	Players int
	Moving  bool
}

// printRealms says who owns what, in each realm that a listed server is in.
func printRealms(ctx context.Context, pool *pgxpool.Pool, servers []loginapi.Server) error {
	for i, s := range servers {
		if slices.IndexFunc(servers, s.SharesRealm) != i {
			continue
		}
		rows, _ := pool.Query(ctx, `
			SELECT x, z, coalesce(server, ''), players, state IN ('loading', 'recalled') FROM admin.tiles
			WHERE (realm, game, world) = ($1, $2, $3) ORDER BY z, x`, s.Realm, s.Game, s.World)
		tiles, err := pgx.CollectRows(rows, pgx.RowToStructByPos[ownedTile])
		if err != nil {
			return fmt.Errorf("cannot read who owns which tiles: %w", err)
		}
		if len(tiles) == 0 {
			return fmt.Errorf("the database has no realm %q; is it the login server's?", s.Realm)
		}
		fmt.Printf("\nRealm %q, in %s:\n%s", s.Realm, s.World, describeTiles(tiles))
	}
	return nil
}

// describeTiles takes a realm's tiles row by row, and returns a table of their owners and, if it fits, a map.
func describeTiles(tiles []ownedTile) string {
	type holding struct{ tiles, moving, players int }
	holdings := map[string]holding{}
	for _, t := range tiles {
		h := holdings[t.Server]
		h.tiles++
		h.players += t.Players
		if t.Moving {
			h.moving++
		}
		holdings[t.Server] = h
	}

	var text strings.Builder
	cols := tiles[len(tiles)-1].X + 1
	hasMap := cols <= widestMap && len(holdings) <= len(serverMarks)
	marks := map[string]string{}
	table := tabwriter.NewWriter(&text, 0, 0, 2, ' ', 0)
	fmt.Fprintln(table, "OWNER\tTILES\tCHANGING HANDS\tPLAYERS IN THEM")
	for _, server := range slices.Sorted(maps.Keys(holdings)) {
		label := cmp.Or(server, "nobody")
		if hasMap && server != "" {
			marks[server] = string(serverMarks[len(marks)])
			label = fmt.Sprintf("%s (%s)", server, marks[server])
		}
		h := holdings[server]
		fmt.Fprintf(table, "%s\t%d\t%d\t%d\n", label, h.tiles, h.moving, h.players)
	}
	_ = table.Flush() // a Builder never fails
	if hasMap {
		text.WriteString("North is up, and a capital has players:\n" + drawTiles(tiles, cols, marks))
	}
	return text.String()
}

func drawTiles(tiles []ownedTile, cols int, marks map[string]string) string {
	var picture strings.Builder
	for row := range slices.Chunk(tiles, cols) {
		for _, t := range row {
			mark := cmp.Or(marks[t.Server], ".")
			if t.Players > 0 {
				mark = strings.ToUpper(mark)
			}
			picture.WriteString(" " + mark)
		}
		picture.WriteString("\n")
	}
	return picture.String()
}
