package lan

import (
	"cmp"
	"net/netip"
	"net/url"
	"slices"
	"strings"
	"sync"
	"unicode"
	"unicode/utf8"

	"github.com/miekg/dns"
)

const (
	maxServers = 32
	// maxPerMachine keeps one talkative machine from crowding out the others.
	maxPerMachine = 8
	// maxName is in bytes. Percent-encoded, it still fits the 255 of a TXT string, as maxURL does.
	maxName = 63
	maxURL  = 200
)

// answers collects what one Find hears. It is safe for concurrent use.
type answers struct {
	mu         sync.Mutex
	byInstance map[string]Server
	perMachine map[netip.Addr]int
}

// add takes the servers out of a packet, and ignores everything else.
func (a *answers) add(packet []byte, from netip.Addr) {
	var reply dns.Msg
	if reply.Unpack(packet) != nil || !reply.Response {
		return
	}
	for _, record := range slices.Concat(reply.Answer, reply.Extra) {
		text, isText := record.(*dns.TXT)
		if !isText || !strings.HasSuffix(text.Hdr.Name, "."+serviceName) {
			continue
		}
		if server, ok := parse(text.Txt); ok {
			a.keep(text.Hdr.Name, server, from)
		}
	}
}

func (a *answers) keep(instance string, server Server, from netip.Addr) {
	a.mu.Lock()
	defer a.mu.Unlock()
	if a.byInstance == nil {
		a.byInstance = map[string]Server{}
		a.perMachine = map[netip.Addr]int{}
	}
	if known, isKnown := a.byInstance[instance]; isKnown {
		// A server heard on two networks is listed once, and under the same URL at every look.
		if server.URL < known.URL {
			a.byInstance[instance] = server
		}
		return
	}
	if len(a.byInstance) < maxServers && a.perMachine[from] < maxPerMachine {
		a.byInstance[instance] = server
		a.perMachine[from]++
	}
}

func (a *answers) servers() []Server {
	a.mu.Lock()
	defer a.mu.Unlock()
	var servers []Server
	for _, server := range a.byInstance {
		servers = append(servers, server)
	}
	slices.SortFunc(servers, func(x, y Server) int {
		return cmp.Or(cmp.Compare(x.Name, y.Name), cmp.Compare(x.URL, y.URL))
	})
	return slices.Compact(servers)
}

// parse reads the strings of a TXT record.
func parse(text []string) (server Server, ok bool) {
	for _, entry := range text {
		if encoded, isName := strings.CutPrefix(entry, nameKey); isName {
			name, _ := url.PathUnescape(encoded) // empty if it fails
			server.Name = clean(name)
		}
		if address, isURL := strings.CutPrefix(entry, urlKey); isURL {
			server.URL = address
		}
	}
	if !usable(server.URL) {
		return Server{}, false
	}
	if server.Name == "" {
		_, host, _ := strings.Cut(server.URL, "://")
		server.Name = clean(host)
	}
	return server, true
}

// usable reports whether a URL is http or https and goes where it seems to. Letters from other
// alphabets, or a user name as in http://friend@stranger, could disguise the host.
func usable(address string) bool {
	isSuspect := func(r rune) bool { return r <= ' ' || r > '~' || strings.ContainsRune(`\@?#`, r) }
	if len(address) > maxURL || strings.ContainsFunc(address, isSuspect) {
		return false
	}
	parsed, err := url.Parse(address)
	if err != nil || parsed.Hostname() == "" {
		return false
	}
	return strings.HasPrefix(address, "http://") || strings.HasPrefix(address, "https://")
}

// clean keeps as much of a name as fits, less whatever does not print.
func clean(name string) string {
	var kept strings.Builder
	for _, r := range name {
		if !unicode.IsPrint(r) || r == utf8.RuneError {
			continue
		}
		if kept.Len()+utf8.RuneLen(r) > maxName {
			break
		}
		kept.WriteRune(r)
	}
	return strings.TrimSpace(kept.String())
}
