package main

import (
	"context"
	"fmt"
	"log/slog"
	"net/netip"
	"strings"

	"github.com/jackc/pgx/v5/pgxpool"

	"ridgeline/internal/cli"
	"ridgeline/internal/stack"
	"ridgeline/internal/webclient"
	"ridgeline/loginserver"
)

type loginCommand struct {
	Database       databaseFlags `embed:""`
	Listen         string        `default:"${listen}" placeholder:"ADDR" help:"Address to serve on; port 0 picks a free one (default: ${default})."`
	TLS            tlsFlags      `embed:""`
	TrustedProxies []string      `placeholder:"CIDR" help:"Addresses or networks whose X-Forwarded-For is believed."`
	cli.Watch
}

func (c loginCommand) Run(ctx context.Context) error {
	metrics, err := c.Start(ctx)
	if err != nil {
		return err
	}
	config := loginserver.Config{Browser: webclient.New(webclient.Embedded(), "", slog.Default()), Metrics: metrics}
	for _, proxy := range c.TrustedProxies {
		network, err := netip.ParsePrefix(strings.TrimSpace(proxy))
		if address, notOne := netip.ParseAddr(strings.TrimSpace(proxy)); notOne == nil {
			network, err = address.Prefix(address.BitLen())
		}
		if err != nil {
			return fmt.Errorf("--trusted-proxies must be like 10.0.0.0/8,::1, and %q is not", proxy)
		}
		config.TrustedProxies = append(config.TrustedProxies, network)
	}
	listener, err := c.TLS.listen(ctx, c.Listen)
	if err != nil {
		return err
	}
	defer listener.Close()
	return c.Database.with(ctx, func(pool *pgxpool.Pool) error {
		config.Database = pool
		server, err := loginserver.New(ctx, config)
		if err != nil {
			return err
		}
		fmt.Println("The login server is at", strings.Replace(stack.URL(listener), "http", "http"+c.TLS.suffix(), 1))
		return server.Serve(ctx, listener)
	})
}
