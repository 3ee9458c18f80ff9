package commands

import (
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"os"
	"time"

	"github.com/jackc/pgx/v5/pgxpool"
	"golang.org/x/term"

	"ridgeline/host/internal/loadtest"
	"ridgeline/host/internal/stack"
)

type loadtestCommand struct {
	Login     string        `placeholder:"URL" help:"The login server."`
	Database  databaseFlags `embed:""`
	Bots      int           `default:"100" placeholder:"N" help:"How many bots (default: ${default})."`
	Duration  time.Duration `default:"10s" placeholder:"TIME" help:"${duration_help} (default: ${default})."`
	Server    string        `placeholder:"NAME" help:"The game server to join (default: the first that suits the behaviour)."`
	Realm     string        `placeholder:"NAME" help:"The realm to join, in place of one server."`
	Behaviour string        `default:"walk" enum:"walk,crowd,fight,gather,trade" placeholder:"NAME" help:"${behaviour_help}"`
	Churn     float64       `placeholder:"N" help:"Have this many bots a second leave and join again."`
	Coins     int           `placeholder:"N" help:"Give each trading bot this many coins, with admin.give."`
	Keep      bool          `help:"Leave the bots' accounts, and what they own, in the database."`
	Pumped    bool          `help:"Give each bot two network goroutines, as the game has. It costs twice the CPU."`
	Trace     string        `placeholder:"FILE" help:"Write what each bot decoded, one JSON line a snapshot."`
	JSON      bool          `help:"Print the result as JSON."`
}

func (c loadtestCommand) Run(ctx context.Context) (err error) {
	if err := c.Database.Fill("--login", &c.Login, func(a stack.Addresses) string { return a.LoginURL }); err != nil {
		return err
	}
	config := loadtest.Config{
		LoginURL:  c.Login,
		Server:    c.Server,
		Realm:     c.Realm,
		Bots:      c.Bots,
		Duration:  c.Duration,
		Behaviour: loadtest.Behaviour(c.Behaviour),
		Churn:     c.Churn,
		Coins:     c.Coins,
		Keep:      c.Keep,
		Pumped:    c.Pumped,
	}
	if term.IsTerminal(int(os.Stderr.Fd())) {
		config.Progress = os.Stderr
	}
	if c.Trace != "" {
		file, createErr := os.Create(c.Trace)
		if createErr != nil {
			return fmt.Errorf("cannot write the trace: %w", createErr)
		}
		defer func() { err = errors.Join(err, file.Close()) }()
		config.Trace = file
	}
	return c.Database.with(ctx, func(pool *pgxpool.Pool) error {
		config.Database = pool
		result, err := loadtest.Run(ctx, config)
		if err != nil && !errors.Is(err, loadtest.ErrAccountsLeft) {
			return err
		}
		return errors.Join(c.print(result), err)
	})
}

func (c loadtestCommand) print(result loadtest.Result) error {
	if c.JSON {
		return json.NewEncoder(os.Stdout).Encode(result)
	}
	_, err := fmt.Print(result)
	return err
}
