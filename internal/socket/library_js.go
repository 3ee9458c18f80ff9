package socket

import (
	"bytes"
	"context"
	"errors"
	"fmt"
	"io"
	"net"
	"strings"
	"syscall/js"

	"ridgeline/internal/plain"
)

const (
	// heldMessages is more than a game server sends to a client that has stopped reading.
	// A browser cannot pause a WebSocket, so one message more ends the connection.
	heldMessages = 1024

	stateOpen     = 1    // of a WebSocket's readyState
	normalClosure = 1000 // the code in a closing frame
)

// library is the browser's own WebSocket. It is called directly, since the Go libraries
// that wrap it import net/http, which would add a fifth to the browser client.
type library struct {
	conn      js.Value
	arrived   chan []byte   // closed once the connection is, after its last message
	opened    chan struct{} // closed once the handshake is done
	closed    chan struct{}
	ctx       context.Context
	interrupt context.CancelFunc
}

// Dial connects to a ws:// or wss:// URL. The socket takes messages of up to
// limit bytes. In a browser it is always pumped.
func Dial(ctx context.Context, url string, limit int, _ bool) (*Socket, error) {
	ctx, cancel := context.WithTimeout(ctx, upgradeTimeout)
	defer cancel()
	conn, err := newWebSocket(url)
	if err != nil {
		return nil, explainDial(url, err)
	}

	l := newLibrary(conn)
	select {
	case <-l.opened:
		return &Socket{ws: l, limit: limit}, nil
	case <-l.closed:
		err = errors.New("the connection failed; the browser's console may say why")
	case <-ctx.Done():
		err = ctx.Err()
	}
	l.close()
	return nil, explainDial(url, err)
}

// newWebSocket returns as an error what the browser throws at a URL that it will not try.
func newWebSocket(url string) (conn js.Value, err error) {
	defer func() {
		if thrown := recover(); thrown != nil {
			err = fmt.Errorf("%v", thrown)
		}
	}()
	return js.Global().Get("WebSocket").New(url), nil
}

// explainDial names the one cause that a page can know. A browser hides the others.
func explainDial(url string, err error) error {
	securePage := js.Global().Get("location").Get("protocol").String() == "https:"
	if securePage && strings.HasPrefix(url, "ws:") {
		return plain.Wrap(err, "This page may not connect to that game server, which is not encrypted. Choose another.")
	}
	return err
}

func newLibrary(conn js.Value) library {
	l := library{
		conn:    conn,
		arrived: make(chan []byte, heldMessages),
		opened:  make(chan struct{}),
		closed:  make(chan struct{}),
	}
	l.ctx, l.interrupt = context.WithCancel(context.Background())
	context.AfterFunc(l.ctx, l.endWriting)

	// A listener must never wait: the whole page would stop with it.
	var listener js.Func
	listener = js.FuncOf(func(_ js.Value, args []js.Value) any {
		event := args[0]
		switch event.Get("type").String() {
		case "open":
			close(l.opened)
		case "message":
			l.hold(event.Get("data"))
		case "close": // always the last event, whatever the cause
			close(l.arrived)
			close(l.closed)
			listener.Release()
		}
		return nil
	})
	conn.Set("binaryType", "arraybuffer")
	for _, event := range [...]string{"open", "message", "close"} {
		conn.Call("addEventListener", event, listener)
	}
	return l
}

// hold keeps a message until it is read.
func (l library) hold(data js.Value) {
	select {
	case l.arrived <- bytesOf(data):
	default:
		l.endWriting() // the browser delivers nothing after this, so no gap is ever read past
	}
}

func bytesOf(data js.Value) []byte {
	if data.Type() == js.TypeString {
		return []byte(data.String())
	}
	array := js.Global().Get("Uint8Array").New(data)
	message := make([]byte, array.Length())
	js.CopyBytesToGo(message, array)
	return message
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
	if l.conn.Get("readyState").Int() != stateOpen {
		return net.ErrClosed
	}
	array := js.Global().Get("Uint8Array").New(len(message))
	js.CopyBytesToJS(array, message)
	l.conn.Call("send", array)
	return nil
}

// endWriting closes the connection, once the browser has sent all that was written.
func (l library) endWriting() { l.conn.Call("close", normalClosure) }

func (l library) close() { l.interrupt() }
