package commands

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"net"
	"net/url"
	"os"
	"strings"
	"time"

	"ridgeline/gameserver"
	"ridgeline/host/internal/cli"
	"ridgeline/host/internal/games"
	"ridgeline/host/internal/stack"
	"ridgeline/shared/loginapi"
)

type gameCommand struct {
	Login string   `placeholder:"URL" help:"The login server."`
	Key   keyFlags `embed:""`

	Name      string `placeholder:"NAME" help:"This server's name on the list. Only a realm has a default: HOST-PORT."`
	Listen    string `default:"127.0.0.1:0" placeholder:"ADDR" help:"Address to serve on (default: a free port on loopback)."`
	PublicURL string `placeholder:"URL" help:"How players connect, as ws://host:port or wss://host, if not at the listening address."`
	ViaLogin  bool   `help:"Have the login server pass players on to this server, which then needs no public address."`

	Game     string `placeholder:"NAME" help:"${game_help}"`
	World    string `placeholder:"FILE" help:"${world_help}"`
	Instance string `placeholder:"NAME" help:"${instance_help}"`
	Realm    string `placeholder:"NAME" help:"Share one world with the other servers of this realm (default game: ${realm_game})."`

	Capacity int `default:"${capacity}" placeholder:"N" help:"The most players at once (default: ${default})."`
	Budget   int `default:"${budget}" placeholder:"BYTES_PER_S" help:"The most that is sent to each client (default: ${default})."`

	TLS     cli.TLS  `embed:""`
	Origins []string `placeholder:"URL" help:"${origins_help}"`

	Warning time.Duration `default:"2s" placeholder:"TIME" help:"How long players are warned before it stops (default: ${default})."`

	cli.Watch
	cli.Local
}

// Validate finds flags that do not go together. The parser calls it.
func (c gameCommand) Validate() error {
	switch {
	case c.Name == "" && c.Realm == "":
		return errors.New("missing flags: --name=NAME")
	case c.Realm != "" && c.Instance != "":
		return errors.New("--realm and --instance each name the stored world; leave out --instance")
	case c.ViaLogin && (c.PublicURL != "" || c.TLS.Enabled()):
		return errors.New("with --via-login players use the login server's address and certificate; leave out --public-url and --tls-cert")
	}
	return nil
}

func (c gameCommand) Run(ctx context.Context, menu games.Menu) error {
	if c.Capacity < 1 || c.Budget < 1 {
		return errors.New("--capacity and --budget must be above 0")
	}
	metrics, err := c.Start(ctx)
	if err != nil {
		return err
	}
	choice := games.Choice{Game: c.Game, WorldFile: c.World}
	if c.Realm != "" {
		choice = menu.ForRealm(choice)
	}
	setup, err := menu.Load(choice)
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
	c.Name = cmp.Or(c.Name, nameFor(listener))
	game := &stack.Game{Setup: setup}
	game.Relisten = func(ctx context.Context) (net.Listener, error) { return stack.ListenTLS(ctx, address, certificate) }
	game.Config = gameserver.Config{
		Name:      c.Name,
		Realm:     c.Realm,
		Instance:  c.Instance,
		Listener:  listener,
		PublicURL: c.publicURL(address),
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
	fmt.Printf("Game server %q is running %s on %s\n", c.Name, game, address)
	return game.Serve(ctx)
}

func (c gameCommand) publicURL(address string) string {
	if c.ViaLogin {
		return "ws://" + address + "/game/" + url.PathEscape(c.Name) + "?" + loginapi.ViaLogin
	}
	return cmp.Or(c.PublicURL, c.TLS.Scheme("ws")+"://"+address)
}

// nameFor returns a name that no other live server has: the port sets it apart on this machine, and the host's name sets
// machines and containers apart.
func nameFor(listener net.Listener) string {
	const room = 58 // a name may have 64 characters
	host, _ := os.Hostname()
	host, _, _ = strings.Cut(cmp.Or(host, "server"), ".")
	host = host[max(len(host)-room, 0):] // generated names differ at the end
	return fmt.Sprint(host, "-", stack.AddressOf(listener).Port())
}
