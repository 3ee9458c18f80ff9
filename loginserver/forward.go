package loginserver

import (
	"context"
	"errors"
	"fmt"
	"log/slog"
	"net"
	"net/http"
	"net/http/httputil"
	"net/netip"
	"net/url"
	"slices"
	"strings"
	"time"

	"github.com/gorilla/websocket"
	"golang.org/x/sync/semaphore"

	"ridgeline/internal/descriptors"
	"ridgeline/loginserver/internal/store"
	"ridgeline/shared/loginapi"
)

// A game server whose URL has the query loginapi.ViaLogin has no public address. Players are offered /game/NAME on the login
// server, which passes their WebSockets on. The stored URL says where to: the port that the game server gave, at the address
// from which it registered.

// forwardTimeout is longer than a game server keeps anyone waiting for a place in its lobby.
const forwardTimeout = 15 * time.Second

var forwardTransport = &http.Transport{
	DialContext:           (&net.Dialer{Timeout: 3 * time.Second}).DialContext,
	ResponseHeaderTimeout: forwardTimeout,
	DisableKeepAlives:     true,
}

func isForwarded(gameURL string) bool { return strings.HasSuffix(gameURL, "?"+loginapi.ViaLogin) }

// forwardedURLToStore takes only the caller's own address, so that a key cannot aim the login server at another machine.
func forwardedURLToStore(name, raw string, from netip.Addr) (string, error) {
	u, err := url.Parse(raw)
	if err != nil {
		return "", err
	}
	listening, err := netip.ParseAddrPort(u.Host)
	if err != nil || u.Scheme != "ws" || !from.IsValid() {
		return "", fmt.Errorf("to be reached through the login server, a game server must give ws://ADDRESS:PORT, not %q", raw)
	}
	if !listening.Addr().IsUnspecified() && listening.Addr() != from {
		const elsewhere = "players are passed on to the address that a game server calls from, which is %s, but it listens on %s; " +
			"give it --listen 0.0.0.0:PORT"
		return "", fmt.Errorf(elsewhere, from, listening.Addr())
	}
	if strings.Contains(name, "/") || strings.Trim(name, ".") == "" {
		return "", errors.New("the name of a game server that is reached through the login server cannot have a slash, or only dots")
	}
	stored := url.URL{
		Scheme:   "ws",
		Host:     netip.AddrPortFrom(from, listening.Port()).String(),
		Path:     gamesPath + name,
		RawQuery: loginapi.ViaLogin,
	}
	return stored.String(), nil
}

// onLoginPort turns a forwarded server's stored URL into that of one which shares this server's port, and leaves any other alone.
func onLoginPort(stored string) string {
	u, err := url.Parse(stored)
	if err != nil || !isForwarded(stored) {
		return stored
	}
	u.Host = net.IPv4zero.String()
	u.RawQuery = ""
	return u.String()
}

// newForwarded lists the live servers to which players are passed on. While the database is down it gives the last list, so
// that a player whose connection breaks can still resume.
func newForwarded(db *store.Store) *recent[loginapi.Server] {
	var last []loginapi.Server // recent reads one at a time
	return newRecent(func(ctx context.Context) ([]loginapi.Server, error) {
		ctx, cancel := context.WithTimeout(ctx, time.Second)
		defer cancel()
		servers, err := db.ForwardedServers(ctx)
		if err != nil && last == nil {
			return nil, err
		}
		if err == nil {
			last = servers
		}
		return last, nil
	})
}

// gamesRoute answers everything under /game/.
func (s *Server) gamesRoute(serving *hijackers) http.Handler {
	// Each takes two descriptors, so this leaves half for everything else.
	places := semaphore.NewWeighted(int64(descriptors.Limit() / 4))
	forward := s.limited(places, serving.handler(s.forward))
	if s.games == nil {
		return forward
	}
	own, isMux := s.games.(*http.ServeMux)
	if !isMux {
		return s.games
	}
	return http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
		if _, pattern := own.Handler(r); pattern == "" {
			forward.ServeHTTP(w, r)
			return
		}
		own.ServeHTTP(w, r)
	})
}

func (s *Server) forward(w http.ResponseWriter, r *http.Request) {
	name := strings.TrimPrefix(r.URL.Path, gamesPath)
	target, err := s.forwardTarget(r.Context(), name)
	if err != nil {
		s.fail(w, r, err)
		return
	}
	if r.Method != http.MethodGet || r.ContentLength != 0 || !websocket.IsWebSocketUpgrade(r) {
		s.fail(w, r, badRequest(loginapi.CodeBadRequest, errors.New("a game server takes only WebSockets")))
		return
	}
	proxy := httputil.ReverseProxy{
		Transport: forwardTransport,
		ErrorLog:  slog.NewLogLogger(s.log.Handler(), slog.LevelDebug),
		Rewrite: func(p *httputil.ProxyRequest) {
			p.Out.URL = &url.URL{Scheme: "http", Host: target, Path: "/"}
			p.Out.Host = reachedAt(r).Host // which the game server's --origins allows
			p.Out.Header.Set("X-Forwarded-For", s.addressOf(r).String())
		},
		ErrorHandler: func(w http.ResponseWriter, r *http.Request, err error) { s.failToForward(w, r, name, err) },
	}
	s.meters.forwarded.Inc()
	defer s.meters.forwarded.Dec()
	proxy.ServeHTTP(w, r)
}

// forwardTarget returns a host and port.
func (s *Server) forwardTarget(ctx context.Context, name string) (string, error) {
	servers, err := s.forwarded.get(ctx)
	if err != nil {
		return "", err
	}
	i := slices.IndexFunc(servers, func(server loginapi.Server) bool { return server.Name == name })
	if i < 0 {
		const message = "no live game server of that name is reached through this login server"
		return "", &loginapi.Error{Status: http.StatusNotFound, Code: loginapi.CodeNotFound, Message: message}
	}
	u, err := url.Parse(servers[i].URL)
	if err != nil {
		return "", err
	}
	return u.Host, nil
}

func (s *Server) failToForward(w http.ResponseWriter, r *http.Request, name string, err error) {
	if r.Context().Err() != nil {
		return
	}
	s.forwardWarning.Do(func() { s.log.Warn("cannot pass a player on to a game server", "name", name, "error", err) })
	const message = "the login server cannot reach that game server"
	s.fail(w, r, &loginapi.Error{Status: http.StatusBadGateway, Code: loginapi.CodeUnavailable, Message: message})
}
