package socket_test

import (
	"bytes"
	"crypto/tls"
	"testing"

	"github.com/gorilla/websocket"

	"ridgeline/internal/socket"
	"ridgeline/internal/testenv"
)

// eachPolledServer runs a test in which the peer's bytes reach the socket only when the test lets them.
func eachPolledServer(t *testing.T, test func(t *testing.T, s *socket.Socket, peer *websocket.Conn, under *corked)) {
	t.Helper()
	for _, k := range []kind{plainServer, tlsServer} {
		t.Run(k.name, func(t *testing.T) {
			s, peer := start(t, k)
			defer s.Close(nil, func() {})
			test(t, s, peer, cork(peer))
		})
	}
}

func cork(peer *websocket.Conn) *corked {
	conn := peer.NetConn()
	if encrypted, ok := conn.(*tls.Conn); ok {
		conn = encrypted.NetConn()
	}
	under := conn.(*corked)
	under.holding = true
	return under
}

func (c *corked) release(t *testing.T, n int) {
	t.Helper()
	_, err := c.Conn.Write(c.held.Next(n))
	testenv.Must(t, err)
}

// round returns the messages of one round of receiving.
func round(t *testing.T, s *socket.Socket) (messages [][]byte) {
	t.Helper()
	for {
		m, ok, err := s.Receive()
		testenv.Must(t, err)
		if !ok {
			return messages
		}
		messages = append(messages, bytes.Clone(m.Bytes))
	}
}

func TestAMessageThatComesAByteAtATimeIsStillPolled(t *testing.T) {
	eachPolledServer(t, func(t *testing.T, s *socket.Socket, peer *websocket.Conn, under *corked) {
		// Another socket uses the shared buffers in between.
		other, otherPeer := start(t, plainServer)
		defer other.Close(nil, func() {})

		write(t, peer, pattern(130))
		for under.held.Len() > 1 {
			under.release(t, 1)
			if got := round(t, s); len(got) > 0 {
				t.Fatalf("got %x from part of a message", got)
			}
			write(t, otherPeer, pattern(200))
			round(t, other)
		}
		under.release(t, 1)
		expect(t, s, pattern(130))
		expectPolled(t, s, true)
	})
}

func TestABurstIsTakenInBoundedRoundsAndOutlastsAHangUp(t *testing.T) {
	eachPolledServer(t, func(t *testing.T, s *socket.Socket, peer *websocket.Conn, under *corked) {
		const burst = 300
		for i := range burst {
			write(t, peer, pattern(13+i%3))
		}
		write(t, peer, []byte("last"))
		under.release(t, under.held.Len())
		peer.Close()

		got, inRound := 0, 0
		testenv.Eventually(t, "the burst comes", func() bool {
			for got < burst {
				m, ok, err := s.Receive()
				testenv.Must(t, err)
				if !ok {
					inRound = 0
					return false
				}
				inRound++
				if !bytes.Equal(m.Bytes, pattern(13+got%3)) || inRound > 30 {
					t.Fatalf("message %d, number %d of its round, is %x", got, inRound, m.Bytes)
				}
				got++
			}
			return true
		})
		expect(t, s, []byte("last"))
		expectPolled(t, s, true)
		if _, err := receive(t, s); err == nil {
			t.Error("a message came from a closed peer")
		}
	})
}

func TestManyFramesInOneTLSRecordAllArrive(t *testing.T) {
	s, peer := start(t, tlsServer)
	defer s.Close(nil, func() {})
	const frames = 1000
	frame := []byte{0x82, 0x81, 0, 0, 0, 0, 'x'} // one byte, masked with a key of zeros
	_, err := peer.NetConn().Write(bytes.Repeat(frame, frames))
	testenv.Must(t, err)
	got := 0
	testenv.Eventually(t, "all the frames come", func() bool {
		got += len(round(t, s))
		return got == frames
	})
	expectPolled(t, s, true)
}

func TestADamagedTLSRecordIsAnError(t *testing.T) {
	s, peer := start(t, tlsServer)
	defer s.Close(nil, func() {})
	under := cork(peer)
	write(t, peer, []byte("sound"))
	write(t, peer, []byte("damaged"))
	under.held.Bytes()[under.held.Len()-1]++
	under.release(t, under.held.Len())
	expect(t, s, []byte("sound"))
	if m, err := receive(t, s); err == nil {
		t.Errorf("got %q", m.Bytes)
	}
}
