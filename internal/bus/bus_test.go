//go:build unix

package bus_test

import (
	"fmt"
	"slices"
	"strings"
	"syscall"
	"testing"

	"ridgeline/internal/bus"
	"ridgeline/internal/testenv"
)

func TestMessagesArriveInOrderAcrossSubjectsAndOnlyWhereTheyAreWanted(t *testing.T) {
	t.Parallel()
	config := configFor(testenv.StartNATS(t, 1))
	config.Prefix = "realm.1"
	sender, hearer := connect(t, config), connect(t, config)
	config.Prefix = "realm.2"
	stranger := connect(t, config)
	for _, p := range []peer{sender, hearer, stranger} {
		for _, subject := range []string{"s0", "s1", "s1", "s2", "s3", "end"} {
			p.Subscribe(subject)
		}
	}
	exchange(t, sender, hearer, "s3", "ready")
	hearer.Unsubscribe("s3")
	exchange(t, hearer, sender, "end", "ready") // so the broker has the Unsubscribe

	var want []string
	for i := range 2000 {
		sender.Publish(fmt.Sprint("s", i%4), fmt.Append(nil, i))
		if i%4 != 3 {
			want = append(want, fmt.Sprint(i))
		}
	}
	isReady := func(text string) bool { return text == "ready" }
	if got := slices.DeleteFunc(exchange(t, sender, hearer, "end", "end"), isReady); !slices.Equal(got, want) {
		t.Errorf("got %v", got)
	}
	if echoes := slices.DeleteFunc(exchange(t, hearer, sender, "end", "back"), isReady); len(echoes) > 0 {
		t.Errorf("the sender heard %v", echoes)
	}
	if message, ok := stranger.Receive(); ok {
		t.Errorf("another realm heard %s", message)
	}
	if sender.metric(t, "ridgeline_bus_messages_total", "out") < 2000 || hearer.metric(t, "ridgeline_bus_bytes_total", "in") < 5000 {
		t.Error("the traffic was not counted")
	}
}

func TestSubscriptionsOutlastAnOutageAndMessagesDoNot(t *testing.T) {
	t.Parallel()
	cluster := testenv.StartNATS(t, 1)
	node := cluster.Nodes[0]
	sender, hearer := connect(t, configFor(cluster)), connect(t, configFor(cluster))
	hearer.Subscribe("kept")
	hearer.Subscribe("dropped")
	exchange(t, sender, hearer, "dropped", "early")

	node.Kill(t)
	testenv.Eventually(t, "both notice", func() bool { return !sender.Connected() && !hearer.Connected() })
	late := connect(t, configFor(cluster))
	late.awaitLog(t, "cannot reach the bus")
	late.Subscribe("kept")
	hearer.Subscribe("added")
	hearer.Unsubscribe("dropped")
	sender.Publish("kept", []byte("stale"))
	if sender.metric(t, "ridgeline_bus_connected", "") != 0 || sender.metric(t, "ridgeline_bus_dropped_total", "offline") == 0 {
		t.Error("the metrics do not show the outage")
	}

	node.Restart(t)
	heard := exchange(t, sender, hearer, "added", "first")
	sender.Publish("dropped", []byte("unwanted"))
	heard = append(heard, exchange(t, sender, hearer, "kept", "second")...)
	heard = append(heard, exchange(t, sender, late, "kept", "second")...)
	if slices.Contains(heard, "stale") || slices.Contains(heard, "unwanted") {
		t.Errorf("heard %v", heard)
	}
}

func TestAFrozenBrokerIsNoticedAndHoldsNobodyUp(t *testing.T) {
	t.Parallel()
	cluster := testenv.StartNATS(t, 1)
	broker := cluster.Nodes[0].Process.Process
	flooder, idler := connect(t, configFor(cluster)), connect(t, configFor(cluster))
	testenv.Must(t, broker.Signal(syscall.SIGSTOP))
	defer func() { _ = broker.Signal(syscall.SIGCONT) }()

	large := make([]byte, 64<<10)
	for range 2000 { // far more than the sockets and the outbox hold, so a Publish that waited would hang
		flooder.Publish("flood", large)
	}
	flooder.Subscribe("after")
	if flooder.metric(t, "ridgeline_bus_dropped_total", "outbox_full") == 0 {
		t.Error("nothing was dropped")
	}
	flooder.awaitLog(t, "lost the bus")
	idler.awaitLog(t, "lost the bus")

	testenv.Must(t, broker.Signal(syscall.SIGCONT))
	exchange(t, idler, flooder, "after", "thawed")
}

func TestWhatDoesNotFitIsDroppedAndCounted(t *testing.T) {
	t.Parallel()
	config := configFor(testenv.StartNATS(t, 1))
	sender, hearer := connect(t, config), connect(t, config)
	hearer.Subscribe("s")
	sender.Publish("s", make([]byte, bus.MaxMessage+1))
	testenv.Eventually(t, "the inbox overflows", func() bool {
		for range 1000 {
			sender.Publish("s", nil)
		}
		return hearer.metric(t, "ridgeline_bus_dropped_total", "inbox_full") > 0
	})
	exchange(t, sender, hearer, "s", strings.Repeat("x", 100))
	if sender.metric(t, "ridgeline_bus_dropped_total", "refused") != 1 || strings.Contains(sender.log.String(), "lost the bus") {
		t.Errorf("a message that is too large should cost only itself: %s", sender.log)
	}
}

func TestCloseSendsWhatIsWaiting(t *testing.T) {
	t.Parallel()
	config := configFor(testenv.StartNATS(t, 1))
	sender, hearer := connect(t, config), connect(t, config)
	hearer.Subscribe("s")
	exchange(t, sender, hearer, "s", "ready")
	sender.Publish("s", []byte("goodbye"))
	sender.Close()
	testenv.Eventually(t, "it arrives", func() bool {
		message, _ := hearer.Receive()
		return string(message) == "goodbye"
	})
}

func TestAClusterWithTLSOutlivesANode(t *testing.T) {
	resolveToLoopback(t)
	cluster := testenv.StartNATSWithTLS(t, 3, "nats.realm.test")
	sender, hearer := connect(t, configFor(cluster)), connect(t, configFor(cluster))
	hearer.Subscribe("s")
	exchange(t, sender, hearer, "s", "before")

	inUse := slices.IndexFunc(cluster.URLs(), func(url string) bool { return strings.Contains(hearer.log.String(), url) })
	cluster.Nodes[inUse].Kill(t)
	hearer.awaitLog(t, "lost the bus")
	exchange(t, sender, hearer, "s", "after")
}

func TestAMistakeIsNamedWithoutASecret(t *testing.T) {
	resolveToLoopback(t)
	cluster := testenv.StartNATSWithTLS(t, 1, "nats.realm.test")
	plain := testenv.StartNATS(t, 1)
	for name, c := range map[string]struct {
		mistake func(*bus.Config)
		want    string
	}{
		"wrong password": {func(c *bus.Config) { c.Password += "x" }, "refuses the credentials"},
		"no credentials": {func(c *bus.Config) { c.User = "" }, "refuses the credentials"},
		"no authority":   {func(c *bus.Config) { c.Authority = "" }, "certificate is not trusted"},
		"another name": {
			func(c *bus.Config) { c.URLs[0] = strings.Replace(c.URLs[0], "nats.", "other.", 1) },
			"certificate is not trusted",
		},
		"no TLS on offer": {func(c *bus.Config) { c.URLs = plain.URLs() }, "does not offer TLS"},
	} {
		config := configFor(cluster)
		c.mistake(&config)
		p := connect(t, config)
		log := p.log.String()
		if p.Connected() || !strings.Contains(log, c.want) || strings.Contains(log, cluster.Password) {
			t.Errorf("%s: the log has %s", name, log)
		}
		p.Close()
	}
}

func TestAWrongConfigIsRefusedWithoutASecret(t *testing.T) {
	for _, address := range []bus.Address{
		{},
		{URLs: []string{"http://127.0.0.1:1"}},
		{URLs: []string{"nats://user:hunter2@127.0.0.1:1"}},
		{URLs: []string{"nats://user:hunter2/@127.0.0.1:1"}},
		{URLs: []string{"tls://127.0.0.1:1"}, Authority: "hunter2"},
	} {
		config := bus.Config{Address: address}
		if err := config.Check(); err == nil || strings.Contains(err.Error(), "hunter2") {
			t.Errorf("%v: got %v", config, err)
		}
	}
}
