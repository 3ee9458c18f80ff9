package lan

import (
	"context"
	"errors"
	"fmt"
	"net"
	"net/netip"
	"time"

	"github.com/miekg/dns"
	"golang.org/x/net/ipv4"
)

const (
	// A look asks more than once, since Wi-Fi does not resend multicast that is lost.
	asks        = 3
	betweenAsks = 350 * time.Millisecond
)

// Server is a login server that answered. Any machine on the network can claim any name and
// URL, so neither is to be trusted.
type Server struct{ Name, URL string }

// Find takes about a second to ask for servers on every network that this machine is on, and
// returns them in order of name. With no network it finds none, and that is no error.
func Find(ctx context.Context) ([]Server, error) {
	if err := ctx.Err(); err != nil {
		return nil, err
	}
	all, err := links()
	if err != nil {
		return nil, fmt.Errorf("cannot list this machine's networks: %w", err)
	}
	var heard answers
	results := make(chan error)
	looks := 0
	for _, l := range all {
		for _, subnet := range l.subnets() {
			looks++
			go func() { results <- look(ctx, &l.Interface, subnet.Addr(), &heard) }()
		}
	}
	var failures []error
	for range looks {
		if err := <-results; err != nil {
			failures = append(failures, err)
		}
	}
	if err := ctx.Err(); err != nil {
		return nil, err
	}
	servers := heard.servers()
	allFailed := looks > 0 && len(failures) == looks
	if allFailed && len(servers) == 0 {
		return nil, fmt.Errorf("cannot look for servers on the local network: %w", errors.Join(failures...))
	}
	return servers, nil
}

// look asks on one subnet. It asks from a port of its own, to which answers come straight
// back (RFC 6762, section 5.1).
func look(ctx context.Context, via *net.Interface, own netip.Addr, heard *answers) error {
	conn, err := net.ListenUDP("udp4", &net.UDPAddr{IP: own.AsSlice()})
	if err != nil {
		return err
	}
	defer conn.Close()
	defer context.AfterFunc(ctx, func() { conn.Close() })()
	if err := ipv4.NewPacketConn(conn).SetMulticastInterface(via); err != nil {
		return err
	}
	query := new(dns.Msg).SetQuestion(serviceName, dns.TypePTR)
	query.RecursionDesired = false
	question, err := query.Pack()
	if err != nil {
		return err
	}
	packet := make([]byte, maxPacket)
	for range asks {
		if _, err := conn.WriteToUDP(question, group); err != nil {
			return err
		}
		if err := conn.SetReadDeadline(time.Now().Add(betweenAsks)); err != nil {
			return err
		}
		for {
			size, from, err := conn.ReadFromUDPAddrPort(packet)
			if err != nil {
				break
			}
			heard.add(packet[:size], from.Addr())
		}
	}
	return nil
}
