package loginserver

import (
	"fmt"
	"net"
	"net/http"
	"net/netip"
	"net/url"
	"strings"
)

// A game server that listens on every address (0.0.0.0 or ::) and has no public
// URL does not know how players reach it. If it called from another machine,
// the address it called from is used. If it shares this machine, the wildcard
// is stored, and each player gets the host by which they reached this server.

func urlToStore(raw string, from netip.Addr) (string, error) {
	u, err := url.Parse(raw)
	if err != nil || (u.Scheme != "ws" && u.Scheme != "wss") || u.Hostname() == "" {
		return "", fmt.Errorf("a game server's public URL must look like ws://host:port or wss://host, not %q", raw)
	}
	if from.IsValid() && !from.IsLoopback() {
		fillWildcard(u, from.String())
	}
	return u.String(), nil
}

// sharesPort reports whether a game server's URL leads to this login server itself. Each player then
// gets the scheme, host and port by which they reached it.
func (s *Server) sharesPort(gameURL string) bool {
	u, err := url.Parse(gameURL)
	return err == nil && s.games != nil && strings.HasPrefix(u.Path, gamesPath) && net.ParseIP(u.Hostname()).IsUnspecified()
}

func (s *Server) urlForPlayer(stored string, from *http.Request) string {
	u, err := url.Parse(onLoginPort(stored))
	if err != nil {
		return stored
	}
	if s.sharesPort(stored) || isForwarded(stored) {
		at := reachedAt(from)
		u.Scheme = strings.Replace(at.Scheme, "http", "ws", 1)
		u.Host = at.Host
	}
	fillWildcard(u, (&url.URL{Host: from.Host}).Hostname())
	fillWildcard(u, "localhost") // the player, too, used the wildcard
	return u.String()
}

func fillWildcard(u *url.URL, host string) {
	if net.ParseIP(u.Hostname()).IsUnspecified() {
		u.Host = strings.TrimSuffix(net.JoinHostPort(host, u.Port()), ":")
	}
}
