package testenv

import (
	"crypto/rand"
	"fmt"
	"os/exec"
	"strings"
	"testing"
)

// Machine is a network namespace of the test's own. It has loopback, the networks that it
// joins and no default route, so nothing that it sends can leave the test.
type Machine struct {
	ip        string // the program
	namespace string
	cables    int
}

// NewMachine makes a machine that lasts as long as the test. That takes Linux and root.
func NewMachine(t testing.TB) *Machine {
	t.Helper()
	m := &Machine{ip: Need(t, "ip"), namespace: "ridgeline-test-" + strings.ToLower(rand.Text()[:10])}
	if output, err := exec.Command(m.ip, "netns", "add", m.namespace).CombinedOutput(); err != nil {
		Missing(t, fmt.Sprintf("the right to make network namespaces (%s)", strings.TrimSpace(string(output))))
	}
	t.Cleanup(func() {
		if output, err := exec.Command(m.ip, "netns", "delete", m.namespace).CombinedOutput(); err != nil {
			t.Errorf("deleting %s: %v: %s", m.namespace, err, output)
		}
	})
	m.IP(t, "link set lo up")
	return m
}

// IP runs an `ip` command on the machine, such as "route add default via 10.1.0.1".
func (m *Machine) IP(t testing.TB, command string) string {
	t.Helper()
	args := append([]string{"-netns", m.namespace}, strings.Fields(command)...)
	output, err := exec.Command(m.ip, args...).CombinedOutput()
	if err != nil {
		t.Fatalf("ip %s: %v: %s", command, err, output)
	}
	return string(output)
}

// Start is the package's Start, on the machine.
func (m *Machine) Start(t testing.TB, env []string, program string, args ...string) *Process {
	t.Helper()
	return Start(t, env, m.ip, append([]string{"netns", "exec", m.namespace, program}, args...)...)
}

// Network is a switch that machines can join.
type Network struct{ hub *Machine }

// NewNetwork makes a network that lasts as long as the test.
func NewNetwork(t testing.TB) *Network {
	t.Helper()
	hub := NewMachine(t)
	hub.IP(t, "link add name switch up type bridge mcast_snooping 0")
	return &Network{hub}
}

// Join gives the machine an interface on a network, with an address such as "10.1.0.2/24".
// Its interfaces are named eth0, eth1 and so on.
func (m *Machine) Join(t testing.TB, n *Network, address string) {
	t.Helper()
	device := fmt.Sprint("eth", m.cables)
	port := fmt.Sprint("port", n.hub.cables)
	m.cables++
	n.hub.cables++
	m.IP(t, fmt.Sprintf("link add %s type veth peer name %s netns %s", device, port, n.hub.namespace))
	m.IP(t, fmt.Sprintf("address add %s dev %s", address, device))
	m.IP(t, fmt.Sprintf("link set %s up", device))
	n.hub.IP(t, fmt.Sprintf("link set %s master switch up", port))
	Eventually(t, device+" carries traffic", func() bool {
		forwards := strings.Contains(n.hub.IP(t, "-details link show "+port), "state forwarding")
		return forwards && strings.Contains(m.IP(t, "link show "+device), "state UP")
	})
}
