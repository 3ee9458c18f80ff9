// Package loadtest plays bots through the same session code as the game, and
// measures what they receive.
package loadtest

import (
	"context"
	"crypto/rand"
	"errors"
	"fmt"
	"io"
	"slices"
	"strings"
	"time"

	"github.com/jackc/pgx/v5/pgxpool"
	"github.com/schollz/progressbar/v3"

	"ridgeline/shared/loginapi"
)

// MaxBots is more than one machine has ports for.
const MaxBots = 50000

// Behaviour is what the bots do.
type Behaviour string

// The behaviours.
const (
	Walk  Behaviour = "walk"
	Crowd Behaviour = "crowd"
	Fight Behaviour = "fight"
)

// Config describes a load test.
type Config struct {
	LoginURL  string
	Database  *pgxpool.Pool
	Server    string // "" for the first on the list
	Bots      int
	Duration  time.Duration
	Behaviour Behaviour
	Churn     float64   // bots a second that leave and join again
	Pumped    bool      // give each bot the game's two network goroutines
	Trace     io.Writer // optional
	Progress  io.Writer // optional
}

// ErrAccountsLeft is in the error of a test that ran to its end, so that its result is good, but could not tidy up.
var ErrAccountsLeft = errors.New("the test finished")

// Run makes the bots' accounts, plays them, and deletes the accounts again.
func Run(ctx context.Context, c Config) (result Result, err error) {
	botsInRange := c.Bots >= 1 && c.Bots <= MaxBots
	churnInRange := c.Churn >= 0 && c.Churn <= 1000
	if !botsInRange || !churnInRange || c.Duration <= 0 {
		return result, fmt.Errorf("--bots must be 1 to %d, --duration above 0, and --churn 0 to 1000", MaxBots)
	}
	server, err := pickServer(ctx, c)
	if err != nil {
		return result, err
	}
	prefix := "bot-" + strings.ToLower(rand.Text()[:4]) + "-"          // tests can run side by side
	accounts, err := createAccounts(ctx, c.Database, prefix, c.Bots+1) // one is for scouting
	if err != nil {
		return result, fmt.Errorf("cannot make the bots' accounts in the login server's database: %w", err)
	}
	result, err = play(ctx, c, server, accounts)
	leftErr := deleteAccounts(context.WithoutCancel(ctx), c.Database, prefix, accounts)
	if err == nil && leftErr != nil {
		return result, fmt.Errorf("%w, but %w", ErrAccountsLeft, leftErr)
	}
	return result, errors.Join(err, leftErr)
}

func play(ctx context.Context, c Config, server loginapi.Server, accounts []account) (result Result, err error) {
	t := newTroop(c, server, accounts[:c.Bots])
	defer t.disband()
	if c.Behaviour != Walk {
		if err := t.gather(ctx, accounts[c.Bots]); err != nil {
			return result, err
		}
	}
	if err := t.join(ctx); err != nil {
		return result, err
	}
	return t.measure(ctx)
}

func pickServer(ctx context.Context, c Config) (loginapi.Server, error) {
	servers, err := loginapi.Client{URL: c.LoginURL}.Servers(ctx)
	if err != nil {
		return loginapi.Server{}, err
	}
	wanted := func(s loginapi.Server) bool { return c.Server == "" || s.Name == c.Server }
	if i := slices.IndexFunc(servers, wanted); i >= 0 {
		return servers[i], nil
	}
	if len(servers) == 0 {
		return loginapi.Server{}, errors.New("no game server is running; start one with `ridgelined game`")
	}
	var names []string
	for _, s := range servers {
		names = append(names, s.Name)
	}
	return loginapi.Server{}, fmt.Errorf("no game server is named %q; there are %q", c.Server, names)
}

func (c Config) progressBar(what string, total int) *progressbar.ProgressBar {
	if c.Progress == nil {
		return progressbar.DefaultSilent(int64(total))
	}
	return progressbar.NewOptions(total,
		progressbar.OptionSetWriter(c.Progress),
		progressbar.OptionSetDescription(what),
		progressbar.OptionShowCount(),
		progressbar.OptionSetPredictTime(false),
		progressbar.OptionClearOnFinish(),
		progressbar.OptionThrottle(100*time.Millisecond),
	)
}
