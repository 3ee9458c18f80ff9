package loginserver

import (
	"context"
	"crypto/sha256"
	"errors"
	"fmt"
	"net/http"
	"strings"
	"time"

	"golang.org/x/time/rate"

	"ridgeline/loginserver/internal/email"
	"ridgeline/loginserver/internal/store"
	"ridgeline/shared/loginapi"
)

const (
	// maxForgotten is how many requests for a reset link may wait for the SMTP server.
	maxForgotten = 256
	// sendTimeout is the most that one of them may take.
	sendTimeout = time.Minute
)

// outbox is the sending of email. A server that sends none has none.
type outbox struct {
	sender      *email.Sender
	forgotten   chan string // names and addresses, as they were typed
	fullWarning rate.Sometimes
}

func newOutbox(c Config) (*outbox, error) {
	if c.SMTPURL == "" {
		return nil, nil
	}
	sender, err := email.New(email.Config{SMTPURL: c.SMTPURL, From: c.EmailFrom, PublicURL: c.PublicURL})
	return &outbox{
		sender:      sender,
		forgotten:   make(chan string, maxForgotten),
		fullWarning: rate.Sometimes{Interval: time.Minute},
	}, err
}

func (s *Server) recovery(call, loginapi.Empty) (loginapi.Recovery, error) {
	return loginapi.Recovery{ByEmail: s.outbox != nil}, nil
}

// askForReset looks no account up, so neither its answer, its time nor its throttle can tell whether there is one.
func (s *Server) askForReset(c call, in loginapi.Account) (out loginapi.Recovery, err error) {
	if s.outbox == nil {
		return out, nil
	}
	typed := strings.TrimSpace(in.Name)
	if typed == "" {
		return out, badRequest(loginapi.CodeBadName, errors.New("give the account's name, or its email address"))
	}
	requests := store.Allowance{Kind: "reset " + network(s.addressOf(c.Request)), Cost: 6 * time.Minute, Window: time.Hour}
	if err := s.take(c, requests, "requests for a new password"); err != nil {
		return out, err
	}
	select {
	case s.outbox.forgotten <- typed:
	default: // a refusal would tell how long those before it have taken
		s.outbox.fullWarning.Do(func() { s.log.Warn("requests for reset links are being dropped; the SMTP server is too slow for them") })
	}
	return loginapi.Recovery{ByEmail: true}, nil
}

// sendResets answers askForReset until ctx ends. It first tries the SMTP server, so that a mistake is in the log before
// a player meets it.
func (s *Server) sendResets(ctx context.Context) {
	if s.outbox == nil {
		return
	}
	if err := s.outbox.sender.Probe(ctx); err != nil && ctx.Err() == nil {
		s.log.Warn("cannot reach the SMTP server, or log in to it; check --smtp-url", "error", err)
	}
	for {
		select {
		case <-ctx.Done():
			return
		case typed := <-s.outbox.forgotten:
			if err := s.sendReset(ctx, typed); err != nil && ctx.Err() == nil {
				s.log.Warn("cannot email a reset link", "error", err)
			}
		}
	}
}

func (s *Server) sendReset(ctx context.Context, typed string) error {
	ctx, cancel := context.WithTimeout(ctx, sendTimeout)
	defer cancel()
	accounts, err := s.accountsKnownAs(ctx, typed)
	if err != nil {
		return err
	}
	for _, account := range accounts {
		link, made, err := s.store.CreateResetLink(ctx, account)
		if made {
			err = s.send(ctx, link)
		}
		if err != nil {
			return err
		}
	}
	return nil
}

func (s *Server) accountsKnownAs(ctx context.Context, typed string) ([]store.AccountID, error) {
	if address, err := email.CleanAddress(typed); err == nil {
		return s.store.AccountsWithEmail(ctx, address)
	}
	if !couldBeName(typed) {
		return nil, nil
	}
	account, err := s.store.AccountNamed(ctx, typed)
	return []store.AccountID{account.ID}, err // an unknown name's is 0, which has no address
}

// send emails a link, or else ends it.
func (s *Server) send(ctx context.Context, l store.Link) error {
	err := s.outbox.sender.Send(ctx, email.Letter{To: l.Email, Account: l.Account, Purpose: l.Purpose, Token: l.Token})
	if err == nil {
		return nil
	}
	ctx, cancel := context.WithTimeout(context.WithoutCancel(ctx), requestTimeout)
	defer cancel()
	return errors.Join(err, s.store.EndLink(ctx, l))
}

var (
	errSendsNoEmail = &loginapi.Error{
		Status:  http.StatusForbidden,
		Code:    loginapi.CodeNoEmail,
		Message: "this server sends no email; if you forget your password, ask its admin for a link",
	}
	errNotSent = &loginapi.Error{
		Status:  http.StatusServiceUnavailable,
		Code:    loginapi.CodeUnavailable,
		Message: "the email could not be sent; check the address, and if it is right tell the server's admin",
	}
)

func (s *Server) profile(c call, _ loginapi.Empty) (loginapi.Profile, error) {
	profile, err := s.store.Profile(c.Context(), c.account)
	profile.ByEmail = s.outbox != nil
	return profile, err
}

func (s *Server) changeEmail(c call, in loginapi.EmailChange) (out loginapi.Profile, err error) {
	if strings.TrimSpace(in.Email) == "" {
		err = s.removeEmail(c, in.Password)
	} else {
		err = s.offerEmail(c, in)
	}
	if err != nil {
		return out, err
	}
	return s.profile(c, loginapi.Empty{})
}

func (s *Server) removeEmail(c call, password string) error {
	account, err := s.proveOwner(c, password)
	if err != nil {
		return err
	}
	return s.store.RemoveEmail(c.Context(), account)
}

// offerEmail sends a link to a new address. The old one stays until that is used.
func (s *Server) offerEmail(c call, in loginapi.EmailChange) error {
	if s.outbox == nil {
		return errSendsNoEmail
	}
	address, err := email.CleanAddress(in.Email)
	if err != nil {
		return badRequest(loginapi.CodeBadEmail, err)
	}
	account, err := s.proveOwner(c, in.Password)
	if err != nil {
		return err
	}
	if err := s.throttleConfirmation(c, address); err != nil {
		return err
	}
	link, err := s.store.CreateConfirmLink(c.Context(), account, address)
	if err != nil {
		return err
	}
	if err := s.send(c.Context(), link); err != nil {
		s.log.Warn("cannot email a link to confirm an address", "error", err)
		return errNotSent
	}
	return nil
}

// throttleConfirmation keeps the server from being used to pester a stranger.
func (s *Server) throttleConfirmation(c call, address string) error {
	from := store.Allowance{Kind: "email from " + network(s.addressOf(c.Request)), Cost: 6 * time.Minute, Window: time.Hour}
	if err := s.take(c, from, "emails"); err != nil {
		return err
	}
	digest := sha256.Sum256([]byte(strings.ToLower(address))) // nothing would lead an erasure to an address that was given up
	to := store.Allowance{Kind: fmt.Sprintf("email to %x", digest[:12]), Cost: 15 * time.Minute, Window: time.Hour}
	return s.takeOr(c, to, "too many emails have been sent to that address")
}
