package main

import (
	"context"
	"crypto/tls"
	"fmt"
	"log/slog"
	"net"
	"sync/atomic"
	"time"

	"ridgeline/internal/stack"
)

// renewalCheck is how often the files are read again, so that a renewed certificate needs no restart.
const renewalCheck = time.Minute

type tlsFlags struct {
	TLSCert string `and:"tls" type:"path" placeholder:"FILE" help:"Serve TLS with this certificate chain, in PEM."`
	TLSKey  string `and:"tls" type:"path" placeholder:"FILE" help:"Its private key."`
}

// suffix returns what turns http into https, and ws into wss.
func (f tlsFlags) suffix() string {
	if f.TLSCert == "" {
		return ""
	}
	return "s"
}

func (f tlsFlags) listen(ctx context.Context, address string) (net.Listener, error) {
	if f.TLSCert == "" {
		return stack.Listen(ctx, address)
	}
	var current atomic.Pointer[tls.Certificate]
	load := func() error {
		certificate, err := tls.LoadX509KeyPair(f.TLSCert, f.TLSKey)
		if err != nil {
			return fmt.Errorf("cannot load --tls-cert and --tls-key: %w", err)
		}
		current.Store(&certificate)
		return nil
	}
	if err := load(); err != nil {
		return nil, err
	}
	listener, err := stack.Listen(ctx, address)
	if err != nil {
		return nil, err
	}
	go func() {
		for range time.Tick(renewalCheck) { // for as long as the program runs
			if err := load(); err != nil {
				slog.Warn("the last good certificate stays in use", "error", err)
			}
		}
	}()
	return tls.NewListener(listener, &tls.Config{GetCertificate: func(*tls.ClientHelloInfo) (*tls.Certificate, error) { return current.Load(), nil }}), nil
}
