// Package plain gives an error a second wording. Its own text stays exact, for logs
// and programmers; the plain one is what a player is shown.
package plain

import (
	"errors"
	"fmt"
	"net"
)

type explained struct {
	error
	sentence string
}

func (e explained) Unwrap() error { return e.error }

// New returns an error that is plain as it stands.
func New(sentence string) error { return explained{errors.New(sentence), sentence} }

// Wrap adds a plain wording to an error, in place of any that it had.
func Wrap(err error, sentence string) error { return explained{err, sentence} }

// Of returns an error's plain wording, or "" if it has none.
func Of(err error) string {
	e, _ := errors.AsType[explained](err)
	return e.sentence
}

// Unreachable explains a failure to talk to a server, unless it is explained already.
// The server is named as in the middle of a sentence: "the login server".
func Unreachable(server string, err error) error {
	if Of(err) != "" {
		return err
	}
	return Wrap(err, fmt.Sprintf(whyUnreachable(err), server))
}

// whyUnreachable goes by the types of errors, since their texts and numbers differ between systems.
func whyUnreachable(err error) string {
	_, noName := errors.AsType[*net.DNSError](err)
	network, isNetwork := errors.AsType[net.Error](err)
	switch {
	case noName:
		return "The address of %s was not found. Check the address and your connection."
	case isUntrusted(err):
		return "The certificate of %s is not trusted. Check this computer's clock, or tell the server's operator."
	case isNotTLS(err):
		return "The address of %s asks for encryption, which that server does not offer. Check the address."
	case isNetwork && network.Timeout():
		return "No answer came from %s in time. Check your connection, and try again."
	}
	return "Cannot reach %s. It may be down, or you may be offline."
}
