package stack

import (
	"context"
	"crypto/tls"
	"errors"
	"fmt"
	"net"
	"net/netip"

	"ridgeline/internal/socket"
)

// Listen opens a server's port.
func Listen(ctx context.Context, address string) (net.Listener, error) {
	listener, err := new(net.ListenConfig).Listen(ctx, "tcp", address)
	if failure, ok := errors.AsType[*net.OpError](err); ok {
		return nil, fmt.Errorf("cannot listen on %s: %w; choose another HOST:PORT with --listen", address, failure.Err)
	}
	return listener, err
}

// ListenTLS is Listen with a certificate, which may be nil.
func ListenTLS(ctx context.Context, address string, certificate *tls.Config) (net.Listener, error) {
	listener, err := Listen(ctx, address)
	if err != nil || certificate == nil {
		return listener, err
	}
	return socket.ListenTLS(listener, certificate), nil
}

// AddressOf returns where a TCP listener listens.
func AddressOf(listener net.Listener) netip.AddrPort {
	address := listener.Addr().(*net.TCPAddr).AddrPort()
	return netip.AddrPortFrom(address.Addr().Unmap(), address.Port())
}

// Reachable returns the address at which this machine reaches one that it listens on.
func Reachable(listening netip.AddrPort) netip.AddrPort {
	if listening.Addr().IsUnspecified() {
		return netip.AddrPortFrom(netip.MustParseAddr("127.0.0.1"), listening.Port())
	}
	return listening
}

// URL returns the address at which this machine reaches its own HTTP listener.
func URL(listener net.Listener) string { return "http://" + Reachable(AddressOf(listener)).String() }
