package commands

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"time"

	"ridgeline/gameserver"
	"ridgeline/host/internal/cli"
	"ridgeline/host/internal/stack"
	"ridgeline/shared/world"
)

type gameCommand struct {
	Login string   `placeholder:"URL" help:"The login server."`
	Key   keyFlags `embed:""`

	Name      string `required:"" placeholder:"NAME" help:"This server's name on the list."`
	Listen    string `default:"127.0.0.1:0" placeholder:"ADDR" help:"Address to serve on (default: a free port on loopback)."`
	PublicURL string `placeholder:"URL" help:"How players connect, as ws://host:port or wss://host, if not at the listening address."`
	World     string `placeholder:"FILE" help:"World file (default: generated mountains)."`

	Capacity int `default:"${capacity}" placeholder:"N" help:"The most players at once (default: ${default})."`
	Budget   int `default:"${budget}" placeholder:"BYTES_PER_S" help:"The most that is sent to each client (default: ${default})."`

	TLS     cli.TLS  `embed:""`
	Origins []string `placeholder:"URL" help:"${origins_help}"`

	Warning time.Duration `default:"2s" placeholder:"TIME" help:"How long players are warned before it stops (default: ${default})."`

	cli.Watch
	cli.Local
}

func (c gameCommand) Run(ctx context.Context, maker stack.RulesMaker) error {
	if c.Capacity < 1 || c.Budget < 1 {
		return errors.New("--capacity and --budget must be above 0")
	}
	metrics, err := c.Start(ctx)
	if err != nil {
		return err
	}
	w, err := world.Load(c.World)
	if err != nil {
		return err
	}
	rules, err := maker.For(w)
	if err != nil {
		return err
	}
	listener, err := c.TLS.Listen(ctx, c.Listen)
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

	server, err := gameserver.New(ctx, gameserver.Config{
		Name:      c.Name,
		World:     w,
		Rules:     rules,
		Listener:  listener,
		PublicURL: cmp.Or(c.PublicURL, c.TLS.Scheme("ws")+"://"+listener.Addr().String()),
		LoginURL:  c.Login,
		Key:       key,
		Origins:   c.Origins,
		Capacity:  c.Capacity,
		Budget:    c.Budget,
		Warning:   c.Warning,
		Metrics:   metrics,
	})
	if err != nil {
		return err
	}
	fmt.Printf("Game server %q is running %q on %s\n", c.Name, w.Name, listener.Addr())
	return server.Serve(ctx)
}
