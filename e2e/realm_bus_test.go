//go:build unix

package e2e

import (
	"fmt"
	"net/url"
	"strings"
	"syscall"
	"testing"
	"time"

	"ridgeline/internal/testenv"
	"ridgeline/shared/protocol"
)

// withoutTheBus checks that play goes on, and makes a change that the other server must catch up with.
func withoutTheBus(ann, bob *player) {
	ann.t.Helper()
	awaitParting(ann, bob)
	var coins protocol.Slot
	bob.do(func() {
		for i, stack := range bob.session.Bag().Slots {
			if stack.Kind == bob.session.Catalogue().Number("coin") {
				coins.Index = int16(i)
			}
		}
		bob.steer = nil
		bob.controls.Yaw = goEast.Yaw
	})
	bob.ticks(5)
	bob.perform(protocol.Action{Name: protocol.ActionDrop, From: coins, Count: 1})
}

func TestRealmFaultTheBusRestartsWithItsLoginServer(t *testing.T) {
	t.Parallel()
	f := startFrontier(t)
	f.share(quarters...)
	ann, bob := f.meet()
	expectSoon(t, 3*time.Second, "ghosts are back", func() time.Duration {
		testenv.Must(t, f.login.Process.Signal(syscall.SIGKILL))
		f.login.Status(t)
		withoutTheBus(ann, bob)
		f.startLogin()
		return timeUntilSeenMoving(ann, bob)
	})
	ann.awaitThing("coin")
	ann.expectNeverDisconnected()
	bob.expectNeverDisconnected()
}

func TestRealmFaultTheBusRestartsAsAClusterWithCredentialsAndTLS(t *testing.T) {
	testenv.Long(t)
	t.Parallel()
	cluster := testenv.StartNATSWithTLS(t, 3, "localhost")
	f := startFrontier(t, cluster.Flags()...)
	f.share(quarters...)
	ann, bob := f.meet()

	expectSoon(t, 3*time.Second, "ghosts are back from the loss of the cluster", func() time.Duration {
		for _, node := range cluster.Nodes {
			node.Kill(t)
		}
		withoutTheBus(ann, bob)
		for _, node := range cluster.Nodes {
			node.Restart(t)
		}
		return timeUntilSeenMoving(ann, bob)
	})
	ann.awaitThing("coin")

	// Two nodes go in turn, each under Ann's server.
	hers := f.running[f.serverOf(ann)]
	for _, spoil := range []func(*testenv.NATSNode){
		func(node *testenv.NATSNode) { node.Kill(t) },
		func(node *testenv.NATSNode) { freeze(t, node.Process) },
	} {
		connections := logged(hers, "connected to the bus")
		said := hers.Stderr.String()
		latest, _, _ := strings.Cut(said[strings.LastIndex(said, "connected to the bus"):], "\n")
		for _, node := range cluster.Nodes {
			if strings.Contains(latest, node.URL) {
				spoil(node)
			}
		}
		began := time.Now()
		testenv.Eventually(t, "it moves to another node", func() bool { return logged(hers, "connected to the bus") > connections })
		timeUntilSeenMoving(ann, bob)
		t.Logf("ghosts are back %v after the loss of a node", time.Since(began).Round(10*time.Millisecond))
	}
	tradeOver(ann, bob)
	ann.expectNeverDisconnected()
	bob.expectNeverDisconnected()
	for name, p := range f.running {
		if logged(p, cluster.Password) > 0 {
			t.Errorf("the bus's password is in the log of %s", name)
		}
	}
}

// tradeOver has one player invite another, for which one of them must be handed over.
func tradeOver(from, to *player) {
	from.t.Helper()
	from.perform(protocol.Action{Name: protocol.ActionTrade, Target: to.id})
	to.until("the invitation has come", func() bool { return to.session.Trade().Stage == protocol.TradeInvited })
}

// Players, and the game servers' saves and bus, all go by one name and port, through nginx with TLS.
func TestRealmIsReachedByOneNameThroughAProxyWithTLS(t *testing.T) {
	testenv.Long(t)
	t.Parallel()
	f := startFrontier(t, "--trusted-proxies", "127.0.0.1")
	cert := testenv.NewCertificate(t, "localhost")
	proxy, err := url.Parse(shippedNginx(t, f.LoginURL, cert.File, cert.KeyFile))
	testenv.Must(t, err)
	env := []string{
		"SSL_CERT_FILE=" + cert.File,
		"RIDGELINE_LOGIN=https://localhost:" + proxy.Port(),
		"RIDGELINE_KEY=" + f.ServerKey,
		"DATABASE_URL=" + f.DatabaseURL,
	}
	run := func(args ...string) *testenv.Process {
		return testenv.Start(t, env, testenv.Program(t, "ridgelined"), args...)
	}
	for _, name := range quarters {
		p := run("game", "--realm", "home", "--name", name, "--world", f.world, "--via-login")
		t.Cleanup(func() { _ = p.Process.Kill() }) // it would wait for the login server
	}
	f.awaitShares(len(quarters))
	if list := expectSuccess(t, run("status")); !strings.Contains(list, fmt.Sprint("wss://localhost:", proxy.Port(), "/game/a")) {
		t.Errorf("the status is\n%s", list)
	}

	var result botsResult
	result.read(t, run("loadtest", "--realm", "home", "--behaviour", "trade", "--bots", "8", "--duration", "10s", "--json"))
	if result.Trades == 0 || result.Handovers == 0 || result.Disconnects > 0 {
		t.Errorf("the bots' result is %+v", result)
	}
}
