package socket

import (
	"context"
	"errors"
	"io"

	"github.com/coder/websocket"
)

// library is the browser's own WebSocket.
type library struct {
	conn      *websocket.Conn
	ctx       context.Context
	interrupt context.CancelFunc
}

// Dial connects to a ws:// or wss:// URL. The socket takes messages of up to
// limit bytes. In a browser it is always pumped.
func Dial(ctx context.Context, url string, limit int, _ bool) (*Socket, error) {
	ctx, cancel := context.WithTimeout(ctx, upgradeTimeout)
	defer cancel()
	conn, _, err := websocket.Dial(ctx, url, nil)
	if err != nil { // a browser hides the cause from the page
		return nil, errors.New("the browser could not connect (a page served by https can use only wss)")
	}
	conn.SetReadLimit(int64(limit) + 1)
	l := library{conn: conn}
	l.ctx, l.interrupt = context.WithCancel(context.Background())
	return &Socket{ws: l, limit: limit}, nil
}

func (l library) next() (io.Reader, error) {
	_, r, err := l.conn.Reader(l.ctx)
	return r, err
}

func (l library) write(message []byte) error {
	return l.conn.Write(l.ctx, websocket.MessageBinary, message)
}

func (l library) endWriting() { _ = l.conn.Close(websocket.StatusNormalClosure, "") }

func (l library) close() { l.interrupt() }
