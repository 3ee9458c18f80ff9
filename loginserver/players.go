package loginserver

import (
	"net/http"

	"ridgeline/loginserver/internal/names"
	"ridgeline/loginserver/internal/password"
	"ridgeline/shared/loginapi"
)

// errWrongLogin is the same for an unknown name and a wrong password.
var errWrongLogin = &loginapi.Error{Status: http.StatusUnauthorized, Code: loginapi.CodeWrongLogin, Message: "wrong name or password"}

func (s *Server) register(c call, in loginapi.Credentials) (out loginapi.Account, err error) {
	if out.Name, err = names.Clean(in.Name); err != nil {
		return out, badRequest(loginapi.CodeBadName, err)
	}
	if err := password.Check(in.Password); err != nil {
		return out, badRequest(loginapi.CodeBadPassword, err)
	}
	hash, err := s.hasher.Hash(c.Context(), in.Password)
	if err != nil {
		return out, err
	}
	return out, s.store.CreateAccount(c.Context(), out.Name, hash)
}

func (s *Server) logIn(c call, in loginapi.Credentials) (out loginapi.Session, err error) {
	name, err := names.Clean(in.Name)
	if err != nil {
		return out, errWrongLogin
	}
	account, hash, err := s.store.PasswordHash(c.Context(), name)
	if err != nil {
		return out, err
	}
	right, err := s.hasher.Verify(c.Context(), in.Password, hash)
	if err != nil {
		return out, err
	}
	if !right {
		return out, errWrongLogin
	}
	out.Token, err = s.store.OpenSession(c.Context(), account)
	return out, err
}

func (s *Server) logOut(c call, none loginapi.Empty) (loginapi.Empty, error) {
	return none, s.store.CloseSession(c.Context(), c.bearer())
}

func (s *Server) characters(c call, _ loginapi.Empty) (out loginapi.CharacterList, err error) {
	out.Characters, err = s.store.Characters(c.Context(), c.account)
	return out, err
}

func (s *Server) createCharacter(c call, in loginapi.Character) (loginapi.Character, error) {
	name, err := names.Clean(in.Name)
	if err != nil {
		return in, badRequest(loginapi.CodeBadName, err)
	}
	return s.store.CreateCharacter(c.Context(), c.account, name)
}

func (s *Server) servers(c call, _ loginapi.Empty) (out loginapi.ServerList, err error) {
	out.Servers, err = s.store.Servers(c.Context())
	for i := range out.Servers {
		out.Servers[i].URL = urlForPlayer(out.Servers[i].URL, c.Request)
	}
	return out, err
}

func (s *Server) ticket(c call, in loginapi.TicketRequest) (loginapi.Ticket, error) {
	ticket, err := s.store.IssueTicket(c.Context(), c.account, in)
	ticket.URL = urlForPlayer(ticket.URL, c.Request)
	return ticket, err
}

func (s *Server) leaderboard(c call, _ loginapi.Empty) (out loginapi.Leaderboard, err error) {
	out.Leaders, err = s.store.Leaders(c.Context())
	return out, err
}
