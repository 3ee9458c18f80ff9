//go:build unix

package bus_test

import (
	"context"
	"log/slog"
	"net"
	"strings"
	"testing"
	"time"

	"github.com/miekg/dns"
	"github.com/prometheus/client_golang/prometheus"

	"ridgeline/internal/bus"
	"ridgeline/internal/testenv"
)

// peer is a connection, with its log and metrics.
type peer struct {
	*bus.Conn
	log     *testenv.Output
	metrics *prometheus.Registry
}

func configFor(cluster *testenv.NATS) bus.Config {
	address := bus.Address{URLs: cluster.URLs(), User: cluster.User, Password: cluster.Password, Authority: cluster.Certificate.PEM}
	return bus.Config{Address: address}
}

func connect(t testing.TB, config bus.Config) peer {
	t.Helper()
	p := peer{log: &testenv.Output{}, metrics: prometheus.NewRegistry()}
	config.Log = slog.New(slog.NewTextHandler(p.log, nil))
	config.Metrics = p.metrics
	var err error
	p.Conn, err = bus.Connect(t.Context(), config)
	testenv.Must(t, err)
	t.Cleanup(p.Close)
	return p
}

// metric returns the value of a series with one label or none.
func (p peer) metric(t testing.TB, name, label string) float64 {
	t.Helper()
	families, err := p.metrics.Gather()
	testenv.Must(t, err)
	for _, family := range families {
		for _, m := range family.GetMetric() {
			if family.GetName() == name && (label == "" || m.GetLabel()[0].GetValue() == label) {
				return m.GetCounter().GetValue() + m.GetGauge().GetValue()
			}
		}
	}
	t.Fatalf("there is no %s{%s}", name, label)
	return 0
}

// exchange repeats a message until it has arrived, and returns the others that came before it.
func exchange(t testing.TB, from, to peer, subject, text string) (before []string) {
	t.Helper()
	testenv.Eventually(t, text+" arrives", func() bool {
		from.Publish(subject, []byte(text))
		for {
			message, ok := to.Receive()
			if !ok || string(message) == text {
				return ok
			}
			before = append(before, string(message))
		}
	})
	return before
}

func (p peer) awaitLog(t testing.TB, text string) {
	t.Helper()
	testenv.Eventually(t, "the log says "+text, func() bool { return strings.Contains(p.log.String(), text) })
}

// resolveToLoopback has every name lead to 127.0.0.1, for the length of a test that does not run in parallel.
func resolveToLoopback(t *testing.T) {
	socket, err := new(net.ListenConfig).ListenPacket(t.Context(), "udp", "127.0.0.1:0")
	testenv.Must(t, err)
	server := &dns.Server{PacketConn: socket, Handler: dns.HandlerFunc(func(w dns.ResponseWriter, query *dns.Msg) {
		reply := new(dns.Msg).SetReply(query)
		reply.Authoritative = true
		if question := query.Question[0]; question.Qtype == dns.TypeA {
			header := dns.RR_Header{Name: question.Name, Rrtype: dns.TypeA, Class: dns.ClassINET}
			reply.Answer = []dns.RR{&dns.A{Hdr: header, A: net.IPv4(127, 0, 0, 1)}}
		}
		_ = w.WriteMsg(reply)
	})}
	go func() { _ = server.ActivateAndServe() }()

	usual := net.DefaultResolver
	net.DefaultResolver = &net.Resolver{PreferGo: true, Dial: func(ctx context.Context, _, _ string) (net.Conn, error) {
		return (&net.Dialer{Timeout: time.Second}).DialContext(ctx, "udp", socket.LocalAddr().String())
	}}
	t.Cleanup(func() {
		net.DefaultResolver = usual
		socket.Close()
	})
}
