package lan

import (
	"fmt"
	"net/netip"
	"slices"
	"strings"
	"testing"

	"github.com/miekg/dns"

	"ridgeline/internal/testenv"
)

var stranger = netip.MustParseAddr("10.1.0.9")

func packet(t *testing.T, owner string, text ...string) []byte {
	t.Helper()
	record := &dns.TXT{Hdr: dns.RR_Header{Name: owner, Rrtype: dns.TypeTXT, Class: dns.ClassINET}, Txt: text}
	reply := dns.Msg{MsgHdr: dns.MsgHdr{Response: true}, Answer: []dns.RR{record}}
	encoded, err := reply.Pack()
	testenv.Must(t, err)
	return encoded
}

func TestNamesAreCleaned(t *testing.T) {
	for sent, want := range map[string]string{
		"Zo%C3%AB%27s%20PC":          "Zoë's PC",
		"a%1B[2J%0A%00%E2%80%AEb%FF": "a[2Jb",
		strings.Repeat("x", 250):     strings.Repeat("x", 63),
		strings.Repeat("%C3%A9", 40): strings.Repeat("é", 31),
		"%20%09":                     "10.1.0.9:7000",
		"100%":                       "10.1.0.9:7000",
	} {
		var heard answers
		heard.add(packet(t, "a."+serviceName, "name="+sent, "url=http://10.1.0.9:7000"), stranger)
		if got := heard.servers(); !slices.Equal(got, []Server{{want, "http://10.1.0.9:7000"}}) {
			t.Errorf("%q: got %q, want %q", sent, got, want)
		}
	}
}

func TestOnlyPlainWebAddressesOfOurServiceAreListed(t *testing.T) {
	var heard answers
	for i, address := range []string{
		"",
		"10.1.0.9:7000",
		"file:///etc/passwd",
		"javascript:alert(1)",
		"ws://10.1.0.9",
		"http://",
		"http://:7000",
		"http:10.1.0.9",
		"http://friend.example@10.1.0.9",
		"http://10.1.0.9/?a",
		"http://10.1.0.9/a b",
		"http://10.1.0.9/\x1b",
		"http://еxample.example",
		"http://10.1.0.9/" + strings.Repeat("x", maxURL),
	} {
		heard.add(packet(t, fmt.Sprint(i, ".", serviceName), "name=a", "url="+address), stranger)
	}
	heard.add(packet(t, "a._printer._tcp.local.", "name=a", "url=http://10.1.0.9"), stranger)
	whole := packet(t, "a."+serviceName, "name=a", "url=http://10.1.0.9")
	for size := range whole {
		heard.add(whole[:size], stranger)
	}
	if got := heard.servers(); len(got) != 0 {
		t.Errorf("listed %q", got)
	}
}

func TestTheListIsBounded(t *testing.T) {
	var heard answers
	say := func(i int, from netip.Addr) {
		heard.add(packet(t, fmt.Sprint(i, ".", serviceName), fmt.Sprint("url=http://10.1.0.9:", i)), from)
	}
	for i := range 100 {
		say(i, stranger)
	}
	if got := len(heard.servers()); got != maxPerMachine {
		t.Errorf("one machine listed %d servers, want %d", got, maxPerMachine)
	}
	for i := range 100 {
		say(100+i, netip.AddrFrom4([4]byte{10, 1, 1, byte(i)}))
	}
	if got := len(heard.servers()); got != maxServers {
		t.Errorf("many machines listed %d servers, want %d", got, maxServers)
	}
}
