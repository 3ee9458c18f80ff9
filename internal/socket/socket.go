// Package socket is a WebSocket that a game loop can use without ever waiting.
//
// A Socket starts out blocking, for the handshake. After Start it is either
// pumped or polled. Pumped, two goroutines do the waiting and hand messages over
// through bounded queues; that works everywhere. Polled, the loop itself makes
// one system call to read and one to write, with no goroutine or poller to wake,
// which costs about half as much. Polling needs Linux, and handles only whole
// binary frames. On meeting anything else, a Socket goes over to pumping.
//
// From the top down, the layers are the WebSocket library, a wire, TLS if there is
// any, and an underlay. A poller stands in for the library and the wire, and takes
// the underlay's descriptor.
package socket

import (
	"bytes"
	"context"
	"errors"
	"io"
	"time"

	"ridgeline/internal/transport"
)

const (
	upgradeTimeout = 8 * time.Second
	// lingerTime is how long a peer gets to read the last message and hang up.
	lingerTime = 2 * time.Second
)

// Socket belongs to one goroutine at a time.
type Socket struct {
	pump    *pump
	poller  poller
	ws      library
	limit   int
	scratch bytes.Buffer
}

// Read implements transport.Conn.
func (s *Socket) Read(ctx context.Context) (message []byte, err error) {
	err = s.interruptible(ctx, func() error {
		message, err = s.read()
		return err
	})
	return message, err
}

// Write implements transport.Conn.
func (s *Socket) Write(ctx context.Context, message []byte) error {
	return s.interruptible(ctx, func() error { return s.ws.write(message) })
}

func (s *Socket) interruptible(ctx context.Context, wait func() error) error {
	interrupted := make(chan struct{})
	stop := context.AfterFunc(ctx, func() {
		s.ws.interrupt()
		close(interrupted)
	})
	err := wait()
	if !stop() {
		<-interrupted
		return context.Cause(ctx)
	}
	return err
}

func (s *Socket) read() ([]byte, error) {
	r, err := s.ws.next()
	if err != nil {
		return nil, err
	}
	s.scratch.Reset()
	if _, err := s.scratch.ReadFrom(io.LimitReader(r, int64(s.limit)+1)); err != nil {
		return nil, err
	}
	if s.scratch.Len() > s.limit {
		return nil, transport.ErrTooLarge
	}
	return s.scratch.Bytes(), nil
}

// Start implements transport.Conn.
func (s *Socket) Start() {
	s.scratch = bytes.Buffer{}
	if !s.poller.start() {
		s.startPump()
	}
}

// Receive implements transport.Conn.
func (s *Socket) Receive() (m transport.Message, ok bool, err error) {
	if s.pump == nil {
		m, ok, err = s.poller.receive()
		if !errors.Is(err, errUnusual) {
			return m, ok, err
		}
		s.startPump()
	}
	return s.pump.receive()
}

// Room implements transport.Conn.
func (s *Socket) Room() bool {
	if s.pump == nil {
		return s.poller.flush()
	}
	return s.pump.room()
}

// Send implements transport.Conn.
func (s *Socket) Send(message []byte) {
	if s.pump == nil {
		s.poller.send(message)
	} else {
		s.pump.send(message)
	}
}

// Close implements transport.Conn.
func (s *Socket) Close(last []byte, done func()) {
	go func() {
		defer done()
		if s.pump == nil {
			s.startPump()
		}
		s.pump.finish(last)
	}()
}
