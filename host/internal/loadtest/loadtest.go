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

	"ridgeline/client/session"
	"ridgeline/shared/loginapi"
	"ridgeline/shared/protocol"
)

// MaxBots is more than one machine has ports for.
const MaxBots = 50000

// Behaviour is what the bots do.
type Behaviour string

// The behaviours.
const (
	Walk   Behaviour = "walk"
	Crowd  Behaviour = "crowd"
	Fight  Behaviour = "fight"
	Gather Behaviour = "gather"
	Trade  Behaviour = "trade"
)

func (b Behaviour) needsThings() bool { return b == Gather || b == Trade }

// Config describes a load test.
type Config struct {
	LoginURL  string
	Database  *pgxpool.Pool
	Server    string // "" for the first on the list that suits the behaviour
	Realm     string // in place of a server
	Bots      int
	Duration  time.Duration
	Behaviour Behaviour
	Churn     float64   // bots a second that leave and join again
	Pumped    bool      // give each bot the game's two network goroutines
	Coins     int       // given to each trading bot
	Keep      bool      // leave the accounts, and what they own, in the database
	Trace     io.Writer // optional
	Progress  io.Writer // optional
}

// ErrAccountsLeft is in the error of a test that ran to its end, so that its result is good, but could not tidy up.
var ErrAccountsLeft = errors.New("the test finished")

// Run makes the bots' accounts, plays them, and deletes the accounts again unless they are to be kept.
func Run(ctx context.Context, c Config) (result Result, err error) {
	botsInRange := c.Bots >= 1 && c.Bots <= MaxBots
	churnInRange := c.Churn >= 0 && c.Churn <= 1000
	if !botsInRange || !churnInRange || c.Duration <= 0 {
		return result, fmt.Errorf("--bots must be 1 to %d, --duration above 0, and --churn 0 to 1000", MaxBots)
	}
	if c.Coins < 0 || c.Coins > protocol.MaxCount || (c.Coins > 0 && c.Behaviour != Trade) {
		return result, fmt.Errorf("--coins must be 0 to %d, and is only for --behaviour trade", protocol.MaxCount)
	}
	if c.Server != "" && c.Realm != "" {
		return result, errors.New("give --server or --realm, not both")
	}
	servers, err := pickServers(ctx, c)
	if err != nil {
		return result, err
	}
	prefix := "bot-" + strings.ToLower(rand.Text()[:4]) + "-"          // tests can run side by side
	accounts, err := createAccounts(ctx, c.Database, prefix, c.Bots+1) // one is for scouting
	if err != nil {
		return result, fmt.Errorf("cannot make the bots' accounts in the login server's database: %w", err)
	}
	result, err = play(ctx, c, servers, accounts)
	if c.Keep {
		result.Kept = prefix
		return result, err
	}
	leftErr := deleteAccounts(context.WithoutCancel(ctx), c.Database, prefix, accounts)
	if err == nil && leftErr != nil {
		return result, fmt.Errorf("%w, but %w", ErrAccountsLeft, leftErr)
	}
	return result, errors.Join(err, leftErr)
}

func play(ctx context.Context, c Config, servers []loginapi.Server, accounts []account) (result Result, err error) {
	worlds := &session.WorldCache{}
	server, err := scout(ctx, c, servers, accounts[c.Bots], worlds)
	if err != nil {
		return result, err
	}
	t := newTroop(c, server, accounts[:c.Bots], worlds)
	defer t.disband()
	if err := t.muster(ctx); err != nil {
		return result, err
	}
	if err := t.join(ctx); err != nil {
		return result, err
	}
	if c.Behaviour == Trade {
		return t.measureTrade(ctx)
	}
	return t.measure(ctx)
}

// pickServers returns those that may suit the test, of which there is at least one.
func pickServers(ctx context.Context, c Config) ([]loginapi.Server, error) {
	servers, err := loginapi.Client{URL: c.LoginURL}.Servers(ctx)
	if err != nil {
		return nil, err
	}
	if c.Realm != "" {
		return pickRealm(c, servers)
	}
	unwanted := func(s loginapi.Server) bool {
		if c.Server != "" {
			return s.Name != c.Server
		}
		return c.Behaviour.needsThings() && (s.Game == "" || s.Game == loginapi.LaserTag)
	}
	if wanted := slices.DeleteFunc(slices.Clone(servers), unwanted); len(wanted) > 0 {
		return wanted, nil
	}
	if len(servers) == 0 {
		return nil, errors.New("no game server is running; start one with `ridgelined game`")
	}
	if c.Server == "" {
		return nil, c.noThings()
	}
	var names []string
	for _, s := range servers {
		names = append(names, s.Name)
	}
	return nil, fmt.Errorf("no game server is named %q; there are %q", c.Server, names)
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
