//go:build !js

package socket

import (
	"crypto/tls"
	"net"
)

// ListenTLS is tls.NewListener, except that sockets accepted through it can be polled.
func ListenTLS(listener net.Listener, config *tls.Config) net.Listener {
	return tls.NewListener(underlayListener{listener}, config)
}

type underlayListener struct{ net.Listener }

func (l underlayListener) Accept() (net.Conn, error) {
	conn, err := l.Listener.Accept()
	if err != nil {
		return nil, err
	}
	return &underlay{Conn: conn}, nil
}

// newWire takes a plain connection or a TLS one. It reads up to readBytes at a time.
func newWire(conn net.Conn, readBytes int) *wire {
	w := &wire{Conn: conn, storage: make([]byte, readBytes)}
	if encrypted, ok := conn.(*tls.Conn); ok {
		w.underlay, _ = encrypted.NetConn().(*underlay)
	} else {
		w.underlay = &underlay{Conn: conn}
		w.Conn = w.underlay
	}
	return w
}
