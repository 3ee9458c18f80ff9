// Package smtptest is a mail server for tests.
package smtptest

import (
	"crypto/tls"
	"errors"
	"io"
	"mime"
	"mime/quotedprintable"
	"net/mail"
	"regexp"
	"testing"
	"time"

	"github.com/emersion/go-sasl"
	"github.com/emersion/go-smtp"

	"ridgeline/internal/testenv"
)

// The one login that a Server accepts.
const (
	User     = "me@example.com"
	Password = "hunter2/#"
)

// Email is one that a Server has taken.
type Email struct {
	From, To, Subject, Text string
	Encrypted, LoggedIn     bool
}

// Link returns the first in the text.
func (e Email) Link() string { return regexp.MustCompile(`https?://\S+`).FindString(e.Text) }

// Server is a mail server on loopback that delivers nothing.
type Server struct {
	Address string
	Emails  chan Email
}

// Start starts one. With a certificate it offers STARTTLS or, if implicit, speaks only TLS.
func Start(t testing.TB, certificate *testenv.Certificate, implicit bool) *Server {
	t.Helper()
	listener := testenv.Listen(t)
	s := &Server{Address: listener.Addr().String(), Emails: make(chan Email, 100)}
	server := smtp.NewServer(smtp.BackendFunc(func(conn *smtp.Conn) (smtp.Session, error) {
		return &smtpSession{conn: conn, emails: s.Emails}, nil
	}))
	server.AllowInsecureAuth = true // for a test to notice
	if certificate != nil {
		pair, err := tls.LoadX509KeyPair(certificate.File, certificate.KeyFile)
		testenv.Must(t, err)
		server.TLSConfig = &tls.Config{Certificates: []tls.Certificate{pair}}
	}
	if implicit {
		listener = tls.NewListener(listener, server.TLSConfig)
	}
	go func() { _ = server.Serve(listener) }()
	t.Cleanup(func() { _ = server.Close() })
	return s
}

// Next waits for an email.
func (s *Server) Next(t testing.TB) Email {
	t.Helper()
	select {
	case email := <-s.Emails:
		return email
	case <-time.After(time.Minute):
		t.Fatal("no email came")
		return Email{}
	}
}

type smtpSession struct {
	conn   *smtp.Conn
	emails chan<- Email
	email  Email
}

func (*smtpSession) AuthMechanisms() []string { return []string{sasl.Plain} }

func (s *smtpSession) Auth(string) (sasl.Server, error) {
	return sasl.NewPlainServer(func(_, user, password string) error {
		s.email.LoggedIn = user == User && password == Password
		if !s.email.LoggedIn {
			return errors.New("wrong login")
		}
		return nil
	}), nil
}

func (s *smtpSession) Mail(from string, _ *smtp.MailOptions) error {
	s.email.From = from
	return nil
}

func (s *smtpSession) Rcpt(to string, _ *smtp.RcptOptions) error {
	s.email.To = to
	return nil
}

func (s *smtpSession) Data(content io.Reader) error {
	message, err := mail.ReadMessage(content)
	if err != nil {
		return err
	}
	text, textErr := io.ReadAll(quotedprintable.NewReader(message.Body))
	s.email.Text = string(text)
	s.email.Subject, err = new(mime.WordDecoder).DecodeHeader(message.Header.Get("Subject"))
	_, s.email.Encrypted = s.conn.TLSConnectionState()
	s.emails <- s.email
	return errors.Join(textErr, err)
}

func (*smtpSession) Reset()        {}
func (*smtpSession) Logout() error { return nil }
