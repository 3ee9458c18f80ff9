package socket

import (
	"net"
	"time"
)

// wire is the connection just under the WebSocket library, and above TLS if there is any. It keeps the bytes
// that the library has not yet read, so that the library and the poller can take over from each other at any
// frame boundary.
type wire struct {
	net.Conn
	underlay *underlay // nil under a TLS listener other than ListenTLS
	storage  []byte
	unread   []byte
	// greedy lets the library read ahead, once the poller will never run again.
	greedy bool
	// perByte, unless it is 0, slows reading by the library to one byte in that time.
	perByte   time.Duration
	restUntil time.Time
}

func (w *wire) encrypted() bool { return w.Conn != net.Conn(w.underlay) }

func (w *wire) Read(p []byte) (int, error) {
	if len(w.unread) == 0 {
		time.Sleep(time.Until(w.restUntil))
		n, err := w.Conn.Read(w.storage)
		if n == 0 {
			return 0, err
		}
		w.unread = w.storage[:n]
		w.restUntil = time.Now().Add(time.Duration(n) * w.perByte)
	}
	if !w.greedy {
		p = p[:min(len(p), 1)]
	}
	n := copy(p, w.unread)
	w.unread = w.unread[n:]
	return n, nil
}
