package loginserver

import (
	"net/http"
	"net/netip"
	"slices"
	"strings"
)

// addressOf returns who made a request: the last hop that is not a trusted proxy. What comes
// before that in X-Forwarded-For is whatever the caller chose to write.
func (s *Server) addressOf(r *http.Request) netip.Addr {
	address := parseHop(r.RemoteAddr)
	for _, hop := range slices.Backward(strings.Split(strings.Join(r.Header.Values("X-Forwarded-For"), ","), ",")) {
		before := parseHop(strings.TrimSpace(hop))
		if !before.IsValid() || !slices.ContainsFunc(s.proxies, func(p netip.Prefix) bool { return p.Contains(address) }) {
			break
		}
		address = before
	}
	return address
}

// parseHop takes an address with or without a port, since proxies write both.
func parseHop(hop string) netip.Addr {
	address, _ := netip.ParseAddr(hop)
	if withPort, err := netip.ParseAddrPort(hop); err == nil {
		address = withPort.Addr()
	}
	return address.Unmap().WithZone("")
}
