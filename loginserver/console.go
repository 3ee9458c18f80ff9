package loginserver

import (
	"net/http"

	"ridgeline/loginserver/internal/console"
	"ridgeline/loginserver/internal/store"
	"ridgeline/shared/loginapi"
)

func (s *Server) console() http.Handler {
	logIn := hashing(s, s.logInToConsole)
	return console.New(console.Config{
		Store: s.store,
		LogIn: func(r *http.Request, in loginapi.Credentials) (loginapi.Session, error) {
			return logIn(call{Request: r}, in)
		},
		IsForeign:  isForeign,
		Site:       reachedAt,
		RefusalFor: s.refusalFor,
	})
}

func (s *Server) logInToConsole(c call, in loginapi.Credentials) (out loginapi.Session, err error) {
	account, err := s.identify(c, in)
	if err != nil {
		return out, err
	}
	official, err := s.store.Official(c.Context(), account.ID)
	if err != nil {
		return out, err
	}
	if official.Role == "" {
		return out, console.ErrNoRole
	}
	return s.openSession(c, account, in.Password, store.ConsoleSession)
}
