package cli

import (
	"context"
	"crypto/tls"
	"fmt"
	"log/slog"
	"net"
	"sync/atomic"
	"time"

	"ridgeline/host/internal/stack"
)

// renewalCheck is how often the files are read again, so that a renewed certificate needs no restart.
const renewalCheck = time.Minute

// TLS is the flags that give a server a certificate from files.
type TLS struct {
	TLSCert string `and:"tls" type:"path" placeholder:"FILE" help:"Serve TLS with this certificate chain, in PEM."`
	TLSKey  string `and:"tls" type:"path" placeholder:"FILE" help:"Its private key."`
}

// Enabled reports whether a certificate was given.
func (f TLS) Enabled() bool { return f.TLSCert != "" }

// Scheme turns http into https, and ws into wss, if a certificate was given.
func (f TLS) Scheme(plain string) string {
	if f.Enabled() {
		return plain + "s"
	}
	return plain
}

// Listen opens a server's port.
func (f TLS) Listen(ctx context.Context, address string) (net.Listener, error) {
	config, err := f.Config()
	if err != nil {
		return nil, err
	}
	return stack.ListenTLS(ctx, address, config)
}

// Config returns nil if no certificate was given.
func (f TLS) Config() (*tls.Config, error) {
	if !f.Enabled() {
		return nil, nil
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
	go func() {
		for range time.Tick(renewalCheck) { // for as long as the program runs
			if err := load(); err != nil {
				slog.Warn("the last good certificate stays in use", "error", err)
			}
		}
	}()
	return &tls.Config{GetCertificate: func(*tls.ClientHelloInfo) (*tls.Certificate, error) { return current.Load(), nil }}, nil
}
