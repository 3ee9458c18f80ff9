package lan

import (
	"crypto/rand"
	"errors"
	"fmt"
	"net"
	"net/netip"
	"net/url"
	"os"
	"strings"
	"sync"
	"time"

	"github.com/hashicorp/mdns"
	"github.com/miekg/dns"
	"golang.org/x/net/ipv4"
)

// rescanEvery is how soon a server is found on a network that its machine joins after it starts.
const rescanEvery = 3 * time.Second

// Announcement says how to reach a login server.
type Announcement struct {
	Address   netip.AddrPort // where it listens; may be a wildcard
	TLS       bool
	PublicURL string // "" unless players must use this URL
}

// Announce answers Find, under the machine's name, until stop is called. It answers only
// machines on a subnet of an interface that the server listens on. A server on loopback is
// not announced, and that is no error.
func Announce(a Announcement) (stop func() error, err error) {
	host := a.Address.Addr().Unmap()
	if !a.Address.IsValid() || a.Address.Port() == 0 {
		return nil, fmt.Errorf("cannot announce %s: the address needs a host and a port", a.Address)
	}
	// An address with a zone, such as fe80::1%eth0, means nothing in another machine's URL.
	if host.IsLoopback() || host.Zone() != "" {
		return func() error { return nil }, nil
	}
	if a.PublicURL != "" && !usable(a.PublicURL) {
		const rule = "it must be a plain http or https URL of at most %d ASCII characters"
		return nil, fmt.Errorf("cannot announce %q: "+rule, a.PublicURL, maxURL)
	}
	a.Address = netip.AddrPortFrom(host, a.Address.Port())

	// Go binds a group's address as a wildcard whose port other programs may share.
	conn, err := net.ListenUDP("udp4", group)
	if err != nil {
		return nil, fmt.Errorf("cannot announce on the local network: %w", err)
	}
	r := &responder{
		Announcement: a,
		conn:         conn,
		name:         machineName(),
		instance:     "ridgeline-" + strings.ToLower(rand.Text()[:12]),
	}
	r.rescan()
	var serving sync.WaitGroup
	serving.Go(r.serve)
	return sync.OnceValue(func() error {
		defer serving.Wait()
		return conn.Close()
	}), nil
}

func machineName() string {
	name, _ := os.Hostname() // without one, Find shows the URL's host
	name, _, _ = strings.Cut(name, ".")
	return clean(name)
}

// responder answers questions for one announcement.
type responder struct {
	Announcement
	conn *net.UDPConn
	name string
	// instance is random, since neither names nor ports are unique on a network.
	instance string
	links    []link
}

// rescan listens on every link that the server is on, until the next rescan is due.
func (r *responder) rescan() {
	_ = r.conn.SetReadDeadline(time.Now().Add(rescanEvery)) // it fails only once closed
	all, err := links()
	if err != nil {
		return
	}
	r.links = nil
	for _, l := range all {
		if r.Address.Addr().IsUnspecified() || l.has(r.Address.Addr()) {
			_ = ipv4.NewPacketConn(r.conn).JoinGroup(&l.Interface, group) // it fails where already joined
			r.links = append(r.links, l)
		}
	}
}

func (r *responder) serve() {
	packet := make([]byte, maxPacket)
	for {
		size, asker, err := r.conn.ReadFromUDPAddrPort(packet)
		switch {
		case errors.Is(err, net.ErrClosed):
			return
		case errors.Is(err, os.ErrDeadlineExceeded):
			r.rescan()
		case err == nil:
			if reply := r.reply(packet[:size], asker.Addr().Unmap()); reply != nil {
				_, _ = r.conn.WriteToUDPAddrPort(reply, asker) // the asker asks again
			}
		}
	}
}

// reply returns the answer to a packet, or nil if it deserves none.
func (r *responder) reply(packet []byte, asker netip.Addr) []byte {
	own, isNeighbour := r.facing(asker)
	if !isNeighbour {
		return nil
	}
	var query dns.Msg
	if query.Unpack(packet) != nil || query.Response || query.Opcode != dns.OpcodeQuery {
		return nil
	}
	zone, err := r.zone(own)
	if err != nil {
		return nil
	}
	// Only one question is answered, so that a small packet cannot ask for a large one.
	for _, question := range query.Question {
		records := zone.Records(question)
		if len(records) == 0 {
			continue
		}
		reply := dns.Msg{
			MsgHdr:   dns.MsgHdr{Id: query.Id, Response: true, Authoritative: true},
			Compress: true,
			Question: []dns.Question{question},
			Answer:   records,
		}
		encoded, _ := reply.Pack() // nil if it fails
		return encoded
	}
	return nil
}

// facing returns the address at which a machine on one of the server's subnets reaches it.
func (r *responder) facing(asker netip.Addr) (own netip.Addr, isNeighbour bool) {
	for _, l := range r.links {
		for _, subnet := range l.subnets() {
			if !subnet.Contains(asker) {
				continue
			}
			if r.Address.Addr().IsUnspecified() {
				return subnet.Addr(), true
			}
			return r.Address.Addr(), true
		}
	}
	return netip.Addr{}, false
}

// zone returns the server's records. Given a host and an address, the library looks nothing up.
func (r *responder) zone(own netip.Addr) (*mdns.MDNSService, error) {
	address := r.PublicURL
	if address == "" {
		scheme := "http://"
		if r.TLS {
			scheme = "https://"
		}
		address = scheme + netip.AddrPortFrom(own, r.Address.Port()).String()
	}
	text := []string{nameKey + url.PathEscape(r.name), urlKey + address}
	host := r.instance + ".local."
	return mdns.NewMDNSService(r.instance, service, "local.", host, int(r.Address.Port()), []net.IP{own.AsSlice()}, text)
}
