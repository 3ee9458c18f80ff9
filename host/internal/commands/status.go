package commands

import (
	"cmp"
	"context"
	"encoding/json"
	"fmt"
	"os"
	"slices"
	"strings"
	"text/tabwriter"
	"time"

	"github.com/jackc/pgx/v5/pgxpool"
	"golang.org/x/sync/errgroup"

	"ridgeline/client/session"
	"ridgeline/host/internal/stack"
	"ridgeline/shared/loginapi"
)

type statusCommand struct {
	Login    string        `placeholder:"URL" help:"The login server."`
	JSON     bool          `help:"Print the list as JSON, without pinging."`
	Database databaseFlags `embed:""`
}

func (c statusCommand) Run(ctx context.Context) error {
	// The database of an `up` on this machine may not be that of a login server that was named.
	hasDatabase := c.Login == "" || c.Database.DatabaseURL != ""
	if err := c.Database.Fill("--login", &c.Login, func(a stack.Addresses) string { return a.LoginURL }); err != nil {
		return err
	}
	servers, err := loginapi.Client{URL: c.Login}.Servers(ctx)
	if err != nil {
		return err
	}
	if c.JSON {
		return json.NewEncoder(os.Stdout).Encode(loginapi.ServerList{Servers: servers})
	}

	if err := printServers(servers, pingAll(ctx, servers)); err != nil {
		return err
	}
	if !slices.ContainsFunc(servers, func(s loginapi.Server) bool { return s.Realm != "" }) {
		return nil
	}
	if !hasDatabase {
		fmt.Println("To see who owns which tiles, add --database-url.")
		return nil
	}
	return c.Database.with(ctx, func(pool *pgxpool.Pool) error { return printRealms(ctx, pool, servers) })
}

func printServers(servers []loginapi.Server, pings []string) error {
	players := 0
	table := tabwriter.NewWriter(os.Stdout, 0, 0, 2, ' ', 0)
	fmt.Fprintln(table, "NAME\tWORLD\tPLAYERS\tPING\tURL\tGAME\tREALM")
	for i, s := range servers {
		occupancy := fmt.Sprintf("%d/%d", s.Players, s.Capacity)
		if s.Busy {
			occupancy = fmt.Sprintf("%d, busy", s.Players)
		}
		cells := []string{s.Name, s.World, occupancy, pings[i], s.URL, cmp.Or(s.Game, "-"), cmp.Or(s.Realm, "-")}
		fmt.Fprintln(table, strings.Join(cells, "\t"))
		players += s.Players
	}
	fmt.Fprintf(table, "Servers: %d. Players: %d.\n", len(servers), players)
	return table.Flush()
}

// pingAll tries each public URL as a player would, which shows a wrong one.
func pingAll(ctx context.Context, servers []loginapi.Server) []string {
	pings := make([]string, len(servers))
	var group errgroup.Group
	group.SetLimit(16)
	for i, s := range servers {
		group.Go(func() error {
			ctx, cancel := context.WithTimeout(ctx, 3*time.Second)
			defer cancel()
			pings[i] = "unreachable"
			if trip, err := session.Ping(ctx, s.URL); err == nil {
				pings[i] = fmt.Sprint(trip.Milliseconds(), " ms")
			}
			return nil
		})
	}
	_ = group.Wait() // a failure is in its row
	return pings
}
