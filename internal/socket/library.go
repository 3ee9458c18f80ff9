//go:build !js

package socket

import (
	"io"
	"time"

	"github.com/gorilla/websocket"
)

// library is the WebSocket implementation under a Socket.
type library struct{ conn *websocket.Conn }

func (l library) next() (io.Reader, error) {
	_, r, err := l.conn.NextReader()
	return r, err
}

func (l library) write(message []byte) error {
	return l.conn.WriteMessage(websocket.BinaryMessage, message)
}

// interrupt ends a wait in next or write.
func (l library) interrupt() {
	_ = l.conn.NetConn().SetDeadline(time.Now()) // fails only if closed, which also ends the wait
}

func (l library) endWriting() {
	closing := websocket.FormatCloseMessage(websocket.CloseNormalClosure, "")
	_ = l.conn.WriteMessage(websocket.CloseMessage, closing) // reading reports a failure
}

func (l library) close() { l.conn.Close() }
