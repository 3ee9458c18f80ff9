package bus

import (
	"context"
	"errors"
	"log/slog"
	"net"
	"sync"
	"time"

	"github.com/nats-io/nats.go"
)

const (
	// gatherTime lets a tick finish publishing before any of it is sent, since a write costs as much as dozens of messages.
	gatherTime = time.Millisecond
	// retryDelay is short, since players on other servers are invisible until the bus is back.
	retryDelay = 250 * time.Millisecond
	// farewellTime is how long Close waits for the last messages to reach the broker.
	farewellTime = 500 * time.Millisecond
	// countInterval is how often the library is asked what did not fit in the inbox.
	countInterval = time.Second
)

// link is one connection to one broker, until it breaks.
type link struct {
	nats          *nats.Conn
	socket        net.Conn
	closed        chan struct{}
	subscriptions map[string]*subscription
	spare         []outgoing // the next outbox
	log           *slog.Logger

	mu         sync.Mutex
	complained time.Time
}

type subscription struct {
	*nats.Subscription
	counted int // drops
}

// run is the sender: the one goroutine that may wait for the network. l is nil if the first try failed.
func (c *Conn) run(ctx context.Context, d *dialer, l *link) {
	defer close(c.done)
	for {
		if l != nil {
			c.use(ctx, l)
		}
		select {
		case <-ctx.Done():
			return
		case <-time.After(retryDelay):
		}
		l = d.dial(ctx)
		c.setConnected(l != nil)
	}
}

// use sends until the link breaks or ctx ends.
func (c *Conn) use(ctx context.Context, l *link) {
	defer l.nats.Close()
	defer l.socket.Close() // first, so that nothing stale is flushed
	defer c.setConnected(false)
	counting := time.NewTicker(countInterval)
	defer counting.Stop()
	for {
		select {
		case <-c.wake:
			time.Sleep(gatherTime)
			c.send(l)
		case <-counting.C:
			for _, s := range l.subscriptions {
				c.countDrops(s)
			}
		case <-l.closed:
			l.log.Warn("lost the bus; connecting again", "error", l.nats.LastError())
			return
		case <-ctx.Done():
			cutOff := time.AfterFunc(farewellTime, func() { l.socket.Close() })
			c.send(l)
			_ = l.nats.FlushTimeout(farewellTime) // any message may be lost
			cutOff.Stop()
			return
		}
	}
}

func (c *Conn) send(l *link) {
	w := c.takeWork(l.spare)
	for _, subject := range w.unsubscribe {
		c.unsubscribe(l, subject)
	}
	for _, subject := range w.subscribe {
		c.subscribe(l, subject)
	}
	for _, m := range w.messages {
		c.publish(l, m)
	}
	clear(w.messages)
	l.spare = w.messages[:0]
}

func (c *Conn) subscribe(l *link, subject string) {
	if l.subscriptions[subject] != nil {
		return
	}
	// The library fills one channel from one goroutine, which keeps the order across subjects.
	s, err := l.nats.ChanSubscribe(c.prefix+subject, c.inbox)
	if err != nil {
		l.complain(err)
		return
	}
	l.subscriptions[subject] = &subscription{Subscription: s}
}

func (c *Conn) unsubscribe(l *link, subject string) {
	s := l.subscriptions[subject]
	if s == nil {
		return
	}
	c.countDrops(s)
	delete(l.subscriptions, subject)
	_ = s.Unsubscribe() // fails only if the link has broken, which ends the subscription too
}

func (c *Conn) publish(l *link, m outgoing) {
	err := l.nats.Publish(c.prefix+m.subject, m.message)
	switch {
	case err == nil:
		c.meters.messagesOut.Inc()
		c.meters.bytesOut.Add(float64(len(m.message)))
	case errors.Is(err, nats.ErrMaxPayload), errors.Is(err, nats.ErrBadSubject):
		c.meters.droppedRefused.Inc()
		l.complain(err)
	default:
		c.meters.droppedOffline.Inc()
		l.socket.Close() // a write failed part of the way, so the stream is of no more use
	}
}

func (c *Conn) countDrops(s *subscription) {
	dropped, err := s.Dropped()
	if err == nil {
		c.meters.droppedInbox.Add(float64(dropped - s.counted))
		s.counted = dropped
	}
}

// complain logs an error that may recur at every tick, such as a subject that the credentials do not permit.
func (l *link) complain(err error) {
	l.mu.Lock()
	defer l.mu.Unlock()
	if errors.Is(err, nats.ErrConnectionClosed) || time.Since(l.complained) < warningInterval {
		return
	}
	l.complained = time.Now()
	l.log.Warn("messages on the bus are being lost", "error", err)
}
