package cli

import (
	"context"
	"errors"
	"fmt"
	"log/slog"
	"strings"

	"ridgeline/host/internal/games"
	"ridgeline/host/internal/stack"
	"ridgeline/internal/lan"
)

// Up is the flags of a whole local stack.
type Up struct {
	DataDir     string `default:"${data_dir}" type:"path" placeholder:"DIR" help:"Holds the database and local.json (default: ${default})."`
	Listen      string `default:"${listen}" placeholder:"ADDR" help:"Address to serve on; port 0 picks a free one (default: ${default})."`
	PublicURL   string `placeholder:"URL" help:"How players reach that address, such as https://play.example.com."`
	Game        string `placeholder:"NAME" help:"${game_help}"`
	World       string `placeholder:"FILE" help:"${world_help}"`
	GameServers *uint8 `placeholder:"N" help:"${game_servers_help}"`
	Realm       string `placeholder:"NAME" help:"Have the game servers share one world, of this name (default game: ${realm_game})."`
	DatabaseURL string `env:"RIDGELINE_DATABASE_URL,DATABASE_URL" placeholder:"URL" help:"Use this PostgreSQL instead of starting one."`
	NoBackup    bool   `help:"Do not back the database up before upgrading it."`

	TLS      TLS      `embed:""`
	Autocert Autocert `embed:""`
	Public   Public   `embed:""`
	Bus      Bus      `embed:""`
	Email    Email    `embed:""`
	Watch
}

// Start starts the stack and prints its addresses.
func (u Up) Start(ctx context.Context, menu games.Menu) (*stack.Stack, error) {
	config, err := u.config(ctx)
	if err != nil {
		return nil, err
	}
	config.Menu = menu
	config.Games, config.Copies = u.choices(menu)
	s, err := stack.Start(ctx, config)
	if err != nil {
		return nil, err
	}

	announcement := lan.Announcement{Address: s.Port, TLS: config.TLS != nil}
	address := s.LoginURL
	switch {
	case config.PublicURL != nil:
		address = config.PublicURL.String()
		announcement.PublicURL = address
	case config.TLS != nil:
		address = "https://" + stack.Reachable(s.Port).String()
	}
	u.Public.Announce(ctx, announcement)

	const summary = `Ridgeline is running. Ctrl-C stops it.
  Login server:  %[1]s
  Game servers:  %[2]d
%[4]s  Data:          %[3]s
  Play:          ridgeline --login %[1]s
  In a browser:  %[1]s/
  For staff:     %[1]s/admin/
`
	var list strings.Builder
	for _, game := range s.Games {
		fmt.Fprintf(&list, "    %-12s %s\n", game.Config.Name+":", game)
	}
	fmt.Printf(summary, address, len(s.Games), u.DataDir, &list)
	return s, nil
}

// choices returns what to play, and on how many game servers each.
func (u Up) choices(menu games.Menu) (all []games.Choice, copies int) {
	asked := games.Choice{Game: u.Game, WorldFile: u.World}
	if u.Realm != "" {
		asked = menu.ForRealm(asked)
	}
	if u.GameServers != nil {
		return []games.Choice{asked}, int(*u.GameServers)
	}
	if asked != (games.Choice{}) {
		return []games.Choice{asked}, 1
	}
	for _, name := range menu.Showcase() {
		all = append(all, games.Choice{Game: name})
	}
	return all, 1
}

func (u Up) config(ctx context.Context) (c stack.Config, err error) {
	c.Metrics, err = u.Watch.Start(ctx)
	if err != nil {
		return c, err
	}
	c.DataDir = u.DataDir
	c.Listen = u.Listen
	c.Origins = u.Public.Origins
	c.DatabaseURL = u.DatabaseURL
	c.NoBackup = u.NoBackup
	c.Realm = u.Realm
	c.SMTPURL = u.Email.SMTPURL
	c.EmailFrom = u.Email.EmailFrom
	c.Log = slog.Default()

	c.PublicURL, err = parsePublicURL(u.PublicURL)
	if err != nil {
		return c, err
	}
	c.TrustedProxies, err = u.Public.Proxies()
	if err != nil {
		return c, err
	}
	c.Bus, err = u.Bus.Config(ctx)
	if err != nil {
		return c, err
	}
	switch {
	case u.Autocert.Autocert && u.TLS.Enabled():
		err = errors.New("--autocert and --tls-cert each give a certificate; choose one")
	case u.Autocert.Autocert:
		c.TLS, err = u.Autocert.config(c.PublicURL, u.DataDir)
	default:
		c.TLS, err = u.TLS.Config()
	}
	return c, err
}
