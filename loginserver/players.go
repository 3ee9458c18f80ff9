package loginserver

import (
	"net/http"
	"slices"
	"strings"
	"time"

	"ridgeline/loginserver/internal/names"
	"ridgeline/shared/loginapi"
)

func (s *Server) characters(c call, _ loginapi.Empty) (out loginapi.CharacterList, err error) {
	game, err := s.leaders.describe(c)
	if err != nil {
		return out, err
	}
	out.Characters, err = s.store.Characters(c.Context(), c.account, game.Name)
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
	listed, err := s.serverList.get(c.Context())
	if err != nil {
		return out, err
	}
	out.Servers = slices.Clone(listed)
	for i := range out.Servers {
		out.Servers[i].URL = s.urlForPlayer(out.Servers[i].URL, c.Request)
	}
	greeting, err := s.greeting.get(c.Context())
	out.Message = strings.Join(greeting, "\n")
	return out, err
}

func (s *Server) ticket(c call, in loginapi.TicketRequest) (loginapi.Ticket, error) {
	if s.listedAsBusy(c, in.ServerID) {
		return loginapi.Ticket{}, errServerBusy
	}
	ticket, busy, err := s.store.IssueTicket(c.Context(), c.account, s.addressOf(c.Request), in)
	if err == nil && busy {
		return loginapi.Ticket{}, errServerBusy
	}
	ticket.URL = s.urlForPlayer(ticket.URL, c.Request)
	return ticket, err
}

var errServerBusy = &loginapi.Error{
	Status:     http.StatusServiceUnavailable,
	Code:       loginapi.CodeBusy,
	RetryAfter: 5 * time.Second,
	Message:    "that server is too busy for more players; choose another, or try again shortly",
}

// listedAsBusy spares the database a ticket, and a server that has no time a connection, which it would only refuse.
// In a realm, another server may have time.
func (s *Server) listedAsBusy(c call, id int64) bool {
	listed, _ := s.serverList.get(c.Context()) // issuing the ticket reports a failure
	return slices.ContainsFunc(listed, func(server loginapi.Server) bool { return server.ID == id && server.Busy && server.Realm == "" })
}
