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
		places:   map[net.Conn]*Place{},
	}
	web.ConnState = d.follow
	web.ConnContext = func(ctx context.Context, conn net.Conn) context.Context {
		return context.WithValue(ctx, placeKey{}, d.placeOf(conn))
	}
	web.Handler = busyWhileAnswering(web.Handler)
	return web.Serve(d)
}

// busyWhileAnswering leaves a request that has a body silent, since that body may never come. Its handler calls Busy
// or Leave when it sees fit.
func busyWhileAnswering(next http.Handler) http.Handler {
	return http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
		place := PlaceOf(r)
		if r.ContentLength == 0 {
			place.Busy()
		}
		defer place.Silent()
		next.ServeHTTP(w, r)
	})
}

type placeKey struct{}

// PlaceOf returns the place of a request that came through Serve.
func PlaceOf(r *http.Request) *Place { return r.Context().Value(placeKey{}).(*Place) }

// door is a listener that finds each connection a Place. It does not wrap connections, since package socket
// must see what they are to poll them.
type door struct {
	net.Listener
	lobby  *Lobby
	open   context.Context
	closed context.CancelFunc

	mu     sync.Mutex
	places map[net.Conn]*Place
}

func (d *door) Accept() (net.Conn, error) {
	conn, err := d.Listener.Accept()
	if err != nil {
		return nil, err
	}
	evict := func() { go conn.Close() } // closing TLS can wait on the peer
	place, err := d.lobby.Enter(d.open, conn.RemoteAddr().String(), evict)
	if err != nil {
		conn.Close()
		return nil, net.ErrClosed
	}
	d.mu.Lock()
	defer d.mu.Unlock()
	d.places[conn] = place
	return conn, nil
}

func (d *door) Close() error {
	d.closed()
	return d.Listener.Close()
}

func (d *door) placeOf(conn net.Conn) *Place {
	d.mu.Lock()
	defer d.mu.Unlock()
	return d.places[conn]
}

// follow keeps a Place in step with its connection, which counts as active only once a request's headers are all in.
func (d *door) follow(conn net.Conn, state http.ConnState) {
	place := d.placeOf(conn)
	switch state {
	case http.StateNew, http.StateActive, http.StateIdle:
		place.Silent()
	case http.StateHijacked, http.StateClosed:
		place.Leave()
		d.mu.Lock()
		defer d.mu.Unlock()
		delete(d.places, conn)
	}
}
