package gameserver

import (
	"net"
	"net/http"
	"net/netip"
	"net/url"
	"slices"
	"strings"
	"sync"
)

// Limits on connections that have not yet shown a good ticket.
const (
	maxStrangers = 2048
	// Loopback and private addresses, which is where proxies are, have only the limit above.
	maxStrangersEach = 32
)

// lobby counts the connections that have not yet shown a good ticket. It is safe for concurrent use.
type lobby struct {
	mu      sync.Mutex
	waiting map[string]netip.Prefix // by remote address and port
	from    map[netip.Prefix]int
}

// watch is an http.Server's ConnState. A connection that is upgraded stays counted until leave.
func (l *lobby) watch(conn net.Conn, state http.ConnState) {
	switch remote := conn.RemoteAddr().String(); state {
	case http.StateNew:
		if !l.enter(remote) {
			go conn.Close() // closing TLS can wait on the peer
		}
	case http.StateClosed:
		l.leave(remote)
	default:
	}
}

func (l *lobby) enter(remote string) bool {
	peer, _ := netip.ParseAddrPort(remote)
	address := peer.Addr().Unmap().WithZone("")
	network, _ := address.Prefix(min(address.BitLen(), 64))
	l.mu.Lock()
	defer l.mu.Unlock()
	if l.waiting == nil {
		l.waiting, l.from = map[string]netip.Prefix{}, map[netip.Prefix]int{}
	}
	if len(l.waiting) >= maxStrangers || (l.from[network] >= maxStrangersEach && !address.IsLoopback() && !address.IsPrivate()) {
		return false
	}
	l.waiting[remote] = network
	l.from[network]++
	return true
}

// leave may be called more than once.
func (l *lobby) leave(remote string) {
	l.mu.Lock()
	defer l.mu.Unlock()
	if network, ok := l.waiting[remote]; ok {
		delete(l.waiting, remote)
		if l.from[network]--; l.from[network] == 0 {
			delete(l.from, network)
		}
	}
}

// allowsOrigin reports whether a page may connect: one that is listed, or that comes from this
// server's own host or its login server's. Other programs send no origin.
func (s *Server) allowsOrigin(r *http.Request) bool {
	origin := r.Header.Get("Origin")
	if origin == "" || slices.ContainsFunc(s.config.Origins, func(o string) bool { return o == "*" || strings.EqualFold(strings.TrimRight(o, "/"), origin) }) {
		return true
	}
	page := hostOf(origin)
	return page != "" && (page == hostOf(r.Host) || page == hostOf(s.config.LoginURL))
}

// hostOf gives every name for this machine as one.
func hostOf(address string) string {
	if !strings.Contains(address, "://") {
		address = "//" + address
	}
	u, err := url.Parse(address)
	if err != nil {
		return ""
	}
	if net.ParseIP(u.Hostname()).IsLoopback() {
		return "localhost"
	}
	return strings.ToLower(u.Hostname())
}
