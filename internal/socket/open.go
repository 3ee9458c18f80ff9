//go:build !js

package socket

import (
	"bufio"
	"context"
	"net"
	"net/http"
	"strings"
	"sync"
	"time"

	"github.com/gorilla/websocket"
	"golang.org/x/time/rate"

	"ridgeline/internal/transport"
)

const (
	// sendBuffer stops the kernel from hoarding megabytes for a stalled client.
	sendBuffer = 128 << 10
	// The most that one poll reads: a second of inputs, or several snapshots.
	serverPollBytes = 512
	clientPollBytes = 4096
)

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
	if tcp, ok := conn.(*net.TCPConn); ok {
		_ = tcp.SetWriteBuffer(sendBuffer) // without it, back-pressure is merely later
	}
	w := newWire(conn, serverPollBytes)
	w.perByte = time.Second / time.Duration(h.bytesPerSecond)
	return w, buffers, nil
}

// Dial connects to a ws:// or wss:// URL. The socket takes messages of up to
// limit bytes. It is pumped, unless polled is set and polling is possible.
func Dial(ctx context.Context, url string, limit int, polled bool) (*Socket, error) {
	dialer := websocket.Dialer{
		Proxy:            http.ProxyFromEnvironment,
		HandshakeTimeout: upgradeTimeout,
		ReadBufferSize:   1024,
		WriteBufferPool:  &writeBuffers,
	}
	if polled && strings.HasPrefix(url, "ws:") {
		dialer.NetDialContext = func(ctx context.Context, network, address string) (net.Conn, error) {
			conn, err := new(net.Dialer).DialContext(ctx, network, address)
			if err != nil {
				return nil, err
			}
			return newWire(conn, clientPollBytes), nil
		}
	}
	ws, _, err := dialer.DialContext(ctx, url, nil) //nolint:bodyclose // the dialer has closed it
	if err != nil {
		return nil, err
	}
	wire, _ := ws.NetConn().(*wire)
	return &Socket{ws: library{ws}, limit: limit, poller: poller{wire: wire, client: true}}, nil
}
