package bus

import (
	"cmp"
	"context"
	"crypto/tls"
	"errors"
	"log/slog"
	"math/rand/v2"
	"net"
	"time"

	"github.com/nats-io/nats.go"
)

const (
	// dialTimeout is how long a dead or frozen broker delays trying the next.
	dialTimeout = 2 * time.Second
	// A broker is taken to have frozen once it leaves this many pings unanswered, or a write unread for as long.
	pingInterval = 500 * time.Millisecond
	pingsMissed  = 3
	// writeBuffer holds any tick's messages, so that they go in one write.
	writeBuffer = 1 << 20
	// warningInterval is how often an outage is mentioned again.
	warningInterval = time.Minute
)

// dialer makes connections, to each broker in turn. The library could reconnect by itself, but it gives up for good on some
// of a broker's errors, and does not say which broker failed and why.
type dialer struct {
	addresses []string
	next      int
	options   nats.Options
	log       *slog.Logger
	warned    map[string]time.Time // by address and problem
}

func newDialer(config Config) (*dialer, error) {
	addresses, err := config.addresses()
	if err != nil {
		return nil, err
	}
	trust, err := config.trust()
	if err != nil {
		return nil, err
	}
	return &dialer{
		addresses: addresses,
		next:      rand.IntN(len(addresses)), // spreads game servers over a cluster
		log:       cmp.Or(config.Log, slog.Default()),
		warned:    map[string]time.Time{},
		options: nats.Options{
			Name:                       config.Name,
			User:                       config.User,
			Password:                   config.Password,
			Token:                      config.Token,
			WebSocketConnectionHeaders: config.bearer(),
			Secure:                     trust != nil,
			TLSConfig:                  trust,
			NoEcho:                     true,
			Timeout:                    dialTimeout,
			PingInterval:               pingInterval,
			MaxPingsOut:                pingsMissed,
			FlusherTimeout:             pingInterval * pingsMissed,
			ReconnectOnFlusherError:    true, // which closes the connection, since AllowReconnect is off
			WriteBufferSize:            writeBuffer,
			SkipHostLookup:             true, // the library's own has no time limit
			IgnoreDiscoveredServers:    true,
		},
	}, nil
}

// Probe tries each broker once, and logs why if one cannot be used.
func Probe(ctx context.Context, config Config) {
	d, err := newDialer(config)
	if err != nil {
		return // Check reports it
	}
	for _, address := range d.addresses {
		l, err := d.open(ctx, address)
		if err == nil {
			l.nats.Close()
		} else if ctx.Err() == nil {
			d.log.Warn(explain(err), "bus", address, "error", err)
		}
	}
}

// dial tries each broker once, and returns nil if none will have it.
func (d *dialer) dial(ctx context.Context) *link {
	for range d.addresses {
		address := d.addresses[d.next]
		d.next = (d.next + 1) % len(d.addresses)
		l, err := d.open(ctx, address)
		if err == nil {
			clear(d.warned)
			d.log.Info("connected to the bus", "bus", address)
			return l
		}
		if ctx.Err() != nil {
			return nil
		}
		d.warn(address, err)
	}
	return nil
}

func (d *dialer) open(ctx context.Context, address string) (*link, error) {
	l := &link{
		log:           d.log.With("bus", address),
		closed:        make(chan struct{}),
		subscriptions: map[string]*subscription{},
	}
	socket := &socketDialer{ctx: ctx}
	options := d.options
	options.Url = address
	options.CustomDialer = socket
	options.ClosedCB = func(*nats.Conn) { close(l.closed) }
	options.AsyncErrorCB = func(_ *nats.Conn, _ *nats.Subscription, err error) { l.complain(err) }

	var err error
	l.nats, err = options.Connect()
	socket.finish()
	if err != nil {
		if socket.conn != nil {
			socket.conn.Close() // the library leaves it open if a WebSocket is refused
		}
		return nil, cmp.Or(socket.err, err)
	}
	l.socket = socket.conn
	return l, nil
}

func (d *dialer) warn(address string, err error) {
	problem := explain(err)
	if time.Since(d.warned[address+problem]) < warningInterval {
		return
	}
	d.warned[address+problem] = time.Now()
	d.log.Warn(problem+"; until it works, players on different servers do not meet", "bus", address, "error", err)
}

func explain(err error) string {
	_, untrusted := errors.AsType[*tls.CertificateVerificationError](err)
	switch {
	case errors.Is(err, nats.ErrAuthorization):
		return "the bus refuses the credentials: check the login server's --bus, and restart game servers after changing it"
	case err.Error() == "invalid websocket connection": // the library has no value for it, and drops the status
		return "the bus's WebSocket was refused: see the login server's log, and check that a proxy in front of it passes WebSockets on"
	case untrusted:
		return "the bus's certificate is not trusted: check its names and dates, and the login server's --bus-ca"
	case errors.Is(err, nats.ErrSecureConnWanted):
		return "the bus does not offer TLS, which was asked for"
	}
	return "cannot reach the bus"
}

// socketDialer opens the socket under one connection. Until finish, it closes that if ctx ends or the handshake drags on.
type socketDialer struct {
	ctx     context.Context
	conn    net.Conn
	err     error // kept because the library hides some
	release func()
}

func (s *socketDialer) Dial(network, address string) (net.Conn, error) {
	ctx, cancel := context.WithTimeout(s.ctx, dialTimeout)
	s.conn, s.err = new(net.Dialer).DialContext(ctx, network, address)
	if s.err != nil {
		cancel()
		return nil, s.err
	}
	spare := context.AfterFunc(ctx, func() { s.conn.Close() })
	s.release = func() {
		if !spare() {
			s.err = errors.New("it took the connection, but did not answer in time")
		}
		cancel()
	}
	return s.conn, nil
}

func (s *socketDialer) finish() {
	if s.release != nil {
		s.release()
	}
}
