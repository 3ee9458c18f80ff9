package desk

import (
	"context"
	"strings"
	"sync"
	"time"

	"golang.org/x/time/rate"

	"ridgeline/internal/bus"
	"ridgeline/internal/social"
	"ridgeline/shared/loginapi"
)

// exchange is the bus that all game servers of a login server share. Until it has been told where that is, it drops what
// is published, and remembers what is subscribed to.
type exchange struct {
	config Config
	login  login

	mu       sync.Mutex
	conn     *bus.Conn
	subjects map[string]bool // until there is a conn
}

func newExchange(c Config, l login) *exchange {
	return &exchange{config: c, login: l, subjects: map[string]bool{}}
}

func (e *exchange) keepConnected(ctx context.Context) {
	warning := rate.Sometimes{Interval: time.Hour}
	for {
		conn, err := e.connect(ctx)
		if err == nil {
			e.adopt(conn)
			<-ctx.Done()
			conn.Close()
			return
		}
		if ctx.Err() == nil {
			warning.Do(func() { e.config.Log.Warn("there is no bus yet, so chat stays on this server", "error", err) })
		}
		if !sleep(ctx, pauseAfter(err)) {
			return
		}
	}
}

func (e *exchange) connect(ctx context.Context) (*bus.Conn, error) {
	where, err := post[loginapi.Bus](ctx, e.login, social.BusPath, loginapi.Empty{})
	if err != nil {
		return nil, err
	}
	if len(where.URLs) == 1 && where.URLs[0] == loginapi.BusPath {
		scheme, rest, _ := strings.Cut(e.login.url+loginapi.BusPath, "://")
		where.URLs[0] = strings.Replace(strings.ToLower(scheme), "http", "ws", 1) + "://" + rest
		where.Token = e.login.key
	}
	return bus.Connect(ctx, bus.Config{
		Address: bus.Address(where),
		Prefix:  "ridgeline.chat",
		Name:    e.config.Name + " (chat)",
		Log:     e.config.Log.With("for", "chat"),
		Metrics: e.config.BusMetrics,
	})
}

func (e *exchange) adopt(conn *bus.Conn) {
	e.mu.Lock()
	defer e.mu.Unlock()
	for subject := range e.subjects {
		conn.Subscribe(subject)
	}
	e.conn = conn
	e.subjects = nil
}

func (e *exchange) connection() *bus.Conn {
	e.mu.Lock()
	defer e.mu.Unlock()
	return e.conn
}

// Connected reports whether other servers can be reached.
func (e *exchange) Connected() bool {
	conn := e.connection()
	return conn != nil && conn.Connected()
}

// Publish is as for a bus.Conn.
func (e *exchange) Publish(subject string, message []byte) {
	if conn := e.connection(); conn != nil {
		conn.Publish(subject, message)
	}
}

// Receive is as for a bus.Conn.
func (e *exchange) Receive() (message []byte, ok bool) {
	if conn := e.connection(); conn != nil {
		return conn.Receive()
	}
	return nil, false
}

// Subscribe is as for a bus.Conn.
func (e *exchange) Subscribe(subject string) {
	e.mu.Lock()
	defer e.mu.Unlock()
	if e.conn == nil {
		e.subjects[subject] = true
	} else {
		e.conn.Subscribe(subject)
	}
}

// Unsubscribe is as for a bus.Conn.
func (e *exchange) Unsubscribe(subject string) {
	e.mu.Lock()
	defer e.mu.Unlock()
	if e.conn == nil {
		delete(e.subjects, subject)
	} else {
		e.conn.Unsubscribe(subject)
	}
}
