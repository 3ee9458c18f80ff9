package bus

import (
	"crypto/tls"
	"crypto/x509"
	"errors"
	"fmt"
	"log/slog"
	"net/http"
	"net/url"
	"slices"
	"strings"

	"github.com/prometheus/client_golang/prometheus"
)

// Address says how to reach the bus. A loginapi.Bus converts to it.
type Address struct {
	// URLs are the brokers of one cluster, each nats://, tls://, ws:// or wss://. One is used at a time.
	URLs []string
	// The credentials are a user and a password, or else a token.
	User     string
	Password string
	Token    string
	// Authority is the PEM of the certificates that the broker's must be signed by, or "" for the system's. Giving it demands TLS.
	Authority string
}

// Config describes a connection to the bus.
type Config struct {
	Address
	// Prefix and a dot go before every subject, to keep apart the realms that share a bus.
	Prefix string
	// Name is shown in the broker's list of connections.
	Name    string
	Log     *slog.Logger          // nil for the default
	Metrics prometheus.Registerer // nil for none
}

// Check returns the error that Connect would.
func (c Config) Check() error {
	_, err := newDialer(c)
	return err
}

func (c Config) subjectPrefix() string {
	if c.Prefix == "" {
		return ""
	}
	return strings.TrimSuffix(c.Prefix, ".") + "."
}

// addresses checks the URLs. No error quotes one, since it might hold a password.
func (c Config) addresses() ([]string, error) {
	if len(c.URLs) == 0 {
		return nil, errors.New("the bus has no address")
	}
	var addresses []string
	for i, text := range c.URLs {
		u, err := url.Parse(text)
		if err != nil || u.Hostname() == "" || !slices.Contains([]string{"nats", "tls", "ws", "wss"}, u.Scheme) {
			return nil, fmt.Errorf("address %d of the bus is not like nats://host:4222, or the same with tls, ws or wss", i+1)
		}
		if u.User != nil {
			return nil, fmt.Errorf("address %d of the bus holds credentials, which are to be given apart", i+1)
		}
		addresses = append(addresses, u.String())
	}
	return addresses, nil
}

// bearer repeats the token in a WebSocket's request, since the login server checks it before it takes the connection.
func (c Config) bearer() http.Header {
	if c.Token == "" {
		return nil
	}
	return http.Header{"Authorization": {"Bearer " + c.Token}}
}

// trust returns nil if there is no Authority.
func (c Config) trust() (*tls.Config, error) {
	if c.Authority == "" {
		return nil, nil
	}
	roots := x509.NewCertPool()
	if !roots.AppendCertsFromPEM([]byte(c.Authority)) {
		return nil, errors.New("the bus's certificate authority holds no certificate in PEM")
	}
	return &tls.Config{RootCAs: roots}, nil
}
