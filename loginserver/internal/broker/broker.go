// Package broker runs a NATS server inside this process. It opens no port: its only clients are the WebSockets that are
// handed to it, whose credentials the caller has checked.
package broker

import (
	"context"
	"errors"
	"fmt"
	"io"
	"log/slog"
	"net"
	"net/http"
	"time"

	"github.com/gorilla/websocket"
	"github.com/nats-io/nats-server/v2/server"
)

const (
	// A game server that has frozen is dropped after a few seconds, or once this much is waiting for it.
	pingInterval = 2 * time.Second
	maxPending   = 16 << 20
	// copyBytes is the most that the NATS server writes at once.
	copyBytes = 64 << 10
	// gatherTime is long enough for the NATS server to pass on a whole tick's messages, which it writes in small pieces.
	gatherTime = time.Millisecond
	// startTimeout is far more than the milliseconds that it takes.
	startTimeout = 10 * time.Second
)

// Broker is a running NATS server.
type Broker struct{ nats *server.Server }

// Start starts one.
func Start(log *slog.Logger) (*Broker, error) {
	nats, err := server.NewServer(&server.Options{
		ServerName:          "ridgeline",
		DontListen:          true,
		NoSigs:              true,
		NoSystemAccount:     true,
		PingInterval:        pingInterval,
		MaxPending:          maxPending,
		NoFastProducerStall: true, // one slow game server must not hold up the rest
	})
	if err != nil {
		return nil, fmt.Errorf("cannot start the embedded bus: %w", err)
	}
	nats.SetLogger(logger{log}, false, false)
	nats.Start()
	if !nats.ReadyForConnections(startTimeout) {
		nats.Shutdown()
		return nil, errors.New("the embedded bus did not start")
	}
	return &Broker{nats}, nil
}

// Stop ends every connection.
func (b *Broker) Stop() {
	b.nats.Shutdown()
	b.nats.WaitForShutdown()
}

// Serve upgrades a request to a WebSocket, and speaks NATS over it until either side hangs up or ctx ends.
func (b *Broker) Serve(ctx context.Context, w http.ResponseWriter, r *http.Request) {
	upgrader := websocket.Upgrader{ReadBufferSize: copyBytes, WriteBufferSize: copyBytes}
	outer, err := upgrader.Upgrade(w, r, nil)
	if err != nil {
		return // it has answered
	}
	defer outer.Close()
	inner, err := b.nats.InProcessConn()
	if err != nil {
		return // it is stopping
	}
	defer inner.Close()

	ctx, hangUp := context.WithCancel(ctx)
	defer hangUp()
	go func() {
		copyIn(inner, outer)
		hangUp()
	}()
	go func() {
		copyOut(outer, inner)
		hangUp()
	}()
	<-ctx.Done()
}

func copyIn(inner net.Conn, outer *websocket.Conn) {
	buffer := make([]byte, copyBytes)
	for {
		_, message, err := outer.NextReader()
		if err != nil {
			return
		}
		if _, err := io.CopyBuffer(inner, message, buffer); err != nil {
			return
		}
	}
}

func copyOut(outer *websocket.Conn, inner net.Conn) {
	// The NATS server cannot end a write that is stuck out here, so it has a limit of its own.
	const writeTimeout = 3 * pingInterval
	buffer := make([]byte, copyBytes)
	for {
		n, err := gather(inner, buffer)
		if err != nil {
			return
		}
		_ = outer.SetWriteDeadline(time.Now().Add(writeTimeout)) // it only stores the time
		if err := outer.WriteMessage(websocket.BinaryMessage, buffer[:n]); err != nil {
			return
		}
	}
}

// gather waits for something to read, and then briefly for more, since each write to a socket costs as much as dozens of messages.
func gather(inner net.Conn, buffer []byte) (int, error) {
	first, err := inner.Read(buffer)
	if err != nil {
		return 0, err
	}
	// If any of these fails because the pipe is closed, so will the next read.
	_ = inner.SetReadDeadline(time.Now().Add(gatherTime))
	more, _ := io.ReadFull(inner, buffer[first:])
	_ = inner.SetReadDeadline(time.Time{})
	return first + more, nil
}

// logger passes on what an operator may need to act on.
type logger struct{ log *slog.Logger }

func (l logger) Warnf(format string, v ...any) {
	l.log.Warn("the embedded bus has trouble", "error", fmt.Sprintf(format, v...))
}
func (l logger) Errorf(format string, v ...any) { l.Warnf(format, v...) }
func (l logger) Fatalf(format string, v ...any) { l.Warnf(format, v...) }
func (logger) Noticef(string, ...any)           {}
func (logger) Debugf(string, ...any)            {}
func (logger) Tracef(string, ...any)            {}
