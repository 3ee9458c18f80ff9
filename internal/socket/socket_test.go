//go:build !js

package socket_test

import (
	"bytes"
	"context"
	"crypto/tls"
	"crypto/x509"
	"encoding/pem"
	"errors"
	"net"
	"net/http"
	"net/http/httptest"
	"os"
	"path/filepath"
	"runtime"
	"slices"
	"testing"

	"github.com/gorilla/websocket"

	"ridgeline/internal/socket"
	"ridgeline/internal/testenv"
	"ridgeline/internal/transport"
)

const limit = 70000

// kind is one way to have a Socket.
type kind struct {
	name   string
	server bool
	polled bool
	// listen wraps the server's listener in TLS. It is nil for plain TCP.
	listen func(net.Listener, *tls.Config) net.Listener
}

var (
	plainServer = kind{name: "server", server: true, polled: true}
	tlsServer   = kind{name: "TLS server", server: true, polled: true, listen: socket.ListenTLS}

	kinds = []kind{
		plainServer,
		tlsServer,
		{name: "server behind another TLS listener", server: true, listen: tls.NewListener},
		{name: "polled client", polled: true},
		{name: "polled TLS client", polled: true, listen: tls.NewListener},
		{name: "pumped client"},
		{name: "pumped TLS client", listen: tls.NewListener},
	}
)

// eachKind runs a test on a started socket of every kind, whose peer is the plain library.
func eachKind(t *testing.T, test func(t *testing.T, s *socket.Socket, peer *websocket.Conn)) {
	t.Helper()
	for _, k := range kinds {
		t.Run(k.name, func(t *testing.T) {
			s, peer := start(t, k)
			test(t, s, peer)
		})
	}
}

func start(t *testing.T, k kind) (*socket.Socket, *websocket.Conn) {
	t.Helper()
	s, peer := connect(t, k)
	// Something sent right behind the handshake must not get lost in a buffer.
	write(t, peer, []byte("hello"))
	write(t, peer, []byte("early"))
	if m, err := s.Read(t.Context()); string(m) != "hello" {
		t.Fatalf("got %q, %v", m, err)
	}
	s.Start()
	expect(t, s, []byte("early"))
	expectPolled(t, s, k.polled)
	return s, peer
}

func expectPolled(t *testing.T, s *socket.Socket, want bool) {
	t.Helper()
	if runtime.GOOS == "linux" && s.Polled() != want {
		t.Fatalf("polled is %v", s.Polled())
	}
}

// certificate returns httptest's certificate for loopback, and has the process trust it.
func certificate(t *testing.T) (*tls.Config, *x509.CertPool) {
	t.Helper()
	donor := httptest.NewTLSServer(nil)
	donor.Close()
	file := filepath.Join(t.TempDir(), "root.pem")
	root := pem.EncodeToMemory(&pem.Block{Type: "CERTIFICATE", Bytes: donor.Certificate().Raw})
	testenv.Must(t, os.WriteFile(file, root, 0o600))
	t.Setenv("SSL_CERT_FILE", file)
	roots := x509.NewCertPool()
	roots.AddCert(donor.Certificate())
	return donor.TLS, roots
}

func connect(t *testing.T, k kind) (s *socket.Socket, peer *websocket.Conn) {
	t.Helper()
	accepted := make(chan error, 1)
	server := httptest.NewUnstartedServer(http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
		var err error
		if k.server {
			s, err = socket.Accept(w, r, socket.Limits{MessageBytes: limit, BytesPerSecond: 1 << 30, PingsPerSecond: 10})
		} else {
			peer, err = (&websocket.Upgrader{}).Upgrade(w, r, nil)
		}
		accepted <- err
	}))
	t.Cleanup(server.Close)
	url := "ws://" + server.Listener.Addr().String()
	dialer := websocket.Dialer{NetDialContext: dialCorked}
	if k.listen != nil {
		if !k.server && runtime.GOOS != "linux" {
			t.Skip("this system does not read SSL_CERT_FILE")
		}
		config, roots := certificate(t)
		server.Listener = k.listen(server.Listener, config)
		dialer.TLSClientConfig = &tls.Config{RootCAs: roots}
		url = "wss://" + server.Listener.Addr().String()
	}
	server.Start()

	var err error
	if k.server {
		peer, _, err = dialer.Dial(url, nil) //nolint:bodyclose // the dialer has closed it
	} else {
		s, err = socket.Dial(t.Context(), url, limit, k.polled)
	}
	testenv.Must(t, err)
	testenv.Must(t, <-accepted)
	t.Cleanup(func() { peer.Close() })
	return s, peer
}

func write(t *testing.T, peer *websocket.Conn, message []byte) {
	t.Helper()
	testenv.Must(t, peer.WriteMessage(websocket.BinaryMessage, message))
}

func receive(t *testing.T, s *socket.Socket) (m transport.Message, err error) {
	t.Helper()
	testenv.Eventually(t, "a message comes", func() (ok bool) {
		m, ok, err = s.Receive()
		return ok || err != nil
	})
	return m, err
}

func expect(t *testing.T, s *socket.Socket, want []byte) {
	t.Helper()
	if m, err := receive(t, s); err != nil || !bytes.Equal(m.Bytes, want) || m.At.IsZero() {
		t.Fatalf("got %d bytes, %v; want %d bytes", len(m.Bytes), err, len(want))
	}
}

func pattern(size int) []byte {
	b := make([]byte, size)
	for i := range b {
		b[i] = byte(i*7 + size)
	}
	return b
}

// readAll collects what the peer gets until the socket hangs up.
func readAll(peer *websocket.Conn) <-chan [][]byte {
	all := make(chan [][]byte, 1)
	go func() {
		var messages [][]byte
		for {
			_, m, err := peer.ReadMessage()
			if err != nil {
				all <- messages
				return
			}
			messages = append(messages, m)
		}
	}()
	return all
}

func TestMessagesOfEverySizeGoBothWays(t *testing.T) {
	eachKind(t, func(t *testing.T, s *socket.Socket, peer *websocket.Conn) {
		got := readAll(peer)
		var want [][]byte
		for _, size := range []int{0, 1, 125, 126, 300, 300, 300, 65535, 65536, 13} {
			testenv.Eventually(t, "there is room", s.Room)
			s.Send(pattern(size))
			want = append(want, pattern(size))
		}
		for _, batch := range [][][]byte{want[:7], want[7:]} { // the second is too large to poll
			for _, m := range batch {
				write(t, peer, m)
			}
			for _, m := range batch {
				expect(t, s, m)
			}
		}
		s.Close([]byte("bye"), func() {})
		want = append(want, []byte("bye"))
		if !slices.EqualFunc(<-got, want, bytes.Equal) {
			t.Error("the peer got other messages than were sent")
		}
	})
}

func TestPingsAreAnsweredAndPlayGoesOn(t *testing.T) {
	eachKind(t, func(t *testing.T, s *socket.Socket, peer *websocket.Conn) {
		pong := make(chan string, 1)
		peer.SetPongHandler(func(data string) error {
			pong <- data
			return nil
		})
		readAll(peer)
		testenv.Must(t, peer.WriteMessage(websocket.PingMessage, []byte("there?")))
		write(t, peer, []byte("after"))
		expect(t, s, []byte("after"))
		if <-pong != "there?" {
			t.Error("the pong does not match")
		}
		s.Close(nil, func() {})
	})
}

func TestAStalledPeerFillsTheSocketAndLosesNothing(t *testing.T) {
	eachKind(t, func(t *testing.T, s *socket.Socket, peer *websocket.Conn) {
		sent := 0
		for s.Room() {
			s.Send(pattern(60001))
			sent++
			if sent > 1000 {
				t.Fatal("60 MB went into a socket that nobody reads")
			}
		}
		got := readAll(peer)
		s.Close(nil, func() {})
		messages := <-got
		if len(messages) != sent || !bytes.Equal(messages[sent-1], pattern(60001)) {
			t.Errorf("%d of %d messages arrived", len(messages), sent)
		}
	})
}

func TestOversizedMessagesAndHangUpsAreErrors(t *testing.T) {
	eachKind(t, func(t *testing.T, s *socket.Socket, peer *websocket.Conn) {
		write(t, peer, pattern(limit+1))
		if _, err := receive(t, s); !errors.Is(err, transport.ErrTooLarge) {
			t.Errorf("got %v", err)
		}
		s.Close(nil, func() {})
	})
	eachKind(t, func(t *testing.T, s *socket.Socket, peer *websocket.Conn) {
		peer.Close()
		if _, err := receive(t, s); err == nil {
			t.Error("a message came from a closed peer")
		}
		s.Close(nil, func() {})
	})
}

func TestAnInterruptedReadCanStillSayWhy(t *testing.T) {
	s, peer := connect(t, plainServer)
	cause := errors.New("too slow")
	ctx, cancel := context.WithCancelCause(t.Context())
	cancel(cause)
	if _, err := s.Read(ctx); !errors.Is(err, cause) {
		t.Errorf("got %v", err)
	}
	s.Close([]byte("why"), func() {})
	if got := <-readAll(peer); len(got) != 1 || string(got[0]) != "why" {
		t.Errorf("got %q", got)
	}
}

// corked is a connection that can be made to hold on to what is written to it.
type corked struct {
	net.Conn
	holding bool
	held    bytes.Buffer
}

func dialCorked(ctx context.Context, network, address string) (net.Conn, error) {
	conn, err := new(net.Dialer).DialContext(ctx, network, address)
	return &corked{Conn: conn}, err
}

func (c *corked) Write(p []byte) (int, error) {
	if c.holding {
		return c.held.Write(p)
	}
	return c.Conn.Write(p)
}
