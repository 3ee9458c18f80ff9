package lan

import (
	"context"
	"net/netip"
	"os"
	"strings"
	"testing"

	"ridgeline/internal/testenv"
)

func at(address string) Announcement {
	return Announcement{Address: netip.MustParseAddrPort(address)}
}

// pair returns two machines on one network, at 10.1.0.1 and 10.1.0.2.
func pair(t *testing.T) (host, player *testenv.Machine) {
	network := testenv.NewNetwork(t)
	host = testenv.NewMachine(t)
	host.Join(t, network, "10.1.0.1/24")
	player = testenv.NewMachine(t)
	player.Join(t, network, "10.1.0.2/24")
	return host, player
}

func TestEveryServerOfAMachineIsFoundUnlessOnLoopback(t *testing.T) {
	t.Parallel()
	host, player := pair(t)
	host.IP(t, "address add fd00::1/64 dev eth0 nodad")
	first := announce(t, host, at("0.0.0.0:7000"))
	announce(t, host, at("[::]:7001"))
	announce(t, host, at("[fd00::1]:7002"))
	announce(t, host, Announcement{Address: netip.MustParseAddrPort("[::ffff:10.1.0.1]:7003"), TLS: true})
	announce(t, host, Announcement{Address: netip.MustParseAddrPort("0.0.0.0:7004"), PublicURL: "https://play.example/game"})
	announce(t, host, at("127.0.0.1:7005"))
	announce(t, host, at("[::1]:7006"))
	others := []string{"http://10.1.0.1:7001", "http://[fd00::1]:7002", "https://10.1.0.1:7003", "https://play.example/game"}
	all := append([]string{"http://10.1.0.1:7000"}, others...)
	expect(t, player, all...)
	expect(t, host, all...)

	testenv.Must(t, first.Process.Signal(os.Interrupt))
	first.Await(t, "stopped")
	expect(t, player, others...)
}

func TestEachNetworkIsToldItsOwnAddress(t *testing.T) {
	t.Parallel()
	wired := testenv.NewNetwork(t)
	wireless := testenv.NewNetwork(t)
	host := testenv.NewMachine(t)
	host.Join(t, wired, "10.1.0.1/24")
	host.Join(t, wireless, "10.2.0.1/24")
	desktop := testenv.NewMachine(t)
	desktop.Join(t, wired, "10.1.0.2/24")
	laptop := testenv.NewMachine(t)
	laptop.Join(t, wireless, "10.2.0.2/24")
	announce(t, host, at("0.0.0.0:7000"))
	announce(t, host, at("10.2.0.1:7001"))
	announce(t, desktop, at("0.0.0.0:7002"))
	announce(t, laptop, at("0.0.0.0:7002"))

	expect(t, desktop, "http://10.1.0.1:7000", "http://10.1.0.2:7002")
	expect(t, laptop, "http://10.2.0.1:7000", "http://10.2.0.1:7001", "http://10.2.0.2:7002")
	// The host hears its first server on both networks, and lists it once.
	expect(t, host, "http://10.1.0.1:7000", "http://10.2.0.1:7001", "http://10.1.0.2:7002", "http://10.2.0.2:7002")
}

func TestAServerIsFoundOnANetworkThatItJoinsLater(t *testing.T) {
	t.Parallel()
	host := testenv.NewMachine(t)
	announce(t, host, at("0.0.0.0:7000"))
	expect(t, host)

	network := testenv.NewNetwork(t)
	host.Join(t, network, "10.1.0.1/24")
	player := testenv.NewMachine(t)
	player.Join(t, network, "10.1.0.2/24")
	expect(t, player, "http://10.1.0.1:7000")
}

func TestOnlyNeighboursAreAnsweredAndOnlyOnce(t *testing.T) {
	t.Parallel()
	host, player := pair(t)
	host.IP(t, "route add default dev eth0")
	announce(t, host, at("0.0.0.0:7000"))
	var answer string
	testenv.Eventually(t, "a neighbour is answered", func() bool {
		answer = runRole(t, player, "ask", "10.1.0.1")
		return answer != "no answer"
	})
	if answer != "4 records" {
		t.Errorf("fifty questions got %s, want one PTR, SRV, A and TXT", answer)
	}

	player.IP(t, "address flush dev eth0")
	player.IP(t, "address add 10.9.0.2/24 dev eth0")
	player.IP(t, "route add default dev eth0")
	if answer := runRole(t, player, "ask", "10.1.0.1"); answer != "no answer" {
		t.Errorf("a machine on another subnet got %s", answer)
	}
}

func TestWhatCannotBeAnnouncedIsRefused(t *testing.T) {
	t.Parallel()
	host := testenv.NewMachine(t)
	for announcement, want := range map[string]string{
		`{}`:                       "needs a host and a port",
		`{"Address": "0.0.0.0:0"}`: "needs a host and a port",
		`{"Address": "0.0.0.0:1", "PublicURL": "ftp://play.example"}`: "plain http or https URL",
	} {
		p := startRole(t, host, "announce", announcement)
		if p.Status(t) == 0 || !strings.Contains(p.Stderr.String(), want) {
			t.Errorf("%s: got %q, want %q", announcement, &p.Stderr, want)
		}
	}
}

func TestALookEndsWithItsContext(t *testing.T) {
	t.Parallel()
	_, player := pair(t)
	if got := runRole(t, player, "abandon", ""); got != context.DeadlineExceeded.Error() {
		t.Errorf("got %s", got)
	}
}
