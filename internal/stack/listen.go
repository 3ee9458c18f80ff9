package stack

import (
	"context"
	"errors"
	"fmt"
	"net"
)

// Listen opens a server's port.
func Listen(ctx context.Context, address string) (net.Listener, error) {
	listener, err := new(net.ListenConfig).Listen(ctx, "tcp", address)
	if failure, ok := errors.AsType[*net.OpError](err); ok {
		return nil, fmt.Errorf("cannot listen on %s: %w; choose another HOST:PORT with --listen", address, failure.Err)
	}
	return listener, err
}

// URL returns the address at which this machine reaches its own HTTP listener.
func URL(listener net.Listener) string {
	address := *listener.Addr().(*net.TCPAddr)
	if address.IP.IsUnspecified() {
		address.IP = net.IPv4(127, 0, 0, 1)
	}
	return "http://" + address.String()
}
