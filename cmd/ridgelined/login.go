package main

import (
	"context"
	"fmt"
	"log/slog"

	"github.com/jackc/pgx/v5/pgxpool"

	"ridgeline/internal/stack"
	"ridgeline/internal/webclient"
	"ridgeline/loginserver"
)

type loginCommand struct {
	Database databaseFlags `embed:""`
	Listen   string        `default:"${listen}" placeholder:"ADDR" help:"Address to serve on; port 0 picks a free one (default: ${default})."`
}

func (c loginCommand) Run(ctx context.Context) error {
	listener, err := stack.Listen(ctx, c.Listen)
	if err != nil {
		return err
	}
	defer listener.Close()
	return c.Database.with(ctx, func(pool *pgxpool.Pool) error {
		server, err := loginserver.New(ctx, loginserver.Config{Database: pool, Browser: webclient.New(webclient.Embedded(), "", slog.Default())})
		if err != nil {
			return err
		}
		fmt.Println("The login server is at", stack.URL(listener))
		return server.Serve(ctx, listener)
	})
}
