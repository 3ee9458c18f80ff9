package store

import (
	"context"

	"github.com/jackc/pgx/v5"

	"ridgeline/shared/loginapi"
)

// ForwardedServers gives the name and URL of each live server that players reach through a login server, even if it is draining.
func (s *Store) ForwardedServers(ctx context.Context) ([]loginapi.Server, error) {
	rows, _ := s.db.Query(ctx, `SELECT name, url FROM live_servers WHERE url LIKE '%?' || $1`, loginapi.ViaLogin)
	return pgx.CollectRows(rows, func(row pgx.CollectableRow) (server loginapi.Server, err error) {
		err = row.Scan(&server.Name, &server.URL)
		return server, err
	})
}
