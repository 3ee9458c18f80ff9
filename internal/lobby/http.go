package lobby

import (
	"context"
	"net"
	"net/http"
	"sync"
)

// Serve is web.Serve, with a place in the lobby for each connection. While no place can be had,
// connections wait in the system's queue.
func (l *Lobby) Serve(web *http.Server, listener net.Listener) error {
	open, closed := context.WithCancel(context.Background())
	d := &door{
		Listener: listener,
		lobby:    l,
		open:     open,
		closed:   closed,
		visitors: map[net.Conn]*Visitor{},
	}
	web.ConnState = d.follow
	web.ConnContext = func(ctx context.Context, conn net.Conn) context.Context {
		return context.WithValue(ctx, visitorKey{}, d.visitorOf(conn))
	}
	web.Handler = busyWhileAnswering(web.Handler)
	return web.Serve(d)
}

// busyWhileAnswering leaves a request that has a body silent, since that body may never come. Its handler calls Busy
// or Leave when it sees fit.
func busyWhileAnswering(next http.Handler) http.Handler {
	return http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
		visitor := VisitorOf(r)
		if r.ContentLength == 0 {
			visitor.Busy()
		}
		defer visitor.Silent()
		next.ServeHTTP(w, r)
	})
}

type visitorKey struct{}

// VisitorOf returns the visitor who made a request that came through Serve.
func VisitorOf(r *http.Request) *Visitor { return r.Context().Value(visitorKey{}).(*Visitor) }

// door is a listener that finds each connection a Visitor. It does not wrap connections, since package socket
// must see what they are to poll them.
type door struct {
	net.Listener
	lobby  *Lobby
	open   context.Context
	closed context.CancelFunc

	mu       sync.Mutex
	visitors map[net.Conn]*Visitor
}

func (d *door) Accept() (net.Conn, error) {
	conn, err := d.Listener.Accept()
	if err != nil {
		return nil, err
	}
	evict := func() { go conn.Close() } // closing TLS can wait on the peer
	visitor, err := d.lobby.Enter(d.open, conn.RemoteAddr().String(), evict)
	if err != nil {
		conn.Close()
		return nil, net.ErrClosed
	}
	d.mu.Lock()
	defer d.mu.Unlock()
	d.visitors[conn] = visitor
	return conn, nil
}

func (d *door) Close() error {
	d.closed()
	return d.Listener.Close()
}

func (d *door) visitorOf(conn net.Conn) *Visitor {
	d.mu.Lock()
	defer d.mu.Unlock()
	return d.visitors[conn]
}

// follow keeps a Visitor in step with its connection, which counts as active only once a request's headers are all in.
func (d *door) follow(conn net.Conn, state http.ConnState) {
	visitor := d.visitorOf(conn)
	switch state {
	case http.StateNew, http.StateActive, http.StateIdle:
		visitor.Silent()
	case http.StateHijacked, http.StateClosed:
		visitor.Leave()
		d.mu.Lock()
		defer d.mu.Unlock()
		delete(d.visitors, conn)
	}
}
