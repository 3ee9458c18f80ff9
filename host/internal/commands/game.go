package commands

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"net"
	"time"

	"ridgeline/gameserver"
	"ridgeline/host/internal/cli"
	"ridgeline/host/internal/games"
	"ridgeline/host/internal/stack"
)

type gameCommand struct {
	Login string   `placeholder:"URL" help:"The login server."`
	Key   keyFlags `embed:""`

	Name      string `required:"" placeholder:"NAME" help:"This server's name on the list."`
	Listen    string `default:"127.0.0.1:0" placeholder:"ADDR" help:"Address to serve on (default: a free port on loopback)."`
	PublicURL string `placeholder:"URL" help:"How players connect, as ws://host:port or wss://host, if not at the listening address."`

	Game     string `placeholder:"NAME" help:"${game_help}"`
	World    string `placeholder:"FILE" help:"${world_help}"`
	Instance string `placeholder:"NAME" help:"${instance_help}"`

	Capacity int `default:"${capacity}" placeholder:"N" help:"The most players at once (default: ${default})."`
	Budget   int `default:"${budget}" placeholder:"BYTES_PER_S" help:"The most that is sent to each client (default: ${default})."`

	TLS     cli.TLS  `embed:""`
	Origins []string `placeholder:"URL" help:"${origins_help}"`

	Warning time.Duration `default:"2s" placeholder:"TIME" help:"How long players are warned before it stops (default: ${default})."`

	cli.Watch
	cli.Local
}

func (c gameCommand) Run(ctx context.Context, menu games.Menu) error {
	if c.Capacity < 1 || c.Budget < 1 {
		return errors.New("--capacity and --budget must be above 0")
	}
	metrics, err := c.Start(ctx)
	if err != nil {
		return err
	}
	setup, err := menu.Load(games.Choice{Game: c.Game, WorldFile: c.World})
	if err != nil {
		return err
	}
	certificate, err := c.TLS.Config()
	if err != nil {
		return err
	}
	listener, err := stack.ListenTLS(ctx, c.Listen, certificate)
	if err != nil {
		return err
	}
	defer listener.Close()

	key := c.Key.value()
	if err := c.Fill("--login", &c.Login, func(a stack.Addresses) string { return a.LoginURL }); err != nil {
		return err
	}
	if err := c.Fill("--key", &key, func(a stack.Addresses) string { return a.ServerKey }); err != nil {
		return err
	}

	address := listener.Addr().String()
	game := stack.Game{Setup: setup}
	game.Relisten = func(ctx context.Context) (net.Listener, error) { return stack.ListenTLS(ctx, address, certificate) }
	game.Config = gameserver.Config{
		Name:      c.Name,
		Instance:  c.Instance,
		Listener:  listener,
		PublicURL: cmp.Or(c.PublicURL, c.TLS.Scheme("ws")+"://"+address),
		LoginURL:  c.Login,
		Key:       key,
		Origins:   c.Origins,
		Capacity:  c.Capacity,
		Budget:    c.Budget,
		Warning:   c.Warning,
		Metrics:   metrics,
	}
	if err := game.Start(ctx); err != nil {
		return err
	}
	fmt.Printf("Game server %q is running %s on %s\n", c.Name, setup, address)
	return game.Serve(ctx)
}
