// Package lan lets a login server announce itself on the local network, and a client find
// it, by multicast DNS over IPv4.
//
// The records are hashicorp/mdns's, but the sockets are not. That library's responder answers
// anyone who can reach the port, the Internet included, and cannot tell which network asked.
// Its client fails on a machine with no default route.
package lan

import (
	"net"
	"net/netip"
)

const (
	service     = "_ridgeline._tcp"
	serviceName = service + ".local."

	// The keys of an announcement's TXT record. The name is percent-encoded.
	nameKey = "name="
	urlKey  = "url="

	// maxPacket is the largest message that RFC 6762 allows.
	maxPacket = 9000
)

// group is where multicast DNS questions go.
var group = &net.UDPAddr{IP: net.IPv4(224, 0, 0, 251), Port: 5353}

// link is one network interface that can carry multicast.
type link struct {
	net.Interface
	addresses []netip.Prefix // this machine's own, each with the length of its subnet
}

// links returns the interfaces that are up and lead to other machines.
func links() ([]link, error) {
	interfaces, err := net.Interfaces()
	if err != nil {
		return nil, err
	}
	const wanted = net.FlagUp | net.FlagMulticast
	var found []link
	for _, candidate := range interfaces {
		if candidate.Flags&(wanted|net.FlagLoopback) != wanted {
			continue
		}
		addresses, err := candidate.Addrs()
		if err != nil {
			continue // it was unplugged a moment ago
		}
		l := link{Interface: candidate}
		for _, address := range addresses {
			if prefix, err := netip.ParsePrefix(address.String()); err == nil {
				l.addresses = append(l.addresses, prefix)
			}
		}
		if len(l.subnets()) > 0 {
			found = append(found, l)
		}
	}
	return found, nil
}

// subnets returns the link's IPv4 addresses.
func (l link) subnets() []netip.Prefix {
	var subnets []netip.Prefix
	for _, prefix := range l.addresses {
		if prefix.Addr().Is4() {
			subnets = append(subnets, prefix)
		}
	}
	return subnets
}

// has reports whether an address is this machine's own on the link.
func (l link) has(address netip.Addr) bool {
	for _, prefix := range l.addresses {
		if prefix.Addr() == address {
			return true
		}
	}
	return false
}
