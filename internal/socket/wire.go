package socket

import (
	"net"
	"time"
)

// wire is the connection under the WebSocket library. It keeps the bytes that are
// in transit, so that the library and the poller can take over from each other
// at any frame boundary.
type wire struct {
	net.Conn
	storage []byte
	unread  []byte // within storage
	unsent  []byte // the end of a frame that the poller could not write
	// greedy lets the library read ahead, once the poller will never run again.
	greedy bool
	// perByte, unless it is 0, slows reading by the library to one byte in that time.
	perByte   time.Duration
	restUntil time.Time
}

func newWire(conn net.Conn, pollBytes int) *wire {
	return &wire{Conn: conn, storage: make([]byte, pollBytes)}
}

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

// Write is never called twice at once: the library sees to that.
func (w *wire) Write(p []byte) (int, error) {
	if len(w.unsent) > 0 {
		if _, err := w.Conn.Write(w.unsent); err != nil {
			return 0, err
		}
		w.unsent = nil
	}
	return w.Conn.Write(p)
}
