// Package link is one client's WebSocket. A goroutine reads and another writes,
// so that the tick only ever touches bounded queues.
package link

import (
	"context"
	"net"
	"net/http"
	"sync"
	"sync/atomic"
	"time"

	"github.com/gorilla/websocket"

	"ridgeline/shared/protocol"
)

const (
	// outQueue is how many messages may wait for the writer.
	outQueue = 3
	// socketBuffer stops the kernel from hoarding megabytes for a stalled client.
	socketBuffer = 128 << 10
	// lingerTime is how long a client gets to read its Goodbye and hang up.
	lingerTime = 2 * time.Second
)

var upgrader = websocket.Upgrader{
	HandshakeTimeout: 10 * time.Second,
	ReadBufferSize:   128,
	WriteBufferPool:  &sync.Pool{},
	// Only a ticket admits anyone. No cookie does, so a foreign page gains nothing.
	CheckOrigin: func(*http.Request) bool { return true },
}

// The states of a connection. It leaves open once.
const (
	open int32 = iota
	left       // on purpose, or thrown out
	lost
)

// Conn is a client's connection.
type Conn struct {
	socket *websocket.Conn
	state  atomic.Int32
	gone   chan struct{} // closed when state leaves open

	hello     protocol.Hello
	handshake chan protocol.Kind
	inputs    chan arrival
	received  atomic.Uint32
	takenAt   time.Duration // when the last input taken had arrived

	out     chan []byte
	buffers [outQueue + 2][]byte // enough that the next is never queued or being written
	sends   uint

	closing sync.Once
	goodbye chan protocol.Goodbye
}

type arrival struct {
	input protocol.Input
	at    time.Duration
}

var epoch = time.Now()

// Accept upgrades a request, or answers it with the reason why not. The
// connection's goroutines are counted in running; they end soon after Close.
func Accept(w http.ResponseWriter, r *http.Request, running *sync.WaitGroup) (*Conn, error) {
	socket, err := upgrader.Upgrade(w, r, nil)
	if err != nil {
		return nil, err
	}
	if tcp, ok := socket.NetConn().(*net.TCPConn); ok {
		_ = tcp.SetWriteBuffer(socketBuffer) // without it, back-pressure is merely later
	}
	c := &Conn{
		socket: socket, gone: make(chan struct{}),
		handshake: make(chan protocol.Kind, 3), inputs: make(chan arrival, protocol.MaxUnacked),
		out: make(chan []byte, outQueue), goodbye: make(chan protocol.Goodbye, 1),
	}
	running.Go(c.read)
	running.Go(c.write)
	return c, nil
}

func (c *Conn) end(how int32) {
	if c.state.CompareAndSwap(open, how) {
		close(c.gone)
	}
}

// Ended reports whether the connection is over, and whether by accident.
func (c *Conn) Ended() (ended, byAccident bool) {
	state := c.state.Load()
	return state != open, state == lost
}

// Close says goodbye and hangs up, without waiting. Only the first call counts.
func (c *Conn) Close(why protocol.Goodbye) {
	c.closing.Do(func() {
		c.end(left)
		c.goodbye <- why
		time.AfterFunc(lingerTime, func() { c.socket.Close() })
	})
}

// Await waits for the client's next step in the handshake: Hello, then perhaps
// FetchWorld, then Ready.
func (c *Conn) Await(ctx context.Context) (protocol.Kind, error) {
	select {
	case kind := <-c.handshake:
		return kind, nil
	case <-c.gone:
		return 0, net.ErrClosed
	case <-ctx.Done():
		return 0, context.Cause(ctx)
	}
}

// Hello returns the client's Hello, once Await has.
func (c *Conn) Hello() protocol.Hello { return c.hello }
