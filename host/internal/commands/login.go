package commands

import (
	"context"
	"fmt"
	"log/slog"
	"strings"

	"github.com/jackc/pgx/v5/pgxpool"

	"ridgeline/host/internal/cli"
	"ridgeline/host/internal/stack"
	"ridgeline/host/internal/webclient"
	"ridgeline/internal/lan"
	"ridgeline/loginserver"
)

type loginCommand struct {
	Database databaseFlags `embed:""`

	Listen    string `default:"${listen}" placeholder:"ADDR" help:"Address to serve on; port 0 picks a free one (default: ${default})."`
	PublicURL string `placeholder:"URL" help:"How players reach that address, for the links that --smtp-url sends."`

	TLS    cli.TLS    `embed:""`
	Public cli.Public `embed:""`
	Bus    cli.Bus    `embed:""`
	Email  cli.Email  `embed:""`
	cli.Watch
}

func (c loginCommand) Run(ctx context.Context) error {
	metrics, err := c.Start(ctx)
	if err != nil {
		return err
	}
	proxies, err := c.Public.Proxies()
	if err != nil {
		return err
	}
	bus, err := c.Bus.Config(ctx)
	if err != nil {
		return err
	}
	site, err := cli.SiteURL(c.PublicURL)
	if err != nil && c.Email.SMTPURL != "" { // otherwise its variable may be meant for a game server
		return err
	}
	listener, err := c.TLS.Listen(ctx, c.Listen)
	if err != nil {
		return err
	}
	defer listener.Close()
	return c.Database.with(ctx, func(pool *pgxpool.Pool) error {
		server, err := loginserver.New(ctx, loginserver.Config{
			Database:       pool,
			TrustedProxies: proxies,
			Origins:        c.Public.Origins,
			Bus:            bus,
			SMTPURL:        c.Email.SMTPURL,
			PublicURL:      site,
			EmailFrom:      c.Email.EmailFrom,
			Browser:        webclient.New(webclient.Embedded(), "", slog.Default()),
			Metrics:        metrics,
		})
		if err != nil {
			return err
		}
		c.Public.Announce(ctx, lan.Announcement{Address: stack.AddressOf(listener), TLS: c.TLS.Enabled()})
		fmt.Println("The login server is at", c.TLS.Scheme("http")+strings.TrimPrefix(stack.URL(listener), "http"))
		return server.Serve(ctx, listener)
	})
}
