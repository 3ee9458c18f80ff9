//go:build !js

package plain

import (
	"crypto/tls"
	"errors"
	"net/http"
)

// isUntrusted reports whether a server's certificate was refused.
func isUntrusted(err error) bool {
	_, ok := errors.AsType[*tls.CertificateVerificationError](err)
	return ok
}

// isNotTLS reports whether a server that was asked for TLS answered without it.
func isNotTLS(err error) bool {
	_, ok := errors.AsType[tls.RecordHeaderError](err)
	return ok || errors.Is(err, http.ErrSchemeMismatch)
}
