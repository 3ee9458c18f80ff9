// Package bus is a game server's connection to NATS, which carries messages between the servers of a realm. It is made
// for a game loop: no method waits for the network, and a message that cannot go now is dropped, not sent late.
package bus

import (
	"context"
	"sync"

	"github.com/nats-io/nats.go"
)

// MaxMessage is the size of the largest message that a broker takes, unless its operator has raised that.
const MaxMessage = 1 << 20

// The queues hold over a second of a full server's traffic.
const (
	outboxMessages = 1 << 14
	outboxBytes    = 16 << 20
	inboxMessages  = 1 << 14
)

// Conn is a connection that mends itself. Its methods may be called from any goroutine.
type Conn struct {
	prefix string
	meters *meters
	inbox  chan *nats.Msg
	wake   chan struct{} // tells the sender that there is work
	stop   context.CancelFunc
	done   chan struct{}

	mu        sync.Mutex
	connected bool
	outbox    []outgoing
	queued    int             // bytes in the outbox
	wanted    map[string]bool // the subjects subscribed to
	changed   map[string]bool // those that have joined or left wanted since the sender last looked
}

type outgoing struct {
	subject string
	message []byte
}

// Connect tries each address once, and then returns even if none answered: it says so in the log, and goes on trying until
// Close. It fails only if the Config is wrong. ctx covers only the first try.
func Connect(ctx context.Context, config Config) (*Conn, error) {
	dialer, err := newDialer(config)
	if err != nil {
		return nil, err
	}
	meters, err := newMeters(config.Metrics)
	if err != nil {
		return nil, err
	}
	life, stop := context.WithCancel(context.WithoutCancel(ctx))
	c := &Conn{
		prefix:  config.subjectPrefix(),
		meters:  meters,
		inbox:   make(chan *nats.Msg, inboxMessages),
		wake:    make(chan struct{}, 1),
		stop:    stop,
		done:    make(chan struct{}),
		wanted:  map[string]bool{},
		changed: map[string]bool{},
	}
	first := dialer.dial(ctx)
	c.setConnected(first != nil)
	go c.run(life, dialer, first)
	return c, nil
}

// Close sends what is waiting, if that can be done promptly, and hangs up.
func (c *Conn) Close() {
	c.stop()
	<-c.done
}

// Connected reports whether the broker was answering a moment ago.
func (c *Conn) Connected() bool {
	c.mu.Lock()
	defer c.mu.Unlock()
	return c.connected
}

// Publish sends a message to the other connections that subscribe to a subject. It keeps the message, which the caller must
// not change. Subscriptions made before it take effect before it, so an answer is not missed.
func (c *Conn) Publish(subject string, message []byte) {
	c.mu.Lock()
	defer c.mu.Unlock()
	switch {
	case !c.connected:
		c.meters.droppedOffline.Inc()
	case len(c.outbox) >= outboxMessages || c.queued+len(message) > outboxBytes:
		c.meters.droppedOutbox.Inc()
	default:
		c.outbox = append(c.outbox, outgoing{subject, message})
		c.queued += len(message)
		c.wakeSender()
	}
}

// Subscribe asks for a subject's messages, through any number of outages. Asking twice is the same as asking once.
func (c *Conn) Subscribe(subject string) {
	c.mu.Lock()
	defer c.mu.Unlock()
	c.wanted[subject] = true
	c.noteChange(subject)
}

// Unsubscribe undoes Subscribe. Messages that are on their way may still arrive.
func (c *Conn) Unsubscribe(subject string) {
	c.mu.Lock()
	defer c.mu.Unlock()
	delete(c.wanted, subject)
	c.noteChange(subject)
}

// Receive takes the oldest message that has arrived, on any subject.
func (c *Conn) Receive() (message []byte, ok bool) {
	select {
	case m := <-c.inbox:
		c.meters.messagesIn.Inc()
		c.meters.bytesIn.Add(float64(len(m.Data)))
		return m.Data, true
	default:
		return nil, false
	}
}

func (c *Conn) noteChange(subject string) {
	if c.connected { // a new connection starts from all of wanted
		c.changed[subject] = true
		c.wakeSender()
	}
}

func (c *Conn) wakeSender() {
	select {
	case c.wake <- struct{}{}:
	default:
	}
}

// setConnected drops what was waiting for the last connection, and has the next one subscribe afresh.
func (c *Conn) setConnected(connected bool) {
	c.mu.Lock()
	defer c.mu.Unlock()
	c.connected = connected
	c.meters.droppedOffline.Add(float64(len(c.outbox)))
	c.outbox = nil
	c.queued = 0
	clear(c.changed)
	if !connected {
		c.meters.connected.Set(0)
		return
	}
	c.meters.connected.Set(1)
	for subject := range c.wanted {
		c.noteChange(subject)
	}
}

// work is what has been asked for since the sender last looked.
type work struct {
	subscribe   []string
	unsubscribe []string
	messages    []outgoing
}

// takeWork swaps the outbox for spare, which must be empty.
func (c *Conn) takeWork(spare []outgoing) work {
	c.mu.Lock()
	defer c.mu.Unlock()
	w := work{messages: c.outbox}
	c.outbox = spare
	c.queued = 0
	for subject := range c.changed {
		if c.wanted[subject] {
			w.subscribe = append(w.subscribe, subject)
		} else {
			w.unsubscribe = append(w.unsubscribe, subject)
		}
	}
	clear(c.changed)
	return w
}
