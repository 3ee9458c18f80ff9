//go:build !js

package socket

import (
	"bufio"
	"net"
	"net/http"
	"sync"
	"time"

	"github.com/gorilla/websocket"
	"golang.org/x/time/rate"

	"ridgeline/internal/transport"
)

// sendBuffer stops the kernel from hoarding megabytes for a stalled client.
const sendBuffer = 128 << 10

var writeBuffers sync.Pool

var upgrader = websocket.Upgrader{
	HandshakeTimeout: upgradeTimeout,
	ReadBufferSize:   128,
	WriteBufferPool:  &writeBuffers,
	// The origin is the caller's to check.
	CheckOrigin: func(*http.Request) bool { return true },
}

// Limits are what a server takes from one client.
type Limits struct {
	MessageBytes int
	// BytesPerSecond slows reading. A socket that is polled reads less anyway.
	BytesPerSecond int
	// PingsPerSecond counts pongs too. A client may send a second's worth at once.
	PingsPerSecond int
}

// Accept upgrades a request, or answers it with the reason why not. The socket is polled if it can be.
func Accept(w http.ResponseWriter, r *http.Request, limits Limits) (*Socket, error) {
	ws, err := upgrader.Upgrade(hijacker{w, limits.BytesPerSecond}, r, nil)
	if err != nil {
		return nil, err
	}
	limitPings(ws, limits.PingsPerSecond)
	wire, _ := ws.NetConn().(*wire)
	return &Socket{ws: library{ws}, limit: limits.MessageBytes, poller: poller{wire: wire}}, nil
}

// limitPings counts the frames that the library deals with itself, and that its caller never sees.
func limitPings(ws *websocket.Conn, perSecond int) {
	allowance := rate.NewLimiter(rate.Limit(perSecond), perSecond)
	limited := func(handle func(string) error) func(string) error {
		return func(data string) error {
			if !allowance.Allow() {
				return transport.ErrFlood
			}
			return handle(data)
		}
	}
	ws.SetPingHandler(limited(ws.PingHandler()))
	ws.SetPongHandler(limited(ws.PongHandler()))
}

// hijacker slips a wire under the WebSocket.
type hijacker struct {
	http.ResponseWriter
	bytesPerSecond int
}

func (h hijacker) Hijack() (net.Conn, *bufio.ReadWriter, error) {
	conn, buffers, err := http.NewResponseController(h.ResponseWriter).Hijack()
	if err != nil {
		return nil, nil, err
	}
	w := newWire(conn, serverPollBytes)
	if w.underlay != nil {
		if tcp, ok := w.underlay.Conn.(*net.TCPConn); ok {
			_ = tcp.SetWriteBuffer(sendBuffer) // without it, back-pressure is merely later
		}
	}
	w.perByte = time.Second / time.Duration(h.bytesPerSecond)
	return w, buffers, nil
}
