package stack

import (
	"context"
	"fmt"
	"net"
	"net/http"
	"net/url"
	"strings"

	"github.com/jackc/pgx/v5/pgxpool"

	"ridgeline/gameserver"
	"ridgeline/host/internal/webclient"
	"ridgeline/internal/socket"
	"ridgeline/loginserver"
	"ridgeline/shared/world"
)

// startLogin serves the page, the API and the games on the listener.
func (s *Stack) startLogin(ctx context.Context, pool *pgxpool.Pool, public net.Listener, games http.Handler) error {
	site := webclient.New(webclient.Embedded(), webclient.Checkout(), s.config.Log)
	s.undo = append(s.undo, site.Close)
	login, err := loginserver.New(ctx, loginserver.Config{
		Database:       pool,
		TrustedProxies: s.config.TrustedProxies,
		Origins:        s.config.Origins,
		Games:          games,
		Browser:        site,
		Log:            s.config.Log,
		Metrics:        s.config.Metrics,
	})
	if err != nil {
		return err
	}
	s.Port = AddressOf(public)
	s.LoginURL = URL(public)

	// A certificate is for a public name, so this machine's own programs get a plain port on loopback.
	if s.config.TLS != nil {
		public = socket.ListenTLS(public, s.config.TLS)
		private, err := s.listen(ctx, "127.0.0.1:0")
		if err != nil {
			return err
		}
		s.LoginURL = URL(private)
		s.serve(func(ctx context.Context) error { return login.Serve(ctx, private) })
	}
	s.serve(func(ctx context.Context) error { return login.Serve(ctx, public) })
	return nil
}

// startGames adds each game server to the login server's routes.
func (s *Stack) startGames(ctx context.Context, w *world.World, routes *http.ServeMux) error {
	var games []func(context.Context) error
	defer func() { s.serve(games...) }()
	for i := range s.config.GameServers {
		name := fmt.Sprintf("local-%d", i+1)
		path := "/game/" + name
		rules, err := s.config.Rules.For(w)
		if err != nil {
			return err
		}
		game, err := gameserver.New(ctx, gameserver.Config{
			Name:      name,
			World:     w,
			Rules:     rules,
			PublicURL: s.gameURL(path),
			LoginURL:  s.LoginURL,
			Key:       s.ServerKey,
			Log:       s.config.Log,
			Metrics:   s.config.Metrics,
		})
		if err != nil {
			return err
		}
		routes.Handle(path, game)
		routes.Handle(path+"/", game)
		games = append(games, game.Serve)
	}
	return nil
}

func (s *Stack) gameURL(path string) string {
	if public := s.config.PublicURL; public != nil {
		return strings.Replace(public.String(), "http", "ws", 1) + path
	}
	u := url.URL{Scheme: "ws", Host: fmt.Sprintf("0.0.0.0:%d", s.Port.Port()), Path: path}
	if s.config.TLS != nil {
		u.Scheme = "wss"
	}
	return u.String()
}
