package loginserver

import (
	"errors"
	"net/http"
	"strings"
	"time"
	"unicode"
	"unicode/utf8"

	"ridgeline/loginserver/internal/names"
	"ridgeline/loginserver/internal/password"
	"ridgeline/loginserver/internal/store"
	"ridgeline/shared/loginapi"
)

// refusalTime is the least that a wrong login takes. It is longer than any hash, so the time
// does not tell an unknown name from a known one, nor a bcrypt hash from an argon2id one.
const refusalTime = 500 * time.Millisecond

var (
	// errWrongLogin is the same for an unknown name and a wrong password.
	errWrongLogin = &loginapi.Error{Status: http.StatusUnauthorized, Code: loginapi.CodeWrongLogin, Message: "wrong name or password"}
	errBusy       = &loginapi.Error{
		Status:     http.StatusServiceUnavailable,
		Code:       loginapi.CodeUnavailable,
		RetryAfter: 2 * time.Second,
		Message:    "too many people are logging in at once; try again in a moment",
	}
)

// hashing is a handler that checks or sets a password. A flood of them is turned away before
// it reaches the database.
func hashing[In, Out loginapi.Body](s *Server, h handler[In, Out]) handler[In, Out] {
	return func(c call, in In) (out Out, err error) {
		leave, ok := s.hasher.Admit()
		if !ok {
			return out, errBusy
		}
		began := time.Now()
		out, err = h(c, in)
		leave()
		if errors.Is(err, errWrongLogin) {
			time.Sleep(refusalTime - time.Since(began))
		}
		return out, err
	}
}

func (s *Server) register(c call, in loginapi.SignUp) (out loginapi.Account, err error) {
	out.Name, err = names.Clean(in.Name)
	if err != nil {
		return out, badRequest(loginapi.CodeBadName, err)
	}
	if err := password.Check(in.Password); err != nil {
		return out, badRequest(loginapi.CodeBadPassword, err)
	}
	if err := s.throttleRegistration(c); err != nil {
		return out, err
	}
	hash, err := s.hasher.Hash(c.Context(), in.Password)
	if err != nil {
		return out, err
	}
	invite := strings.ReplaceAll(in.Invite, "\x00", "") // which PostgreSQL cannot take
	return out, s.store.CreateAccount(c.Context(), out.Name, hash, invite, s.addressOf(c.Request))
}

func (s *Server) logIn(c call, in loginapi.Credentials) (out loginapi.Session, err error) {
	account, err := s.identify(c, in)
	if err != nil {
		return out, err
	}
	return s.openSession(c, account, in.Password, store.PlayerSession)
}

// identify returns the account that a name and a password prove, unless it or the caller's address is banned.
func (s *Server) identify(c call, in loginapi.Credentials) (account store.Account, err error) {
	name := strings.TrimSpace(in.Name)
	if !couldBeName(name) {
		return account, errWrongLogin
	}
	account, err = s.store.AccountNamed(c.Context(), name)
	if err != nil {
		return account, err
	}
	if err := s.prove(c, name, account, in.Password); err != nil {
		return account, err
	}
	if account.Ban != "" {
		return account, &loginapi.Error{Status: http.StatusForbidden, Code: loginapi.CodeBanned, Message: account.Ban}
	}
	return account, s.store.CheckAddress(c.Context(), s.addressOf(c.Request), account.ID)
}

// openSession is for an account whose password has just been typed.
func (s *Server) openSession(c call, account store.Account, typed string, kind store.SessionKind) (out loginapi.Session, err error) {
	out.Token, err = s.store.OpenSession(c.Context(), account, kind)
	if err == nil && password.Outdated(account.Hash) {
		s.rehash(c, account, typed)
	}
	return out, err
}

// couldBeName rules out what is not worth looking up.
func couldBeName(typed string) bool {
	const longestSpelling = 100 // characters, when each accent is typed as one of its own
	return utf8.ValidString(typed) && utf8.RuneCountInString(typed) <= longestSpelling && !strings.ContainsFunc(typed, unicode.IsControl)
}

// rehash stores a password in the current form. A failure does not stop the login.
func (s *Server) rehash(c call, account store.Account, typed string) {
	_, err := s.setPassword(c, account, typed, true)
	if err != nil && !errors.Is(err, store.ErrChanged) {
		s.log.Warn("cannot hash a password anew; the old hash stays", "error", err)
	}
}

// prove checks a password, within the limits on guessing.
func (s *Server) prove(c call, name string, account store.Account, typed string) error {
	forgive, err := s.throttleGuess(c, name, account.Hash)
	if err != nil {
		return err
	}
	right, err := s.hasher.Verify(c.Context(), typed, account.Hash)
	if err == nil && !right {
		return errWrongLogin
	}
	return errors.Join(err, forgive())
}

func (s *Server) setPassword(c call, account store.Account, typed string, same bool) (store.Account, error) {
	hash, err := s.hasher.Hash(c.Context(), typed)
	if err == nil {
		err = s.store.SetHash(c.Context(), account, hash, same)
	}
	account.Hash = hash
	return account, err
}

// changePassword ends every session, and opens a new one for the caller.
func (s *Server) changePassword(c call, in loginapi.PasswordChange) (out loginapi.Session, err error) {
	if err := password.Check(in.NewPassword); err != nil {
		return out, badRequest(loginapi.CodeBadPassword, err)
	}
	account, err := s.store.Account(c.Context(), c.account)
	if err != nil {
		return out, err
	}
	if err := s.prove(c, account.Name, account, in.Password); err != nil {
		return out, err
	}
	account, err = s.setPassword(c, account, in.NewPassword, false)
	if err != nil {
		return out, err
	}
	out.Token, err = s.store.OpenSession(c.Context(), account, store.PlayerSession)
	return out, err
}

func (s *Server) logOut(c call, none loginapi.Empty) (loginapi.Empty, error) {
	return none, s.store.CloseSession(c.Context(), c.bearer())
}

func (s *Server) logOutEverywhere(c call, none loginapi.Empty) (loginapi.Empty, error) {
	return none, s.store.CloseSessions(c.Context(), c.account)
}
