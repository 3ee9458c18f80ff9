package loginserver

import (
	"cmp"
	"net"
	"net/http"
	"net/netip"
	"net/url"
	"slices"
	"strings"
)

// proxyHeaders are those by which proxies and tunnels show themselves.
var proxyHeaders = []string{"X-Forwarded-For", "X-Forwarded-Host", "X-Forwarded-Proto", "X-Real-Ip", "Forwarded", "Via"}

// addressOf returns who made a request: the last hop that is not a trusted proxy. What comes
// before that in X-Forwarded-For is whatever the caller chose to write.
func (s *Server) addressOf(r *http.Request) netip.Addr {
	address := parseHop(r.RemoteAddr)
	for _, before := range slices.Backward(hops(r)) {
		if !before.IsValid() || !s.trusts(address) {
			break
		}
		address = before
	}
	return address
}

func (s *Server) trusts(address netip.Addr) bool {
	return slices.ContainsFunc(s.proxies, func(p netip.Prefix) bool { return p.Contains(address) })
}

// hops returns the addresses in X-Forwarded-For. There is at least one, which may not be valid.
func hops(r *http.Request) []netip.Addr {
	var addresses []netip.Addr
	for hop := range strings.SplitSeq(strings.Join(r.Header.Values("X-Forwarded-For"), ","), ",") {
		addresses = append(addresses, parseHop(strings.TrimSpace(hop)))
	}
	return addresses
}

// parseHop takes an address with or without a port, since proxies write both.
func parseHop(hop string) netip.Addr {
	address, _ := netip.ParseAddr(hop)
	if withPort, err := netip.ParseAddrPort(hop); err == nil {
		address = withPort.Addr()
	}
	return address.Unmap().WithZone("")
}

// claimedAddress returns whom a proxy on this machine says that it speaks for, though the operator has not
// said to trust it. For any other request it returns what addressOf does.
func (s *Server) claimedAddress(r *http.Request) netip.Addr {
	peer := parseHop(r.RemoteAddr)
	claims := hops(r)
	claimed := claims[len(claims)-1]
	if peer.IsLoopback() && !s.trusts(peer) && claimed.IsValid() {
		return claimed
	}
	return s.addressOf(r)
}

// warnOfUntrustedProxy tells the operator when players cannot be told apart.
func (s *Server) warnOfUntrustedProxy(r *http.Request) {
	peer := parseHop(r.RemoteAddr)
	nearby := peer.IsLoopback() || peer.IsPrivate()
	if !nearby || !relayed(r) || s.addressOf(r) != peer {
		return
	}
	s.proxyWarning.Do(func() {
		s.log.Warn("all who come through this proxy share one allowance of attempts; "+
			"have it set X-Forwarded-For, and add it to --trusted-proxies", "proxy", peer)
	})
}

// relayed reports whether a request shows signs of a proxy. An nginx that is told nothing else adds no
// header, but speaks HTTP/1.0.
func relayed(r *http.Request) bool {
	return !r.ProtoAtLeast(1, 1) || slices.ContainsFunc(proxyHeaders, func(name string) bool { return r.Header.Get(name) != "" })
}

// fromThisMachine reports whether a request comes from loopback with no sign of a proxy.
func fromThisMachine(r *http.Request) bool {
	host := (&url.URL{Host: r.Host}).Hostname()
	ip := net.ParseIP(host)
	ownName := strings.EqualFold(host, "localhost") || ip.IsLoopback() || ip.IsUnspecified()
	return parseHop(r.RemoteAddr).IsLoopback() && ownName && !relayed(r)
}

// reachedAt returns the scheme and host by which a caller reached this server. No proxy need be
// trusted for that: a caller who lies about it misleads only itself.
func reachedAt(r *http.Request) *url.URL {
	at := &url.URL{Scheme: "http", Host: cmp.Or(firstValue(r, "X-Forwarded-Host"), r.Host)}
	if r.TLS != nil || strings.EqualFold(firstValue(r, "X-Forwarded-Proto"), "https") {
		at.Scheme = "https"
	}
	// The usual nginx configuration drops the port from Host. A browser still gives it away.
	page, err := url.Parse(cmp.Or(r.Header.Get("Origin"), r.Referer()))
	if err == nil && at.Port() == "" && mayHaveLostPort(r) && strings.EqualFold(page.Hostname(), at.Hostname()) {
		return &url.URL{Scheme: page.Scheme, Host: page.Host}
	}
	return at
}

// mayHaveLostPort reports whether a Host with no port may hide the one that the page came from. It does not if
// the browser says that the page is another origin's, or if the request came straight to a scheme's own port.
func mayHaveLostPort(r *http.Request) bool {
	site := r.Header.Get("Sec-Fetch-Site")
	local, _ := r.Context().Value(http.LocalAddrContextKey).(*net.TCPAddr)
	defaultPort := local != nil && (local.Port == 80 || local.Port == 443)
	return (site == "" || site == "same-origin") && (relayed(r) || !defaultPort)
}

func firstValue(r *http.Request, header string) string {
	first, _, _ := strings.Cut(r.Header.Get(header), ",")
	return strings.TrimSpace(first)
}
