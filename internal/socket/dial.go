//go:build !js

package socket

import (
	"context"
	"crypto/tls"
	"net"
	"net/http"
	"strings"

	"github.com/gorilla/websocket"
)

// Dial connects to a ws:// or wss:// URL. The socket takes messages of up to
// limit bytes. It is pumped, unless polled is set and polling is possible.
func Dial(ctx context.Context, url string, limit int, polled bool) (*Socket, error) {
	dialer := websocket.Dialer{
		Proxy:            http.ProxyFromEnvironment,
		HandshakeTimeout: upgradeTimeout,
		ReadBufferSize:   1024,
		WriteBufferPool:  &writeBuffers,
	}
	if polled && !proxied(ctx, url) {
		dialer.NetDialContext = dialWire
		dialer.NetDialTLSContext = dialTLSWire
	}
	ws, _, err := dialer.DialContext(ctx, url, nil) //nolint:bodyclose // the dialer has closed it
	if err != nil {
		return nil, err
	}
	wire, _ := ws.NetConn().(*wire)
	return &Socket{ws: library{ws}, limit: limit, poller: poller{wire: wire, client: true}}, nil
}

// proxied reports whether a connection goes through a proxy. The library would reach the proxy with
// dialTLSWire, and then leave out TLS to the server itself.
func proxied(ctx context.Context, url string) bool {
	request, err := http.NewRequestWithContext(ctx, http.MethodGet, strings.Replace(strings.ToLower(url), "ws", "http", 1), nil)
	if err != nil {
		return true // the library will say what is wrong with it
	}
	proxy, err := http.ProxyFromEnvironment(request)
	return proxy != nil || err != nil
}

func dialWire(ctx context.Context, network, address string) (net.Conn, error) {
	conn, err := new(net.Dialer).DialContext(ctx, network, address)
	if err != nil {
		return nil, err
	}
	return newWire(conn, clientPollBytes), nil
}

func dialTLSWire(ctx context.Context, network, address string) (net.Conn, error) {
	host, _, err := net.SplitHostPort(address)
	if err != nil {
		return nil, err
	}
	conn, err := new(net.Dialer).DialContext(ctx, network, address)
	if err != nil {
		return nil, err
	}
	encrypted := tls.Client(&underlay{Conn: conn}, &tls.Config{ServerName: host})
	if err := encrypted.HandshakeContext(ctx); err != nil {
		conn.Close()
		return nil, err
	}
	return newWire(encrypted, clientPollBytes), nil
}
