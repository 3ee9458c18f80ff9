package link

import (
	"context"
	"net"

	"github.com/gorilla/websocket"
)

func (c *Conn) write() {
	for {
		select {
		case message := <-c.out:
			if c.socket.WriteMessage(websocket.BinaryMessage, message) != nil {
				c.socket.Close()
				return
			}
		case why := <-c.goodbye:
			if c.socket.WriteMessage(websocket.BinaryMessage, why.Append(nil)) == nil {
				_ = c.socket.WriteMessage(websocket.CloseMessage, websocket.FormatCloseMessage(websocket.CloseNormalClosure, why.Code))
			}
			return
		}
	}
}

// Deliver queues a handshake message, waiting for room.
func (c *Conn) Deliver(ctx context.Context, message []byte) error {
	select {
	case c.out <- message:
		return nil
	case <-c.gone:
		return net.ErrClosed
	case <-ctx.Done():
		return context.Cause(ctx)
	}
}

// Buffer returns storage for one Send, or false if the queue is full.
func (c *Conn) Buffer() ([]byte, bool) {
	return c.buffers[c.sends%uint(len(c.buffers))], len(c.out) < cap(c.out)
}

// Send queues a message for which Buffer has found room.
func (c *Conn) Send(message []byte) {
	c.buffers[c.sends%uint(len(c.buffers))] = message
	c.sends++
	c.out <- message
}
