package stack

import (
	"context"
	"fmt"
	"net"
	"net/http"
	"net/url"
	"strings"

	"github.com/jackc/pgx/v5/pgxpool"
	"golang.org/x/sync/errgroup"

	"ridgeline/gameserver"
	"ridgeline/host/internal/games"
	"ridgeline/host/internal/webclient"
	"ridgeline/internal/socket"
	"ridgeline/loginserver"
)

// startLogin serves the page, the API and the games on the listener.
func (s *Stack) startLogin(ctx context.Context, pool *pgxpool.Pool, public net.Listener, gameRoutes http.Handler) error {
	site := webclient.New(webclient.Embedded(), webclient.Checkout(), s.config.Log)
	s.undo = append(s.undo, site.Close)
	if s.config.PublicURL != nil {
		s.PublicURL = s.config.PublicURL.String()
	}
	login, err := loginserver.New(ctx, loginserver.Config{
		SMTPURL:        s.config.SMTPURL,
		PublicURL:      s.PublicURL,
		EmailFrom:      s.config.EmailFrom,
		Database:       pool,
		TrustedProxies: s.config.TrustedProxies,
		Origins:        s.config.Origins,
		Games:          gameRoutes,
		Bus:            s.config.Bus,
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

// loadGames reads the worlds at the same time, since each takes a core for a while.
func (s *Stack) loadGames() ([]*games.Setup, error) {
	setups := make([]*games.Setup, len(s.config.Games))
	var loading errgroup.Group
	for i, choice := range s.config.Games {
		loading.Go(func() (err error) {
			setups[i], err = s.config.Menu.Load(choice)
			return err
		})
	}
	return setups, loading.Wait()
}

// startGames adds each game server to the login server's routes.
func (s *Stack) startGames(ctx context.Context, setups []*games.Setup, routes *http.ServeMux) error {
	var started []func(context.Context) error
	defer func() { s.serve(started...) }()
	for _, setup := range setups {
		for i := range s.config.Copies {
			name := localName(len(s.Games))
			path := "/game/" + name
			game := &Game{Setup: setup, Config: gameserver.Config{
				Name:      name,
				Realm:     s.config.Realm,
				PublicURL: s.gameURL(path),
				LoginURL:  s.LoginURL,
				Key:       s.ServerKey,
				Log:       s.config.Log,
				Metrics:   s.config.Metrics,
			}}
			if s.config.Realm == "" {
				// Counting within each game finds its stored things again, whichever other games are started.
				game.Config.Instance = localName(i)
			}
			if err := game.Start(ctx); err != nil {
				return err
			}
			routes.Handle(path, game)
			routes.Handle(path+"/", game)
			s.Games = append(s.Games, game)
			started = append(started, game.Serve)
		}
	}
	return nil
}

func localName(index int) string { return fmt.Sprint("local-", index+1) }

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
