package socket

import (
	"bytes"
	"context"
	"io"
	"net"
	"strings"
	"syscall/js"

	"github.com/coder/websocket"

	"ridgeline/internal/plain"
)

// heldMessages is more than a game server sends to a client that has stopped reading.
const heldMessages = 1024

// library is the browser's own WebSocket.
type library struct {
	conn      *websocket.Conn
	arrived   chan []byte // closed when reading ends
	ctx       context.Context
	interrupt context.CancelFunc
}

// Dial connects to a ws:// or wss:// URL. The socket takes messages of up to
// limit bytes. In a browser it is always pumped.
func Dial(ctx context.Context, url string, limit int, _ bool) (*Socket, error) {
	ctx, cancel := context.WithTimeout(ctx, upgradeTimeout)
	defer cancel()
	conn, _, err := websocket.Dial(ctx, url, nil)
	if err != nil {
		return nil, explainDial(url, err)
	}
	conn.SetReadLimit(-1) // Socket.read has the limit, and the browser has the whole message either way
	l := library{conn: conn, arrived: make(chan []byte, heldMessages)}
	l.ctx, l.interrupt = context.WithCancel(context.Background())
	go l.collect()
	return &Socket{ws: l, limit: limit}, nil
}

// explainDial names the one cause that a page can know. A browser hides the others.
func explainDial(url string, err error) error {
	securePage := js.Global().Get("location").Get("protocol").String() == "https:"
	if securePage && strings.HasPrefix(url, "ws:") {
		return plain.Wrap(err, "This page may not connect to that game server, which is not encrypted. Choose another.")
	}
	return err
}

// collect takes each message as it comes. Once the connection has closed, the library
// drops those that are unread, and the last is the one that says why it closed.
func (l library) collect() {
	defer close(l.arrived)
	for {
		_, message, err := l.conn.Read(l.ctx)
		if err != nil {
			return
		}
		select {
		case l.arrived <- message:
		case <-l.ctx.Done():
			_ = l.conn.CloseNow() // fails only if it is closed
			return
		}
	}
}

func (l library) next() (io.Reader, error) {
	select {
	case message, open := <-l.arrived:
		if open {
			return bytes.NewReader(message), nil
		}
	case <-l.ctx.Done():
	}
	return nil, net.ErrClosed
}

func (l library) write(message []byte) error {
	return l.conn.Write(l.ctx, websocket.MessageBinary, message)
}

func (l library) endWriting() { _ = l.conn.Close(websocket.StatusNormalClosure, "") }

func (l library) close() { l.interrupt() }
