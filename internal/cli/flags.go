package cli

import (
	"context"
	"errors"
	"fmt"
	"io/fs"
	"log/slog"

	"ridgeline/internal/stack"
)

// Local finds a running `ridgelined up`, for flags that were left out.
type Local struct {
	DataDir string `default:"${data_dir}" type:"path" placeholder:"DIR" help:"Data folder of a running 'up', whose local.json stands in for flags left out (default: ${default})."`
}

// Fill sets an empty flag from the running stack.
func (l Local) Fill(flag string, value *string, pick func(stack.Addresses) string) error {
	if *value != "" {
		return nil
	}
	addresses, err := stack.Find(l.DataDir)
	if errors.Is(err, fs.ErrNotExist) {
		return fmt.Errorf("%s is needed, since no `ridgelined up` is running on %s", flag, l.DataDir)
	}
	*value = pick(addresses)
	return err
}

// Up is the flags of a whole local stack.
type Up struct {
	DataDir     string `default:"${data_dir}" type:"path" placeholder:"DIR" help:"Where the database and local.json are kept (default: ${default})."`
	Listen      string `default:"${listen}" placeholder:"ADDR" help:"The login server's address; port 0 picks a free one (default: ${default})."`
	World       string `placeholder:"FILE" help:"World file (default: generated mountains)."`
	GameServers uint8  `default:"1" placeholder:"N" help:"How many game servers to start; 0 is allowed (default: ${default})."`
	DatabaseURL string `env:"RIDGELINE_DATABASE_URL,DATABASE_URL" placeholder:"URL" help:"Use this PostgreSQL instead of starting one."`
	Watch
}

// Start starts the stack and prints its addresses.
func (u Up) Start(ctx context.Context) (*stack.Stack, error) {
	metrics, err := u.Watch.Start(ctx)
	if err != nil {
		return nil, err
	}
	s, err := stack.Start(ctx, stack.Config{
		DataDir: u.DataDir, Listen: u.Listen, WorldFile: u.World, GameServers: int(u.GameServers),
		DatabaseURL: u.DatabaseURL, Log: slog.Default(), Metrics: metrics,
	})
	if err != nil {
		return nil, err
	}
	fmt.Printf("Ridgeline is running. Ctrl-C stops it.\n  Login server:  %s\n  Game servers:  %d\n  Data:          %s\n  Play:          ridgeline --login %[1]s\n  In a browser:  %[1]s/\n",
		s.LoginURL, u.GameServers, u.DataDir)
	return s, nil
}
