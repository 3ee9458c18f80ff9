package loginserver

import (
	"context"
	"errors"
	"fmt"
	"net/http"
	"slices"
	"strings"
	"unicode"
	"unicode/utf8"

	"ridgeline/internal/social"
	"ridgeline/internal/staff"
	"ridgeline/loginserver/internal/store"
	"ridgeline/shared/loginapi"
)

// command is something that a player can type in the chat, after a slash.
type command struct {
	name string
	help string     // its line in /help, if it has one
	role staff.Role // the least that may use it, or "" for anyone
	// run is given the rest of the line. If it refuses with a *loginapi.Error, the player is shown the message.
	run func(s *Server, t typist, rest string) (social.Reply, error)
}

// commands lists them all.
func commands() []command {
	return append([]command{
		{name: "help", run: (*Server).helpCommand},
		{name: "friend", help: "/friend NAME asks to be friends. /friends lists them.", run: (*Server).friendCommand},
		{name: "friends", run: (*Server).friendCommand},
		{name: "party", help: "/party invite NAME starts a party. /party says more.", run: (*Server).partyCommand},
		{name: "ignore", help: ignoreHelp, run: (*Server).ignoreCommand},
		{name: "unignore", run: (*Server).unignoreCommand},
		{name: "report", help: reportHelp, run: (*Server).reportCommand},
	}, staffCommands()...)
}

// typist is a request, and the player whose command it carries.
type typist struct {
	store.Typist
	call call
	run  loginapi.Run
}

func (t typist) ctx() context.Context { return t.call.Context() }

// obey runs a command. It uses the players' connections to the database, so that heartbeats and saves never wait behind it.
func (s *Server) obey(c call, in social.Command) (social.Reply, error) {
	who, err := s.store.Typist(c.Context(), c.key, in.Run, in.Lease)
	if err != nil {
		return social.Reply{}, err
	}
	name, rest := firstWord(strings.TrimPrefix(in.Text, "/"))
	all := commands()
	i := slices.IndexFunc(all, func(known command) bool { return strings.EqualFold(known.name, name) })
	if i < 0 {
		return say("There is no command /%.32s. Type /help for a list.", name), nil
	}
	if !who.Role.Covers(all[i].role) {
		return say("/%s needs the role of %s.", all[i].name, all[i].role), nil
	}
	reply, err := all[i].run(s, typist{Typist: who, call: c, run: in.Run}, rest)
	if refusal, ok := errors.AsType[*loginapi.Error](err); ok {
		return say("%s", asSentence(refusal.Message)), nil
	}
	return reply, err
}

func (s *Server) helpCommand(t typist, _ string) (reply social.Reply, _ error) {
	for _, c := range commands() {
		if c.help != "" && t.Role.Covers(c.role) {
			reply.Lines = append(reply.Lines, c.help)
		}
	}
	return reply, nil
}

// say replies with one line.
func say(format string, args ...any) social.Reply {
	return social.Reply{Lines: []string{fmt.Sprintf(format, args...)}}
}

func firstWord(text string) (word, rest string) {
	word, rest, _ = strings.Cut(strings.TrimSpace(text), " ")
	return word, strings.TrimSpace(rest)
}

func asSentence(message string) string {
	first, size := utf8.DecodeRuneInString(message)
	return string(unicode.ToUpper(first)) + strings.TrimSuffix(message[size:], ".") + "."
}

// otherPlayer finds the character that a player has named, which must be of another account.
func (s *Server) otherPlayer(t typist, name string, orDeleted bool) (store.Person, error) {
	other, err := s.store.PersonNamed(t.ctx(), social.BareName(name), orDeleted)
	if err == nil && other.Account == t.Account {
		return other, badRequest(loginapi.CodeBadRequest, fmt.Errorf("%s is your own character", other.Name))
	}
	return other, err
}

// spend uses one of a player's attempts at something, or refuses.
func (s *Server) spend(t typist, allowance store.Allowance, tooMany string) error {
	allowance.Name = fmt.Sprint("#", t.Account) // which no rename changes, and which is no name to erase
	wait, err := s.store.Take(t.ctx(), allowance)
	if err != nil || wait == 0 {
		return err
	}
	message := fmt.Sprintf("%s; try again in %d min", tooMany, int(wait.Minutes())+1)
	return &loginapi.Error{Status: http.StatusTooManyRequests, Code: loginapi.CodeThrottled, Message: message}
}
