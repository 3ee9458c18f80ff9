package gameserver

import (
	"net"
	"net/http"
	"net/url"
	"slices"
	"strings"
)

// allowsOrigin reports whether a page may connect. Any may, unless the operator has listed some:
// a browser adds no credential of its own to the socket, so a page gains nothing without a ticket.
// Programs other than browsers send no origin.
func (s *Server) allowsOrigin(r *http.Request) bool {
	origin := r.Header.Get("Origin")
	if origin == "" || len(s.config.Origins) == 0 {
		return true
	}
	listed := slices.ContainsFunc(s.config.Origins, func(allowed string) bool {
		allowed = strings.TrimRight(strings.TrimSpace(allowed), "/")
		return allowed == "*" || strings.EqualFold(allowed, origin)
	})
	page := hostOf(origin)
	own := page != "" && (page == hostOf(r.Host) || page == hostOf(s.config.LoginURL))
	return listed || own
}

func (s *Server) refuseOrigin(w http.ResponseWriter, r *http.Request) {
	s.originWarning.Do(func() {
		s.config.Log.Warn("refused a web page; add it to --origins, or leave that flag out to allow any", "origin", r.Header.Get("Origin"))
	})
	http.Error(w, "pages from that origin may not connect; the operator can allow it with --origins", http.StatusForbidden)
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
