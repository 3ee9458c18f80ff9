package cli

import (
	"context"
	"errors"
	"fmt"
	"log/slog"

	"ridgeline/host/internal/stack"
	"ridgeline/internal/lan"
)

// Up is the flags of a whole local stack.
type Up struct {
	DataDir     string `default:"${data_dir}" type:"path" placeholder:"DIR" help:"Holds the database and local.json (default: ${default})."`
	Listen      string `default:"${listen}" placeholder:"ADDR" help:"Address to serve on; port 0 picks a free one (default: ${default})."`
	PublicURL   string `placeholder:"URL" help:"How players reach that address, such as https://play.example.com."`
	World       string `placeholder:"FILE" help:"World file (default: generated mountains)."`
	GameServers uint8  `default:"1" placeholder:"N" help:"How many game servers to start; 0 is allowed (default: ${default})."`
	DatabaseURL string `env:"RIDGELINE_DATABASE_URL,DATABASE_URL" placeholder:"URL" help:"Use this PostgreSQL instead of starting one."`

	TLS      TLS      `embed:""`
	Autocert Autocert `embed:""`
	Public   Public   `embed:""`
	Watch
}

// Start starts the stack and prints its addresses.
func (u Up) Start(ctx context.Context, rules stack.RulesMaker) (*stack.Stack, error) {
	config, err := u.config(ctx)
	if err != nil {
		return nil, err
	}
	config.Rules = rules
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
  Data:          %[3]s
  Play:          ridgeline --login %[1]s
  In a browser:  %[1]s/
`
	fmt.Printf(summary, address, u.GameServers, u.DataDir)
	return s, nil
}

func (u Up) config(ctx context.Context) (c stack.Config, err error) {
	c.Metrics, err = u.Watch.Start(ctx)
	if err != nil {
		return c, err
	}
	c.DataDir = u.DataDir
	c.Listen = u.Listen
	c.Origins = u.Public.Origins
	c.WorldFile = u.World
	c.GameServers = int(u.GameServers)
	c.DatabaseURL = u.DatabaseURL
	c.Log = slog.Default()

	c.PublicURL, err = parsePublicURL(u.PublicURL)
	if err != nil {
		return c, err
	}
	c.TrustedProxies, err = u.Public.Proxies()
	if err != nil {
		return c, err
	}
	switch {
	case u.Autocert.Autocert && u.TLS.Enabled():
		err = errors.New("--autocert and --tls-cert each give a certificate; choose one")
	case u.Autocert.Autocert:
		c.TLS, err = u.Autocert.config(c.PublicURL, u.DataDir)
	default:
		c.TLS, err = u.TLS.config()
	}
	return c, err
}
