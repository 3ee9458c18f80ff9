package testenv

import (
	"crypto/rand"
	"fmt"
	"net"
	"strconv"
	"strings"
	"testing"
)

// NATS is a cluster of the nats-server program, on loopback, that demands a user and a password.
type NATS struct {
	User, Password string
	// Certificate is the one that every node shows. It is zero without TLS.
	Certificate Certificate
	Nodes       []*NATSNode
}

// NATSNode is one of its servers, which keeps its port when it is started again.
type NATSNode struct {
	*Process
	// URL has no credentials.
	URL    string
	config string
}

// StartNATS starts a cluster without TLS.
func StartNATS(t testing.TB, nodes int) *NATS {
	t.Helper()
	n := &NATS{}
	n.start(t, nodes, "nats://127.0.0.1", "")
	return n
}

// StartNATSWithTLS starts a cluster whose certificate is for one host alone. The test must make that lead to 127.0.0.1.
func StartNATSWithTLS(t testing.TB, nodes int, host string) *NATS {
	t.Helper()
	n := &NATS{Certificate: NewCertificate(t, host)}
	n.start(t, nodes, "tls://"+host, fmt.Sprintf("tls {cert_file: %q, key_file: %q}", n.Certificate.File, n.Certificate.KeyFile))
	return n
}

func (n *NATS) start(t testing.TB, nodes int, schemeAndHost, more string) {
	t.Helper()
	n.User = "ridgeline"
	n.Password = rand.Text()
	ports := freePorts(t, 2*nodes)
	var routes []string
	for _, port := range ports[nodes:] {
		routes = append(routes, strconv.Quote(fmt.Sprint("nats://127.0.0.1:", port)))
	}
	for i := range nodes {
		config := fmt.Sprintf("listen: \"127.0.0.1:%d\"\nauthorization {user: %q, password: %q}\n%s\n", ports[i], n.User, n.Password, more)
		if nodes > 1 {
			const cluster = "cluster {name: test, listen: \"127.0.0.1:%d\", routes: [%s]}\n"
			config += fmt.Sprintf(cluster, ports[nodes+i], strings.Join(routes, ","))
		}
		node := &NATSNode{URL: fmt.Sprint(schemeAndHost, ":", ports[i]), config: Write(t, t.TempDir(), "nats.conf", []byte(config))}
		node.Restart(t)
		n.Nodes = append(n.Nodes, node)
	}
}

func freePorts(t testing.TB, count int) (ports []int) {
	t.Helper()
	for range count {
		listener := Listen(t)
		defer listener.Close() // only once all are chosen, so that they differ
		ports = append(ports, listener.Addr().(*net.TCPAddr).Port)
	}
	return ports
}

// URLs returns those of all the nodes, with no credentials.
func (n *NATS) URLs() (urls []string) {
	for _, node := range n.Nodes {
		urls = append(urls, node.URL)
	}
	return urls
}

// Flags returns what tells `up` or `login` to use the cluster.
func (n *NATS) Flags() []string {
	urls := strings.Replace(strings.Join(n.URLs(), ","), "://", "://"+n.User+":"+n.Password+"@", 1)
	if n.Certificate.File == "" {
		return []string{"--bus", urls}
	}
	return []string{"--bus", urls, "--bus-ca", n.Certificate.File}
}

// Kill is kill -9. It returns once the node has gone.
func (n *NATSNode) Kill(t testing.TB) {
	t.Helper()
	Must(t, n.Process.Process.Kill())
	n.Status(t)
}

// Restart starts a node that has been killed, and returns once it takes connections.
func (n *NATSNode) Restart(t testing.TB) {
	t.Helper()
	n.Process = Start(t, nil, Need(t, "nats-server"), "--config", n.config)
	n.Await(t, "Server is ready")
}
