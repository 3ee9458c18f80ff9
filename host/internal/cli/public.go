package cli

import (
	"context"
	"fmt"
	"log/slog"
	"net/netip"
	"net/url"
	"strings"

	"ridgeline/internal/lan"
)

// Public is the flags of a login server that other machines use.
type Public struct {
	TrustedProxies []string `placeholder:"CIDR" help:"Addresses or networks whose X-Forwarded-For is believed."`
	Origins        []string `placeholder:"URL" help:"Other web pages that may use the login server; * for any."`
	NoAnnounce     bool     `help:"Do not announce the login server on the local network."`
}

// Proxies parses --trusted-proxies.
func (f Public) Proxies() ([]netip.Prefix, error) {
	var networks []netip.Prefix
	for _, typed := range f.TrustedProxies {
		network, err := parseNetwork(strings.TrimSpace(typed))
		if err != nil {
			return nil, fmt.Errorf("--trusted-proxies must be like 10.0.0.0/8,::1, and %q is not", typed)
		}
		networks = append(networks, network)
	}
	return networks, nil
}

func parseNetwork(text string) (netip.Prefix, error) {
	address, err := netip.ParseAddr(text)
	if err != nil {
		return netip.ParsePrefix(text)
	}
	return address.Prefix(address.BitLen())
}

// Announce lets clients on the local network find the server, until ctx ends. Players can still type
// its address, so a failure is only logged.
func (f Public) Announce(ctx context.Context, a lan.Announcement) {
	if f.NoAnnounce {
		return
	}
	stop, err := lan.Announce(a)
	if err != nil {
		slog.Warn("players on this network will have to type the address; --no-announce hides this", "error", err)
		return
	}
	context.AfterFunc(ctx, func() { _ = stop() }) // the program is ending
}

// SiteURL returns a login server's --public-url as links start with it, or "" for an empty flag.
func SiteURL(typed string) (string, error) {
	u, err := parsePublicURL(typed)
	if u == nil {
		return "", err
	}
	return u.String(), nil
}

// parsePublicURL returns nil for an empty flag. It takes ws and wss too, as `game` does.
func parsePublicURL(typed string) (*url.URL, error) {
	text := strings.ToLower(strings.TrimRight(strings.TrimSpace(typed), "/"))
	if text == "" {
		return nil, nil
	}
	u, err := url.Parse(text)
	onlySchemeAndHost := err == nil && u.Hostname() != "" && text == u.Scheme+"://"+u.Host
	if onlySchemeAndHost {
		u.Scheme = strings.Replace(u.Scheme, "ws", "http", 1)
		if u.Scheme == "http" || u.Scheme == "https" {
			return u, nil
		}
	}
	return nil, fmt.Errorf("--public-url must be like https://play.example.com or http://192.168.1.5:7770, with no path; %q is not", typed)
}
