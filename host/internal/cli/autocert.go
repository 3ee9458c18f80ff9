package cli

import (
	"crypto/tls"
	"errors"
	"fmt"
	"net"
	"net/url"
	"path/filepath"
	"strings"

	"golang.org/x/crypto/acme"
	"golang.org/x/crypto/acme/autocert"
)

// Autocert is the flags that have a certificate authority issue a certificate, and renew it.
type Autocert struct {
	Autocert          bool   `help:"Get a certificate for --public-url from Let's Encrypt, whose terms you thereby accept."`
	AutocertEmail     string `placeholder:"ADDRESS" help:"Where the certificate authority can reach you."`
	AutocertDirectory string `placeholder:"URL" help:"The ACME directory of another certificate authority."`
}

// config proves the name over the server's own port, so it needs no port 80.
func (f Autocert) config(public *url.URL, dataDir string) (*tls.Config, error) {
	if public == nil || public.Scheme != "https" {
		return nil, errors.New("--autocert needs the name to certify, as in --public-url https://play.example.com")
	}
	name := public.Hostname()
	if net.ParseIP(name) != nil || !strings.Contains(name, ".") {
		return nil, fmt.Errorf("--autocert needs a public domain name, which %q is not; use --tls-cert for that", name)
	}
	manager := &autocert.Manager{
		Prompt:     autocert.AcceptTOS,
		HostPolicy: autocert.HostWhitelist(name),
		Cache:      autocert.DirCache(filepath.Join(dataDir, "certificates")),
		Email:      f.AutocertEmail,
		Client:     &acme.Client{DirectoryURL: f.AutocertDirectory},
	}
	// A WebSocket needs HTTP/1.1, so HTTP/2 is not offered.
	return &tls.Config{GetCertificate: manager.GetCertificate, NextProtos: []string{"http/1.1", acme.ALPNProto}}, nil
}
